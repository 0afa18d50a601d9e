"""Queueing what a tournament says, and its errands."""

from collections.abc import Sequence
from enum import StrEnum

from bot.store.delivery.posts import Errand, Lane, Manner, Payload, Priority
from bot.store.play.games import Place
from bot.store.store import Store
from bot.store.tournaments.entrants import Entrants, Presence
from bot.store.tournaments.tournaments import Stage, Tournament, Tournaments

# Even, so that no pair is parted; and so few that their names fit a message.
PEOPLE_IN_A_NOTICE = 24


class Notice(StrEnum):
    """What entrants are pinged for. The values are stored."""

    SOON = "soon"
    PAIRED = "paired"
    BYE = "bye"
    WALKOVER = "walkover"
    ROLL_CALL = "roll_call"
    IDLE_DRAW = "idle_draw"
    BUSY = "busy"
    OUT = "out"
    CHANGED = "changed"
    CANCELLED = "cancelled"


class StandingsPost(Payload, frozen=True):
    topic = "tournament"
    id: int


class PodiumPost(StandingsPost, frozen=True):
    topic = "podium"


class NoticePost(Payload, frozen=True):
    topic = "tournament_notice"
    priority = Priority.CLOCK
    id: int
    notice: Notice
    numbers: tuple[int, ...]
    until: int | None


class ZonePost(Payload, frozen=True):
    topic = "tournament_zone"


class OpenThreads(Errand, frozen=True):
    topic = "tournament_threads"
    priority = Priority.CLOCK
    id: int


class KeepEvent(Errand, frozen=True):
    topic = "tournament_event"
    priority = Priority.BULK
    id: int


class CheckMembers(Errand, frozen=True):
    topic = "tournament_members"
    priority = Priority.CLOCK
    id: int
    numbers: tuple[int, ...]


def lane_of(tournament: Tournament) -> Lane:
    return Lane(tournament.place.channel_id, f"tournament:{tournament.id}")


def show(store: Store, tournament: Tournament, now: int) -> Tournament:
    """Saves it, and brings its live message up to date. A sign-up waits for an unsent podium."""
    tournaments, channel_id = store.tables(Tournaments), tournament.place.channel_id
    waits = tournament.stage is Stage.OPEN and tournaments.has_unsent(channel_id, PodiumPost.topic)
    if not waits:
        _post(store, tournament, StandingsPost(tournament.id), Manner.UPDATE, now)
    due_at = now if waits else tournament.due_at
    return tournaments.save(tournament._replace(changed=waits, shown_at=now, due_at=due_at))


def show_podium(store: Store, tournament: Tournament, now: int) -> None:
    _post(store, tournament, PodiumPost(tournament.id), Manner.POST, now)


def _post(store: Store, tournament: Tournament, payload: Payload, manner: Manner, now: int) -> None:
    subject = lane_of(tournament).subject
    store.posts.add(payload, tournament.place, now, subject=subject, manner=manner)


def notify(
    store: Store,
    tournament: Tournament,
    notice: Notice,
    numbers: Sequence[int],
    now: int,
    thread_id: int | None = None,
    until: int | None = None,
) -> None:
    place = Place(tournament.place.guild_id, thread_id or tournament.place.channel_id)
    for at in range(0, len(numbers), PEOPLE_IN_A_NOTICE):
        some = numbers[at : at + PEOPLE_IN_A_NOTICE]
        payload = NoticePost(tournament.id, notice, tuple(some), until)
        # A lane each, or the later ones would wait behind a whole round's boards.
        subject = f"notice:{tournament.id}:{some[0]}"
        store.posts.add(payload, place, now, subject=subject)


def notify_all(store: Store, tournament: Tournament, notice: Notice, now: int) -> None:
    entrants = store.tables(Entrants).of(tournament.id).values()
    numbers = [entrant.number for entrant in entrants if entrant.presence is not Presence.WITHDRAWN]
    notify(store, tournament, notice, numbers, now)


def check_members(store: Store, tournament: Tournament, numbers: Sequence[int], now: int) -> None:
    """Has Discord asked whether these entrants are still in the server."""
    errand = CheckMembers(tournament.place.guild_id, tournament.id, tuple(numbers))
    store.posts.add_errand(errand, now, about=tournament.id)


def order(
    store: Store, tournament: Tournament, kind: type[OpenThreads | KeepEvent], now: int
) -> None:
    store.posts.add_errand(kind(tournament.place.guild_id, tournament.id), now, about=tournament.id)
