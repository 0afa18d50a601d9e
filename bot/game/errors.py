"""Why a request cannot be met."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from bot.game.variants import QUBIC, Variant


class Refusal(Exception):
    """A request that changes nothing. `bot.ui.refusals` words each `code` from its `details`."""

    def __init__(self, code: str, **details: object) -> None:
        super().__init__(code)
        self.code = code
        self.details = details
        self.variant = QUBIC
        self.free: Collection[int] = ()
        """The game from which to take an example, and its cells that can be played."""

    @staticmethod
    @contextmanager
    def about(variant: Variant, free: Callable[[], Collection[int]] = tuple) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            refusal.variant, refusal.free = variant, free()
            raise


class Unreadable(Refusal):
    """The text names nothing."""


class Ambiguous(Refusal):
    """The text could mean several things."""


class Illegal(Refusal):
    """The text is clear, but the rules forbid it."""
