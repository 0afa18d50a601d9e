import asyncio
import gzip
import json
import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest

from bot.chat.handling import data_sender
from bot.service.people import privacy
from bot.service.people.data_file import DataFile
from bot.service.request import Person
from bot.store.backup import copy_database
from bot.store.errors import StoreUnavailable
from tests.club import ALICE_WINS


def everything_stored(club):
    with closing(sqlite3.connect(club.bot.config.database)) as connection:
        return "\n".join(connection.iterdump())


def bytes_on_disk(club):
    database = club.bot.config.database
    return b"".join(Path(f"{database}{suffix}").read_bytes() for suffix in ("", "-wal"))


async def test_mydata_is_private(club):
    await club.start()
    await club.play(ALICE_WINS)
    await club.send(club.alice, "!puzzle daily")
    (door,) = await club.send(club.alice, "!mydata")
    assert door.attachments == []
    assert (await club.tap(club.bob, door, "Show my data")).attachments == []
    tapped = await club.tap(club.alice, door, "Show my data")
    for answer in (tapped, (await club.alice.slash(club.channel, "mydata")).response):
        assert answer.ephemeral
        data = json.loads(await answer.attachments[0].read())
        assert data["games"][0]["moves"] == ALICE_WINS.split()
        assert [row["name"] for row in data["records"]["members"]] == ["alice"]
        assert "solution" not in data["records"]["puzzle_attempts"][0]
        assert data["records"]["ratings"][0]["wins"] == 1


async def test_forgetme(club):
    await club.start()
    await club.play(ALICE_WINS)
    await club.start()
    await club.play("1a1 1a2")
    await club.send(club.alice, "!prefs light")
    other = club.guild.create_text_channel("other")
    await club.send(club.alice, "!challenge", other)
    await club.send(club.carol, f"!challenge {club.alice.mention}", other)
    (question,) = await club.send(club.alice, "!forgetme")
    assert "somebody else" in (await club.tap(club.bob, question, "Yes, erase my data")).content
    assert "alice" in everything_stored(club)
    await club.tap(club.alice, question, "Yes, erase my data")
    assert "**Anonymous** resigned" in club.board.content
    assert "alice" not in everything_stored(club)
    assert b"alice" not in bytes_on_disk(club)
    assert str(club.alice.id) not in everything_stored(club)
    assert [(g["players"][0], g["ranks"]) for g in await club.games()] == [
        (None, [1, 2]),
        (None, [2, 1]),
    ]
    assert "vs **Anonymous**" in await club.say(club.bob, "!history")
    assert "1W 0D 1L" in await club.say(club.bob, "!lb")
    assert "no longer here" in await club.say(club.bob, "!rematch")


async def test_the_others_play_on_when_one_of_three_is_erased(club):
    await club.start(players=3)
    await club.play("1a1 1a2 1a3", players=3)
    await club.tap(club.alice, (await club.send(club.alice, "!forgetme"))[0], "Yes, erase my data")
    await club.send(club.bob, "!resign")
    assert (await club.game())["ranks"] == [3, 2, 1]
    assert "**bob** 1500? (+0) · **carol** 1711? (+211)" in club.last.content
    assert str(club.alice.id) not in everything_stored(club)


async def test_what_a_reader_keeps_on_disk_goes_with_a_later_write(club):
    await club.start()
    with closing(sqlite3.connect(club.bot.config.database, isolation_level=None)) as reader:
        reader.executescript("BEGIN; SELECT count(*) FROM members")
        await club.tap(
            club.alice, (await club.send(club.alice, "!forgetme"))[0], "Yes, erase my data"
        )
        assert b"alice" in bytes_on_disk(club)
    await club.send(club.bob, "!prefs light")
    assert b"alice" not in bytes_on_disk(club)


async def test_an_old_question_erases_nothing(club):
    await club.start()
    (question,) = await club.send(club.alice, "!forgetme")
    await club.env.advance_time(301)
    assert "expired" in (await club.tap(club.alice, question, "Yes, erase my data")).content
    assert (await club.game())["status"] == "playing"


async def test_no_message_text_is_stored(club):
    await club.start("3t")
    await club.send(club.alice, "!move 1a1 claim secretword")
    await club.send(club.bob, "secretword")
    assert "secretword" not in everything_stored(club)


@pytest.mark.parametrize("while_down", [False, True])
async def test_a_server_that_removed_the_bot_is_erased_after_thirty_days(club, while_down):
    await club.start()
    await club.play(ALICE_WINS)
    await club.start("casual")
    if while_down:
        await club.bot.close()
    club.env.backend.remove_guild(club.guild.id)
    await club.restart()
    await club.env.advance_time(30 * 86400 - 5)
    assert [game["status"] for game in await club.games()] == ["finished", "aborted"]
    await club.env.advance_time(10)
    assert await club.games() == []
    assert str(club.guild.id) not in everything_stored(club)


async def my_data(club):
    result = await club.alice.slash(club.channel, "mydata")
    return [each.attachments[0] for each in (result.response, *result.followups)]


async def test_mydata_is_readable(club):
    await club.start()
    await club.play(ALICE_WINS)
    await club.send(club.alice, "!puzzle daily")
    await club.send(club.alice, "!challenge 3t")
    (file,) = await my_data(club)
    text = (await file.read()).decode()
    assert '\n      "variant": "qubic",\n' in text
    records = json.loads(text)["records"]
    (rating,), (change,) = records["ratings"], records["rating_changes"]
    assert f"{rating['rating']}?" in await club.say(club.alice, "!lb")
    assert (change["rating_before"], change["rating_after"]) == (1500, rating["rating"])
    assert rating["guild_id"] == str(club.guild.id)
    assert all(re.fullmatch("[1-4][a-d][1-4]", c) for c in records["puzzle_attempts"][0]["moves"])
    assert records["challenges"][0]["options"]["variant"] == "3t"
    assert datetime.fromisoformat(records["challenges"][0]["expires_at"]).tzinfo == UTC


async def test_data_too_large_for_one_file_comes_in_parts_that_each_can_be_read(club, monkeypatch):
    for _ in range(3):
        await club.start()
        await club.send(club.alice, "!abort")
    whole = json.loads(await (await my_data(club))[0].read())
    monkeypatch.setattr(data_sender, "GAMES_AT_ONCE", 2)
    monkeypatch.setattr(data_sender, "ROWS_AT_ONCE", 2)
    monkeypatch.setattr(DataFile, "full", property(lambda file: file._has_games))
    monkeypatch.setattr("bot.service.people.data_file.LARGEST_PLAIN", 0)
    files = await my_data(club)
    assert [file.filename for file in files] == ["qubic-data-1.json.gz", "qubic-data-2.json.gz"]
    first, second = [json.loads(gzip.decompress(await file.read())) for file in files]
    assert first["records"] == whole["records"]
    assert first["games"] + second["games"] == whole["games"]


async def test_a_user_gets_one_file_at_a_time():
    sender, gate = data_sender.DataSender(()), asyncio.Event()

    def call(user_id):
        async def read(use_case):
            await gate.wait()
            return [], []

        return SimpleNamespace(user=Person(user_id, ""), read=read, whisper=AsyncMock())

    calls = [call(1), call(1), call(2)]
    asyncio.get_running_loop().call_soon(gate.set)
    results = await asyncio.gather(*map(sender.send, calls), return_exceptions=True)
    assert [each and each.code for each in results] == [None, "data_underway", None]
    await sender.send(calls[0])
    assert [each.whisper.call_count for each in calls] == [2, 0, 1]


async def test_forgetme_leaves_no_trace_of_a_running_game_with_the_computer(club):
    await club.send(club.alice, "!play 1 first")
    await club.tap(club.alice, (await club.send(club.alice, "!forgetme"))[0], "Yes, erase my data")
    await club.env.advance_time(120)
    assert await club.games() == []
    assert "no game with that number" in await club.say(club.bob, "!review 1")


async def forget(club, member):
    (question,) = await club.send(member, "!forgetme")
    await club.tap(member, question, "Yes, erase my data")


@pytest.mark.parametrize("typed", ["play 1 first", "challenge world", "puzzle"])
async def test_forgetme_leaves_no_row_of_a_direct_message(club, typed):
    await club.bob.user.send_dm("challenge world")
    await club.alice.user.send_dm(typed)
    direct = str(club.alice.user.dm_channel.id)
    assert direct in everything_stored(club)
    await forget(club, club.alice)
    assert direct not in everything_stored(club)


async def test_forgetme_deletes_the_board_of_a_game_with_the_computer(club):
    (board,) = await club.send(club.alice, "!play 1 first")
    (other,) = await club.send(club.bob, "!play 1 first")
    await forget(club, club.alice)
    assert [each.id for each in club.posts() if each.attachments] == [other.id]
    assert str(board.id) not in everything_stored(club)


@pytest.mark.parametrize("killed", [True, False])
async def test_the_next_start_finishes_an_erasure_unless_it_was_said_to_fail(
    club, monkeypatch, killed
):
    def last_step(*_):
        raise asyncio.CancelledError if killed else StoreUnavailable("the disk is full")

    for _ in range(3):
        await club.start()
        await club.play(ALICE_WINS)
    with monkeypatch.context() as patch:
        patch.setattr(privacy, "ERASED_AT_ONCE", 2)
        patch.setattr(privacy, "forget", last_step)
        await forget(club, club.alice)
    assert [game["players"][0] is None for game in await club.games()] == [True, True, False]
    await club.restart()
    assert (str(club.alice.id) not in everything_stored(club)) == killed
    await club.send(club.alice, "!prefs light")
    await club.restart()
    assert str(club.alice.id) in everything_stored(club)


async def test_a_backup_put_back_by_hand_brings_nobody_back_and_writes_to_nobody(club, tmp_path):
    await club.alice.user.send_dm("play 1 first")
    await club.start()
    await club.play("1a1 1a2")
    copy_database(club.bot.config.database, tmp_path / "copy.db")
    await forget(club, club.alice)
    direct = [each.id for each in club.alice.user.dm_channel.history()]
    with (
        closing(sqlite3.connect(tmp_path / "copy.db")) as copy,
        closing(sqlite3.connect(club.bot.config.database)) as live,
    ):
        copy.backup(live)
    assert str(club.alice.id) in everything_stored(club)
    await club.restart()
    assert str(club.alice.id) not in everything_stored(club)
    assert [(g["players"][0], g["ranks"]) for g in await club.games()] == [(None, [2, 1])]
    assert [each.id for each in club.alice.user.dm_channel.history()] == direct


async def test_somebody_who_came_back_is_not_erased_again(club):
    await forget(club, club.alice)
    await club.start()
    await club.restart()
    assert (await club.game())["players"][0] == str(club.alice.id)


async def test_an_erasure_in_shares_still_deletes_the_board_in_a_direct_message(club, monkeypatch):
    monkeypatch.setattr("bot.service.people.privacy.ERASED_AT_ONCE", 1)
    await club.alice.user.send_dm("play 1 first")
    await club.start()
    await forget(club, club.alice)
    assert [message.content for message in club.alice.user.dm_channel.history()] == ["play 1 first"]
    assert str(club.alice.id) not in everything_stored(club)
