import json

import pytest

from tests.club import answer_of, labels_of, text_of


@pytest.fixture
def organiser(club):
    return club.join("olga", manage_events=True)


async def begin(club, organiser, terms, players=2):
    await club.send(organiser, f"!tournament new {terms}")
    for member in club.players[:players]:
        await club.tap(member, live_message(club), "Join")
    await club.tap(organiser, live_message(club), "Start")
    await club.env.advance_time(5)


def live_message(club):
    (message,) = [each for each in club.posts() if "Manage" in labels_of(each)]
    return message


async def lose(club, first, second, loser, channel):
    for member, text in ((first, "!move 1a1"), (second, "!move 1a2"), (loser, "!resign")):
        await club.send(member, text, channel)
    await club.env.advance_time(5)


async def test_a_club_night(club, organiser):
    alice, bob, carol = club.players
    said, _ = map(text_of, await club.send(organiser, "!tournament new swiss 3 rounds 5+3 in 30m"))
    assert "Starts <t:" in said and "3 rounds" in said
    assert "you have joined" in text_of(await club.tap(alice, live_message(club), "Join"))
    await bob.slash(club.channel, "tournament", action="join")
    for word in ("join", "leave"):
        await club.send(carol, f"!tournament {word}")
    announced = live_message(club)
    await club.env.advance_time(1205)
    assert live_message(club).id != announced.id
    await club.env.advance_time(600)
    assert "Round 1 of 1" in text_of(live_message(club))
    (thread,) = club.channel.threads
    assert set(club.posts(thread)[0].raw_mentions) == {alice.id, bob.id}

    await lose(club, alice, bob, bob, thread)
    assert "**alice** · 1 point" in text_of(live_message(club))
    await club.restart(down_for=3600)
    await lose(club, bob, alice, bob, thread)
    assert "Rematch" not in labels_of(club.posts(thread)[-1])
    podium = club.last
    assert f"🥇 {alice.mention} · 2 points" in podium.content
    assert [each.filename for each in podium.attachments] == ["podium.png"]
    assert not [each for each in club.posts() if "Join" in labels_of(each)]
    assert "0 points ← you" in text_of(await club.tap(bob, podium, "Standings"))
    assert "🥇 **alice**" in await club.say(carol, "!tournament")
    await club.send(alice, "!view text")
    assert "🥇×1" in await club.say(alice, "!profile")
    await club.start()
    assert [each["tournament"] for each in await club.games()] == [1, 1, None]


async def test_an_arena_by_touch_alone(club, organiser):
    offer = answer_of(await organiser.slash(club.channel, "tournament"))
    form = await organiser.click(offer, label="New tournament")
    await organiser.submit_modal(
        form, {"format": ["arena 45m"], "game": ["qubic"], "clock": ["5+3"]}
    )
    for member in club.players[:2]:
        await club.tap(member, live_message(club), "Join")
    await club.tap(organiser, live_message(club), "Start")
    await club.env.advance_time(5)
    assert "no new opponent" in text_of(await club.tap(club.bob, live_message(club), "Pause"))
    panel = await club.tap(organiser, live_message(club), "Manage")
    question = await club.tap(organiser, panel, "Cancel tournament")
    await club.tap(organiser, question, "Yes, cancel it")
    assert any("is cancelled" in text_of(each) for each in club.posts())


async def test_only_organisers_organise(club, organiser):
    assert "Manage Events" in await club.say(club.alice, "!tournament new swiss")
    await organiser.slash(club.channel, "tournament", action="new", options="swiss")
    for word in ("start", "manage"):
        assert "Manage Events" in await club.say(club.alice, f"!tournament {word}")
        refused = await club.tap(club.alice, live_message(club), word.title())
        assert "Manage Events" in text_of(refused)
    assert "has a tournament already" in await club.say(organiser, "!tournament new arena")


async def test_a_local_time_follows_the_servers_zone(club):
    manager = club.join("max", manage_guild=True)
    *_, warning = await club.send(manager, "!tournament new arena 2026-03-30 20:00")
    assert "I read that time in UTC" in warning.content
    (question,) = await club.send(manager, "!tournament cancel")
    await club.tap(manager, question, "Yes, cancel it")
    assert "Name your country" in await club.say(manager, "!settings timezone CET")
    assert "Europe/Berlin" in await club.say(manager, "!settings time zone berlin")
    # 18:00 UTC: summer time has begun by then.
    table, start = await club.send(manager, "!tournament new arena 2026-03-30 20:00")
    assert "<t:1774893600:F>" in text_of(table)
    assert "30 March 2026 at 20:00, in the time zone `Europe/Berlin`" in start.content


async def test_leaving_by_touch_asks_first_if_it_loses_a_game(club, organiser):
    await begin(club, organiser, "swiss nothread")
    assert not club.channel.threads
    question = await club.tap(club.bob, live_message(club), "Leave")
    assert (await club.game())["status"] == "playing"
    await club.tap(club.bob, question, "Yes, leave")
    await club.env.advance_time(5)
    assert "too few" in text_of(club.last)


async def test_a_board_offers_no_help(club, organiser):
    await begin(club, organiser, "swiss casual nothread")
    (board,) = await club.send(club.alice, "!move 1a1")
    assert not {"Hint", "Undo"} & set(labels_of(await club.tap(club.bob, board, "More")))
    assert "no hints" in await club.say(club.bob, "!hint")


async def test_another_server_sees_nothing_of_it(club, organiser):
    await begin(club, organiser, "swiss")
    guild = club.env.create_guild()
    channel, stranger = guild.create_text_channel("games"), club.join("sam", guild)
    assert "no tournament yet" in await club.say(stranger, "!tournament", channel)


async def test_an_entrant_gets_and_erases_their_data(club, organiser):
    alice, bob = club.alice, club.bob
    await begin(club, organiser, "swiss nothread")
    await lose(club, alice, bob, bob, club.channel)
    await lose(club, bob, alice, bob, club.channel)
    (file,) = answer_of(await alice.slash(club.channel, "mydata")).attachments
    data = json.loads(await file.read())["records"]
    assert [each["trophy"] for each in data["entrants"]] == [1]
    assert [each["score"] for each in data["season_meetings"]] == [2]
    assert data["entrants"][0]["free_since"].startswith("2026-01-01T")
    question = answer_of(await alice.slash(club.channel, "forgetme"))
    await club.tap(alice, question, labels_of(question)[0])
    said = await club.say(bob, "!tournament")
    assert "🥇" in said and "alice" not in said


async def test_guesses(club, organiser):
    alice, bob, carol = club.players
    assert await club.send(alice, "!join") == []  # It may be a music bot's.
    assert "Nobody has joined" in await club.say(organiser, "!tournament swiss")
    assert await club.send(alice, "!join", club.guild.create_text_channel("music")) == []
    for member, text in ((alice, "!Join!"), (bob, "!tournament sign up")):
        assert "you have joined" in await club.say(member, text)
    for text in ("!standings", "!tournament players", "!tournament info"):
        assert "2 players" in await club.say(carol, text)
    for member, text, said in (
        (carol, "jion", "Did you mean `join`"),
        (organiser, "stop", "Did you mean `finish`"),
        (organiser, "xyz", "`!help tournament`"),
        (organiser, "kick", "Mention the one player"),
        (alice, f"leave {bob.mention}", "for another player"),
        (carol, f"join {organiser.mention}", "for another player"),
        (organiser, "start now", "Round 1 of 1"),
    ):
        assert said in text_of((await club.send(member, f"!tournament {text}"))[0])
