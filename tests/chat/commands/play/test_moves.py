import asyncio

import pytest

from bot.app import create_bot
from bot.game.variants import VARIANTS
from tests.club import answer_of, text_of
from tests.registered import REGISTERED

OPENINGS = {"3t-4d": "1.1a1 1.1b1 1.1c1"}


async def test_from_challenge_to_leaderboard(club):
    await club.start()
    board = await club.play("1a1")
    assert "**alice** played **1a1**" in board.content
    assert "**bob** to move" in board.content
    assert "1a1" in board.attachments[0].description
    assert (await board.attachments[0].read()).startswith(b"\x89PNG")
    final = await club.play("1b1 2b2 1c1 3c3 1d1 4d4", first=1)
    assert "**alice** wins with the space diagonal `1a1 2b2 3c3 4d4`" in final.content
    assert "**alice** 1605? (+105) · **bob** 1395? (-105)" in final.content
    assert [file.filename for file in final.attachments] == ["board.png"]
    assert final.mentions == []
    board = await club.say(club.bob, "!leaderboard")
    assert "`1.` **alice** · 1605? · 1W 0D 0L\n`2.` **bob** · 1395? · 0W 0D 1L ← you" in board


async def test_a_flat_win_needs_no_tower(club):
    await club.start()
    assert len((await club.play("1a1 2a1 1a2 2a2 1a3 2a3 1a4")).attachments) == 1


async def test_slash_and_mention_reach_the_same_game(club):
    await club.alice.slash(club.channel, "challenge", opponent=club.bob, seat="first", clock="3d")
    started = await club.bob.slash(club.channel, "accept")
    assert "3 days per move" in started.response.content
    moved = await club.alice.slash(club.channel, "move", cell="2 b3")
    assert (moved.response.ephemeral, len(moved.response.attachments)) == (False, 1)
    assert "played" in await club.say(club.bob, f"{club.bot.user.mention} MOVE 1a1")
    refused = await club.bob.slash(club.channel, "move", cell="1a2")
    assert refused.response.ephemeral
    assert "`/board`" in refused.response.content
    assert "played" in await club.say(club.alice, "！move 4d4")
    assert (await club.game())["moves"] == ["2b3", "1a1", "4d4"]


async def test_every_command_answers_as_a_slash_command(club):
    admin = club.join("admin", administrator=True)
    names = admin.available_commands(club.channel)
    assert set(names) == {command.name for command in REGISTERED.commands}
    for name in names:
        parameters = club.bot.tree.get_command(name).parameters
        required = {each.name: "1a1" for each in parameters if each.required}
        answer = answer_of(await admin.slash(club.channel, name, **required))
        assert text_of(answer) not in ("", "Done."), name


async def test_bad_moves_change_nothing(club):
    assert "no game in this channel" in await club.say(club.alice, "!move 1a1")
    await club.start()
    assert "not your turn" in await club.say(club.bob, "!move 1a1")
    await club.play("1a1")
    assert "1a1 is taken" in await club.say(club.bob, "!move 1a1")
    assert "no game in this channel" in await club.say(club.carol, "!move 1a2")
    assert "too long" in await club.say(club.bob, "!move " + "1a2 " * 400)
    assert "do not understand “now”" in await club.say(club.bob, "!resign now")
    await club.play("1a2", first=1)
    assert (await club.game())["moves"] == ["1a1", "1a2"]


async def test_a_full_peg_keeps_the_turn(club):
    await club.start("scorefour")
    await club.play("1a1 2a1 3a1 4a1")
    assert "Peg a1 is full" in await club.say(club.alice, "!move a1")
    assert "played **1b1**" in await club.say(club.alice, "!move b1")


async def test_unknown_words_and_other_bots_get_silence(club):
    robot = club.guild.add_member(club.env.create_user("robot", bot=True))
    assert await club.together((club.alice, "!roll 2d6"), (club.bob, "!"), (robot, "!help")) == []
    for typed in ("!top10", "!play-music", "!m8", "!moves", "!help.me", "play", "hello!"):
        assert await club.send(club.alice, typed) == []


@pytest.mark.parametrize(
    "typed", ["!m2b3", "!MOVE2B3", "!move: 2b3", "@bot, move 2b3", "@bot !m 2b3"]
)
async def test_untidy_commands(club, typed):
    await club.send(club.alice, f"!challenge{club.bob.mention} first")
    await club.send(club.bob, "!accept.")
    assert "played **2b3**" in await club.say(
        club.alice, typed.replace("@bot", club.bot.user.mention)
    )


async def test_one_who_speaks_to_the_bot_is_pointed_to_help(club):
    for typed in ("", " hi"):
        assert "Tic-tac-toe" in await club.say(club.alice, club.bot.user.mention + typed)
    user = club.alice.user
    await user.send_dm("hi")
    assert "Tic-tac-toe" in user.dm_channel.last_message.content
    await user.send_dm("Play first")
    assert (await club.game())["status"] == "playing"


async def test_a_slow_refusal_is_still_private(club, monkeypatch):
    write = club.bot.database.write

    async def slowly(*arguments):
        await asyncio.sleep(0.02)
        return await write(*arguments)

    monkeypatch.setattr("bot.chat.receiving.interaction_call.DEFER_AFTER_SECONDS", 0.01)
    monkeypatch.setattr(club.bot.database, "write", slowly)
    result = await club.alice.slash(club.channel, "move", cell="1a1")
    assert club.env.http_requests[-1].method == "DELETE"
    assert answer_of(result).ephemeral
    assert club.posts() == []


async def test_two_moves_at_once_give_one(club):
    await club.start()
    answers = await club.together((club.alice, "!move 1a1"), (club.alice, "!move 1a2"))
    assert sorted(len(each.attachments) for each in answers) == [0, 1]
    assert len((await club.game())["moves"]) == 1


async def test_two_games_share_a_channel(club):
    dave = club.join("dave")
    await club.start()
    await club.send(club.carol, f"!challenge {dave.mention} first")
    await club.send(dave, "!accept")
    await club.together((club.alice, "!move 1a1"), (club.carol, "!move 1a1"), (dave, "!move 2a2"))
    assert [game["moves"] for game in await club.games()] == [["1a1"], ["1a1", "2a2"]]
    onlooker = club.join("erin")
    assert "Name a player" in await club.say(onlooker, "!board")
    assert "game 2" in await club.say(onlooker, f"!board {dave.mention}")
    listed = await club.say(onlooker, "!games")
    assert "**bob** to move" in listed
    assert "**carol** to move" in listed


async def test_a_game_in_another_channel_gets_a_link(club):
    other = club.guild.create_text_channel("other")
    await club.start()
    assert club.channel.mention in await club.say(club.alice, "!move 1a1", other)
    assert club.channel.mention in await club.say(club.alice, "!games", other)


@pytest.mark.parametrize(
    "nick", ["@everyone", "**x**", "`a` ||b|| <@&1>", "'); DROP TABLE games;--"]
)
async def test_names_stay_text(club, nick):
    club.players[0] = club.alice = club.join("mallory", nick=nick)
    await club.start()
    await club.play("1a1 2a1 1a2 2a2 1a3 2a3 1a4")
    for command in ("!leaderboard", "!profile", "!history", "!replay", "!rematch"):
        await club.send(club.alice, command)
    for message in club.posts():
        assert not message.mention_everyone
        assert len(message.mentions) <= 1
        assert nick not in text_of(message) or "DROP" in nick


async def test_views_and_preferences(club):
    await club.start()
    grid = await (await club.play("1a1")).attachments[0].read()
    (text,) = await club.send(club.carol, "!board text")
    assert (text.attachments, text.content.count("```")) == ([], 2)
    pictures = {grid}
    for typed in ("!board TOWER", "!board row"):
        pictures.add(await (await club.send(club.bob, typed))[0].attachments[0].read())
    assert "theme is **light**" in await club.say(club.bob, "!prefs theme light")
    pictures.add(await (await club.send(club.bob, "!board"))[0].attachments[0].read())
    assert len(pictures) == 4
    await club.send(club.alice, "!prefs text, pings off")
    for_alice = await club.play("1a2", first=1)
    assert (for_alice.attachments, for_alice.mentions) == ([], [])
    assert (await club.play("1a3")).attachments
    for typed in ("!prefs sepia", "!prefs grid tower", "!prefs pings", "!board cube"):
        assert "Try `!" in await club.say(club.alice, typed)


@pytest.mark.parametrize("variant", VARIANTS)
async def test_drop_outs(club, variant):
    await club.start(f"{variant} 1min", players=3)
    await club.play(OPENINGS.get(variant, "1a1 1b1 1c1"), players=3)
    assert "too late to abort" in await club.say(club.alice, "!abort")
    (board,) = await club.send(club.alice, "!resign")
    assert "**bob** to move" in board.content
    assert "left that game" in await club.say(club.alice, "!move 2a1")
    await club.env.advance_time(61)
    assert "**bob** ran out of time" in club.board.content
    assert (await club.game())["ranks"] == [3, 2, 1]
    assert "`1.` **carol**" in await club.say(club.alice, f"!top {variant}")


@pytest.mark.parametrize("typed", ["!abort", "!resign"])
async def test_leaving_before_everyone_has_moved_aborts(club, typed):
    await club.start()
    await club.play("1a1")
    assert "aborted, unrated" in await club.say(club.bob, typed)
    game = await club.game()
    assert (game["status"], game["ranks"]) == ("aborted", None)
    assert "No recent rated games" in await club.say(club.bob, "!lb")


async def test_a_casual_game_is_unrated(club):
    await club.start("casual")
    assert "Ratings" not in (await club.play("1a1 2a1 1a2 2a2 1a3 2a3 1a4")).content
    assert "No recent rated games" in await club.say(club.bob, "!lb")


async def test_a_restart_in_mid_game_loses_nothing(club):
    await club.start()
    await club.play("1a1 2a1 1a2 2a2")
    await club.restart()
    assert "wins" in (await club.play("1a3 2a3 1a4")).content


@pytest.mark.logs_errors
async def test_an_unexpected_error_is_logged_and_told(club, monkeypatch, caplog):
    await club.start()
    monkeypatch.setattr("bot.service.play.turns.parse_move", lambda *_: 1 / 0)
    assert "went wrong on my side" in await club.say(club.alice, "!move 1a1")
    assert f"move by user {club.alice.id}" in caplog.text
    assert "ZeroDivisionError" in caplog.text
    assert (await club.game())["moves"] == []


async def test_a_bot_that_never_logged_in_closes_cleanly(config_path):
    first, second = create_bot(config_path), create_bot(config_path)
    assert first.tree.get_command("move") is not second.tree.get_command("move")
    await first.close()
    assert (first.is_closed(), second.is_closed()) == (True, False)
    await second.close()


async def test_a_first_game_points_to_the_rules(club):
    assert "More, then Tutorial" in (await club.start("3t")).content
    await club.send(club.alice, "!abort")
    assert "Tutorial" not in (await club.start("3t")).content
    (rules,) = await club.send(club.alice, "!rules")
    assert rules.content.startswith("## 3T")


@pytest.mark.parametrize("variant", VARIANTS)
async def test_rules(club, variant):
    (rules,) = await club.send(club.alice, f"!rules {variant}")
    assert len(rules.attachments) == 1
    shown = {"scorefour": "1a4 2b4 3c4 4d4", "3t-4d": "1.1a1 2.2b1 3.3c1"}
    assert shown.get(variant, "space diagonal") in rules.attachments[0].description
    assert len(rules.content.split()) < 160


async def test_help(club):
    assert "`!challenge`" in await club.say(club.alice, "!help commands")
    assert "Help: leaderboard" in await club.say(club.alice, "!help !TOP")
    assert "do not understand" in await club.say(club.alice, "!help nonsense")
    slashed = await club.alice.slash(club.channel, "help", command="leaderboard")
    assert "`/leaderboard game:3T`" in text_of(slashed.response)


@pytest.mark.config("[limits]\ncommands_per_minute = 6")
async def test_a_flood_gets_one_notice_then_silence(club):
    answers = await club.together(*[(club.alice, "!help play")] * 30, (club.bob, "!games"))
    texts = [text_of(each) for each in answers]
    assert (len(texts), sum("too quickly" in text for text in texts)) == (8, 1)
    await club.env.advance_time(31)
    assert "Tic-tac-toe" in await club.say(club.alice, "!help")


@pytest.mark.config("[limits]\ncommands_per_minute = 3")
async def test_fast_play_is_no_flood(club):
    await club.start()
    assert "wins" in (await club.play("1a1 2a1 1a2 2a2 1a3 2a3 1a4")).content


async def test_an_example_is_always_a_free_cell(club):
    await club.start()
    assert "`!move 1 a1`" in (await club.play("2b3")).content
    assert "Try `!move 1 a1`" in await club.say(club.bob, "!move 2 b3")


async def test_lists_and_boards_tell_who_has_dropped_out(club):
    await club.start(players=3)
    await club.play("1a1 1b1 1c1", players=3)
    await club.send(club.bob, "!resign please")
    await club.play("2a1")
    await club.play("2b1", players=3, first=2)
    assert "**bob** resigned" in await club.say(club.alice, "!board")
    assert "**alice** vs **carol** ·" in await club.say(club.alice, "!games")
