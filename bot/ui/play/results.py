"""The score of a match, and a result in one line."""

from collections.abc import Sequence

from bot.service.delivery.thread_results import ThreadResult
from bot.service.play.games import Game
from bot.service.play.series import Match
from bot.ui import words
from bot.ui.language import _, listing
from bot.ui.reply import Reply
from bot.ui.scenes import heading


def points_line(game: Game, points: Sequence[float]) -> str:
    pairs = zip(game.seats, points, strict=True)
    return " · ".join(f"{words.name(seat)} {round(won, 2):g}" for seat, won in pairs)


def match_score(game: Game, match: Match) -> str:
    return _(
        "Match, game {number} of {games}: {scores}",
        number=game.row.round + 1,
        games=game.options.best_of,
        scores=points_line(game, match.points),
    )


def match_verdict(game: Game, match: Match) -> str:
    if match.goes_on:
        return words.small(_("The next game follows in a few seconds."))
    if not match.winners:
        return _("The match has stopped, with no winner.")
    players = listing(words.name(game.seats[seat]) for seat in match.winners)
    verdict = _("🏆 {player} wins the match!", player=players)
    if len(match.winners) > 1:
        verdict = _("The match is a draw between {players}.", players=players)
    conceded = _("A player left the match, and so lost its remaining games.")
    return words.sentences(conceded if match.conceded else "", verdict)


def result_reply(result: ThreadResult) -> Reply:
    game, match, thread_id = result
    assert game.state.outcome is not None
    leaders = game.state.outcome.leaders
    players = listing(words.name(game.seats[seat]) for seat in leaders)
    if match:
        verdict = match_verdict(game, match)
    elif len(leaders) > 1:
        verdict = _("It is a draw between {players}.", players=players)
    else:
        verdict = _("🏆 {player} wins!", player=players)
    lineup = words.versus(*map(words.name, game.seats))
    return Reply(" · ".join((heading(game), lineup, verdict, words.channel(thread_id))))
