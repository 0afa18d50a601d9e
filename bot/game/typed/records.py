"""Records as people write them: numbered or not, with any separators, in letters or digits."""

import re
from collections.abc import Iterator

from bot.game.errors import Ambiguous, Illegal, Refusal, Unreadable
from bot.game.notation import COLUMN_LETTERS
from bot.game.position import Position
from bot.game.records import OUT, OUT_WORD, Record, after_step
from bot.game.typed.cells import fold, parse_move, with_latin_columns
from bot.game.typed.options import name_games, parse_variant
from bot.game.variants import QUBIC, Variant

MAX_RECORD = 2000

# A code block may name its language, where it could also name the game.
_WRAPPING = re.compile(r"```(?!qubic|score)[a-z]+(?=\r?\n)|[`\"'“”‘’]")
_HEADING = re.compile(
    r"\W*(?:(?P<game>qubic|score[\s_-]*(?:four|4)|3t(?:[\s_-]*(?:in\s+)?4d)?"
    r"|4d(?!\W*\d(?![\w.])))|(?P<players>[23])[\s-]*(?:p|players?))\b(?:\s*:)?"
)
_GAME_AT_THE_END = re.compile(r"(?<=\d)\W+(qubic|scorefour|3t(?:-4d)?)\W*$")
# Coordinates, as in "(1, 2, 3)" and "1-2-3".
_POINT = re.compile(r"\(\d(?:, ?\d){2,3}\)|(?<!\S)\d([,-])\d(?:\1\d){1,2}(?=[,;]?(?!\S))")
_PEG = re.compile(r"\(\s*(\d)\s*,\s*(\d)\s*\)(?!\s*[a-z]\d)")
_LAST_GAME = re.compile(r"\W*(?:(?:my|the) )?(?:(?:last|latest|previous)(?: game)?|game)\W*")
_RESULT = re.compile(r"\s(?:1[-–]0|0[-–]1|1[/⁄]2[-–]1[/⁄]2)\s*$")
# A dash parts two cells, but not the pieces of one, as in "2-b3".
_SEPARATOR = re.compile(
    r"[\s,;|、]+|(?:(?<=[a-z]\d)|(?<=\d{3}))[-–—/>→]+(?=[\d.]*[a-z]\d|\d{3})",
)
# Bullets, and the marks with which chess players judge a move. A lone "?" may be a lost move.
_BULLET = re.compile(r"[-–—•·*>→/]*|!|[?!]{2,3}|[+#=±]|\$\d+")
_CELL_END = re.compile(r"(?<![a-z])[a-z]\W*\d|\d{3}")
_NUMBERED = re.compile(r"[#(]?(?P<number>\d{1,2})(?P<mark>\s*[.):]+\s*|\s+)(?P<cell>\S.*)")
# A move's number, a plane, the game or a player's leaving.
_NO_ASIDE = re.compile(rf"[\d.,\s]+|(?:variant)?(?:{_HEADING.pattern})+\W*|{OUT_WORD}")
_PLANE_ALONE = re.compile(r"(?<!\w)\d\s*$")
_DIGITS = re.compile(r"\W*(\d{3,})\W*")
_GAME_NUMBER = re.compile(r"\W*(?:(?:game|id)\W*)?([0-9]{1,15})\W*")


def parse_record(text: str, variant: Variant | None = None, players: int = 2) -> Record:
    """A heading in the text, such as `3t 3p`, says which game it is; else the arguments do."""
    text = _RESULT.sub("", _tidied(text))
    if last := _GAME_AT_THE_END.search(text):
        text = f"{last[1]} {text[: last.start()]}"
    games = set()
    while heading := _HEADING.match(text):
        if heading["game"]:
            games.add(parse_variant(heading["game"].replace("in", " ")))
        players, text = int(heading["players"] or players), text[heading.end() :]
    if len(games) > 1:
        raise Ambiguous("record_two_games")
    variant = games.pop() if games else variant or QUBIC
    steps, position = [], Position.start(variant, players)
    for written in _moves_in(text):
        try:
            steps.append(_step(position, written))
            position = after_step(position, steps[-1])
        except Refusal as cause:
            move = len(position.moves) + 1
            raise type(cause)("record_move", move=move, word=written, cause=cause) from None
    return Record(variant, players, tuple(steps))


def game_number(text: str) -> int | None:
    """The number of a game, if the text is no more than that."""
    found = _GAME_NUMBER.fullmatch(fold(text, MAX_RECORD))
    return int(found[1]) if found else None


def means_last_game(text: str) -> bool:
    return _LAST_GAME.fullmatch(fold(text, MAX_RECORD)) is not None


def is_digit_cell(text: str) -> bool:
    """A number such as 123 may be a move of Qubic, too."""
    return re.fullmatch(r"[`\s]*[1-4]{3}[`\s]*", fold(text, MAX_RECORD)) is not None


def has_digit_cells(text: str) -> bool:
    return re.search(r"\d{3}", _tidied(text)) is not None


def _tidied(text: str) -> str:
    text = name_games(_WRAPPING.sub(" ", fold(text, MAX_RECORD)))
    text = with_latin_columns(text).replace("[", "(").replace("]", ")")
    text = _POINT.sub(lambda point: f" {''.join(filter(str.isdecimal, point[0]))} ", text)
    return _without_asides(_PEG.sub(_peg_in_letters, text))


def _peg_in_letters(pair: re.Match[str]) -> str:
    column, row = int(pair[1]), int(pair[2])
    if not (column and row):
        raise Unreadable("record_from_one")
    return f" {chr(ord('a') + column - 1)}{row} "


def _without_asides(text: str) -> str:
    """Comments and branches stand in brackets. But where the first move does, so may all."""
    kept, inside, depth = "", "", 0
    wrapped = False
    for char in text:
        depth += char in "({"
        if not depth:
            kept += char
            continue
        inside += char
        depth -= char in ")}"
        if not depth:
            has_cell = _CELL_END.search(inside) is not None
            is_comment = inside[0] == "{" and re.search(r"[^\W\d]{2}", inside) is not None
            wrapped |= has_cell and not (is_comment or _CELL_END.search(_HEADING.sub(" ", kept)))
            if has_cell and wrapped and not is_comment:
                kept += f" {_without_asides(inside[1:-1])} "
            elif _NO_ASIDE.fullmatch(inside[1:-1]) or (has_cell and _PLANE_ALONE.search(kept)):
                kept += f" {inside[1:-1].removeprefix('variant')} "
            else:
                kept += " "
            inside = ""
    if depth:
        raise Ambiguous("record_bracket")
    return kept


def _moves_in(text: str) -> Iterator[str]:
    """Numbers and words that stand alone belong to the cell after them, as in "7. 2 b3"."""
    words: list[str] = []
    for word in _SEPARATOR.split(text):
        if not _BULLET.fullmatch(word):
            words.append(word)
            written = " ".join(words)
            if _CELL_END.search(written) or word == OUT_WORD or not re.search(r"\w", word):
                yield written
                words = []
    if words:
        yield " ".join(words)


def _step(position: Position, written: str) -> int:
    if position.turn is None:
        raise Illegal("record_ended", last=len(position.moves))
    if written == OUT_WORD and len(position.active_seats) > 2:
        return OUT
    variant, cell = position.variant, _without_number(position, written)
    if digits := _DIGITS.fullmatch(cell):
        cell = _in_letters(variant, digits[1])
    return parse_move(position, cell)


def _without_number(position: Position, written: str) -> str:
    """The number may count moves or, as in chess, rounds. Any other shows that a move is lost."""
    numbered, variant = _NUMBERED.fullmatch(written), position.variant
    if numbered is None or not _CELL_END.search(numbered["cell"]):
        return written
    made, cell = len(position.moves), numbered["cell"]
    fits = int(numbered["number"]) in (made + 1, made // position.players + 1)
    if sum(map(str.isdecimal, cell)) >= variant.dimensions - 1:
        if not fits:
            raise Ambiguous("record_numbering")
        return cell
    # The cell is not whole without that number, unless a peg is enough.
    looks_like_one = numbered["mark"].strip() and numbered["mark"].endswith(" ")
    if variant.gravity and looks_like_one and not fits:
        raise Ambiguous("record_numbering")
    return cell if fits and (variant.gravity or looks_like_one) else written


def _in_letters(variant: Variant, digits: str) -> str:
    """The axes keep their usual order, with a digit for the column: 123 is 1b3."""
    *levels, column, row = map(int, digits)
    if len(digits) != variant.dimensions or not 1 <= column <= variant.size:
        code = "record_digits" if variant.dimensions == 3 else "record_digits_4d"
        raise Unreadable(code, last=variant.size)
    return " ".join(map(str, (*levels, COLUMN_LETTERS[column - 1], row)))
