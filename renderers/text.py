"""Scenes and cards as text: the board for a code block, and what a screen reader says."""

import textwrap
from collections.abc import Iterable, Sequence

from renderers.naming import CENTRE_MARK, COLUMN_LETTERS, cell_name, plain, seat_name
from renderers.scene import Board, Card, LineStyle, Scene, Stroke

TEXT_WIDTH = 30
TEXT_LIMIT = 900
ALT_LIMIT = 1024

_FENCE = "```"
_EMPTY, _LANDING = "·", "_"
_LAST, _HIGHLIGHT = "()", "><"
_LINE_BRACKETS = {
    LineStyle.MISSED: "{}",
    LineStyle.THREAT: "!!",
    LineStyle.CLAIMED: "[]",
    LineStyle.WIN: "[]",
}
_BRACKET_MEANINGS = {
    _LAST: "last",
    "[]": "line",
    "{}": "missed",
    "!!": "threat",
    _HIGHLIGHT: "look here",
}
_LINE_NAMES = {
    LineStyle.WIN: "Line",
    LineStyle.CLAIMED: "Claimed",
    LineStyle.MISSED: "Missed",
    LineStyle.THREAT: "Threat",
}
# Keeps a symbol and its meaning on one line of the legend.
_GLUE = "\N{NO-BREAK SPACE}"


def board_text(scene: Scene) -> str:
    """The whole position in a code block that fits a phone. It holds no names."""
    brackets = _brackets(scene)
    cells = _cell_texts(scene, brackets)
    board = scene.board
    rows = _cube_rows(board, cells) if board.dimensions == 4 else _plane_rows(board, cells)
    rows += _legend(scene, set(brackets.values()))
    notes = [textwrap.fill(note, TEXT_WIDTH) for note in _notes(scene)]
    room = TEXT_LIMIT - 2 * len(_FENCE + "\n")
    body = _join_within([row.rstrip() for row in rows] + notes, "\n", room)
    return f"{_FENCE}\n{body}\n{_FENCE}"


def alt_text(scene: Scene) -> str:
    """The position in words. Where all cannot fit, lines are left out before counters are."""
    board = scene.board
    shape = "×".join([str(board.size)] * board.dimensions)
    parts = [plain(scene.title, 60), plain(scene.caption, 80), f"{shape} board"]
    if scene.turn is not None:
        parts.append(f"{seat_name(board.marks, scene.turn)} to move")
    for seat in _seats(scene):
        held = [cell for cell, owner in enumerate(scene.owners) if owner == seat]
        parts.append(f"{_standing(scene, seat)}: {_names(board, held) or 'no counters'}")
    if board.centre is not None:
        parts.append(f"Shared centre: {cell_name(board, board.centre)}")
    parts += _notes(scene)
    if scene.landings:
        parts.append(f"Next counters land on: {_names(board, scene.landings)}")
    return _join_within([part.rstrip(".") + "." for part in parts if part], " ", ALT_LIMIT)


def card_text(card: Card) -> str:
    """A profile without its owner's name, short enough for alt text."""
    lines = [
        f"{plain(rating.game, 24)}: {rating.rating}"
        f"{' (provisional)' if rating.provisional else ''}, "
        f"{rating.wins} won, {rating.draws} drawn, {rating.losses} lost"
        for rating in card.ratings
    ] or ["No rated games yet"]
    lines += [f"{plain(label, 40)}: {plain(value, 60)}" for label, value in card.facts]
    return _join_within(lines, "\n", ALT_LIMIT)


def _join_within(parts: Sequence[str], separator: str, limit: int) -> str:
    """Leaves out whole parts from the end, and says so with an ellipsis."""
    text, kept = separator.join(parts), len(parts)
    while len(text) > limit:
        kept -= 1
        text = separator.join([*parts[:kept], "…"])
    return text


def _names(board: Board, cells: Iterable[int]) -> str:
    return " ".join([cell_name(board, cell) for cell in cells])


def _seats(scene: Scene) -> range:
    return range(max(2, len(scene.players), 3 * (2 in scene.owners)))


def _letter(board: Board, seat: int) -> str:
    return seat_name(board.marks, seat)[0]


def _standing(scene: Scene, seat: int) -> str:
    name = seat_name(scene.board.marks, seat)
    if seat >= len(scene.players):
        return name
    player = scene.players[seat]
    facts = [f"score {player.score}"] * (player.score is not None)
    facts += ["winner"] * player.winner + ["left the game"] * player.dropped
    return f"{name} ({', '.join(facts)})" if facts else name


def _notes(scene: Scene) -> list[str]:
    """What is marked on the board, by name, since a cell has room for one mark only."""
    board, notes = scene.board, []
    if scene.last_moves:
        notes.append(f"Last: {_names(board, scene.last_moves)}")
    if scene.highlights:
        notes.append(f"Look at: {_names(board, scene.highlights)}")
    if scene.numbers:
        in_order = sorted(scene.numbers, key=lambda numbered: numbered[1])
        notes.append(f"In order: {_names(board, (cell for cell, _ in in_order))}")
    return notes + [_line_note(board, stroke) for stroke in scene.strokes]


def _line_note(board: Board, stroke: Stroke) -> str:
    owner = "" if stroke.seat is None else f" {seat_name(board.marks, stroke.seat)}"
    return f"{_LINE_NAMES[stroke.style]}{owner}: {_names(board, stroke.cells)}"


def _brackets(scene: Scene) -> dict[int, str]:
    brackets = dict.fromkeys(scene.last_moves, _LAST)
    for style, pair in _LINE_BRACKETS.items():
        for stroke in scene.strokes:
            if stroke.style is style:
                brackets.update(dict.fromkeys(stroke.cells, pair))
    return brackets | dict.fromkeys(scene.highlights, _HIGHLIGHT)


def _cell_texts(scene: Scene, brackets: dict[int, str]) -> list[str]:
    """Three characters for each cell."""
    numbers, texts = dict(scene.numbers), []
    for cell, owner in enumerate(scene.owners):
        mark = _LANDING if cell in scene.landings else _EMPTY
        if owner is not None:
            mark = _letter(scene.board, owner)
        before, after = tuple(brackets.get(cell, "  "))
        if cell == scene.board.centre:  # Its mark leaves no room for a pair of brackets.
            texts.append(CENTRE_MARK.rjust(3))
        elif cell in numbers:
            texts.append(f"{mark}{numbers[cell]}".rjust(3))
        else:
            texts.append(before + mark + after)
    return texts


def _cell_row(board: Board, cells: Sequence[str], plane: int, row: int) -> str:
    start = (plane * board.size + row) * board.size
    return "".join(cells[start : start + board.size])


def _letters(board: Board) -> str:
    return "".join(f" {letter} " for letter in COLUMN_LETTERS[: board.size])


def _plane_rows(board: Board, cells: Sequence[str]) -> list[str]:
    size, gap, rows = board.size, "  ", []
    if size == 3:
        return [_headings("Plane"), *_three_abreast(board, cells, range(3)), ""]
    for planes in ((0, 1), (2, 3)):
        rows.append(gap.join(f"  Plane {plane + 1}".ljust(1 + 3 * size) for plane in planes))
        rows.append(gap.join(" " + _letters(board) for _ in planes))
        rows += [
            gap.join(f"{row + 1}{_cell_row(board, cells, plane, row)}" for plane in planes)
            for row in range(size)
        ]
        rows.append("")
    return rows


def _cube_rows(board: Board, cells: Sequence[str]) -> list[str]:
    """As in the picture: cubes side by side, each with plane 1 at the bottom."""
    rows = [_headings("Cube")]
    for plane in reversed(range(3)):
        rows += [f"Plane {plane + 1}", *_three_abreast(board, cells, range(plane, 9, 3))]
    return [*rows, ""]


def _headings(word: str) -> str:
    return "".join(f"  {word} {number}".ljust(10) for number in (1, 2, 3))


def _three_abreast(board: Board, cells: Sequence[str], planes: range) -> list[str]:
    """The planes share their row numbers, which leaves room for a rule between them."""
    return [" " + " ".join(_letters(board) for _ in planes)] + [
        str(row + 1) + "│".join(_cell_row(board, cells, plane, row) for plane in planes)
        for row in range(board.size)
    ]


def _legend(scene: Scene, brackets: set[str]) -> list[str]:
    board, entries = scene.board, []
    for seat in _seats(scene):
        letter, standing = _letter(board, seat), _standing(scene, seat)
        if standing != letter:
            lettered = seat_name(board.marks, seat) == letter
            entries.append(standing if lettered else f"{letter} {standing}")
    entries += [
        f"{pair[0]} {pair[1]} {meaning}"
        for pair, meaning in _BRACKET_MEANINGS.items()
        if pair in brackets
    ]
    if scene.landings:
        entries.append(f"{_LANDING} lands here")
    if board.centre is not None:
        entries.append(f"{CENTRE_MARK} shared")
    glued = "  ".join(entry.replace(" ", _GLUE) for entry in entries)
    return [line.replace(_GLUE, " ") for line in textwrap.wrap(glued, TEXT_WIDTH)]
