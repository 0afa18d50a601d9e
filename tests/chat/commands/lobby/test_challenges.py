import pytest

from tests.club import labels_of, text_of


async def test_a_challenge_states_its_terms_and_pings_only_its_target(club):
    (message,) = await club.send(
        club.alice, f"!challenge {club.bob.mention} second 3t 10min casual"
    )
    for part in ("3T", "10 minutes per move", "unrated", "moves second"):
        assert part in message.content
    assert [user.id for user in message.mentions] == [club.bob.id]
    await club.send(club.bob, "!accept")
    assert (await club.game())["players"] == [str(club.bob.id), str(club.alice.id)]


@pytest.mark.parametrize(
    ("who", "typed", "word"), [(1, "!decline", "declined"), (0, "!cancel", "cancelled")]
)
async def test_ending_a_challenge(club, who, typed, word):
    await club.send(club.alice, f"!challenge {club.bob.mention}")
    assert word in await club.say(club.players[who], typed)
    assert "no challenge" in await club.say(club.bob, "!accept")


async def test_nobody_can_decline_an_open_challenge_for_the_others(club):
    await club.send(club.alice, "!challenge")
    assert "open to anyone" in await club.say(club.bob, "!decline")
    assert "to move" in await club.say(club.carol, "!accept")


async def test_among_several_challenges_the_maker_must_be_named(club):
    await club.send(club.alice, f"!challenge {club.carol.mention}")
    await club.send(club.bob, f"!challenge {club.carol.mention} 3t")
    assert "`!accept @player`" in await club.say(club.carol, "!accept")
    await club.send(club.carol, f"!accept {club.bob.mention}")
    assert (await club.game())["variant"] == "3t"


async def test_a_second_challenge_to_the_same_person_replaces_the_first(club):
    (first,) = await club.send(club.alice, f"!challenge {club.bob.mention}")
    await club.send(club.alice, f"!challenge {club.bob.mention} 3t")
    assert "replaced" in club.posts()[0].content
    assert "cancelled" in (await club.tap_too_late(club.bob, first, "Accept")).content
    await club.env.advance_time(5)
    await club.send(club.bob, "!accept")
    assert (await club.game())["variant"] == "3t"


async def test_two_accepts_at_once_give_one_game(club):
    await club.send(club.alice, "!challenge")
    answers = await club.together((club.bob, "!accept"), (club.carol, "!accept"))
    assert len(await club.games()) == 1
    assert sorted("somebody else accepted" in text_of(each) for each in answers) == [False, True]


async def test_a_challenge_that_cannot_be_played(club):
    robot = club.guild.add_member(club.env.create_user("robot", bot=True))
    dave, bob, carol = club.join("dave"), club.bob.mention, club.carol.mention
    for words, cause in [
        (club.alice.mention, "yourself"),
        (robot.mention, "Other bots"),
        (f"{bob} {bob}", "twice"),
        (f"{bob} {carol} {dave.mention}", "two or three"),
        (f"{bob} {carol} 2p", "too many players"),
        (f"{bob} third", "move third only"),
        (f"{bob} 3", "computer's level"),
        ("@bob", "not a mention"),
        ("<@&5>", "not a role"),
        ("<@5>", "cannot find"),
    ]:
        assert cause in await club.say(club.alice, f"!challenge {words}")
    assert "no challenge" in await club.say(club.bob, "!accept")


async def test_three_start_when_all_have_accepted(club):
    await club.send(club.alice, f"!challenge {club.carol.mention} {club.bob.mention} second")
    assert "Waiting for **carol**" in await club.say(club.bob, "!accept")
    assert "accepted already" in await club.say(club.bob, "!accept")
    assert await club.games() == []
    await club.send(club.carol, "!accept")
    order = (club.carol, club.alice, club.bob)
    assert (await club.game())["players"] == [str(member.id) for member in order]


async def test_an_open_place_can_be_given_up(club):
    await club.send(club.alice, "!challenge 3p")
    await club.send(club.bob, "!accept")
    assert "open again" in await club.say(club.bob, "!cancel")
    assert "one more player" in await club.say(club.carol, "!accept")


async def test_a_new_challenge_spares_one_that_somebody_has_joined(club):
    await club.send(club.alice, "!challenge 3p")
    (joined,) = await club.send(club.bob, "!accept")
    await club.send(club.alice, "!challenge 3t")
    await club.tap(club.carol, joined, "Accept")
    assert len((await club.game())["players"]) == 3


async def test_examples_name_the_command_that_was_tried(club):
    for typed, example in [
        ("!play qubik", "!play qubic"),
        ("!play 5s", "!play 30s"),
        ("!rules qubik", "!rules 3t"),
        ("!lb scor", "!leaderboard 3t"),
    ]:
        assert f"Try `{example}`" in await club.say(club.alice, typed)
    result = await club.alice.slash(club.channel, "play", clock="5")
    assert "I need a clock" in result.response.content


async def test_a_challenge_expires_in_place(club):
    await club.send(club.alice, "!challenge 5+3")
    await club.env.advance_time(899)
    assert labels_of(club.last) == ["Accept", "Cancel", "Play the computer meanwhile"]
    await club.env.advance_time(2)
    (message,) = club.posts()
    assert "has expired" in message.content
    assert "no challenge" in await club.say(club.bob, "!accept")


async def test_a_challenge_survives_a_restart(club):
    (message,) = await club.send(club.alice, f"!challenge {club.bob.mention}")
    await club.restart()
    assert labels_of(await club.tap(club.bob, message, "Accept")) == []
    assert (await club.game())["status"] == "playing"


@pytest.mark.config("[limits]\nchallenges_per_user = 1\ngames_per_user = 1\nrunning_games = 2")
async def test_limits(club):
    other = club.guild.create_text_channel("other")
    await club.send(club.alice, "!challenge", other)
    assert "1 open challenge" in await club.say(club.alice, f"!challenge {club.bob.mention}")
    await club.send(club.bob, "!accept", other)
    assert "is the limit" in await club.say(club.alice, "!play")
    await club.send(club.carol, "!play first")
    assert "too many games" in await club.say(club.join("dave"), "!play")
