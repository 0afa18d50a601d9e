"""Nobody is bound to terms that have just taken the place of others: they are asked again."""

from collections.abc import Iterable

from bot.game.clock import MINUTE, SECOND
from bot.game.errors import Refusal
from bot.game.events import EventKind
from bot.service.due import expiring
from bot.service.play.games import Game
from bot.service.request import Request
from bot.store.asking import WithdrawnTerms
from bot.store.lobby.challenges import Challenge
from bot.store.play.offers import Offer
from bot.store.play.options import encode_options
from bot.store.store import Store

TYPING_TIME = 5 * SECOND
TAPPING_TIME = 2 * SECOND
"""A button names its terms, but a new one may appear under a finger that is on its way down."""
REMEMBERED_FOR = MINUTE
"""So long after terms have gone, somebody may still be about to answer them."""


def note_challenge_gone(store: Store, challenge: Challenge, now: int, by: int | None) -> None:
    """`by` is the user who ended it, and so knows."""
    withdrawn, terms = store.tables(WithdrawnTerms), _challenge_terms(challenge)
    for guest in challenge.invitations:
        if not guest.accepted and (guest.is_open or guest.user_id != by):
            withdrawn.add(challenge.user_id, guest.user_id, challenge.channel_id, terms, now)


def note_offer_gone(store: Store, game: Game, offer: Offer, now: int, by: int | None) -> None:
    """`game` is as it was while the offer stood."""
    withdrawn, terms = store.tables(WithdrawnTerms), _offer_terms(game, offer)
    maker_id = game.people.get(offer.seat)
    for user_id, channel_id in store.running.channels(game.id).items():
        if maker_id and user_id != by and game.seat_of(user_id) not in offer.agreed:
            withdrawn.add(maker_id, user_id, channel_id, terms, now)


def check_challenge(
    store: Store,
    request: Request,
    challenge: Challenge,
    others: Iterable[Challenge] = (),
    within: int = TYPING_TIME,
) -> None:
    """`others` are those that the caller could have meant too: a newer one can hide an older."""
    terms, maker_id, made_at = _challenge_terms(challenge), challenge.user_id, challenge.made_at
    hides_another = request.now < made_at + within and any(
        each.user_id == maker_id and each.id < challenge.id and _challenge_terms(each) != terms
        for each in others
    )
    if hides_another or _swapped(store, request, maker_id, terms, made_at, within):
        raise Refusal("changed_to_challenge", name=challenge.invitations[0].name)


def check_offer(
    store: Store,
    request: Request,
    game: Game,
    offer: Offer,
    within: int = TYPING_TIME,
    kind_named: bool = False,
) -> None:
    """Who types `draw` means a draw, so then only other offers of that kind can mislead."""
    maker, terms = game.seats[offer.seat], _offer_terms(game, offer)
    among = offer.kind.value if kind_named else ""
    if _swapped(store, request, maker.user_id, terms, offer.made_at, within, among):
        code = "changed_to_draw" if offer.kind is EventKind.DRAW else "changed_to_undo"
        raise Refusal(code, name=maker.name)


def _swapped(
    store: Store,
    request: Request,
    maker_id: int | None,
    terms: str,
    made_at: int,
    within: int,
    among: str = "",
) -> bool:
    earlier = store.tables(WithdrawnTerms).open_to(
        request.user.id, request.place.channel_id, since=request.now - REMEMBERED_FOR
    )
    return any(
        (each.maker_id, each.terms) != (maker_id, terms)
        and each.terms.startswith(among)
        and request.now < max(each.withdrawn_at, made_at) + within
        for each in earlier
    )


def _challenge_terms(challenge: Challenge) -> str:
    levels = [each.level for each in challenge.invitations]
    return f"challenge {encode_options(challenge.options)} {challenge.seat} {levels}"


def _offer_terms(game: Game, offer: Offer) -> str:
    state = game.state
    detail = state.everyone_moved if offer.kind is EventKind.DRAW else state.turn_id
    return f"{offer.kind.value} {game.id} {detail}"


DUE = expiring(WithdrawnTerms, REMEMBERED_FOR)
