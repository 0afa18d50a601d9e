"""Scenes and cards as text: the board for a code block, and what a screen reader says."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence

from renderers.labels import Labels
from renderers.naming import (
    CENTRE_MARK,
    COLUMN_LETTERS,
    RIGHT_TO_LEFT,
    cell_name,
    plain,
    seat_letter,
    seat_name,
    signed,
)
from renderers.scene import Board, Card, LineStyle, Podium, Prospect, Scene, Stroke

TEXT_WIDTH = 30
TEXT_LIMIT = 1200
ALT_LIMIT = 1024

_LEVELS_TOLD = 5
_VOTES_NAMED = 12
_FENCE = "```"
_EMPTY, _LANDING = "·", "_"
_LAST, _HIGHLIGHT = "()", "><"
_LINE_BRACKETS = {
    LineStyle.MISSED: "{}",
    LineStyle.OPEN: "[]",
    LineStyle.THREAT: "!!",
    LineStyle.CLAIMED: "[]",
    LineStyle.WIN: "[]",
}
_PROSPECT_MARKS = {Prospect.WIN: "+", Prospect.DRAW: "=", Prospect.LOSS: "-", Prospect.UNKNOWN: "?"}


def board_text(scene: Scene) -> str:
    """The whole position in a code block that fits a phone. It holds no names."""
    brackets = _brackets(scene)
    cells = _cell_texts(scene, brackets)
    board = scene.board
    rows = _ROWS[board.size, board.dimensions](board, cells, scene.labels)
    rows += _legend(scene, set(brackets.values()))
    notes = [
        "\n".join(_packed(note.split(), " ", indent="  "))
        for note in _notes(scene, _holdings(scene, _side))
    ]
    room = TEXT_LIMIT - 2 * len(_FENCE + "\n")
    body = _join_within([row.rstrip() for row in rows] + notes, "\n", room)
    return f"{_FENCE}\n{body}\n{_FENCE}"


def alt_text(scene: Scene) -> str:
    """The position in words. Where all cannot fit, lines are left out before counters are."""
    board, labels = scene.board, scene.labels
    shape = "×".join([str(board.size)] * board.dimensions)
    parts = [plain(scene.title, 60), plain(scene.caption, 80), labels.shape.format(shape=shape)]
    if scene.turn is not None:
        parts.append(labels.side_to_move.format(side=_side(scene, scene.turn)))
    parts += _holdings(scene, _standing)
    if board.centre is not None:
        parts.append(labels.centre.format(cell=cell_name(board, board.centre)))
    parts += _notes(scene)
    if scene.landings:
        parts.append(labels.landings.format(cells=_names(board, scene.landings)))
    return _join_within([part.rstrip(".") + "." for part in parts if part], " ", ALT_LIMIT)


def card_text(card: Card) -> str:
    """A profile without its owner's name, short enough for alt text."""
    labels = card.labels
    lines = [
        (labels.provisional_rating if rating.provisional else labels.rating).format(
            game=plain(rating.game, 24),
            rating=rating.rating,
            won=labels.won(rating.wins),
            drawn=labels.drawn(rating.draws),
            lost=labels.lost(rating.losses),
        )
        for rating in card.ratings
    ] or [labels.no_ratings]
    for strength in card.strengths:
        latest = " → ".join(map(strength.written, strength.history[-_LEVELS_TOLD:]))
        lines.append(labels.fact.format(label=plain(strength.title, 40), value=latest))
    lines += [
        labels.fact.format(label=plain(label, 40), value=plain(value, 60))
        for label, value in card.facts
    ]
    return _join_within(lines, "\n", ALT_LIMIT)


def podium_text(podium: Podium) -> str:
    """A podium as alt text. It holds names as they are, so it needs escaping in a message."""
    labels, lines = podium.labels, [plain(podium.title, 80), plain(podium.subtitle, 120)]
    for rank, name, score in (finisher for step in podium.steps for finisher in step):
        phrase = labels.scored_finisher if score else labels.finisher
        shown = _isolated(plain(name, 40))
        lines.append(phrase.format(rank=rank, name=shown, score=plain(score, 40)))
    return _join_within([line for line in lines if line], "\n", ALT_LIMIT)


def _isolated(name: str) -> str:
    """Keeps a name that runs leftwards from changing places with the score after it."""
    leftwards = any(unicodedata.bidirectional(char) in RIGHT_TO_LEFT for char in name)
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}" if leftwards else name


def _join_within(parts: Sequence[str], separator: str, limit: int) -> str:
    """Leaves out whole parts from the end, and says so with an ellipsis."""
    text, kept = separator.join(parts), len(parts)
    while len(text) > limit:
        kept -= 1
        text = separator.join([*parts[:kept], "…"])
    return text


def _width(text: str) -> int:
    """The columns that text takes in a code block, where Chinese, Japanese and Korean take two."""
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in text)


def _packed(words: Iterable[str], gap: str, indent: str = "") -> list[str]:
    lines: list[str] = []
    for word in words:
        if lines and _width(lines[-1] + gap + word) <= TEXT_WIDTH:
            lines[-1] += gap + word
        else:
            lines.append(indent + word if lines else word)
    return lines


def _names(board: Board, cells: Iterable[int]) -> str:
    return " ".join([cell_name(board, cell) for cell in cells])


def _seats(scene: Scene) -> range:
    return range(max(2, len(scene.players), 3 * (2 in scene.owners)))


def _letter(scene: Scene, seat: int) -> str:
    return seat_letter(scene.board.marks, seat, scene.labels)


def _side(scene: Scene, seat: int) -> str:
    return seat_name(scene.board.marks, seat, scene.labels)


def _standing(scene: Scene, seat: int) -> str:
    side, labels = _side(scene, seat), scene.labels
    if seat >= len(scene.players):
        return side
    player = scene.players[seat]
    facts = [labels.score.format(score=player.score)] * (player.score is not None)
    facts += [labels.winner] * player.winner + list(player.facts or [labels.out] * player.dropped)
    return labels.side_with_facts.format(side=side, facts=", ".join(facts)) if facts else side


def _holdings(scene: Scene, name: Callable[[Scene, int], str]) -> list[str]:
    """Each side's cells, since a screen reader cannot follow a grid."""
    labels, holdings = scene.labels, []
    for seat in _seats(scene):
        held = [cell for cell, owner in enumerate(scene.owners) if owner == seat]
        phrase = labels.side_cells if held else labels.side_without_cells
        holdings.append(phrase.format(side=name(scene, seat), cells=_names(scene.board, held)))
    return holdings


def _notes(scene: Scene, before_lines: Sequence[str] = ()) -> list[str]:
    """What is marked on the board, by name, since a cell has room for one mark only."""
    labels = scene.labels
    in_order = [cell for cell, _ in sorted(scene.numbers, key=lambda numbered: numbered[1])]
    marked = (
        (labels.last_moves, scene.last_moves),
        (labels.highlights, scene.highlights),
        (labels.sequence, in_order),
    )
    notes = [phrase.format(cells=_names(scene.board, cells)) for phrase, cells in marked if cells]
    if votes := [f"{cell_name(scene.board, cell)}({count})" for cell, count in scene.votes]:
        notes.append(labels.votes.format(cells=" ".join(votes[:_VOTES_NAMED])))
    return [
        *notes,
        *_forecast_notes(scene),
        *before_lines,
        *(_line_note(scene, stroke) for stroke in scene.strokes),
    ]


def _forecast_notes(scene: Scene) -> list[str]:
    named: dict[Prospect, list[str]] = {prospect: [] for prospect in Prospect}
    for cell, prospect, lead in scene.forecasts:
        name = cell_name(scene.board, cell)
        named[prospect].append(name if lead is None else f"{name}({signed(lead)})")
    phrases = scene.labels.prospect_cells
    return [phrases[kind].format(cells=" ".join(cells)) for kind, cells in named.items() if cells]


def _line_note(scene: Scene, stroke: Stroke) -> str:
    cells = _names(scene.board, stroke.cells)
    if stroke.seat is None:
        return scene.labels.line[stroke.style].format(cells=cells)
    return scene.labels.owned_line[stroke.style].format(side=_side(scene, stroke.seat), cells=cells)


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
    forecasts = {forecast.cell: forecast for forecast in scene.forecasts}
    for cell, owner in enumerate(scene.owners):
        mark = _LANDING if cell in scene.landings else _EMPTY
        if owner is not None:
            mark = _letter(scene, owner)
        before, after = tuple(brackets.get(cell, "  "))
        if forecast := forecasts.get(cell):
            mark = _PROSPECT_MARKS[forecast.prospect]
            if forecast.lead and abs(forecast.lead) < 10 and cell not in brackets:
                after = str(abs(forecast.lead))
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


def _three_planes(board: Board, cells: Sequence[str], labels: Labels) -> list[str]:
    return [_headings(labels.plane), *_three_abreast(board, cells, range(3)), ""]


def _four_planes(board: Board, cells: Sequence[str], labels: Labels) -> list[str]:
    size, gap, rows = board.size, "  ", []
    for planes in ((0, 1), (2, 3)):
        rows.append(gap.join(_heading(labels.plane, plane, 1 + 3 * size) for plane in planes))
        rows.append(gap.join(" " + _letters(board) for _ in planes))
        rows += [
            gap.join(f"{row + 1}{_cell_row(board, cells, plane, row)}" for plane in planes)
            for row in range(size)
        ]
        rows.append("")
    return rows


def _three_cubes(board: Board, cells: Sequence[str], labels: Labels) -> list[str]:
    """As in the picture: cubes side by side, each with plane 1 at the bottom."""
    rows = [_headings(labels.cube)]
    for plane in reversed(range(3)):
        rows += [
            labels.plane.format(number=plane + 1),
            *_three_abreast(board, cells, range(plane, 9, 3)),
        ]
    return [*rows, ""]


# By size and dimensions.
_ROWS = {(3, 3): _three_planes, (4, 3): _four_planes, (3, 4): _three_cubes}


def _heading(phrase: str, index: int, width: int) -> str:
    """A word too long for its board is cut; the number stays."""
    number = str(index + 1)
    text = phrase.format(number=number)
    while _width(text) >= width:
        last = max(at for at, char in enumerate(text) if char not in f"{number} ")
        text = text[:last] + text[last + 1 :]
    return (" " * min(2, width - _width(text)) + text).ljust(width - _width(text) + len(text))


def _headings(phrase: str) -> str:
    return "".join(_heading(phrase, index, 10) for index in range(3))


def _three_abreast(board: Board, cells: Sequence[str], planes: range) -> list[str]:
    """The planes share their row numbers, which leaves room for a rule between them."""
    return [" " + " ".join(_letters(board) for _ in planes)] + [
        str(row + 1) + "│".join(_cell_row(board, cells, plane, row) for plane in planes)
        for row in range(board.size)
    ]


def _legend(scene: Scene, brackets: set[str]) -> list[str]:
    board, labels, entries = scene.board, scene.labels, []
    meanings = {
        _LAST: labels.means_last,
        "[]": labels.means_line,
        "{}": labels.means_missed,
        "!!": labels.means_threat,
        _HIGHLIGHT: labels.means_highlight,
    }
    for seat in _seats(scene):
        letter, standing = _letter(scene, seat), _standing(scene, seat)
        if standing != letter:
            lettered = _side(scene, seat) == letter
            entries.append(standing if lettered else f"{letter} {standing}")
    entries += [
        f"{pair[0]} {pair[1]} {meaning}" for pair, meaning in meanings.items() if pair in brackets
    ]
    foreseen = {forecast.cell: forecast.prospect for forecast in scene.forecasts}
    entries += [
        f"{mark} {labels.means_prospect[prospect]}"
        for prospect, mark in _PROSPECT_MARKS.items()
        if prospect in foreseen.values()
    ]
    if any(forecast.lead for forecast in scene.forecasts):
        entries.append(f"+1 {labels.means_lead}")
    if set(scene.landings) - foreseen.keys():
        entries.append(f"{_LANDING} {labels.means_landing}")
    if board.centre is not None:
        entries.append(f"{CENTRE_MARK} {labels.means_centre}")
    lines = _packed(entries, "  ")
    return [
        part
        for line in lines
        for part in (_packed(line.split(), " ") if _width(line) > TEXT_WIDTH else [line])
    ]
