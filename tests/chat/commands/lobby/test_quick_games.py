"""The world's pools, playing the computer while waiting, and being a good guest."""

import pytest

from tests.club import answer_of, labels_of

DAY = 24 * 60 * 60


async def pools(club, member):
    return answer_of(await club.tap_id(member, "qb:pools"))


async def world_on(club):
    await club.send(club.join("manager", manage_guild=True), "!settings world on")


def threads(club):
    return sorted(club.bot.get_guild(club.guild.id).threads, key=lambda thread: thread.id)


def stored(club, thread):
    return list(club.env.backend.messages.get(thread.id, {}).values())


async def test_the_pools_say_how_many_wait_and_pair_two_who_tap(club):
    assert "World games are off" in (await pools(club, club.alice)).content
    await world_on(club)
    (card,) = await club.send(club.alice, "!help")
    offered = await club.tap(club.alice, card, "🌍 Play anyone")
    await club.tap(club.alice, offered, "5+3 · waiting: 0")
    assert labels_of(await pools(club, club.alice))[0] == "5+3 · you are waiting"
    offered = await pools(club, club.bob)
    assert labels_of(offered) == [
        "5+3 · waiting: 1",
        "10+5 · waiting: 0",
        "1 day per move · waiting: 0",
    ]
    await club.tap(club.bob, offered, "5+3 · waiting: 1")
    game = await club.game()
    assert game["world"] and game["rated"] and game["clock"]["increment_ms"] == 3000
    assert labels_of(await pools(club, club.carol))[0] == "5+3 · waiting: 0"


async def test_no_fast_clock_starts_for_somebody_who_is_playing_the_computer(club):
    (waiting,) = await club.send(club.alice, "!challenge 5+3")
    await club.tap(club.alice, waiting, "Play the computer meanwhile")
    await club.send(club.bob, "!challenge 5+3")
    assert f"{club.alice.mention}: are you still here?" in club.last.content
    assert len(await club.games()) == 1
    await club.tap(club.alice, club.last, "Accept")
    assert [game["status"] for game in await club.games()] == ["playing"] * 2


async def test_somebody_who_is_playing_the_computer_is_called_to_a_slow_game(club):
    (waiting,) = await club.send(club.alice, "!challenge second")
    await club.tap(club.alice, waiting, "Play the computer meanwhile")
    posted = await club.send(club.bob, "!accept")
    (call,) = [post for post in posted if "an opponent has come" in post.content]
    assert [user.id for user in call.mentions] == [club.alice.id]
    await club.tap(club.alice, call, "Show the board")
    assert "game 2" in club.last.content and club.last.attachments


async def test_those_who_tap_one_card_get_a_thread_each_and_the_channel_gets_nothing(club):
    (card,) = await club.send(club.alice, "!rules")
    for member in (*club.players, club.alice):
        answer = await club.tap(member, card, "Play the computer")
        assert answer.ephemeral and "Your game with the computer is in" in answer.content
    assert [len(stored(club, thread)) for thread in threads(club)] == [1, 1, 1]
    await club.env.advance_time(20 * DAY)
    assert [game["status"] for game in await club.games()] == ["playing"] * 3
    await club.env.advance_time(2 * DAY)
    assert [game["ending"] for game in await club.games()] == ["expired"] * 3
    assert not any(stored(club, thread) for thread in threads(club))
    assert [post.id for post in club.posts() if not post.is_system()] == [card.id]


@pytest.mark.config("[limits]\nrunning_games = 2")
async def test_games_with_the_computer_take_no_room_from_people(club):
    for member in (club.alice, club.bob):
        await club.send(member, "!play first")
    assert "too many games" in await club.say(club.carol, "!play first")
    await club.start("nothread")
    await club.env.advance_time(DAY / 2)
    await club.send(club.alice, "!move 1a1 game 3")
    await club.env.advance_time(DAY * 0.6)
    await club.send(club.carol, "!play first")
    assert [game["ending"] for game in await club.games()] == ["expired", None, None, None]
