"""The operator's commands, on the database of a bot that is running."""

from types import SimpleNamespace

import pytest

from tests.club import text_of

ADVERT = "buy gold\x1b[2J"


@pytest.fixture
async def spammer(club, monkeypatch):
    """Has beaten alice once in the world, and is playing her again."""
    monkeypatch.setattr("bot.cli.database.datetime", SimpleNamespace(now=lambda _: club.env.now()))
    spammer = club.join(ADVERT)
    for ending in ("resign", "3a1"):
        await spammer.send_dm("challenge world second")
        await club.alice.send_dm("challenge world")
        await club.env.advance_time(10)  # Their ratings grow apart.
        for player, text in ((club.alice, "1a1"), (spammer, "2a1"), (club.alice, ending)):
            await player.send_dm(text)
    return spammer


async def answer(member, text):
    await member.send_dm(text)
    return text_of(member.user.dm_channel.history()[-1])


async def test_a_report_reaches_the_operator_once(club, cli, spammer):
    assert cli("reports") == (0, "There are no reports.\n")
    final = next(each for each in club.alice.user.dm_channel.history() if "wins" in each.content)
    assert "operator" in (await club.tap(club.alice.user, final, "Report")).content
    assert "already" in (await club.tap(club.alice.user, final, "Report")).content
    (line,) = cli("reports")[1].splitlines()
    assert line.endswith(f"{spammer.id}  {ADVERT!r}  game 1  by {club.alice.id}")


async def test_a_ban_takes_the_name_the_games_and_the_place(club, cli, spammer):
    assert "buy gold" in await answer(club.alice, "leaderboard")
    assert "is now banned" in cli("ban", spammer.id)[1]
    await club.bot.scheduler.notice_other_writers()
    await club.env.advance_time(40)
    assert (await club.game())["ranks"] == [1, 2]
    shown = club.alice.user.dm_channel.history()
    assert any("**Anonymous** resigned" in message.content for message in shown)
    for text in ("leaderboard", "history", "board 1"):
        assert "buy gold" not in await answer(club.alice, text)
    assert (await answer(club.alice, "leaderboard")).count("1W") == 1
    assert "cannot start" in await answer(club.alice, "rematch")


async def test_only_the_operator_lifts_a_ban(club, cli, spammer):
    cli("ban", f"<@{spammer.id}>")
    await spammer.send_dm("forgetme")
    await club.tap(spammer.user, spammer.user.dm_channel.history()[-1], "Yes, erase my data")
    assert "banned" in await answer(spammer, "challenge world")
    assert str(spammer.id) in cli("bans")[1]
    assert "again" in cli("unban", spammer.id)[1]
    assert "was not banned" in cli("unban", spammer.id)[1]
    assert "banned" not in await answer(spammer, "challenge world")


def test_what_is_no_id_is_refused(cli):
    with pytest.raises(SystemExit):
        cli("ban", "spammer")
