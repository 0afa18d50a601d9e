"""Queueing what a tournament says, and its errands."""

from collections.abc import Sequence
from enum import StrEnum

from bot.service.delivery.errands import send_errand
from bot.store.delivery.posts import Lane, Manner
from bot.store.store import Store
from bot.store.tournaments.entrants import Entrants, Presence
from bot.store.tournaments.tournaments import Stage, Tournament, Tournaments

STANDINGS_TOPIC, PODIUM_TOPIC, NOTICE_TOPIC = "tournament", "podium", "tournament_notice"
ZONE_TOPIC = "tournament_zone"
THREADS_ERRAND, EVENT_ERRAND = "tournament_threads", "tournament_event"
MEMBERS_ERRAND = "tournament_members"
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


def lane_of(tournament: Tournament) -> Lane:
    return Lane(tournament.place.channel_id, f"tournament:{tournament.id}")


def show(store: Store, tournament: Tournament, now: int) -> Tournament:
    """Saves it, and brings its live message up to date. A sign-up waits for an unsent podium."""
    tournaments, channel_id = store.tables(Tournaments), tournament.place.channel_id
    waits = tournament.stage is Stage.OPEN and tournaments.has_unsent(channel_id, PODIUM_TOPIC)
    if not waits:
        _post(store, tournament, STANDINGS_TOPIC, Manner.UPDATE, now)
    due_at = now if waits else tournament.due_at
    return tournaments.save(tournament._replace(changed=waits, shown_at=now, due_at=due_at))


def show_podium(store: Store, tournament: Tournament, now: int) -> None:
    _post(store, tournament, PODIUM_TOPIC, Manner.POST, now)


def _post(store: Store, tournament: Tournament, topic: str, manner: Manner, now: int) -> None:
    subject, data = lane_of(tournament).subject, {"id": tournament.id}
    store.posts.add(*tournament.place[:2], topic, now, data, subject=subject, manner=manner)


def notify(
    store: Store,
    tournament: Tournament,
    notice: Notice,
    numbers: Sequence[int],
    now: int,
    thread_id: int | None = None,
    until: int | None = None,
) -> None:
    guild_id, channel_id, _ = tournament.place
    for at in range(0, len(numbers), PEOPLE_IN_A_NOTICE):
        some = numbers[at : at + PEOPLE_IN_A_NOTICE]
        data = {"id": tournament.id, "notice": notice, "numbers": some, "until": until}
        # A lane each, or the later ones would wait behind a whole round's boards.
        subject = f"notice:{tournament.id}:{some[0]}"
        store.posts.add(guild_id, thread_id or channel_id, NOTICE_TOPIC, now, data, subject=subject)


def notify_all(store: Store, tournament: Tournament, notice: Notice, now: int) -> None:
    entrants = store.tables(Entrants).of(tournament.id).values()
    numbers = [entrant.number for entrant in entrants if entrant.presence is not Presence.WITHDRAWN]
    notify(store, tournament, notice, numbers, now)


def check_members(store: Store, tournament: Tournament, numbers: Sequence[int], now: int) -> None:
    """Has Discord asked whether these entrants are still in the server."""
    data = {"id": tournament.id, "numbers": numbers}
    send_errand(store, tournament.place.guild_id, MEMBERS_ERRAND, tournament.id, now, data)


def order(store: Store, tournament: Tournament, errand: str, now: int) -> None:
    send_errand(store, tournament.place.guild_id, errand, tournament.id, now, {"id": tournament.id})
