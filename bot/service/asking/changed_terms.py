"""Nobody is bound to terms that have just taken the place of others: they are asked again."""

from typing import NamedTuple

from bot.game.clock import MINUTE, SECOND
from bot.service.due import expiring
from bot.service.request import Request
from bot.store.asking import WithdrawnTerms
from bot.store.store import Store

TYPING_TIME = 5 * SECOND
TAPPING_TIME = 2 * SECOND
"""A button names its terms, but a new one may appear under a finger that is on its way down."""
REMEMBERED_FOR = MINUTE
"""So long after terms have gone, somebody may still be about to answer them."""


class Terms(NamedTuple):
    """What a challenge or an offer asks, in a form that can be compared."""

    maker_id: int | None
    text: str
    made_at: int


def note_withdrawn(
    store: Store, terms: Terms, asked_id: int | None, channel_id: int, now: int
) -> None:
    """Remembers terms that a user (None: anybody) may still be about to accept."""
    if terms.maker_id:
        store.tables(WithdrawnTerms).add(terms.maker_id, asked_id, channel_id, terms.text, now)


def are_changed(store: Store, request: Request, terms: Terms, within: int, among: str = "") -> bool:
    """Whether the caller may mean other terms, whose text starts with `among`, that just went."""
    earlier = store.tables(WithdrawnTerms).open_to(
        request.user.id, request.place.channel_id, since=request.now - REMEMBERED_FOR
    )
    return any(
        (withdrawn.maker_id, withdrawn.terms) != (terms.maker_id, terms.text)
        and withdrawn.terms.startswith(among)
        and request.now < max(withdrawn.withdrawn_at, terms.made_at) + within
        for withdrawn in earlier
    )


DUE = expiring(WithdrawnTerms, REMEMBERED_FOR)
