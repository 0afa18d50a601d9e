"""Seeded scenes of every game, for the tests and the benchmark."""

import random
from dataclasses import replace

from bot.game.position import Position
from bot.game.variants import VARIANTS
from bot.ui.labels import labels
from renderers import Board, Card, CardRating, LineStyle, Marks, Player, Scene, Stroke, View

GAMES = tuple(VARIANTS)
PICTURE_VIEWS = (View.GRID, View.ROW, View.TOWER)
STAGES = ("early", "full", "won", "final")
NAMES = ("player1", "player2", "player3")


def board_of(game, players=2):
    variant = VARIANTS[game]
    lettered = Marks.CROSSES if players == 2 else Marks.GREEK
    marks = lettered if variant.scored else Marks.COUNTERS
    return Board(variant.size, variant.dimensions, marks, variant.gravity, variant.centre)


def empty_scene(game, players=2, **changes):
    board = board_of(game, players)
    return Scene(board, (None,) * board.size**board.dimensions, labels(), **changes)


def with_counters(scene, seats_by_cell):
    owners = tuple(seats_by_cell.get(cell, owner) for cell, owner in enumerate(scene.owners))
    return replace(scene, owners=owners)


def random_game(game, players=2, seed=0):
    """A scene after each move. Play goes on past any line, until the counters run out."""
    variant, chance = VARIANTS[game], random.Random(seed)
    scene = empty_scene(game, players, title=f"{game.title()} · game {seed}")
    boards, moves, scenes = [0] * players, [], []
    for number in range(variant.counters(players) * players):
        seat = number % players
        moves.append(chance.choice(Position(variant, tuple(boards)).legal_moves()))
        boards[seat] |= 1 << moves[-1]
        position = Position(variant, tuple(boards))
        scores = [len(position.complete_lines(seat)) for seat in range(players)]
        scene = replace(
            with_counters(scene, {moves[-1]: seat}),
            players=tuple(
                Player(NAMES[seat], score if variant.scored else None)
                for seat, score in enumerate(scores)
            ),
            turn=(seat + 1) % players,
            last_moves=tuple(moves[-players if variant.scored else -1 :]),
            landings=position.legal_moves() if variant.gravity else (),
            caption=f"Move {number + 1}",
        )
        scenes.append(scene)
    return scenes


def lines_of(game):
    return VARIANTS[game].geometry.lines


def with_claims(scenes, game):
    """In 3T, each scene shows the lines that its move completed."""
    if not VARIANTS[game].scored:
        return scenes

    def claims(scene):
        cell = scene.last_moves[-1]
        seat, centre = scene.owners[cell], scene.board.centre
        return tuple(
            Stroke(line, LineStyle.WIN, seat)
            for line, _ in VARIANTS[game].geometry.lines_through[cell]
            if all(scene.owners[other] == seat or other == centre for other in line)
        )

    return [replace(scene, strokes=claims(scene)) for scene in scenes]


def won(scene, game, line):
    """The first seat has just made this line."""
    scene = with_counters(scene, {cell: 0 for cell in line if cell != scene.board.centre})
    players = (replace(scene.players[0], winner=True), *scene.players[1:])
    strokes = (Stroke(line, LineStyle.WIN, 0),)
    return replace(
        scene, players=players, turn=None, last_moves=line[:1], landings=(), strokes=strokes
    )


def final(scene, game):
    """Every fourth line was missed."""
    complete = [
        (line, seat)
        for line in lines_of(game)
        for seat in range(len(scene.players))
        if all(scene.owners[cell] == seat or cell == scene.board.centre for cell in line)
    ]
    random.Random(len(complete)).shuffle(complete)
    strokes = tuple(
        Stroke(line, LineStyle.MISSED if index % 4 == 3 else LineStyle.CLAIMED, seat)
        for index, (line, seat) in enumerate(complete)
    )
    return replace(scene, turn=None, strokes=strokes, caption="Final score")


def stages_of(game):
    return STAGES if VARIANTS[game].scored else STAGES[:-1]


def staged(game, stage, players=2, seed=0):
    scenes = random_game(game, players, seed)
    if stage == "won" and VARIANTS[game].scored and seed % 4 > 1:
        return max(with_claims(scenes, game), key=lambda scene: len(scene.strokes))
    if stage == "won":
        chance = random.Random(seed)
        line = max(chance.sample(lines_of(game), 6), key=lambda line: line[-1] - line[0])
        return won(scenes[len(scenes) * 2 // 3], game, line)
    if stage == "final":
        return final(scenes[-1], game)
    return scenes[6 if stage == "early" else -1]


def full_card():
    chance = random.Random(1)

    def history(games):
        values = [1500]
        for _ in range(games):
            values.append(values[-1] + chance.randint(-22, 30))
        return tuple(values)

    ratings = tuple(
        CardRating(
            game,
            (values := history(games))[-1],
            games < 5,
            games // 2 + 1,
            games // 9,
            games // 3,
            values,
        )
        for game, games in (("Qubic", 48), ("Score Four", 20), ("3T", 9), ("3T in 4D", 2))
    )
    facts = (
        ("Streak", "3 wins"),
        ("Best streak", "7 wins"),
        ("As first player", "21 won, 2 drawn, 9 lost"),
        ("As second player", "58%"),
        ("Lines noticed in 3T", "84%"),
    )
    return Card("player1", "79 games in this server", ratings, facts, labels())


def review():
    """A forced win in Qubic: numbered counters, the lines that they threaten, and a better move."""
    scene = empty_scene("qubic", title="Review · game 12", caption="Black wins in 4")
    scene = with_counters(scene, {0: 0, 3: 0, 15: 0, 21: 0, 48: 0, 22: 1, 25: 1, 37: 1, 60: 1})
    sequence = (1, 2, 5, 10, 13, 9, 14)
    threats = ((0, 1, 2, 3), (0, 5, 10, 15), (1, 5, 9, 13), (0, 21, 42, 63))
    return replace(
        with_counters(scene, {cell: index % 2 for index, cell in enumerate(sequence)}),
        numbers=tuple((cell, index + 1) for index, cell in enumerate(sequence)),
        strokes=tuple(Stroke(line, LineStyle.THREAT, 0) for line in threats),
        highlights=(42, 22),
    )
