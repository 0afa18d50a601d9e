"""The one controller of pads. A kind of board declares a `Pad`, and lists its `actions`."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from typing import Any

from bot.chat.handling.call import Call
from bot.chat.handling.command import Action, number
from bot.chat.handling.feature import Detour
from bot.chat.receiving.interaction_call import InteractionCall
from bot.game.errors import Refusal
from bot.service.play import pads
from bot.service.play.pads import NOTHING, Address
from bot.store.errors import StoreUnavailable
from bot.ui.pads import PadIds
from bot.ui.reply import Rows

_unanswered: Counter[tuple[int, str, int | str]] = Counter()
"""Taps on planes, by user, kind and board. Meanwhile the cells are those of the plane before."""


@dataclass(frozen=True)
class Pad:
    """Each handler takes the call, the parts of the address, and then a layer, a cell or text."""

    ids: PadIds
    address: tuple[Callable[[str], Any], ...]
    """Reads each part. It must name the position, so that a late tap can be refused."""
    rows: Callable[..., Awaitable[Rows | None]]
    """The tapped message's buttons, turned to a layer; None if the tap has had another answer."""
    play: Callable[..., Awaitable[None]]
    typed: Callable[..., Awaitable[None]] | None = None
    """Takes a cell that is typed after `shown`. Without it, such a cell goes to a game."""
    editing: Callable[[Call], AbstractAsyncContextManager[object]] = lambda call: nullcontext()
    """Held while the pad turns, for a board whose message is also edited in the background."""
    may_take_back: Callable[..., Awaitable[bool]] | None = None
    """Whether the caller's choice can be changed. If so, it is taken even while the pad turns."""

    @property
    def actions(self) -> tuple[Action, Action]:
        parameters = (*[self._checked(read) for read in self.address], number)
        return (
            Action(self.ids.plane, self._tap_plane, parameters),
            Action(self.ids.cell, self._tap_cell, parameters),
        )

    @property
    def detour(self) -> Detour:
        """To be listed too, if the pad takes typed cells."""
        return Detour(self.ids.kind, self._take_typed)

    async def shown(self, call: Call, address: Address, layer: int = NOTHING) -> int:
        """Notes that the caller looks at this pad. Returns `layer`, or else their earlier pick."""
        with suppress(StoreUnavailable):  # A pad works without its memory.
            return await call.note(pads.use_pad, self.ids.kind, address, layer, bool(self.typed))
        return layer

    async def finished(self, call: Call) -> None:
        """The caller's board takes no more cells, so typed ones go to their game again."""
        with suppress(StoreUnavailable):
            await call.act(pads.put_away)

    async def _take_typed(self, call: Call, address: Address, text: str) -> None:
        assert self.typed is not None
        await call.check_allowed_here()  # `move` works in every channel, but only for games.
        await self.typed(call, *self._read(address), text)

    async def _tap_plane(self, call: InteractionCall, *arguments: Any) -> None:
        *address, layer = arguments
        with _counted((call.user.id, self.ids.kind, address[0])):
            async with self.editing(call), call.wording(call.tapped_privately):
                if rows := await self.rows(call, *self._read(address), layer):
                    await self.shown(call, address, max(layer, NOTHING))
                    await call.replace_buttons(rows)

    async def _tap_cell(self, call: InteractionCall, *arguments: Any) -> None:
        *address, cell = arguments
        turning = _unanswered[call.user.id, self.ids.kind, address[0]]
        if turning and not (
            self.may_take_back and await self.may_take_back(call, *self._read(address))
        ):
            raise Refusal("pad_turning")
        await self.play(call, *self._read(address), cell)

    def _read(self, address: Address) -> list[Any]:
        return [read(str(part)) for read, part in zip(self.address, address, strict=True)]

    @staticmethod
    def _checked(read: Callable[[str], Any]) -> Callable[[str], str]:
        """Refuses what `read` does, but keeps the text, which is what is stored."""

        def check(text: str) -> str:
            read(text)
            return text

        return check


@contextmanager
def _counted(tap: tuple[int, str, int | str]) -> Iterator[None]:
    _unanswered[tap] += 1
    try:
        yield
    finally:
        _unanswered[tap] -= 1
        if not _unanswered[tap]:
            del _unanswered[tap]
