"""`accept`, `decline` and `cancel`: finding the challenge or offer that is meant."""

from typing import NamedTuple

from bot.game.errors import Refusal
from bot.service.asking import changed_terms
from bot.service.asking.fates import Fate
from bot.service.lobby import challenges
from bot.service.lobby.waiting import leave, terms_of
from bot.service.play import offers
from bot.service.play.changes import close_offer
from bot.service.play.games import Game, load, own_game
from bot.service.request import Person, Request
from bot.store.lobby.challenges import Challenge
from bot.store.play.offers import Offer
from bot.store.store import Store

SUBJECTS = ("draw", "undo", "guide", "challenge", "rematch")
"""Words with which a player may say what they answer."""


class Withdrawal(NamedTuple):
    subject: Challenge | Offer
    own: bool
    """Withdrawn by one who made it or had agreed, rather than declined."""
    ended: bool = True


def accept(
    store: Store, request: Request, maker: Person | None, subject: str | None = None
) -> Game | Challenge:
    game, waiting = _waiting_offers(store, request, maker, subject)
    if game and waiting:
        offer, *others = waiting
        if others:
            raise Refusal("which_offer")
        offers.check_terms(store, request, game, offer, kind_named=subject == offer.kind.value)
        return offers.agree(store, request, game, offer)
    here = _challenges_by(store, request, maker, subject)
    acceptable = [challenge for challenge in here if _may_accept(challenge, request.user.id)]
    asked = [challenge for challenge in acceptable if challenge.is_confirming]
    if acceptable:
        meant = _only_challenge(asked or acceptable, request)
        _check_terms(store, request, meant, acceptable, within=changed_terms.TYPING_TIME)
        return challenges.accept(store, request, meant)
    if here:  # Says why this one cannot be accepted.
        return challenges.accept(store, request, here[-1])
    raise Refusal("no_offer" if game else "no_challenge")


def decline(
    store: Store, request: Request, maker: Person | None, subject: str | None = None
) -> list[Withdrawal]:
    game, waiting = _waiting_offers(store, request, maker, subject)
    if game and waiting:
        return [_drop_offer(store, request, game, offer) for offer in waiting]
    user_id = request.user.id
    standing = _challenges_by(store, request, maker, subject)
    here = [other for other in standing if other.user_id != user_id or other.is_confirming]
    invited = [challenge for challenge in here if challenge.invitation_of(user_id)]
    if not here:
        raise Refusal("nothing_to_decline")
    return [_drop_challenge(store, request, _only_challenge(invited or here[-1:], request))]


def cancel(store: Store, request: Request) -> list[Withdrawal]:
    """Withdraws all that the caller has made or agreed to in this channel."""
    withdrawn = [
        _drop_challenge(store, request, challenge)
        for challenge in _challenges_by(store, request, None, None)
        if (own := challenge.invitation_of(request.user.id))
        and (own.accepted or challenge.is_confirming)
    ]
    for game in _games_here(store, request):
        withdrawn += [
            _drop_offer(store, request, game, offer)
            for offer in store.offers.in_game(game.id)
            if game.seat_of(request.user.id) in offer.agreed
        ]
    if not withdrawn:
        raise Refusal("nothing_to_cancel")
    return withdrawn


def accept_challenge(store: Store, request: Request, challenge_id: int) -> Game | Challenge:
    found = challenges.standing_challenge(store, request, challenge_id)
    if _may_accept(found, request.user.id):
        _check_terms(store, request, found, [], within=changed_terms.TAPPING_TIME)
    return challenges.accept(store, request, found)


def decline_challenge(store: Store, request: Request, challenge_id: int) -> Withdrawal:
    found = challenges.standing_challenge(store, request, challenge_id)
    return _drop_challenge(store, request, found)


def accept_offer(store: Store, request: Request, game_id: int, offer_id: int) -> Game:
    game, offer = offers.standing_offer(store, request, game_id, offer_id)
    if game.seat_of(request.user.id) not in offer.agreed:
        offers.check_terms(store, request, game, offer, within=changed_terms.TAPPING_TIME)
    return offers.agree(store, request, game, offer)


def decline_offer(store: Store, request: Request, game_id: int, offer_id: int) -> Withdrawal:
    return _drop_offer(store, request, *offers.standing_offer(store, request, game_id, offer_id))


def _check_terms(
    store: Store, request: Request, meant: Challenge, others: list[Challenge], within: int
) -> None:
    """Refuses a challenge that has just replaced another, or hides an older one of `others`."""
    terms = terms_of(meant)
    hides_another = request.now < meant.made_at + within and any(
        other.id < meant.id and terms_of(other).text != terms.text
        for other in others
        if other.user_id == meant.user_id
    )
    if hides_another or changed_terms.are_changed(store, request, terms, within):
        raise Refusal("changed_to_challenge", name=meant.challenger.name)


def _drop_challenge(store: Store, request: Request, challenge: Challenge) -> Withdrawal:
    ended = leave(store, challenge, request.user.id, request.now)
    return Withdrawal(challenge, challenge.user_id == request.user.id, ended)


def _drop_offer(store: Store, request: Request, game: Game, offer: Offer) -> Withdrawal:
    own = game.seat_of(request.user.id) in offer.agreed
    fate = Fate.WITHDRAWN if own else Fate.DECLINED
    close_offer(store, game, offer, fate, request.now, request.user)
    return Withdrawal(offer, own)


def _games_here(store: Store, request: Request) -> list[Game]:
    if request.game_id is not None:
        return [own_game(store, request)[0]]
    here = store.running.here(request.place.channel_id, request.user.id)
    return [load(store, playing.game_id) for playing in here]


def _waiting_offers(
    store: Store, request: Request, maker: Person | None, subject: str | None
) -> tuple[Game | None, list[Offer]]:
    """The caller's game here in which offers wait for them, or else any of their games here."""
    games = _games_here(store, request)
    found = [(game, _offers_to_answer(store, request, game, maker, subject)) for game in games]
    if sum(bool(waiting) for _, waiting in found) > 1:
        raise Refusal("offers_in_several")
    return max(found, key=lambda pair: bool(pair[1])) if found else (None, [])


def _offers_to_answer(
    store: Store, request: Request, game: Game, maker: Person | None, subject: str | None
) -> list[Offer]:
    waiting = [
        offer
        for offer in store.offers.in_game(game.id)
        if game.seat_of(request.user.id) not in offer.agreed
        and (maker is None or game.seats[offer.seat].user_id == maker.id)
        and offer.kind.startswith(subject or "")
    ]
    for challenge in _challenges_by(store, request, maker, subject) if waiting else ():
        meant_for_caller = challenge.challenger.thread or challenge.invitation_of(request.user.id)
        if meant_for_caller and _may_accept(challenge, request.user.id):
            raise Refusal("offer_or_challenge")
    return waiting


def _challenges_by(
    store: Store, request: Request, maker: Person | None, subject: str | None
) -> list[Challenge]:
    if request.game_id is not None:
        return []
    here = store.challenges.in_channel(request.place.channel_id)
    if subject not in (None, "challenge"):
        here = [challenge for challenge in here if subject == "rematch" and challenge.rematch_of]
    return [challenge for challenge in here if maker is None or challenge.user_id == maker.id]


def _may_accept(challenge: Challenge, user_id: int) -> bool:
    own = challenge.invitation_of(user_id)
    return not own.accepted if own else challenge.has_open_seat


def _only_challenge(candidates: list[Challenge], request: Request) -> Challenge:
    """The one that is meant. One that names the caller goes before those open to anybody."""
    personal = [challenge for challenge in candidates if challenge.invitation_of(request.user.id)]
    candidates = personal or candidates
    if len({challenge.user_id for challenge in candidates}) > 1:
        raise Refusal("which_challenge")
    return max(candidates, key=lambda challenge: challenge.id)
