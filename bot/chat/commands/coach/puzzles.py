"""Puzzles. Typed commands are answered in the channel; slash commands and taps, privately."""

import asyncio
import re
from typing import Annotated, NamedTuple

from bot.chat.handling.arguments import Arguments
from bot.chat.handling.call import Call
from bot.chat.handling.command import Action, Command, number
from bot.chat.handling.feature import Feature
from bot.chat.handling.options import OneOf
from bot.chat.receiving.interaction_call import InteractionCall
from bot.chat.receiving.pad import Pad
from bot.engine.coach import library
from bot.engine.coach.findings import Moves
from bot.engine.coach.library import GAMES, WIN_LENGTHS, Goal
from bot.engine.job import Job
from bot.game.errors import Refusal
from bot.game.geometry import LineKind
from bot.game.variants import VARIANTS, Variant
from bot.service.coach import dealing, solving
from bot.service.coach.days import Tier
from bot.service.coach.dealing import Order
from bot.service.coach.solving import Judgement, Progress
from bot.service.play.games import NoGame
from bot.store.coach.puzzles import Status
from bot.store.errors import StoreUnavailable
from bot.store.store import Listener
from bot.ui.coach.help import task_label
from bot.ui.coach.puzzles import (
    PUZZLE_IDS,
    answer_question,
    forfeit_question,
    pad_rows,
    puzzle_reply,
)
from bot.ui.line_names import kind_name
from bot.ui.pads import NOTHING, layer_of
from bot.ui.reply import Reply, Rows
from bot.ui.words import game_title

_GOALS = {
    "win": Goal.WIN,
    **dict.fromkeys(("defence", "defense", "defend", "block"), Goal.DEFEND),
    **dict.fromkeys(("spot", "3t"), Goal.SPOT),
}
_KINDS = {kind.replace(" ", ""): kind for kind in LineKind}
_SPELLINGS = {
    r"give[\s_-]*up": "solution",
    "today": "daily",
    r"fork|double[\s_-]*threats?": "forks",
    r"(?:score|connect)[\s_-]*(?:four|4)": "scorefour",
}
_FILLER = r"\b(?:in|the|line|only|find|next|moves?)\b"


class _Task(NamedTuple):
    word: str | None = None
    goal: Goal | None = None
    length: int | None = None


_TASKS = {
    **{word: _Task(word) for word in ("daily", "easy", "hard")},
    **{str(length): _Task(length=length) for length in WIN_LENGTHS},
    "defence": _Task(goal=Goal.DEFEND),
    "spot": _Task(goal=Goal.SPOT),
    **{word: _Task(word) for word in ("drill", "forks", "hint", "solution")},
}
_TaskOption = Annotated[_Task | None, OneOf(_TASKS, task_label)]
_GameOption = Annotated[Variant | None, OneOf({game.id: game for game in GAMES}, game_title)]
_KindOption = Annotated[
    LineKind | None,
    OneOf({kind.value: kind for kind in LineKind}, lambda kind: kind_name(LineKind(kind))),
]


async def puzzle(
    call: Call, task: _TaskOption = None, kind: _KindOption = None, game: _GameOption = None
) -> None:
    word, goal, length = task or _Task()
    order = Order(goal, length, kind, word == "forks", game)
    await call.whisper(await _asked_for(call, word, order.checked()))


async def typed_puzzle(call: Call, text: str) -> None:
    arguments = Arguments(call, text)
    arguments.text = _tidied(arguments.text)
    if tier := arguments.word(tuple(Tier)):
        arguments.word(("daily",))
    word = tier or arguments.word(("daily", "hint", "solution", "drill", "forks"))
    goal, kind = _GOALS.get(arguments.word(_GOALS) or ""), _KINDS.get(arguments.word(_KINDS) or "")
    game = VARIANTS.get(arguments.word([game.id for game in GAMES]) or "")
    length = arguments.number()
    if arguments.word(("diagonal",)):
        raise Refusal("which_diagonal")
    arguments.finish()
    await puzzle(call, _Task(word, goal, length), kind, game)


async def _asked_for(call: Call, word: str | None, order: Order) -> Reply:
    if word == "drill" and order.kind is None:
        order = await call.read(dealing.drill_order, order)
    if word in (None, "drill", "forks"):
        return await _worded(call, await _deal(call, order))
    if order != Order():
        raise Refusal("puzzle_conflict")
    if word == "solution":
        return await _give_up(call, await call.read(solving.open_puzzle))
    if word == "hint":
        return await _worded(call, await call.act(solving.hint, None, None))
    return await _daily(call, None if word == "daily" else Tier(word))


def _tidied(text: str) -> str:
    """Makes one word of those that belong together, and drops plurals and small words."""
    text = re.sub(r"\b(plane|space)[\s_-]+(?=diagonal)", r"\1", text)
    for spelling, word in _SPELLINGS.items():
        text = re.sub(rf"\b(?:{spelling})\b", word, text)
    text = re.sub(r"(row|column|pillar|staircase|diagonal)s\b", r"\1", text)
    return re.sub(_FILLER, " ", text)


async def _deal(call: Call, order: Order) -> Progress:
    await asyncio.to_thread(library.load)
    try:
        return await call.act(dealing.deal, order)
    except StoreUnavailable:
        if held := await call.read(dealing.dealt_already, order):
            return held
        raise


async def _daily(call: Call, tier: Tier | None = None, day: int | None = None) -> Reply:
    await asyncio.to_thread(library.load)
    return await _worded(call, await call.act(dealing.deal_daily, tier, day))


async def _give_up(call: Call, asked: Progress) -> Reply:
    """A streak is at stake in the daily puzzle, so that takes a second tap."""
    if asked.attempt.day is not None:
        return forfeit_question(asked)
    return await _worded(call, await call.act(solving.give_up, asked.attempt.id))


async def solve(call: Call, answer: str) -> None:
    await type_answer(call, None, None, answer)


async def type_answer(call: Call, attempt_id: int | None, step: int | None, text: str) -> None:
    asked = await call.read(solving.open_puzzle, attempt_id, step)
    progress = await _answer(call, asked, solving.read_answer(asked, text))
    await call.whisper(await _worded(call, progress))


async def _answer(call: Call, asked: Progress, cells: Moves) -> Progress:
    ruling = solving.ruling_on(asked, cells)
    if ruling is None:
        return asked._replace(judgement=Judgement.QUIET)
    if isinstance(ruling, Job):
        ruling = await call.backend.computer.work_out(ruling)
    progress = await call.act(solving.answer, asked, ruling)
    if ruling.right:
        call.backend.rate_limit.refund(call.user.id)
    return progress


async def _worded(call: Call, progress: Progress, layer: int = NOTHING) -> Reply:
    attempt = progress.attempt
    if attempt.status is Status.OPEN:
        layer = await PAD.shown(call, (attempt.id, attempt.step), layer)
    else:
        await PAD.finished(call)
    return puzzle_reply(progress, in_public=not call.can_whisper, layer=layer)


async def _take_in_hand(call: Call, progress: Progress) -> None:
    """On every tap, so that a typed command means the puzzle that was shown last."""
    if not await call.read(solving.is_at_hand, progress.attempt.id):
        await call.act(solving.take_in_hand, progress.attempt.id)


async def _show(call: InteractionCall, progress: Progress, reply: Reply | None = None) -> None:
    await _take_in_hand(call, progress)
    await call.show(reply or await _worded(call, progress))


async def tap_puzzle(call: InteractionCall, order: Order) -> None:
    await _show(call, await _deal(call, order))


async def tap_daily(call: InteractionCall) -> None:
    await call.show(await _daily(call))


async def tap_tier(call: InteractionCall, day: int, tier: Tier) -> None:
    await call.show(await _daily(call, tier, day))


async def typed_hint(call: Call) -> None:
    await puzzle(call, _Task("hint"))


async def tap_hint(call: InteractionCall, attempt_id: int, step: int) -> None:
    await _show(call, await call.act(solving.hint, attempt_id, step))


async def tap_board(call: InteractionCall, attempt_id: int) -> None:
    await _show(call, await call.read(solving.own_puzzle, attempt_id))


async def _rows(call: InteractionCall, attempt_id: int, step: int, layer: int) -> Rows | None:
    progress = await call.read(solving.open_puzzle, attempt_id, step)
    if layer == NOTHING:  # "Try again", under another picture.
        await _show(call, progress)
        return None
    await _take_in_hand(call, progress)
    return pad_rows(progress, layer)


async def tap_solve(call: InteractionCall, attempt_id: int, step: int, cell: int) -> None:
    asked = await call.read(solving.open_puzzle, attempt_id, step)
    if asked.preferences.confirm and asked.puzzle.goal is not Goal.SPOT:
        await _show(call, asked, answer_question(asked, *solving.tapped_answer(asked, cell)))
    else:
        await tap_answer(call, attempt_id, step, cell)


async def tap_answer(call: InteractionCall, attempt_id: int, step: int, cell: int) -> None:
    asked = await call.read(solving.open_puzzle, attempt_id, step)
    progress = await _answer(call, asked, solving.tapped_answer(asked, cell))
    layer = layer_of(asked.position.variant, cell)
    await _show(call, progress, await _worded(call, progress, layer))


async def tap_solution(call: InteractionCall, attempt_id: int) -> None:
    """It stands beside the planes, where a finger can slip; so it always asks."""
    asked = await call.read(solving.open_puzzle, attempt_id)
    await _show(call, asked, forfeit_question(asked))


async def tap_reveal(call: InteractionCall, attempt_id: int) -> None:
    asked = await call.read(solving.open_puzzle, attempt_id)
    await _show(call, asked, await _give_up(call, asked))


async def tap_forfeit(call: InteractionCall, attempt_id: int) -> None:
    await _show(call, await call.act(solving.give_up, attempt_id))


PAD = Pad(PUZZLE_IDS, (number, number), _rows, tap_solve, type_answer)

FEATURE = Feature(
    commands=(
        Command("puzzle", puzzle, typed=typed_puzzle, aliases=("puzzles",), private=True),
        Command("solve", solve, typed=solve, private=True),
    ),
    actions=(
        Action("puzzle", tap_puzzle, (Order.from_text,)),
        Action("daily", tap_daily),
        Action("daily-tier", tap_tier, (number, Tier)),
        Action("puzzle-hint", tap_hint, (number, number)),
        Action("board", tap_board, (number,)),
        *PAD.actions,
        Action("answer", tap_answer, (number,) * 3),
        Action("solution", tap_solution, (number,)),
        Action("reveal", tap_reveal, (number,)),
        Action("forfeit", tap_forfeit, (number,)),
    ),
    listeners=(Listener(NoGame, solving.point_to_puzzle),),
    detours=(PAD.detour,),
)
