"""What every command and tap goes through, however it came."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.chat.background import Background
from bot.chat.handling.call import Backend, Call
from bot.chat.handling.command import Command, parse_button_id
from bot.chat.handling.feature import Feature
from bot.chat.handling.rate_limit import TAP_COST, Admission
from bot.chat.receiving.interaction_call import InteractionCall
from bot.chat.wall_clock import current_time
from bot.game.errors import Refusal
from bot.service.delivery import boards
from bot.service.situation import Situation, situation
from bot.store.delivery.posts import Lane
from bot.store.errors import StoreUnavailable
from bot.ui import notices, refusals
from bot.ui.home import steps_for
from bot.ui.play.board import board_marks
from bot.ui.reply import Button, Reply

log = logging.getLogger(__name__)

Work = Callable[[], Awaitable[None]]

_OVER = ("challenge_gone", "offer_lapsed", "game_over")
"""A guest could not close such a message when it ended, so the next tap on it does."""


class Dispatcher:
    def __init__(self, backend: Backend, background: Background, features: Feature) -> None:
        self.backend = backend
        self.commands = features.commands
        self.member_commands = features.member_commands
        self._background = background
        self._refusals = features.wordings
        self._actions = {action.name: action for action in features.actions}

    async def run(self, call: Call, command: Command, handle: Work) -> None:
        call.name = command.name

        async def work() -> None:
            if not command.anywhere:
                await call.check_allowed_here()
            await handle()

        await self.serve(call, work, private=command.private)

    async def tap(self, call: InteractionCall, custom_id: str) -> None:
        async def work() -> None:
            try:
                action, arguments = parse_button_id(custom_id, self._actions)
            except Refusal:
                await self._answer_old_button(call)
                return
            call.name = action.name
            if call.as_guest and await _brought_up_to_date(call):
                return
            if not action.anywhere:
                await call.check_allowed_here()
            try:
                await action.handler(call, *arguments)
            except Refusal as refusal:
                if not (call.as_guest and call.tapped_publicly and refusal.code in _OVER):
                    raise
                async with call.wording(private=False):
                    await call.replace(Reply(refusals.explain(refusal, wordings=self._refusals)))

        await self.serve(call, work, cost=TAP_COST)

    async def _answer_old_button(self, call: Call) -> None:
        """For a button that the bot no longer makes: the tapper's board here, or the home card."""
        name = "board" if (await call.read(situation)).playing else "help"
        await next(command for command in self.commands if command.name == name).handler(call)

    async def serve(self, call: Call, work: Work, cost: float = 1, private: bool = False) -> None:
        limit, channel_id = self.backend.rate_limit, call.place.channel_id
        if self._background.stopping or limit.is_repeat(call.event_id):
            return
        admission = limit.admit(call.user.id, current_time(), cost, channel_id)
        if admission is Admission.IGNORE:
            return
        if task := asyncio.current_task():
            self._background.track(task)
        async with call.wording(private or call.is_tap):
            if admission is Admission.WARN:
                async with call.wording(private=True):
                    await call.whisper(refusals.flood())
                return
            async with call.answering(private):
                with limit.serving(call.user.id, channel_id, cost):
                    try:
                        await work()
                    except Exception as error:
                        async with call.wording(private=True):
                            await call.whisper(await self._answer_to(error, call))
                        _tie_to_turn(call, error)
                    await call.deliver()

    async def _situation(self, call: Call) -> Situation | None:
        barred = {
            each.name
            for each in self.commands
            if (each.permission and not call.has_permission(each.permission))
            # Whoever taps a guest's button may have installed nothing.
            or (call.as_guest and (call.is_tap or not each.works_without_bot))
        }
        try:
            try:
                await call.check_allowed_here()
            except Refusal:
                barred |= {each.name for each in self.commands if not each.anywhere}
            now = await call.read(situation)
            barred |= {each.name for each in self.commands if not each.advisable(now)}
            return now._replace(barred=frozenset(barred))
        except StoreUnavailable:
            return None

    async def _refused(self, refusal: Refusal, call: Call) -> Reply:
        """Its cause and what to try, which is a button too where it can be."""
        now = await self._situation(call)
        text = refusals.explain(refusal, None, call.name, self._refusals, now)
        steps: tuple[Button, ...] = ()
        if now:
            # Anybody can tap a guest's button, though they may not be able to give its command.
            tappable = now._replace(barred=frozenset()) if call.as_guest else now
            if advice := refusals.advice_on(refusal, None, call.name, self._refusals, tappable):
                steps = steps_for(advice)
        return Reply(text, rows=(steps,) if steps else (), aside=True)

    async def _answer_to(self, error: Exception, call: Call) -> Reply:
        """The one place where errors become answers."""
        if isinstance(error, Refusal):
            return await self._refused(error, call)
        context = (call.name, call.user.id, call.place.guild_id, call.place.channel_id)
        if isinstance(error, StoreUnavailable):
            log.warning("%s by user %d in server %d, channel %d was not saved: %s", *context, error)
            return refusals.not_saved()
        log.error("%s by user %d in server %d, channel %d failed", *context, exc_info=error)
        return refusals.unexpected()


def _tie_to_turn(call: Call, error: Exception) -> None:
    """The answer to a tap out of turn goes with the game's next board."""
    if call.is_tap and isinstance(error, Refusal) and error.code == "not_your_turn":
        channel_id = call.place.channel_id
        lane = Lane(channel_id, f"game:{error.details['number']}")
        call.backend.asides.tie_latest((channel_id, call.user.id), lane)


async def _brought_up_to_date(call: InteractionCall) -> bool:
    """For a guest, a tap is the first chance to tell of a clock, or to remove an old board."""
    for display, message_id, behind in await call.read(boards.boards_here):
        if not call.tapped_one_with(board_marks(display.game_id)):
            continue
        if behind:
            await call.act(boards.bring_up_to_date, display)
            return True
        if call.tapped_older_than(message_id):
            await call.remove_tapped()
            await call.whisper(notices.board_moved())
            return True
    return False
