"""Who gets odds, how large they are, and when a challenge offers them."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.openings import Opening, draw_odds, grade_for
from bot.game.options import OpeningKind, Options
from bot.service.delivery import news
from bot.service.play.openings import LOTS
from bot.service.standings.ratings import START_POINTS, points
from bot.service.standings.strengths import is_newcomer, strength_of
from bot.store.delivery.posts import Post
from bot.store.lobby.challenges import Challenge, Invitation
from bot.store.standings.ratings import Ladder
from bot.store.store import Store

NEWCOMER_DISCOUNT = 400
"""A newcomer's rating starts in the middle, and their play does not."""
VERY_UNEQUAL = 400


class Odds(NamedTuple):
    options: Options
    """With the guide, if the odds bring it."""
    opening: Opening


def odds_for(store: Store, challenge: Challenge, seated: Sequence[Invitation]) -> Odds:
    """An opening with the weaker player to move, whichever seat they have."""
    options, skills = challenge.options, [_skill(store, challenge, player) for player in seated]
    weaker = skills.index(min(skills))
    user_id = seated[weaker].user_id
    assert user_id is not None
    if options.guide_for_newcomer:
        options = options.with_guide(is_newcomer(store, user_id))
    grade = grade_for(max(skills) - min(skills), strength_of(store, user_id, options).level)
    return Odds(options, draw_odds(options.variant, grade, weaker, LOTS))


def are_possible(challenge: Challenge) -> bool:
    """Whether it asks one person by name, for a game that could have odds and has none."""
    options = challenge.options
    if options.opening is OpeningKind.ODDS or not options.allows_opening(OpeningKind.ODDS):
        return False
    return len(challenge.user_ids) == 2 and not (challenge.world or challenge.pairs_itself)


def are_offered(store: Store, challenge: Challenge) -> bool:
    """Whether its message suggests them: its players are very unequal."""
    if not are_possible(challenge):
        return False
    one, other = (_skill(store, challenge, player) for player in challenge.invitations)
    return abs(one - other) >= VERY_UNEQUAL


def read_challenge(
    store: Store, post: Post[news.ChallengePost], now: int
) -> news.ChallengeNews | None:
    """What a challenge's message tells, with whether it offers odds."""
    found = news.read_challenge(store, post, now)
    return found and found._replace(offers_odds=are_offered(store, found.challenge))


def _skill(store: Store, challenge: Challenge, player: Invitation) -> int:
    """Their rating where the game is played; less for a newcomer, until it is established."""
    assert player.user_id is not None
    ladder = Ladder(challenge.scope, challenge.options.variant.id)
    rating = store.ratings.get(ladder, player.user_id)
    is_new = not (rating and rating.established) and is_newcomer(store, player.user_id)
    return (points(rating.mu) if rating else START_POINTS) - NEWCOMER_DISCOUNT * is_new
