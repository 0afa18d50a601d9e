"""Cells and lines as people type them."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.game.errors import Ambiguous, Unreadable
from bot.game.notation import COLUMN_LETTERS, cell_name
from bot.game.position import Position
from bot.game.variants import Variant

MAX_TEXT = 400

_LABELS = {
    **dict.fromkeys(("plane", "floor", "level", "layer"), "plane"),
    **{"cube": "cube", "row": "row", "column": "column", "col": "column"},
}
_FILLER = frozenset(
    {"peg", "cell", "board", "the", "at", "on", "in", "from", "through", "line", "please"}
)
_TOKEN = re.compile(r"\d+|[^\W\d_]+|[,;\n&+–—-]")
# Players copy the bot's own way to name a line, as in "row 2a3 2b3 2c3".
_LINE_NAME = re.compile(
    r"\b(?:(?:plane|space)\s+)?diagonal|\b(?:pillar|staircase|across|cubes|planes|rows|columns)"
    r"|\brow(?=\W*(?:\d\W*)+[a-z]\W*\d)"
)
# Not read as a cell: in "centre row 1a2 1c2" it is none, and a misread claim is a false one.
_CENTRE = re.compile(r"\b(?:3t|centre|center)\b")

# Discord's own emoji, those that would fold to letters, and faces that hold a letter or digit.
_EMOJI = re.compile(r"<a?:\w+:\d+>|[ℹⓂ™㊗㊙]\ufe0f?|(?<!\S)(?::\w+:|<3+|[:;xX]-?[DPp])(?!\S)")
_NO_PART_OF_A_CELL = re.compile(r"~~.+?~~|<[@#][!&]?\d+>|@(?:everyone|here)", re.DOTALL)
# These Cyrillic letters look like the columns. Before a space they are Russian words.
_LOOK_ALIKES = {"\N{CYRILLIC SMALL LETTER A}": "a", "\N{CYRILLIC SMALL LETTER ES}": "c"}
_LOOK_ALIKE = re.compile(rf"(?<![^\W\d_])[{''.join(_LOOK_ALIKES)}](?=\d)")
_GAP = r"[\s.,:/()-]*"
_LEVEL = rf"(?:(?:{'|'.join(_LABELS)}){_GAP})?\d{_GAP}"
# Up to e, which is a slip; further letters are chat, such as "1v1" or "o7".
_CELL = rf"\(?(?:{_LEVEL}){{0,2}}[a-e]{_GAP}\d(?!\d){_GAP}(?:{_LEVEL})?"
_LINES = rf"(?:\(?(?:\d{_GAP}){{1,2}}[a-e]{_GAP}\d{_GAP}(?:(?:and|to|[;&+–—])\s*)?){{2,12}}"
_ONLY_MOVE = re.compile(rf"[\s:]*(?>{_CELL})(?:claims?{_GAP}(?>{_LINES}))?[^\w?<]*")
# Not 1v1, 4x4, 1h30, 1d20, 3d or 100, which are chat.
_NEARLY_A_MOVE = re.compile(
    r"[1-4]{2,3}[a-e]|[a-e][1-4]{2,3}|[1-4][a-c]|[1-4]{3,4}|[1-4][a-c]\d\d"
    r"|\d{1,2}[f-uwyz\u0430-\u044f]\d"
)
_ONLY_CLAIM = re.compile(rf"[\s:]*(?>{_LINES})[^\w?<]*")
# In "b3 2" the row is plain to see, but not in "b 3 2".
_LETTER_THEN_NUMBERS = re.compile(r"\W*[a-d]\W+\d+\W+\d+\W*")

_HARD_BREAKS = frozenset({";", "\n", "claim"})
_COMMAS, _ANDS = frozenset({","}), frozenset({"and", "&", "+"})
_TIES = frozenset({"-", "–", "—", "to"})
_SEPARATORS = _HARD_BREAKS | _COMMAS | _ANDS | _TIES


class _Named(NamedTuple):
    cell: int
    separators: frozenset[str]
    """What stands before it."""


def fold(text: str, limit: int = MAX_TEXT) -> str:
    """One spelling for other widths and cases, without invisible characters or named emoji."""
    if len(text) > limit:
        raise Unreadable("too_long", limit=limit)
    text = unicodedata.normalize("NFKC", _EMOJI.sub(" ", text)).casefold()
    return "".join(char for char in text if unicodedata.category(char) != "Cf")


def without_accents(text: str) -> str:
    letters = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", letters)


def is_only_move(text: str) -> bool:
    """Whether it is a cell, perhaps with claims, and nothing else. With "?" it is a question."""
    return len(text) <= MAX_TEXT and _ONLY_MOVE.fullmatch(_unformatted(text)) is not None


def is_nearly_a_move(text: str) -> bool:
    """Whether it is only the parts of a cell, but too few, out of order or off the board."""
    if len(text) > MAX_TEXT:
        return False
    return _NEARLY_A_MOVE.fullmatch(re.sub(r"[\s.,()!-]", "", _unformatted(text))) is not None


def is_only_claim(text: str) -> bool:
    return len(text) <= MAX_TEXT and _ONLY_CLAIM.fullmatch(_unformatted(text)) is not None


def _unformatted(text: str) -> str:
    return re.sub(r"[*_`|]", "", with_latin_columns(fold(text)))


def with_latin_columns(folded: str) -> str:
    return _LOOK_ALIKE.sub(lambda found: _LOOK_ALIKES[found[0]], folded)


def _meant(text: str) -> str:
    """The text without mentions, or what is struck through."""
    return _NO_PART_OF_A_CELL.sub(" ", with_latin_columns(fold(text)))


def split_claims(text: str) -> tuple[str, str | None]:
    """A move's text, and the claims that follow it, if any."""
    move, *claims = re.split(r"(?<![a-z])claims?(?![a-z])", _meant(text), maxsplit=1)
    return move, claims[0] if claims else None


def parse_move(position: Position, text: str) -> int:
    """The cell that a player means. Whether it is free is for the position to say."""
    variant = position.variant
    if _LETTER_THEN_NUMBERS.fullmatch(_meant(text)):
        raise Ambiguous("plane_or_row")
    tokens = [token for token in _tokens(text) if token not in _SEPARATORS]
    levels, column, row = _split_cell(variant, tokens)
    if variant.gravity and not levels:
        return position.drop_target(_cell(variant, ["1"], column, row))
    return _cell(variant, levels, column, row)


def parse_claims(variant: Variant, text: str) -> list[tuple[int, ...]]:
    """For each claimed line, the two or three cells that name it. They may lie on no line."""
    if variant.centre is not None and _CENTRE.search(_meant(text)):
        raise Unreadable("centre_by_name", cell=cell_name(variant, variant.centre))
    named: list[_Named] = []
    pending: list[str] = []
    between: set[str] = set()
    for token in _tokens(_LINE_NAME.sub(" ", fold(text))):
        if token in _SEPARATORS:
            if not pending:
                between.add(token)
            continue
        pending.append(token)
        if len(pending) > 1 and _is_letter(pending[-2]) and token.isdecimal():
            named.append(_Named(_cell(variant, *_split_cell(variant, pending)), frozenset(between)))
            pending, between = [], set()
    if pending:
        raise Unreadable("claim_unreadable")
    groups = [[one.cell for one in line] for line in _lines(named, variant.size)]
    if any(len(set(group)) < 2 for group in groups):
        raise Unreadable("claim_needs_two")
    return [tuple(dict.fromkeys(group)) for group in groups]


def _lines(named: list[_Named], size: int) -> list[list[_Named]]:
    if len(named) <= size:
        return [named]
    parts = _split(named, _HARD_BREAKS.intersection)
    return [line for part in parts for line in _only_reading(part, size)]


def _only_reading(named: list[_Named], size: int) -> list[list[_Named]]:
    """Commas, "and" and spaces can each stand within a line or between two."""
    if 2 <= len(named) <= size:
        return [named]
    readings = [_split(named, ends.intersection) for ends in (_COMMAS, _ANDS, _COMMAS | _ANDS)]
    readings.append(_split(named, _TIES.isdisjoint))
    fitting = [lines for lines in readings if all(2 <= len(line) <= size for line in lines)]
    if not fitting or any(lines != fitting[0] for lines in fitting):
        raise Ambiguous("claim_unclear")
    return fitting[0]


def _split(
    named: list[_Named], ends_line: Callable[[frozenset[str]], object]
) -> list[list[_Named]]:
    lines: list[list[_Named]] = []
    for one in named:
        if not lines or ends_line(one.separators):
            lines.append([])
        lines[-1].append(one)
    return lines


def _tokens(text: str) -> list[str]:
    text = re.sub(r"^\s*[-−]\d+", "0", _meant(text))  # A negative plane is off the board.
    return [token for token in _TOKEN.findall(text) if token not in _FILLER]


def _is_letter(token: str) -> bool:
    return len(token) == 1 and token.isalpha()


def _split_cell(variant: Variant, tokens: Sequence[str]) -> tuple[list[str], str, str]:
    """The cube and plane (as far as given), the column and the row."""
    labelled, rest = _take_labelled(tokens)
    if any(not _is_letter(token) and not token.isdecimal() for token in rest):
        raise Unreadable("cell_unreadable")
    letters = [index for index, token in enumerate(rest) if _is_letter(token)]
    if not rest and not labelled:
        raise Unreadable("no_cell")
    if len(letters) > 1:
        if any(rest[index] not in COLUMN_LETTERS for index in letters):
            raise Unreadable("cell_unreadable")
        raise Ambiguous("one_cell_or_claim" if variant.scored else "one_cell")
    if not letters:
        raise Unreadable("column_is_letter")
    before, column, after = rest[: letters[0]], rest[letters[0]], rest[letters[0] + 1 :]
    if "row" in labelled:
        if after:
            raise Ambiguous("plane_or_row")
        after = [labelled["row"]]
    if not after:
        if len(before) + len(labelled) >= variant.dimensions - 1 and len(before) > 1:
            raise Ambiguous("plane_or_row")
        raise Unreadable("row_missing")
    if before and after[1:] and len(before + after) == variant.dimensions - 1:
        raise Ambiguous("cube_or_plane")
    levels = before + after[1:]
    if variant.dimensions == 4 and len(levels) == 1 and len(levels[0]) == 2 and not labelled:
        levels = list(levels[0])  # "21b3"
    if "plane" in labelled:
        levels.append(labelled["plane"])
    if "cube" in labelled:
        if variant.dimensions == 3:
            raise Unreadable("too_many_numbers")
        if not levels:
            raise Unreadable("plane_missing")
        levels.insert(0, labelled["cube"])
    return levels, column, after[0]


def _take_labelled(tokens: Sequence[str]) -> tuple[dict[str, str], list[str]]:
    """Sets apart the numbers that say what they are, as in `plane 2`."""
    labelled: dict[str, str] = {}
    rest: list[str] = []
    waiting = list(tokens)
    while waiting:
        token = waiting.pop(0)
        label = _LABELS.get(token)
        if label is None:
            rest.append(token)
        elif label != "column":
            value = waiting.pop(0) if waiting else ""
            if not value.isdecimal():
                raise Unreadable("cell_unreadable")
            if label in labelled:
                raise Ambiguous("one_cell")
            # In "plane 2 1 b3" the word may stand for both numbers.
            if label == "plane" and waiting[:1] and waiting[0].isdecimal():
                raise Ambiguous("too_many_numbers")
            labelled[label] = value
    return labelled, rest


def _cell(variant: Variant, levels: Sequence[str], column: str, row: str) -> int:
    size, wanted = variant.size, variant.dimensions - 2
    if len(levels) > wanted:
        raise Unreadable("too_many_numbers")
    if len(levels) < wanted:
        raise Unreadable("cube_missing" if wanted == 2 else "plane_missing")
    axes = ("cube_range", "plane_range")[-wanted:]
    heights = [_index(level, size, code) for level, code in zip(levels, axes, strict=True)]
    if column not in COLUMN_LETTERS[:size]:
        raise Unreadable("column_range", last=COLUMN_LETTERS[size - 1])
    across, down = COLUMN_LETTERS.index(column), _index(row, size, "row_range")
    return variant.geometry.cell((across, down, *reversed(heights)))


def _index(number: str, size: int, code: str) -> int:
    if not 1 <= int(number) <= size:
        raise Unreadable(code, last=size)
    return int(number) - 1
