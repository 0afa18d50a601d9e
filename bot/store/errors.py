"""What can go wrong with the database file."""


class DatabaseRefused(Exception):
    """The file cannot be used, and has been left as it was. The message says what to do."""


class StoreUnavailable(Exception):
    """The disk is locked, full or read-only, or the file is damaged. Nothing was written."""
