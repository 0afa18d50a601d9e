import discord
import pytest

from tests.club import text_of

DAY = 24 * 3600


@pytest.fixture
def manager(club):
    return club.join("max", manage_guild=True)


async def beat(club, winner, loser, terms=""):
    await club.send(winner, f"!challenge {loser.mention} first {terms}")
    await club.send(loser, "!accept")
    for member, text in ((winner, "!move 1a1"), (loser, "!move 1a2"), (loser, "!resign")):
        await club.send(member, text)


def announcements(club):
    return [each for each in club.posts() if "is the champion" in each.content]


async def test_a_month_has_one_champion_and_ratings_carry_on(club, manager):
    alice, bob, carol = club.players
    await club.send(manager, "!settings champion here")
    await beat(club, alice, bob)
    await beat(club, bob, carol, "3t")
    await beat(club, carol, alice, "casual")
    table = await club.say(alice, "!leaderboard month")
    assert "January 2026" in table and "`1.` **alice** · 10 points · 1 opponent ← you" in table
    ratings = await club.say(alice, "!leaderboard")

    for _ in range(2):
        await club.restart(down_for=16 * DAY)
        await club.restart()
    (announcement,) = announcements(club)
    assert f"{alice.mention} is the champion of January 2026" in announcement.content
    assert announcement.attachments
    assert "**alice** 👑" in await club.say(bob, "!leaderboard 2026-01")
    assert "**alice** 👑" in text_of(await club.tap(bob, announcement, "Leaderboard"))
    assert "No rated games" in await club.say(bob, "!leaderboard month")
    assert await club.say(alice, "!leaderboard") == ratings
    await club.send(alice, "!view text")
    assert "Champion: January 2026" in await club.say(alice, "!profile")


async def test_nothing_is_announced_unless_the_managers_chose_a_channel(club):
    await beat(club, club.alice, club.bob)
    await club.restart(down_for=32 * DAY)
    assert not announcements(club)
    assert "👑" in await club.say(club.bob, "!lb last month")
    for month in ("january", "Jan 2026", "01/2026", "2026/1", "season 2026-01", "2026-01 1"):
        assert "👑" in await club.say(club.bob, f"!lb {month}")
    assert "December 2025" in await club.say(club.bob, "!lb december")
    for words in ("month 3t", "qubic month"):
        assert "all games together" in await club.say(club.bob, f"!lb {words}")
    assert "has not started" in await club.say(club.bob, "!lb 2026-03")
    assert "Write a month like" in await club.say(club.bob, "!lb 2026-13")


async def test_after_60_days_a_player_is_off_the_table_until_they_return(club):
    alice, bob, carol = club.players
    await beat(club, alice, bob)
    await club.restart(down_for=59 * DAY)
    assert "alice" in await club.say(alice, "!lb")
    await club.restart(down_for=2 * DAY)
    said = await club.say(alice, "!lb")
    assert "alice" not in said and "to be listed again" in said
    await beat(club, alice, carol)
    said = await club.say(carol, "!lb")
    assert "alice" in said and "bob" not in said


async def test_a_manager_removes_one_player_after_a_confirmation(club, manager):
    alice, bob, carol = club.players
    await beat(club, alice, bob)
    assert "Manage Server" in await club.say(bob, f"!settings remove {alice.mention}")
    assert "no rating" in await club.say(manager, f"!settings remove {carol.mention}")
    (question,) = await club.send(manager, f"!settings remove {alice.mention}")
    await club.tap(bob, question, "Remove")
    assert "alice" in await club.say(bob, "!lb")
    await club.tap(manager, question, "Remove")
    for table in ("!lb", "!lb month"):
        said = await club.say(bob, table)
        assert "bob" in said and "alice" not in said


async def test_the_role_passes_from_champion_to_champion(club):
    alice, bob, _ = club.players
    manager = club.join("max", manage_guild=True, manage_roles=True)
    role = club.guild.create_role("Champion", permissions=discord.Permissions.none())

    def holders():
        members = club.env.backend.guilds[club.guild.id].members
        return [user_id for user_id, each in members.items() if role.id in each.role_ids]

    assert f"<@&{role.id}>" in await club.say(manager, "!settings crown champion")
    for winner, loser in ((alice, bob), (bob, alice)):
        await beat(club, winner, loser)
        await club.restart(down_for=32 * DAY)
        assert holders() == [winner.id]
    await club.send(manager, "!settings crown off")
    assert holders() == []


async def test_a_manager_cannot_win_powers_through_the_role(club, manager):
    """A role without permissions may still open a channel that is hidden from the bot."""
    club.guild.create_role("Insider", permissions=discord.Permissions.none())
    assert "you need the Manage Roles" in await club.say(manager, "!settings crown Insider")
