"""Editing, removing and finishing, and what holds a place or a channel."""

import pytest

from bot.game.clock import DAY, MINUTE, SECOND
from bot.game.errors import Refusal
from bot.service.people import privacy
from bot.service.tournaments import editing, entering, organising
from bot.store.tournaments.tournaments import Stage
from tests.service.tournaments.hall import ORGANISER


def edit(hall, text):
    hall.desk.ask(ORGANISER, editing.edit, hall.id, text)
    hall.wait()
    return hall.tournament


def refusal(do, *arguments):
    with pytest.raises(Refusal) as refused:
        do(*arguments)
    return refused.value.code


def medals(hall):
    return {row.entrant.number: row.entrant.trophy for row in hall.table.rows if row.entrant.trophy}


def test_an_edit_changes_only_what_it_names(hall):
    hall.open('swiss 4 rounds 3t 3+2 casual in 5h weekly "Cup"', 3)
    hall.wait(4)
    old = hall.tournament
    new = edit(hall, "5 rounds")
    assert new._replace(shown_at=0) == old._replace(rounds_asked=5, shown_at=0)
    moved = edit(hall, "in 30m")
    assert moved.starts_at == moved.weekly_from == hall.desk.now + 30 * MINUTE
    assert refusal(edit, hall, "casual") == "nothing_to_edit"
    hall.wait(20 * 60)
    assert hall.told("the tournament starts")
    hall.wait(10 * 60)
    assert hall.tournament.stage is Stage.RUNNING and len(hall.points) == 3


def test_after_the_start_a_swiss_can_only_get_other_rounds(hall):
    hall.begin("swiss 2 rounds", 6)
    for words in ("3+2", "in 30m", "arena", "casual 3 rounds"):
        assert refusal(edit, hall, words) == "too_late_to_edit"
    assert refusal(edit, hall, "6 rounds") == "rounds_possible"
    edit(hall, "3 rounds")
    hall.play_out()
    assert (hall.tournament.stage, hall.tournament.round) == (Stage.FINISHED, 3)


def test_an_arena_can_be_made_longer_but_not_end_in_the_past(hall):
    hall.open("arena 20m now")
    hall.wait()
    hall.wait(10 * 60)
    end = hall.tournament.ends_at
    assert refusal(edit, hall, "5m") == "arena_ran_longer"
    assert edit(hall, "1h").ends_at == end + 40 * MINUTE


@pytest.mark.parametrize("words", ["swiss 2 rounds", "swiss 3 rounds", "arena"])
def test_a_removed_leader_gets_no_medal_and_cannot_return(hall, words):
    hall.begin(words, 4)
    for _ in range(4):
        hall.lose(max(hall.pairs[0]))
    hall.wait(31)
    game = hall.game_of(1)
    hall.desk.ask(ORGANISER, entering.remove, None, 1)
    hall.wait()
    assert game.id not in [running.id for running in hall.games]
    assert refusal(hall.join, 1) == "removed_for_good"
    hall.desk.ask(ORGANISER, organising.finish, None)
    assert hall.points[1] and 1 not in medals(hall) and 1 in medals(hall).values()


def test_a_removal_before_the_start_leaves_no_gap_in_the_field(hall):
    hall.open("swiss", 3)
    hall.desk.ask(ORGANISER, entering.remove, None, 2)
    assert list(hall.points) == [1, 3] and refusal(hall.join, 2) == "removed_for_good"
    assert refusal(hall.desk.ask, ORGANISER, organising.finish, None) == "tournament_not_started"


def test_joining_and_being_forgotten_takes_no_places(hall, monkeypatch):
    monkeypatch.setattr(entering, "MOST_ENTRANTS", 3)
    hall.begin("arena", 2)
    for _ in range(5):
        hall.join(9)
        hall.desk.ask(9, privacy.forget)
    hall.join(3)
    assert len(hall.points) == 3 and refusal(hall.join, 4) == "tournament_full"


def test_a_weekly_holds_its_channel_only_around_its_start(hall):
    hall.open("arena in 3days weekly")
    assert refusal(hall.open, "arena in 3days") == "tournament_here"
    hall.begin("swiss", 2)
    assert hall.tournament.stage is Stage.RUNNING and hall.pairs


def test_a_weekly_says_when_it_stops(hall):
    hall.open("swiss in 1h weekly")
    for _ in range(4):
        assert not hall.told("weekly series ends")
        hall.wait(7 * DAY // SECOND)
    assert len(hall.told("weekly series ends")) == 1


@pytest.mark.parametrize("started", [False, True])
def test_an_erasure_does_not_lift_a_removal(hall, desk, started):
    (hall.begin if started else hall.open)("arena", 3)
    desk.ask(ORGANISER, entering.remove, None, 2)
    desk.ask(2, privacy.forget)
    assert refusal(hall.join, 2) == "removed_for_good"
    desk.ask(ORGANISER, organising.cancel, None)
    assert not desk.connection.execute("SELECT * FROM removed_fingerprints").fetchall()


@pytest.mark.parametrize("removed", [1, 2])
def test_an_organiser_cannot_end_their_own_game_by_a_removal(hall, desk, removed):
    hall.begin("swiss", 2)
    desk.ask(1, entering.remove, None, removed)
    hall.lose(1)
    assert (desk.games()[0]["ranks"], desk.games()[0]["rated"]) == ([2, 1], True)
