"""The tutorial: one message, whose buttons hold all of its state."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.chat.commands.lobby import challenges
from bot.chat.commands.play import boards
from bot.chat.handling.arguments import Arguments
from bot.chat.handling.call import Call
from bot.chat.handling.command import Action, Command, number
from bot.chat.handling.feature import Feature
from bot.chat.handling.options import GameOption
from bot.chat.receiving.interaction_call import InteractionCall
from bot.chat.receiving.pad import Pad
from bot.game.errors import Refusal
from bot.game.tutorial import STEPS, Task
from bot.game.typed.cells import parse_move
from bot.game.variants import VARIANTS, Variant
from bot.service.people.preferences import note_taught, own_preferences
from bot.service.play.games import is_playing_here, variant_at_hand
from bot.ui import tutorial as pages
from bot.ui.pads import NOTHING
from bot.ui.reply import Reply, Rows
from bot.ui.tutorial import LESSON_IDS, TUTORIAL_BUTTONS, TUTORIAL_HELP, Page

T = TypeVar("T")


async def tutorial(call: Call, game: GameOption = None) -> None:
    variant = game or await call.read(variant_at_hand)
    page = Page(call.user.id, variant, 0, await call.read(own_preferences))
    await PAD.shown(call, page.address)
    reply = pages.opening(page)
    await (
        call.show(reply)
        if isinstance(call, InteractionCall) and call.is_tap
        else call.whisper(reply)
    )


async def tap_step(call: InteractionCall, page: Page) -> None:
    await call.replace(pages.task(page))


async def _rows(call: InteractionCall, page: Page, layer: int) -> Rows:
    return pages.pad_rows(page, layer)


async def tap_cell(call: InteractionCall, page: Page, cell: int) -> None:
    if cell not in page.step.choices:
        raise Refusal("stale_button")
    await call.replace(await _verdict(call, page, cell))


async def type_cell(call: Call, user_id: int, game: Variant, step: int, text: str) -> None:
    page = Page(user_id, game, step, await call.read(own_preferences))
    await PAD.shown(call, page.address)
    position = page.step.position
    if page.step.task is Task.CLAIM:  # It has no move to make.
        await call.whisper(pages.claiming(page))
        return
    with Refusal.about(game, position.legal_moves):
        cell = parse_move(position, text)
        position.play(cell)
    await call.whisper(await _verdict(call, page, cell))


async def _verdict(call: Call, page: Page, cell: int) -> Reply:
    if not page.step.is_right(cell):
        return pages.wrong(page, cell)
    if page.number + 1 == len(STEPS[page.variant]):
        await PAD.finished(call)
    return pages.right(page, cell, await call.read(is_playing_here))


async def tap_answer(call: InteractionCall, page: Page) -> None:
    await call.replace(pages.answer(page))


async def tap_aim(call: InteractionCall, page: Page, cell: int) -> None:
    if cell == NOTHING:
        await call.replace(pages.claiming(page))
    else:
        await call.replace_buttons(pages.claim_rows(page, cell))


async def tap_play(call: InteractionCall, variant: Variant) -> None:
    if await call.read(is_playing_here):
        async with call.wording(private=False):
            await boards.board(call)
    else:
        await call.act(note_taught, variant)
        await challenges.play(call, game=variant, level="1", seat=0)


def _with_page(handler: Callable[..., Awaitable[T]]) -> Callable[..., Awaitable[T | None]]:
    """A typed tutorial is public. Whoever else taps it gets one of their own."""

    async def tap(
        call: InteractionCall, user_id: int, game: Variant, step: int, *more: int
    ) -> T | None:
        if step not in range(len(STEPS[game])):
            raise Refusal("stale_button")
        if user_id != call.user.id:
            async with call.wording(private=True):
                await tutorial(call, game)
            return None
        page = Page(user_id, game, step, await call.read(own_preferences))
        await PAD.shown(call, page.address)
        async with call.wording(call.tapped_privately):
            return await handler(call, page, *more)

    return tap


_PAGE = number, VARIANTS.__getitem__, number
PAD = Pad(LESSON_IDS, _PAGE, _with_page(_rows), _with_page(tap_cell), type_cell)

FEATURE = Feature(
    commands=(Command("tutorial", tutorial, (Arguments.game,), aliases=("learn",), private=True),),
    actions=(
        Action("tutorial", tutorial, (lambda text: VARIANTS[text] if text else None,)),
        *PAD.actions,
        Action("lesson", _with_page(tap_step), _PAGE),
        Action("lesson-answer", _with_page(tap_answer), _PAGE),
        Action("lesson-aim", _with_page(tap_aim), (*_PAGE, number)),
        Action("lesson-play", tap_play, (VARIANTS.__getitem__,), anywhere=False),
    ),
    detours=(PAD.detour,),
    buttons=(TUTORIAL_BUTTONS,),
    help=(TUTORIAL_HELP,),
)
