"""Leaderboards and lists of games."""

from collections.abc import Iterable

from bot.game.events import EventKind
from bot.game.outcome import Ending, Result, result_of
from bot.game.variants import QUBIC, VARIANTS
from bot.service.play.games import SET_UP
from bot.service.play.series import Match
from bot.service.standings.leaderboards import (
    LISTED_FOR_DAYS,
    History,
    Leaderboard,
    PastGame,
    Standing,
)
from bot.service.standings.ratings import (
    GAMES_TO_ESTABLISH,
    OPPONENTS_TO_ESTABLISH,
    OPPONENTS_TO_ESTABLISH_IN_WORLD,
)
from bot.store.play.games import GameRow
from bot.store.standings.totals import WinsDrawsLosses
from bot.ui import words
from bot.ui.examples import example
from bot.ui.home import first_steps
from bot.ui.language import N_, _, listing, ngettext, pgettext
from bot.ui.paging import paged_title, pager, table_lines
from bot.ui.refusals.wording import Wording
from bot.ui.reply import Button, Reply, button

STANDINGS_REFUSALS = {
    "no_such_page": Wording(N_("Pages go from 1 to {last}."), example("leaderboard")),
    "no_more_history": Wording(N_("There is no such page."), example("history")),
    "bots_have_no_record": Wording(N_("Bots have no profile or history."), example("profile")),
    "remove_whom": Wording(
        N_("Add the player: type @ and choose from the list, or give their id.")
    ),
    "not_on_leaderboard": Wording(N_("That player has no rating in this server.")),
    "reset_is_whole": Wording(
        N_("You cannot reset only one leaderboard. A reset is for all games."),
        example("settings", setting="reset"),
    ),
}

_RESULTS = {
    # Translators: these and "Aborted" say how a past game went for the player whose list it is.
    (Result.WIN, None): N_("🏆 Won"),
    (Result.WIN, EventKind.RESIGN): N_("🏆 Won by resignation"),
    (Result.WIN, EventKind.TIMEOUT): N_("🏆 Won on time"),
    (Result.DRAW, None): N_("🤝 Drew"),
    (Result.DRAW, EventKind.DRAW): N_("🤝 Drew by agreement"),
    (Result.LOSS, None): N_("▫️ Lost"),
    (Result.LOSS, EventKind.RESIGN): N_("▫️ Lost by resignation"),
    (Result.LOSS, EventKind.TIMEOUT): N_("▫️ Lost on time"),
}
_FORFEITS = {Result.WIN: N_("🏆 Won by forfeit"), Result.LOSS: N_("▫️ Lost by forfeit")}
_MATCH_RESULTS = {
    Result.WIN: N_("match won {score}"),
    Result.DRAW: N_("match drawn {score}"),
    Result.LOSS: N_("match lost {score}"),
}
_PLACES = {
    # Translators: a player's place in a game for three.
    (1, False): N_("1st of 3"),
    (1, True): N_("shared 1st of 3"),
    (2, False): N_("2nd of 3"),
    (2, True): N_("shared 2nd of 3"),
    (3, False): N_("3rd of 3"),
}


def ladder_buttons(shown: str | None, action: str = "top") -> tuple[Button, ...]:
    others = (other for other in VARIANTS if other != shown)
    return tuple(button(words.game_title(other), action, other, 1) for other in others)


def leaderboard_reply(board: Leaderboard, ladders: Iterable[Button] = ()) -> Reply:
    # The table may know the reader by an older name.
    own = next((row for row in board.rows if board.own and row.rank == board.own.rank), board.own)
    lines = table_lines(board.rows, own, _standing)
    if not lines:
        challenge = example("challenge", opponent="@friend", game=board.variant.id)
        if board.world:
            challenge = example("challenge", options="world", game=board.variant.id)
        lines = [_("No recent rated games. Be the first: {command}.", command=challenge)]
    elif not all(row.rating.established for row in (*board.rows, board.own) if row):
        lines.append(words.small(_provisional_note(board.world)))
    if board.own_resting:
        note = ngettext(
            "You have not played for {count} day. Play one rated game to be listed again.",
            "You have not played for {count} days. Play one rated game to be listed again.",
            LISTED_FOR_DAYS,
        )
        lines.append(words.small(note))
    title = _("{game} leaderboard", game=words.ladder_title(board.variant.id, board.world))
    title = paged_title(title, board.page, board.pages)
    action = "world" if board.world else "top"
    steps = pager(board.page, board.page < board.pages, action, board.variant.id)
    rows = (
        () if board.rows else first_steps(board.variant.id),
        *steps,
        ladder_buttons(board.variant.id, action),
        () if board.world else tuple(ladders),
    )
    return Reply("\n".join(lines), rows=tuple(filter(None, rows)), title=title)


def world_button() -> Button:
    # Translators: games against people from other servers.
    return button(pgettext("button", "World"), "world", QUBIC.id, 1)


def _provisional_note(world: bool) -> str:
    return words.sentences(
        ngettext(
            "? marks a new rating, until you play {count} rated game.",
            "? marks a new rating, until you play {count} rated games.",
            GAMES_TO_ESTABLISH,
        ),
        # Translators: follows the sentence on new ratings.
        ngettext(
            "You also need {count} opponent.",
            "You also need {count} different opponents.",
            OPPONENTS_TO_ESTABLISH_IN_WORLD if world else OPPONENTS_TO_ESTABLISH,
        ),
    )


def _standing(row: Standing) -> str:
    rating = row.rating
    record = words.record(WinsDrawsLosses(rating.wins, rating.draws, rating.losses))
    shown = words.rating(rating.mu, rating.established)
    # In code marks, or Discord would renumber the rows as a list.
    return f"`{row.rank}.` {words.bold(row.name)} · {shown} · {record}"


def history_reply(history: History) -> Reply:
    lines = [_("Games of {player}, the latest first:", player=words.bold(history.person.name))]
    lines += [_past_game(past, history.person.id) for past in history.games]
    if history.games:
        replay = example("replay", id=history.games[0].row.id)
        lines.append(words.small(_("Watch one again: {command}", command=replay)))
    else:
        lines.append(_("None yet. {command} starts one.", command=example("play")))
    rows = pager(history.page, history.has_more, "history", history.person.id)
    rows += () if history.games else (first_steps(),)
    return Reply("\n".join(lines), rows=rows, title=_("History · page {page}", page=history.page))


def _past_game(past: PastGame, user_id: int) -> str:
    row, change, departures, match = past
    own = [seat.user_id for seat in row.seats].index(user_id)
    result = _result(past, own)
    others = [seat for index, seat in enumerate(row.seats) if index != own]
    game = words.game_title(row.options.variant.id)
    if row.ending == Ending.SCORE and not departures:  # Or the score did not decide it.
        game += " " + "–".join(str(seat.score) for seat in (row.seats[own], *others))
    # Translators: {game} is a title, perhaps with the score: "3T 4–2".
    against = _("{game} vs {players}", game=game, players=listing(map(words.name, others)))
    text = f"`{row.id}` {result} · {against}"
    if change:
        text += f" ({words.rating_step(change.mu_before, change.mu_after)})"
    if match:
        text += f" · {_in_match(row, match, own)}"
    elif row.source.name == SET_UP:
        text += " · " + _("from a chosen position")
    return f"{text} · {words.moment(row.ended_at or row.started_at, 'd')}"


def _in_match(row: GameRow, match: Match, own: int) -> str:
    """A game's place in its match or, for the last game, how the match ended."""
    if not match.winners:
        return _("match, game {number} of {games}", number=row.round + 1, games=row.options.best_of)
    points = (match.points[own], *match.points[:own], *match.points[own + 1 :])
    score = "–".join(f"{round(won, 2):g}" for won in points)
    return _(_MATCH_RESULTS[match.result_for(own)], score=score)


def _result(past: PastGame, own: int) -> str:
    ending, ranks = past.row.ending, [seat.rank for seat in past.row.seats if seat.rank]
    if not ranks:
        return _("✖️ Aborted by a moderator") if ending == Ending.MODERATOR else _("✖️ Aborted")
    result, cause = result_of(ranks, own), past.departures.get(own)
    if result is Result.WIN and ending == Ending.LAST_LEFT:
        *_earlier, cause = past.departures.values()
    elif result is Result.DRAW and ending == Ending.AGREED:
        cause = EventKind.DRAW
    text = _(_FORFEITS[result] if ending == Ending.FORFEIT else _RESULTS[result, cause])
    if len(ranks) == 2:
        return text
    return f"{text} · {_(_PLACES[ranks[own], ranks.count(ranks[own]) > 1])}"
