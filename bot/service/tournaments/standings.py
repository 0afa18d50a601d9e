"""A tournament as its readers see it."""

from datetime import date, datetime
from typing import NamedTuple

from bot.game.clock import SECOND
from bot.game.tournaments.scoring import Format, Tally, arena_standings, swiss_standings
from bot.service.delivery.news import pingable
from bot.service.tournaments.posts import Notice, NoticePost, StandingsPost
from bot.store.delivery.posts import Post
from bot.store.store import Store
from bot.store.tournaments.entrants import Entrant, Entrants
from bot.store.tournaments.fixtures import Fixtures, Subtotal
from bot.store.tournaments.tournaments import Stage, Tournament, Tournaments

ROUNDS_BETWEEN_SUBTOTALS = 20
_TOLD_WHILE = {
    Notice.SOON: (Stage.OPEN,),
    Notice.CHANGED: (Stage.OPEN, Stage.RUNNING),
    Notice.CANCELLED: (Stage.CANCELLED,),
}


class StandingsRow(NamedTuple):
    entrant: Entrant
    tally: Tally
    playing_in: int | None
    """The channel or thread of an unfinished game."""


class Table(NamedTuple):
    tournament: Tournament
    rows: list[StandingsRow]
    now: int
    day: date
    """Of its end, or else today, in the server's time zone."""
    pingable: frozenset[int] = frozenset()


class NoticeNews(NamedTuple):
    tournament: Tournament
    notice: Notice
    entrants: list[Entrant]
    pingable: frozenset[int]
    until: int | None
    now: int


def tallies(store: Store, tournament: Tournament) -> list[Tally]:
    fixtures = store.tables(Fixtures)
    if tournament.format is Format.SWISS:
        numbers = store.tables(Entrants).of(tournament.id)
        return swiss_standings(numbers, fixtures.results(tournament.id), tournament.round_robin)
    subtotal = _subtotal(store, tournament)
    return arena_standings(subtotal.tallies, fixtures.results(tournament.id, subtotal.round))


def keep_subtotal(store: Store, arena: Tournament) -> None:
    """Sums up the rounds whose games have all ended, once there are enough of them."""
    fixtures, subtotal = store.tables(Fixtures), _subtotal(store, arena)
    ended = min((game.round - 1 for game in fixtures.unfinished(arena.id)), default=arena.round)
    if ended >= subtotal.round + ROUNDS_BETWEEN_SUBTOTALS:
        new = (game for game in fixtures.results(arena.id, subtotal.round) if game.round <= ended)
        fixtures.save_subtotal(arena.id, Subtotal(ended, arena_standings(subtotal.tallies, new)))


def _subtotal(store: Store, arena: Tournament) -> Subtotal:
    """With a tally for every entrant, also those who have joined since."""
    round_, stored = store.tables(Fixtures).subtotal(arena.id)
    known = {tally.player: tally for tally in stored}
    numbers = store.tables(Entrants).of(arena.id)
    return Subtotal(round_, [known.get(number) or Tally(number) for number in numbers])


def table_of(store: Store, tournament: Tournament, now: int) -> Table:
    entrants = store.tables(Entrants).of(tournament.id)
    places = {
        number: fixture.thread_id or tournament.place.channel_id
        for fixture in store.tables(Fixtures).unfinished(tournament.id)
        for number in fixture.players
    }
    rows = [
        StandingsRow(entrants[each.player], each, places.get(each.player))
        for each in tallies(store, tournament)
    ]
    zone = store.guilds.settings(tournament.place.guild_id).zone
    day = datetime.fromtimestamp((tournament.ends_at or now) // SECOND, zone).date()
    return Table(tournament, rows, now, day)


def read_standings(store: Store, post: Post[StandingsPost], now: int) -> Table | None:
    tournament = store.tables(Tournaments).get(post.payload.id)
    return None if tournament.stage is Stage.FINISHED else table_of(store, tournament, now)


def read_podium(store: Store, post: Post[StandingsPost], now: int) -> Table:
    table = table_of(store, store.tables(Tournaments).get(post.payload.id), now)
    winners = (row.entrant.user_id for row in table.rows if row.entrant.trophy)
    return table._replace(pingable=pingable(store, post.guild_id, winners))


def read_notice(store: Store, post: Post[NoticePost], now: int) -> NoticeNews | None:
    tournament = store.tables(Tournaments).get(post.payload.id)
    notice, known = post.payload.notice, store.tables(Entrants).of(tournament.id)
    entrants = [known[number] for number in post.payload.numbers if number in known]
    if tournament.stage not in _TOLD_WHILE.get(notice, (Stage.RUNNING,)) or not entrants:
        return None
    allowed = pingable(store, post.guild_id, (each.user_id for each in entrants))
    return NoticeNews(tournament, notice, entrants, allowed, post.payload.until, now)
