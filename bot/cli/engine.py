"""`qubic-bot engine`: a position on each line of standard input, and a move in answer to each."""

import argparse
import io
import json
import secrets
import sys
from typing import cast

from bot.engine.levels import TOP_LEVEL
from bot.engine.players import choose
from bot.game.errors import Refusal
from bot.game.notation import cell_name
from bot.game.position import Position
from bot.game.strength import in_tenths
from bot.game.typed.records import MAX_RECORD, parse_record
from bot.game.variants import QUBIC, VARIANTS, Variant
from bot.text_input import lines_of
from bot.ui.refusals import explain


class _BadLine(Exception):
    pass


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--variant", type=str.lower, choices=VARIANTS, default=QUBIC.id, help="default: %(default)s"
    )
    parser.add_argument(
        "--level", type=_level, default=TOP_LEVEL, help="1 to 6, in tenths; default: %(default)s"
    )
    parser.add_argument("--players", type=int, choices=(2, 3), default=2, help="default: 2")
    parser.add_argument("--seed", type=int, help="makes the answers repeat")


def run(args: argparse.Namespace) -> int:
    variant = VARIANTS[args.variant]
    seed = secrets.randbits(64) if args.seed is None else args.seed
    for line in lines_of(cast(io.BufferedReader, sys.stdin.buffer), MAX_RECORD):
        answer: dict[str, object]
        try:
            position = _position(variant, args.players, line)
            choice = choose(position, args.level, seed)
            move = cell_name(position.variant, choice.cell)
            answer = {"move": move, "forced_win_in": choice.forced_win_in}
        except _BadLine as error:
            answer = {"error": str(error)}
        print(json.dumps(answer), flush=True)
    return 0


def _level(typed: str) -> float:
    try:
        return in_tenths(float(typed.replace(",", "."))) / 10
    except ValueError:
        problem = f"{typed!r} is no level. Levels go from 1 to 6 in tenths, like 3 or 2.5."
        raise argparse.ArgumentTypeError(problem) from None


def _position(variant: Variant, players: int, line: str) -> Position:
    example = f"Write the moves so far with spaces between them, like: {_example(variant)}"
    if len(line) > MAX_RECORD:
        raise _BadLine(f"The line is longer than {MAX_RECORD} characters. {example}")
    if "\ufffd" in line:
        raise _BadLine(f"The line is not valid UTF-8. {example}")
    try:
        position = parse_record(line, variant, players).positions()[-1]
    except Refusal as refusal:
        raise _BadLine(explain(refusal)) from None
    if position.turn is None:
        raise _BadLine(f"The game ended with move {len(position.moves)}, so there is no move.")
    return position


def _example(variant: Variant) -> str:
    return " ".join(cell_name(variant, cell) for cell in (0, 5))
