import random
import re

import pytest

from bot.game.notation import cell_name, cell_names
from bot.game.variants import VARIANTS
from bot.service.play import turns
from bot.service.play.games import load
from bot.ui.scenes import game_scene
from renderers import board_text


def step(desk, game, rng):
    state, variant = game.state, game.options.variant
    if state.closing:
        return desk.ask(state.still_claiming[0] + 1, turns.done)
    if rng.random() < 0.01:
        return desk.ask(rng.choice(state.position.active_seats) + 1, turns.resign)
    cell = rng.choice(state.position.legal_moves())
    text = cell_name(variant, cell)
    noticed = [line for line in state.position.lines_made(state.turn, cell) if rng.random() < 0.7]
    if variant.scored and noticed:
        text += " claim " + "; ".join(cell_names(variant, line) for line in noticed)
    return desk.ask(state.turn + 1, turns.move, text)


def shown_counters(game):
    """The mark on each cell of the text board, found by the labels around it."""
    shown, boards, cubes, columns = {}, [], [], []
    for line in board_text(game_scene(game)).splitlines():
        if "Cube" in line:
            cubes = re.findall(r"Cube (\d)", line)
        elif planes := re.findall(r"Plane (\d)", line):
            boards = [f"{cube}.{planes[0]}" for cube in cubes] or planes
        elif re.fullmatch(r"[a-d ]+", line):
            columns = list(re.finditer(r"[a-d]", line))
        elif re.match(r"\d(?!T)", line):
            for index, column in enumerate(columns):
                if (mark := line[column.start()]) in "BWDXOδμɣ":
                    shown[f"{boards[index * len(boards) // len(columns)]}{column[0]}{line[0]}"] = (
                        mark
                    )
    return shown


def marks_for(variant, players):
    return ("XO" if players == 2 else "δμɣ") if VARIANTS[variant].scored else "BWD"


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("variant", VARIANTS)
def test_random_games(desk, variant, players):
    rng = random.Random(f"{variant} {players}")
    for _ in range(6):
        game = desk.start(range(1, players + 1), variant)
        placed = {}
        for _ in range(100):
            before, game = game.state, step(desk, game, rng)
            for cell in game.state.position.moves[len(placed) :]:
                mark = marks_for(variant, players)[before.turn]
                placed[cell_name(VARIANTS[variant], cell)] = mark
            assert shown_counters(game) == placed
            assert desk.run(lambda store, game=game: load(store, game.id)).state == game.state
            if game.state.outcome:
                break
        state = game.state
        assert state.outcome is not None
        ranks = state.outcome.ranks
        if ranks is None:
            assert not state.everyone_moved
            continue
        assert all(rank == 1 + sum(other < rank for other in ranks) for rank in ranks)
        stayed = state.position.active_seats
        assert all(ranks[gone] > ranks[seat] for gone in state.position.dropped for seat in stayed)
        if state.scores:
            by_score = sorted(stayed, key=lambda seat: -state.scores[seat])
            assert by_score == sorted(stayed, key=ranks.__getitem__)
            made = sum(len(state.position.complete_lines(seat)) for seat in range(players))
            assert len(state.claims + state.missed + state.left_open) == made
        elif state.winning_lines:
            assert state.outcome.leaders == (state.position.owner(state.position.moves[-1]),)
