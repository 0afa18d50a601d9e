"""Why a request cannot be met."""


class Refusal(Exception):
    """A request that changes nothing. `bot.ui.refusals` words each `code` from its `details`."""

    def __init__(self, code: str, **details: object) -> None:
        super().__init__(code)
        self.code = code
        self.details = details


class Unreadable(Refusal):
    """The text names nothing."""


class Ambiguous(Refusal):
    """The text could mean several things."""


class Illegal(Refusal):
    """The text is clear, but the rules forbid it."""
