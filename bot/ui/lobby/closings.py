"""What became of a challenge or an offer: in place of its message, or in answer to a command."""

from collections.abc import Sequence

from bot.game.events import EventKind
from bot.service.asking.fates import Fate
from bot.service.delivery.offers import ClosedOffer
from bot.service.lobby.answers import Withdrawal
from bot.service.lobby.waiting import ClosedChallenge
from bot.store.lobby.challenges import Challenge
from bot.ui import words
from bot.ui.home import first_steps
from bot.ui.language import N_, _
from bot.ui.reply import Reply

_CHALLENGES = {
    Fate.ACCEPTED: N_("{player} accepted the {game} challenge from {challenger}."),
    Fate.DECLINED: N_("{player} declined the {game} challenge from {challenger}."),
    Fate.WITHDRAWN: N_("{challenger} cancelled the {game} challenge."),
    Fate.REPLACED: N_("A newer challenge replaced the {game} challenge from {challenger}."),
    Fate.EXPIRED: N_("The {game} challenge from {challenger} has expired."),
    Fate.PAIRED: N_("The {game} challenge from {challenger} has found an opponent."),
    Fate.UNANSWERED: N_("The {game} game did not start: a player did not answer in time."),
    Fate.LEFT: N_("{player} left the {game} challenge from {challenger}."),
    Fate.CLOSED: N_("The {game} challenge from {challenger} is closed."),
}
_NO_GAME = (Fate.EXPIRED, Fate.UNANSWERED, Fate.DECLINED)
"""Somebody still wants to play."""
_DRAWS = {
    Fate.ACCEPTED: N_("{player} accepted the draw offer."),
    Fate.DECLINED: N_("{player} declined the draw offer."),
    Fate.WITHDRAWN: N_("{player} cancelled the draw offer."),
    Fate.EXPIRED: N_("The draw offer has expired."),
}
_UNDOS = {
    Fate.ACCEPTED: N_("{player} accepted the undo."),
    Fate.DECLINED: N_("{player} declined the undo."),
    Fate.WITHDRAWN: N_("{player} cancelled the undo request."),
    Fate.EXPIRED: N_("The undo request has expired."),
}
_GUIDES = {
    Fate.ACCEPTED: N_("{player} agreed to switch the guide."),
    Fate.DECLINED: N_("{player} declined to switch the guide."),
    Fate.WITHDRAWN: N_("{player} cancelled the request to switch the guide."),
    Fate.EXPIRED: N_("The request to switch the guide has expired."),
}


def challenge_fate(closed: ClosedChallenge) -> Reply:
    player, challenger = _name(closed.by), _name(closed.challenger)
    game = words.game_title(closed.variant_id)
    text = _(_CHALLENGES[closed.fate], player=player, challenger=challenger, game=game)
    return Reply(text, rows=(first_steps(closed.variant_id),) if closed.fate in _NO_GAME else ())


def offer_fate(closed: ClosedOffer) -> Reply:
    return Reply(_offer_fate(closed.kind, closed.fate, words.name(closed.by)))


def _offer_fate(kind: EventKind, fate: Fate, player: str) -> str:
    messages = {EventKind.UNDO: _UNDOS, EventKind.DRAW: _DRAWS}.get(kind, _GUIDES)
    return _(messages[fate], player=player)


def _name(name: str | None) -> str:
    return words.bold(_("Anonymous") if name is None else name)


def withdrawn(name: str, withdrawals: Sequence[Withdrawal]) -> Reply:
    lines = (_withdrawal(words.bold(name), withdrawal) for withdrawal in withdrawals)
    return Reply("\n".join(dict.fromkeys(lines)))


def _withdrawal(player: str, withdrawal: Withdrawal) -> str:
    subject = withdrawal.subject
    if isinstance(subject, Challenge):
        challenger = words.name(subject.invitations[0])
        return _(_challenge_withdrawal(withdrawal, subject), player=player, challenger=challenger)
    return _offer_fate(subject.kind, Fate.WITHDRAWN if withdrawal.own else Fate.DECLINED, player)


def _challenge_withdrawal(withdrawal: Withdrawal, challenge: Challenge) -> str:
    if not withdrawal.ended:
        return N_("{player} left the challenge from {challenger}. It is open again.")
    if challenge.rematch_of:
        own = N_("{player} cancelled the rematch.")
        other = N_("{player} declined the rematch from {challenger}.")
    else:
        own = N_("{player} cancelled the challenge.")
        other = N_("{player} declined the challenge from {challenger}.")
    return own if withdrawal.own else other
