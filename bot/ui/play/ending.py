"""The words for the end of a game."""

from bot.game.claims import second_player_mirrored
from bot.game.events import EventKind, departures
from bot.game.outcome import Ending
from bot.service.delivery.news import GameNews
from bot.service.play.games import Game
from bot.service.standings.ratings import CEILING_AGAINST_PROVISIONAL, points
from bot.store.standings.ratings import RatingChange
from bot.ui import words
from bot.ui.language import N_, _, commas, listing
from bot.ui.line_names import line_text, named_lines
from bot.ui.play.levels import level_verdict
from bot.ui.play.results import match_score, match_verdict, points_line
from bot.ui.scenes import player, symbol

_VERDICTS = {
    Ending.BLOCKED: N_("It is a draw: every line is blocked."),
    Ending.FULL: N_("It is a draw: no counters are left."),
    Ending.AGREED: N_("It is a draw, by agreement."),
    Ending.ABANDONED: N_("The game is over: only the computer is left."),
    Ending.ABORTED: N_("The game is aborted, unrated: not everyone had moved."),
    Ending.MODERATOR: N_("A moderator ended the game. It is aborted, unrated."),
    Ending.UNREACHABLE: N_("The game is aborted, unrated: I could not post in its channel."),
    Ending.EXPIRED: N_("Time ran out. This game does not count."),
}
DEPARTURES = {
    EventKind.RESIGN: N_("{player} resigned."),
    EventKind.TIMEOUT: N_("{player} ran out of time."),
}


def who_left(game: Game, before: int | None = None) -> list[str]:
    """Says who resigned or ran out of time, `before` that event if one is given."""
    return [
        _(DEPARTURES[kind], player=player(game, seat))
        for seat, kind in departures(game.events[:before]).items()
    ]


def result(game: Game) -> list[str]:
    """Says who won an ended game, with the score and the places."""
    outcome = game.state.outcome
    assert outcome is not None
    lines, ranks = [_verdict(game)], outcome.ranks
    if ranks is None:
        return lines
    if outcome.reason is Ending.SCORE:
        lines.append(_("Final score: {scores}", scores=score_line(game)))
    elif game.state.scores:
        lines.append(_("Score when the game stopped: {scores}", scores=score_line(game)))
    if len(ranks) > 2 and max(ranks) > 1:
        order = sorted(range(len(ranks)), key=ranks.__getitem__)
        places = (f"{ranks[seat]}. {words.name(game.seats[seat])}" for seat in order)
        lines.append(_("Ranks: {ranks}", ranks=" · ".join(places)))
    return lines


def left_open(game: Game) -> list[str]:
    lines = []
    for seat in range(len(game.seats)):
        if own := [line for owner, line in game.state.left_open if owner == seat]:
            named = commas(line_text(game.options.variant, cells) for cells in own)
            message = N_("{symbol} still had time to claim: {lines}")
            lines.append(_(message, symbol=symbol(game, seat), lines=named))
    return lines


def summary(news: GameNews) -> list[str]:
    game = news.game
    assert game.state.outcome is not None
    lines = result(game)
    lines += _rating_lines(news)
    if news.match:
        lines += [match_score(game, news.match), match_verdict(game, news.match)]
    if game.state.outcome.ranks is None:
        return lines
    if news.series:
        lines.append(series_line(news))
    return lines + left_open(game)


def score_line(game: Game) -> str:
    scores = game.state.scores or ()
    return " · ".join(f"{player(game, seat)} {score}" for seat, score in enumerate(scores))


def series_line(news: GameNews) -> str:
    scores = points_line(news.game, news.series)
    # Translators: the points so far in a run of rematches.
    return _("Series: {scores}", scores=scores)


def _verdict(game: Game) -> str:
    outcome = game.state.outcome
    assert outcome is not None
    if outcome.reason is Ending.FORFEIT:
        return _(
            "{player} wins, because the opponent did not play. The game is unrated.",
            player=words.name(game.seats[outcome.leaders[0]]),
        )
    if outcome.reason in _VERDICTS:
        return _(_VERDICTS[outcome.reason])
    leaders = listing(words.name(game.seats[seat]) for seat in outcome.leaders)
    if len(outcome.leaders) > 1:
        return _("It is a draw between {players}.", players=leaders)
    verdict = _("🏆 {player} wins!", player=leaders)
    if made := game.state.winning_lines:
        lines = named_lines(game.options.variant, made)
        # Translators: {lines} reads like "the pillar `1a1 2a1 3a1 4a1`", and is never declined.
        verdict = _("🏆 {player} wins with {lines}!", player=leaders, lines=lines)
    return words.sentences(verdict, level_verdict(game))


def _rating_lines(news: GameNews) -> list[str]:
    changes = [
        f"{words.name(seat)} {words.rating(change.mu_after, change.established)} "
        f"({words.rating_step(change.mu_before, change.mu_after)})"
        for seat, change in zip(news.game.seats, news.changes, strict=True)
        if change
    ]
    if not changes:
        return []
    lines = [_("Ratings: {ratings}", ratings=" · ".join(changes))]
    known = [change for change in news.changes if change]
    unchanged = all(change.mu_after == change.mu_before for change in known)
    if unchanged and second_player_mirrored(news.game.state.position):
        # Translators: to mirror is to answer each move on the opposite side of the centre.
        lines.append(
            words.small(
                _("Mirroring moves through the centre is allowed, but wins no rating points.")
            )
        )
    elif any(_held_at_ceiling(change) for change in known):
        note = _(
            "Wins against players with a ? cannot raise a rating above {rating}.",
            rating=CEILING_AGAINST_PROVISIONAL,
        )
        lines.append(words.small(note))
    elif not all(change.established for change in known):
        # Translators: "?" stands after a rating that rests on few games.
        lines.append(words.small(_("? marks a new rating.")))
    return lines


def _held_at_ceiling(change: RatingChange) -> bool:
    before, after = points(change.mu_before), points(change.mu_after)
    return after == max(before, CEILING_AGAINST_PROVISIONAL)
