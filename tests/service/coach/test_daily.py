"""The daily puzzle over weeks: how often the bot speaks, and what time zones do to streaks."""

from collections import Counter
from datetime import datetime
from random import Random
from zoneinfo import ZoneInfo

import pytest

from bot.engine.coach.findings import Ruling
from bot.game.clock import DAY, HOUR, SECOND
from bot.service import settings
from bot.service.coach import daily, dealing, reminders, solving
from bot.service.coach.days import Tier
from bot.store.coach.puzzles import Status
from bot.store.delivery.posts import Manner
from bot.store.settings import Settings

HOURS = 3600
START = 20_880 * DAY
"""Midnight in UTC before 3 March 2027. New York's clocks change on the 14th."""


@pytest.fixture
def server(desk):
    desk.now = START + 12 * HOUR
    desk.ask(1, settings.change, daily.CHANNEL, 2)
    desk.wait(0)
    return desk


def solve(desk, user_id, tier=Tier.EASY):
    """Returns the solver's streak."""
    progress = desk.ask(user_id, dealing.deal_daily, tier)
    while progress.attempt.status is Status.OPEN:
        ruling = Ruling(True, progress.puzzle.solution[len(progress.played) :])
        progress = desk.ask(user_id, solving.answer, progress, ruling)
    return progress.solver.streak.length_at(desk.now)


def messages(desk):
    return Counter("edit" if post.manner is Manner.REFRESH else post.topic for post, _ in desk.told)


def test_a_lively_month_has_a_post_a_day_and_an_edit_for_each_burst(server):
    for day in range(30):
        server.wait(24 * HOURS - 3 * 60 if day else 0)
        for burst in range(3):
            for user_id in range(4 * burst + 1, 4 * burst + 5):
                solve(server, user_id)
                server.now += SECOND
            server.wait(56)
    assert messages(server) == {"daily": 30, "edit": 90}
    last = server.told[-1][1].text
    assert "**player8** +4" in last and "easy 12, hard 0. 🔥 Server streak: 30 days." in last


def test_a_dead_month_has_three_posts(server):
    server.wait(30 * 24 * HOURS)
    assert messages(server) == {"daily": 3}
    assert ["will pause" in reply.text for _, reply in server.told] == [False, False, True]


@pytest.mark.parametrize(
    "play", [lambda desk: desk.start([1, 2]), lambda desk: desk.ask(1, dealing.deal_daily)]
)
def test_a_quiet_server_gets_posts_again_once_somebody_plays_there(server, play):
    server.wait(10 * 24 * HOURS)
    play(server.at(5, 6))
    server.wait(2 * 24 * HOURS)
    assert messages(server)["daily"] == 3
    play(server.at(1, 3))
    server.wait(19 * HOURS)
    assert messages(server)["daily"] == 3
    server.wait(10 * 24 * HOURS)
    assert messages(server)["daily"] == 6


@pytest.mark.parametrize("zone", ["America/New_York", "Asia/Kolkata", "Pacific/Kiritimati"])
def test_the_post_comes_each_morning_of_the_servers_own_zone(server, zone):
    server.ask(1, settings.change, Settings.zone, ZoneInfo(zone))
    for _ in range(20):
        solve(server, 1)
        server.wait(24 * HOURS)
    posts = [post for post, _ in server.told if post.manner is Manner.POST]
    days = [post.payload.day for post in posts]
    assert len(days) >= 20 and days == list(range(days[0], days[-1] + 1))
    times = (datetime.fromtimestamp(post.created_at / SECOND, ZoneInfo(zone)) for post in posts[1:])
    assert {f"{time:%H:%M}" for time in times} == {"08:00"}


def test_a_bot_that_comes_back_at_night_waits_for_the_morning(server):
    server.now = START + 3 * DAY + 2 * HOUR
    server.wait(5 * HOURS)
    assert messages(server) == {"daily": 1}
    server.wait(2 * HOURS)
    assert messages(server) == {"daily": 2}


@pytest.mark.parametrize("seed", range(4))
def test_whoever_comes_about_once_a_day_keeps_their_streak(desk, seed):
    """At any hour, give or take five, in servers all over the world."""
    rng, zones = Random(seed), ["Etc/GMT+12", "UTC", "Asia/Tokyo", "Pacific/Kiritimati"]
    for guild_id, zone in enumerate(zones, 1):
        desk.at(guild_id, 2).ask(1, settings.change, Settings.zone, ZoneInfo(zone))
    usual_hour, streaks = START + rng.randrange(24) * HOUR, []
    for day in range(40):
        desk.now = usual_hour + day * DAY + rng.randint(-5, 5) * HOUR
        streaks.append(solve(desk.at(rng.randint(1, len(zones)), 2), 1))
    assert streaks == sorted(streaks) and 20 <= streaks[-1] <= 42


@pytest.mark.parametrize(
    ("first", "second", "zone", "streak"),
    [
        (0, 47, "UTC", 2),
        (9, 57, "UTC", 1),
        (20, 57, "UTC", 1),
        (23, 49, "UTC", 2),
        (12, 59, "Etc/GMT+12", 2),
    ],
)
def test_a_skipped_day_ends_a_streak_and_a_change_of_zone_does_not(
    desk, first, second, zone, streak
):
    desk.now = START + first * HOUR
    solve(desk, 1)
    desk.ask(1, settings.change, Settings.zone, ZoneInfo(zone))
    desk.now = START + second * HOUR
    assert solve(desk, 1) == streak


def test_reminders_skip_a_solved_day_and_stop_after_three_ignored(desk):
    desk.now = START + 12 * HOUR
    desk.ask(1, reminders.start, 77, None)
    desk.wait(66 * HOURS)
    solve(desk, 1)
    desk.wait(12 * HOURS)
    assert messages(desk) == {"daily_reminder": 2}
    desk.wait(30 * 24 * HOURS)
    assert ["last reminder" in reply.text for _, reply in desk.told] == [False] * 4 + [True]
    assert {post.created_at % DAY for post, _ in desk.told} == {12 * HOUR}
