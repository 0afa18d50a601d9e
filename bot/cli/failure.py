"""Exit codes, and the error that ends a command with advice."""

CRASHED = 1
NEEDS_OPERATOR = 78
"""EX_CONFIG of sysexits.h: starting again would fail in the same way."""
INTERRUPTED = 130


class Failure(Exception):
    """The message says what is wrong and what to do about it."""
