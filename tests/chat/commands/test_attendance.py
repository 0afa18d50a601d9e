import pytest

from tests.club import labels_of, text_of

HOUR = 3600


@pytest.fixture
def organiser(club):
    return club.join("olga", manage_events=True)


def with_button(club, label):
    return [message for message in club.posts() if label in labels_of(message)][-1]


async def begin(club, organiser, terms):
    await club.send(organiser, f"!tournament new swiss nothread {terms}")
    for member in club.players[:2]:
        await club.send(member, "!tournament join")
    await club.send(organiser, "!tournament start")
    await club.env.advance_time(5)


async def test_only_the_blocker_learns_that_they_may_meet(club, organiser):
    alice, bob = club.alice, club.bob
    await club.send(alice, f"!block {bob.mention}")
    await club.send(organiser, "!tournament new swiss")
    assert not (await bob.slash(club.channel, "tournament", action="join")).followups
    (warning,) = (await alice.slash(club.channel, "tournament", action="join")).followups
    assert "may have to play **bob**" in warning.content and warning.ephemeral
    assert (
        "may have to play" in (await alice.slash(club.channel, "tournament")).followups[-1].content
    )
    await club.send(alice, "!tournament")
    assert not any("may have to play" in text_of(message) for message in club.posts())
    assert "you have left" in text_of(await club.tap(alice, warning, "Leave"))


async def test_the_opponent_of_a_no_show_taps_for_the_points(club, organiser):
    await begin(club, organiser, "10+0")
    await club.env.advance_time(150)
    called = with_button(club, "I am here")
    assert called.raw_mentions == [club.bob.id]
    assert "not waiting" in text_of(await club.tap(club.alice, called, "I am here"))
    assert "you win" in text_of(await club.tap(club.bob, called, "I am here"))
    await club.env.advance_time(155)
    assert "**bob** · 2 points" in await club.say(club.bob, "!tournament standings 1")


async def test_nobody_waits_days_for_somebody_who_has_left_the_server(club, organiser):
    await begin(club, organiser, "2days")
    await club.env.advance_time(HOUR)
    assert (await club.game())["status"] == "playing"
    club.guild.remove_member(club.bob)
    await club.env.advance_time(HOUR)
    assert "**alice** · 2 points" in await club.say(club.alice, "!tournament standings 1")


async def test_when_both_stay_away_nobody_is_shown_as_the_winner(club, organiser):
    await begin(club, organiser, "1+0")
    await club.env.advance_time(65)
    assert (await club.game())["status"] == "aborted"
    assert not any("wins" in text_of(message) for message in club.posts())
    assert "Aborted" in await club.say(club.bob, "!history")


async def test_a_typed_join_has_a_button_that_answers_only_the_blocker(club, organiser):
    assert "remaining games" in await club.say(club.alice, f"!block {club.bob.mention}")
    await begin(club, organiser, "10+0")
    joined = with_button(club, "Check my blocks")
    assert "play **bob**" in text_of(await club.tap(club.alice, joined, "Check my blocks"))
    assert "blocked none" in text_of(await club.tap(club.bob, joined, "Check my blocks"))
