"""What can become of a challenge or an offer."""

from enum import StrEnum


class Fate(StrEnum):
    ACCEPTED = "accepted"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    REPLACED = "replaced"
    EXPIRED = "expired"
    PAIRED = "paired"
    UNANSWERED = "unanswered"
    """Somebody who may have gone did not say that they were there."""
    LEFT = "left"
    """By the only one who played from that channel; it stands elsewhere."""
    CLOSED = "closed"
    """A player found another game, or can no longer play from their channel."""
