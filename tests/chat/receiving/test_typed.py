import re
from textwrap import wrap

import pytest

from tests.cases import table
from tests.club import labels_of, text_of

# Of a panel, above three rows of buttons.
PHONE_COLUMNS, PHONE_LINES = 38, 24


async def moves(club):
    return (await club.game())["moves"]


@pytest.mark.parametrize(("game", "message", "result"), table("typed-messages.tsv"))
async def test_typed_message(club, game, message, result):
    typed, _, how = message.removesuffix(")").partition(" (")
    if how == "in a DM game":
        await club.alice.send_dm(f"!play {game} 1 first")
        await club.alice.send_dm(typed)
        assert (await moves(club))[0] == result.split()[-1]
        return
    board = await club.start(game)
    author = club.bob if how == "from anybody else" else club.alice
    sent = await author.send(club.channel, typed, reply_to=board if "reply" in how else None)
    if how.startswith("then edited to "):
        assert ("Rows go" in club.last.content, await moves(club)) == (True, [])
        await author.edit(sent, how.removeprefix("then edited to "))
    cell = result.partition("plays ")[2].split(",")[0]
    assert await moves(club) == ([cell] if cell else [])
    if result.endswith("no answer"):
        assert club.last.id == board.id
    elif not cell:
        said = {"ambiguous": "I cannot tell which number", "names": "Did you mean `!move`?"}
        assert said[result.split()[0].rstrip(":")] in club.last.content


async def test_only_the_player_to_move_is_answered(club):
    await club.start()
    for member in (club.bob, club.carol):
        for typed in ("2b3", "!2b3", "2b5", "`!move 2 b3`"):
            assert await club.send(member, typed) == []
    elsewhere = club.guild.create_text_channel("chat")
    assert await club.send(club.alice, "2b3", elsewhere) == []
    assert "plane is missing" in await club.say(club.alice, "b3")
    assert await moves(club) == []


async def test_chat_does_not_touch_the_database(club, monkeypatch):
    await club.start()
    monkeypatch.setattr(club.bot.database, "read", None)
    for typed in ("good luck", "what about 2b3", "!weather", "**wow**"):
        sent = await club.alice.send(club.channel, typed)
        await club.alice.edit(sent, "2b3")
    monkeypatch.undo()
    assert await moves(club) == []


async def test_decoration_is_no_part_of_a_move(club):
    await club.start()
    assert "cell is missing" in await club.say(club.alice, "!move ~~1a1~~")
    assert "plane is missing" in await club.say(club.alice, "!move b3 <3")
    await club.send(club.alice, f"!move ~~1a1~~ 1a2 {club.bob.mention} ℹ️")
    await club.send(club.bob, "！ｍｏｖｅ　２ｂ３ :smile:")
    await club.send(club.alice, f"!draw {club.bob.mention} <a:wave:123456789012345678>")
    await club.send(club.bob, "!accept🤝")
    assert (await moves(club), (await club.game())["ranks"]) == (["1a2", "2b3"], [1, 1])


async def test_a_russian_keyboard_plays_the_columns_that_look_the_same(club):
    await club.start("scorefour")
    for chat in ("с 3", "а 2", "час1"):
        assert await club.send(club.alice, chat) == []
    await club.send(club.alice, "С2")
    await club.send(club.bob, "!move 1а1")
    assert await moves(club) == ["1c2", "1a1"]


async def test_a_claim_works_inside_formatting(club):
    await club.start("3t")
    await club.play("1a1 1b2 3c3")
    await club.send(club.alice, "`!claim 1a1 3c3`")
    assert (await club.game())["events"][-1]["kind"] == "claim"


async def test_a_near_miss_is_answered_only_for_those_involved(club):
    await club.send(club.alice, f"!challenge {club.bob.mention}")
    assert await club.send(club.carol, "!acept") == []
    sent = await club.bob.send(club.channel, "!acept")
    assert "Did you mean `!accept`?" in club.last.content
    await club.bob.edit(sent, "!accept")
    assert (await club.game())["status"] == "playing"


@pytest.mark.parametrize("restart", [False, True])
async def test_an_edit_never_plays_a_second_move(club, restart):
    await club.start()
    sent = await club.alice.send(club.channel, "!move 2 b5")
    for typed in ("!move 2 b6", "2b3"):
        await club.alice.edit(sent, typed)
    played = await club.bob.send(club.channel, "1a1")
    if restart:
        await club.restart()
    await club.alice.edit(sent, "!move 2 b4")
    await club.send(club.alice, "4d4")
    await club.bob.edit(played, "1a2")
    assert await moves(club) == ["2b3", "1a1", "4d4"]


async def test_a_refused_move_is_spent_once_its_author_has_moved(club):
    await club.start()
    sent = await club.alice.send(club.channel, "!move 2 b5")
    await club.alice.slash(club.channel, "move", cell="2b3")
    await club.send(club.bob, "1a1")
    await club.alice.edit(sent, "!move 2 b4")
    assert await moves(club) == ["2b3", "1a1"]


async def test_a_pin_is_no_edit_and_an_old_edit_is_ignored(club):
    await club.start()
    early = await club.bob.send(club.channel, "!move 1a1")
    await club.send(club.alice, "2b3")
    await club.join("admin", administrator=True).set_pinned(early, True)
    await club.env.advance_time(3600)
    await club.bob.edit(early, "!move 1a2")
    assert await moves(club) == ["2b3"]


async def test_a_users_id_stands_for_a_mention(club):
    assert "cannot find that member" in await club.say(club.alice, "!challenge 123456789012345678")
    await club.send(club.alice, f"!challenge {club.bob.id} first")
    assert "for somebody else" in await club.say(club.carol, "!accept")
    await club.send(club.bob, f"!accept {club.alice.id}")
    assert (await club.game())["players"] == [str(club.alice.id), str(club.bob.id)]


async def test_versus_seats_nobody_unasked(club):
    alice, bob, carol = (member.mention for member in club.players)
    assert "those two want to play" in await club.say(club.alice, f"!challenge {bob} vs. {carol}")
    await club.send(club.alice, f"!challenge {alice} vs {bob}")
    await club.send(club.bob, "!accept")
    assert len((await club.game())["players"]) == 2


async def test_guessed_words(club):
    assert await club.say(club.alice, "!help 3t") == await club.say(club.alice, "!rules 3x3x3")
    assert "Help: undo" in await club.say(club.alice, "!help takeback")
    assert "Score Four" in await club.say(club.alice, "!top connect 4")
    await club.send(club.alice, "!prefs 3d")
    stored = await club.bot.database.read(lambda store: store.people.preferences(club.alice.id))
    assert stored.view == "tower"
    await club.send(club.alice, f"!3t {club.bob.mention} blitz")
    await club.send(club.bob, "!accept")
    game = await club.game()
    assert (game["variant"], *game["clock"].values()) == ("3t", 300_000, 3_000)


async def test_an_answer_may_say_what_it_answers(club):
    await club.send(club.alice, f"!challenge {club.bob.mention} first")
    assert "no challenge" in await club.say(club.bob, "!accept draw")
    await club.send(club.bob, "!accept challenge")
    await club.play("1a1 1a2 1a3")
    await club.send(club.alice, "!draw")
    assert "no offer" in await club.say(club.bob, "!accept undo")
    await club.send(club.alice, "!takeback")
    await club.send(club.bob, "!decline draw offer")
    await club.send(club.bob, "!accept undo")
    game = await club.game()
    assert (game["status"], game["moves"]) == ("playing", ["1a1", "1a2"])


async def test_the_opponent_may_be_a_word(club):
    await club.send(club.alice, "!challenge anyone blitz")
    await club.send(club.bob, "!accept")
    assert (await club.game())["players"][0].isdecimal()
    await club.send(club.carol, "!challenge the computer 1 first")
    assert (await club.game())["players"] == [str(club.carol.id), "computer:1"]


async def test_help_fits_a_phone_and_offers_the_servers_game(club):
    await club.send(club.join("admin", manage_guild=True), "!settings game 3t")
    (shown,) = await club.send(club.alice, "!help commands")
    lines = re.sub("[*`]", "", text_of(shown)).splitlines()
    assert sum(len(wrap(line, PHONE_COLUMNS)) for line in lines) <= PHONE_LINES
    assert "3T leaderboard" in text_of(await club.tap(club.alice, shown, "Leaderboard"))
    (card,) = await club.send(club.alice, "!help")
    await club.tap(club.alice, card, "Play")
    assert (await club.game())["variant"] == "3t"


async def test_a_final_board_offers_a_challenge_and_the_leaderboard(club):
    await club.start("scorefour")
    await club.play("1a1 1b1")
    await club.send(club.bob, "!resign")
    board = club.last
    assert "Score Four leaderboard" in text_of(await club.tap(club.carol, board, "Leaderboard"))
    await club.tap(club.carol, board, "Challenge anyone")
    await club.send(club.bob, "!accept")
    assert [game["variant"] for game in await club.games()] == ["scorefour"] * 2
    assert "Rematch" in labels_of(next(each for each in club.posts() if each.id == board.id))
    for typed in ("!play 1 first", "!resign"):
        await club.alice.send_dm(typed)
    assert "Leaderboard" not in labels_of(club.posts(club.alice.user.dm_channel)[-1])


async def test_a_program_can_add_a_command_of_its_own(club):
    @club.bot.command()
    async def echo(context, word):
        await context.send(word)

    await club.send(club.join("admin", manage_guild=True), "!settings prefix ?")
    assert await club.say(club.alice, "?echo hello") == "hello"
    assert "Qubic" in await club.say(club.alice, "?rules")
