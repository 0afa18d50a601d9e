"""Reviews, trying a lost game again, and hints."""

import secrets
from contextlib import suppress

from bot.chat.commands.coach import puzzles
from bot.chat.handling.arguments import Arguments
from bot.chat.handling.call import Call
from bot.chat.handling.command import Action, Command, number
from bot.chat.handling.feature import Feature
from bot.chat.handling.starting import start
from bot.chat.receiving.interaction_call import InteractionCall
from bot.engine.coach import jobs
from bot.game.errors import Refusal
from bot.service.coach import hints, retries, reviews, solving
from bot.store.errors import StoreUnavailable
from bot.ui.coach.hints import hint_reply
from bot.ui.coach.review import details, mark_reply, overview, threat_reply
from renderers import View


async def review(call: Call, id: int | None = None) -> None:
    lesson = await call.read(reviews.lesson, id)
    if lesson.found is None:
        lesson = await _searched(call, lesson, reviews.SEARCH_SECONDS)
    elif not lesson.found.complete:
        with suppress(Refusal):  # With a busy engine, the one that is kept must do.
            lesson = await _searched(call, lesson, reviews.SECOND_SEARCH_SECONDS)
    await call.show(overview(lesson))


async def tap_overview(call: InteractionCall, game_id: int, view: View) -> None:
    await call.show(overview(await _lesson(call, game_id), view))


async def tap_details(call: InteractionCall, game_id: int, view: View) -> None:
    await call.show(details(await _lesson(call, game_id), view))


async def tap_mark(
    call: InteractionCall, game_id: int, mark: int, _which_button: str, view: View
) -> None:
    await call.show(mark_reply(await _lesson(call, game_id), mark, view))


async def tap_threat(
    call: InteractionCall, game_id: int, mark: int, which: str, step: int, view: View
) -> None:
    await call.show(threat_reply(await _lesson(call, game_id), mark, which, step, view))


async def tap_retry(call: InteractionCall, game_id: int) -> None:
    call.backend.computer.check_has_room()
    lesson = await _lesson(call, game_id)
    await start(call, lambda store, request: retries.retry(store, request, lesson, call.the_bot))


async def _lesson(call: Call, game_id: int) -> reviews.Lesson:
    lesson = await call.read(reviews.lesson, game_id)
    if lesson.found is not None:
        return lesson
    return await _searched(call, lesson, reviews.SEARCH_SECONDS)


async def _searched(call: Call, lesson: reviews.Lesson, seconds: float) -> reviews.Lesson:
    found = await call.backend.computer.work_out(
        jobs.review(lesson.positions, lesson.loser, seconds)
    )
    try:
        return lesson._replace(found=await call.act(reviews.keep, lesson.game.id, found))
    except StoreUnavailable:  # Buttons point into a review that is kept, or else search again.
        return lesson._replace(found=lesson.found or found)


async def hint(call: Call) -> None:
    """For the caller's game or, with none here, their puzzle."""
    await (puzzles.typed_hint(call) if await call.read(solving.is_only_board) else give_hint(call))


async def give_hint(call: Call, game_id: int | None = None, turn_id: int | None = None) -> None:
    """Always for all to see, so that no opponent is played unawares by the engine."""
    advice = await call.read(hints.advice_so_far, game_id, turn_id)
    asked_before = advice.hint is not None
    if not asked_before:
        job = jobs.hint(advice.game.state.position, secrets.randbits(32))
        found = await call.backend.computer.work_out(job)
        advice = await call.act(hints.give, advice.game, found)
    async with call.wording(private=False):
        reply = hint_reply(advice, asked_before)
        if asked_before and isinstance(call, InteractionCall) and call.tapped_publicly:
            await call.replace(reply)
        else:
            await call.reply(reply)


FEATURE = Feature(
    commands=(
        Command(
            "review",
            review,
            (Arguments.number,),
            user_install=True,
            advisable=lambda now: now.may_look_back,
        ),
        Command("hint", hint, anywhere=True, in_game=True, advisable=lambda now: now.playing),
    ),
    actions=(
        Action("review", review, (number,)),
        Action("overview", tap_overview, (number, View)),
        Action("details", tap_details, (number, View)),
        Action("mark", tap_mark, (number, number, str, View)),
        Action("threat", tap_threat, (number, number, str, number, View)),
        Action("retry", tap_retry, (number,), anywhere=False),
        Action("hint", give_hint, (number,) * 2),
    ),
)
