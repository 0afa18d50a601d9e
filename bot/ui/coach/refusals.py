"""Refusals of the learning commands, in the form of `bot.ui.refusals`."""

COACH_REFUSALS: dict[str, tuple[str, str | None]] = {}
