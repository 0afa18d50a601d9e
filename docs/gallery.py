"""Draws the pictures in the docs, from games played by the real rules: `python -m docs.gallery`."""

import random
from dataclasses import replace
from pathlib import Path

from bot.game.events import RULESET, Event, EventKind
from bot.game.notation import named_cell
from bot.game.options import Options
from bot.game.position import Position
from bot.game.state import State
from bot.game.variants import QUBIC, SCORE_FOUR, THREE_T, THREE_T_4D, Variant
from bot.service.delivery.news import GameNews
from bot.service.play.games import Game
from bot.store.people.users import Preferences
from bot.store.play.games import GameRow, Place, Seat
from bot.ui.labels import labels
from bot.ui.play.guide import guide_picture
from bot.ui.rules import kinds_picture
from bot.ui.scenes import game_picture, game_scene, position_scene
from renderers import (
    Finisher,
    Forecast,
    Podium,
    Prospect,
    Scene,
    Stroke,
    Theme,
    View,
    board_png,
    podium_png,
    replay_gif,
    stacking_gif,
)

FOLDER = Path(__file__).parent / "gallery"
QUBIC_WIN = "1a1 2c2 4a4 3b2 1d1 1b1 2b2 1c3 2b3 3c2 4c2 2a2 3c3 1b4 4d4"
TWO_THREES = "1a1 1d3 2b2 2d3 4b4 1b2 3c3 3d3"
SHARE_NOTICED = 0.8


def game_of(variant: Variant, players: int, events: list[Event]) -> Game:
    options = Options(variant, players)
    seats = tuple(Seat(number, name=f"player{number}") for number in range(1, players + 1))
    row = GameRow(
        12, Place(1, 1), options, seats, RULESET, None, 0, False, "playing", None, 0, None
    )
    return Game(row, tuple(events), State.replay(options, events), None)


def random_game(variant: Variant, players: int, seed: int, moves: int = 100) -> Game:
    rng, events = random.Random(seed), []
    state = game_of(variant, players, []).state
    while state.outcome is None and len(state.position.moves) < moves:
        if (seat := state.turn) is None:
            new = [Event(EventKind.CLOSE)]
        else:
            cell = rng.choice(state.position.legal_moves())
            lines = state.position.lines_made(seat, cell) if variant.scored else ()
            noticed = [line for line in lines if rng.random() < SHARE_NOTICED]
            new = [
                Event(EventKind.MOVE, seat, (cell,)),
                *(Event(EventKind.CLAIM, seat, n) for n in noticed),
            ]
        for event in new:
            state = state.apply(event)
        events += new
    return game_of(variant, players, events)


def played(names: list[str]) -> Game:
    cells = [named_cell(QUBIC, name) for name in names]
    return game_of(
        QUBIC, 2, [Event(EventKind.MOVE, n % 2, (cell,)) for n, cell in enumerate(cells)]
    )


def board(game: Game, view: View, theme: Theme = Theme.DARK) -> bytes:
    """As the bot would post it just after the game's latest claim, if it has any."""
    return game_picture(game, view, theme, game.state.claims[-1:], asked=True).draw()


def one_move_ahead(position: Position) -> Scene:
    """Only a move that completes a line is known to win."""
    forecasts = tuple(
        Forecast(cell, Prospect.UNKNOWN if position.play(cell).winner is None else Prospect.WIN)
        for cell in position.legal_moves()
    )
    return replace(position_scene(position), forecasts=forecasts)


def main() -> None:
    won, running = played(QUBIC_WIN.split()), played(QUBIC_WIN.split()[:-2])
    threes = played(TWO_THREES.split())
    pegs = random_game(SCORE_FOUR, 2, seed=3, moves=19)
    final = random_game(THREE_T, 2, seed=5)
    three = random_game(THREE_T, 3, seed=5)
    line = replace(position_scene(won.state.position), strokes=(Stroke(*won.state.winning_lines),))
    analysed = one_move_ahead(played(QUBIC_WIN.split()[:-1]).state.position)
    votes = ("4c2", 104), ("3c3", 57), ("2d1", 12), ("1a4", 3), ("4b1", 1)
    voting = replace(
        position_scene(played(QUBIC_WIN.split()[:10]).state.position),
        votes=tuple((named_cell(QUBIC, name), count) for name, count in votes),
    )
    finishers = tuple(Finisher(rank, f"player{rank}", f"{6 - rank} points") for rank in (1, 2, 3))
    history = [game_scene(won, state) for state in won.state.history()]
    files = {
        "qubic-live.png": board(running, View.GRID),
        "guide.png": guide_picture(GameNews(threes, Preferences(), frozenset(), 0)).draw(),
        "qubic-tower.png": board(won, View.TOWER),
        "qubic-grid.png": board(won, View.GRID),
        "qubic-row.png": board(running, View.ROW),
        "qubic-three.png": board(random_game(QUBIC, 3, 1, moves=20), View.GRID, Theme.LIGHT),
        "scorefour-grid.png": board(pegs, View.GRID),
        "scorefour-tower.png": board(pegs, View.TOWER, Theme.LIGHT),
        "3t-claim.png": board(random_game(THREE_T, 3, 2, moves=17), View.GRID),
        "3t-final.png": game_picture(final, View.GRID, Theme.DARK).draw(),
        "3t-final-three.png": game_picture(three, View.GRID, Theme.LIGHT).draw(),
        "4d-claim.png": board(random_game(THREE_T_4D, 2, 4, moves=30), View.TOWER),
        "4d-final.png": game_picture(random_game(THREE_T_4D, 2, 4), View.GRID, Theme.DARK).draw(),
        "lines.png": kinds_picture(QUBIC, Theme.DARK).draw(),
        "forecasts.png": board_png(analysed, View.GRID, Theme.DARK),
        "votes.png": board_png(voting, View.GRID, Theme.DARK),
        "podium.png": podium_png(Podium("Winter Cup", "Qubic", finishers, labels()), Theme.DARK),
        "replay.gif": replay_gif(history, View.TOWER, Theme.DARK),
        "stacking.gif": stacking_gif(line, Theme.DARK),
    }
    FOLDER.mkdir(exist_ok=True)
    for name, content in files.items():
        (FOLDER / name).write_bytes(content)


if __name__ == "__main__":
    main()
