"""The message of a challenge that waits."""

from collections.abc import Sequence

from bot.service.delivery.news import ChallengeNews
from bot.store.lobby.challenges import Challenge, Invitation
from bot.ui import words
from bot.ui.examples import example
from bot.ui.language import N_, _, listing, pgettext, reader
from bot.ui.play.more import block_doors
from bot.ui.reply import Reply, Tone, button

_UNEQUAL = N_(
    "You look unevenly matched. With odds, the weaker player gets a head start (unrated)."
)


def challenge_reply(news: ChallengeNews) -> Reply:
    challenge, role_id = news.challenge, news.role_id
    waiting = challenge.awaited
    fresh = challenge.is_confirming or not news.accepted_by
    pings = news.pingable.intersection(invitation.user_id for invitation in waiting if fresh)
    if challenge.is_confirming:
        first = _still_here(news, waiting, pings)
    else:
        first = _joined(news, waiting) if news.accepted_by else _invitation(challenge, pings)
    terms = [words.challenge_terms(challenge)]
    if challenge.challenger.thread:
        # Translators: says where a game will be played.
        terms.append(_("in its own thread"))
    personal = news.may_accept and any(invitation.named for invitation in waiting)
    refuse = pgettext("button", "Decline") if personal else pgettext("button", "Cancel")
    row = [button(refuse, "decline", challenge.id)]
    when = words.moment(challenge.expires_at)
    how = _("The game will start here. Expires {when}.", when=when)
    if news.may_accept:
        row.insert(0, button(pgettext("button", "Accept"), "accept", challenge.id, tone=Tone.GOOD))
        how = _(
            "Tap Accept or type {command}. Expires {when}.", command=example("accept"), when=when
        )
    if personal and challenge.world and challenge.rematch_of:
        row += block_doors(challenge.rematch_of)
    rows = [tuple(row)]
    if challenge.pairs_itself and not challenge.is_confirming:
        label = _("Play the computer meanwhile")
        rows.append((button(label, "play", challenge.options.variant.id),))
    if news.offers_odds:
        rows.append((button(_("Play with odds"), "odds", challenge.id),))
    if reader().taps_only:
        how = _("Expires {when}.", when=when)
    first = f"{first} {words.role(role_id)}" if role_id else first
    odds = words.small(_(_UNEQUAL)) if news.offers_odds else ""
    text = words.paragraphs(first, " · ".join(terms), odds, words.small(how))
    return Reply(text, rows=tuple(rows), pings=pings, role_ping=role_id)


def _still_here(news: ChallengeNews, waiting: Sequence[Invitation], pings: frozenset[int]) -> str:
    players = words.versus(*map(words.name, news.challenge.invitations))
    game = words.game_title(news.challenge.options.variant.id)
    ready = _("**{game}** is ready to start: {players}.", game=game, players=players)
    asked = listing(words.address(invitation, pings) for invitation in waiting)
    message = N_("{players}: are you still here?")
    message = message if news.may_accept else N_("Waiting for {players}.")
    return words.sentences(ready, _(message, players=asked))


def _invitation(challenge: Challenge, pings: frozenset[int]) -> str:
    challenger, *others = challenge.invitations
    named = [words.address(other, pings) for other in others if not other.is_open]
    if challenge.rematch_of:
        # Translators: in these six, {guests} is one name or two, and {game} a game's title.
        message = N_("{player} offers {guests} a rematch at **{game}**.")
    elif challenge.world:
        message = N_("{player} is looking for a game of **{game}** with anyone in the world.")
    elif len(named) == len(others):
        message = N_("{player} challenges {guests} to **{game}**.")
    elif named:
        message = N_("{player} challenges {guests} and anyone to **{game}**.")
    elif len(others) == 1:
        message = N_("{player} challenges anyone to **{game}**.")
    else:
        message = N_("{player} challenges any two players to **{game}**.")
    title = words.game_title(challenge.options.variant.id)
    return _(message, player=words.name(challenger), guests=listing(named), game=title)


def _joined(news: ChallengeNews, waiting: Sequence[Invitation]) -> str:
    challenge = news.challenge
    assert news.accepted_by
    joined = _(
        "{player} joins {challenger} for **{game}**.",
        player=words.name(challenge.invitation_of(news.accepted_by) or Invitation()),
        challenger=words.name(challenge.challenger),
        game=words.game_title(challenge.options.variant.id),
    )
    if any(invitation.is_open for invitation in waiting):
        return words.sentences(joined, _("Waiting for one more player."))
    awaited = listing(map(words.name, waiting))
    return words.sentences(joined, _("Waiting for {players}.", players=awaited))
