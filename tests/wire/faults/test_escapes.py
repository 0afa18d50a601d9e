"""A rated game goes on from its position, whatever is done to its place."""

import pytest

from tests.wire.crowd import Crowd
from tests.wire.watching import ending_of, moves_stored, wake


async def test_a_rated_game_leaves_a_place_that_is_deleted_locked_hidden_or_silenced(discord, bot):
    crowd = Crowd(discord, 5, terms="10min")
    deleted, locked, hidden, mute, mute_unseen = crowd.tables
    parents = {table: table.channel for table in (deleted, locked)}
    for table, parent in parents.items():
        crowd.move_to(table, discord.add_thread(parent))
    await bot.start()
    await crowd.open_games()
    await bot.all_posted()

    discord.delete_channel(deleted.channel)
    discord.change_thread(locked.channel, locked=True)
    discord.deny(hidden.channel, "view_channel")
    discord.deny(mute.channel, "send_messages")
    discord.deny(mute_unseen.channel, "send_messages", tell=False)
    for table in (mute, mute_unseen):
        table.act()
        await discord.until(lambda table=table: moves_stored(bot, table) == 3)

    def shown_in(table):
        sql = "SELECT guild_id, channel_id FROM displays WHERE game_id = ? AND shown"
        return bot.query(sql, table.game_id)

    for table, parent in parents.items():
        there = [(parent.guild.id, parent.id)]
        await discord.until(lambda table=table, there=there: shown_in(table) == there)
    for table in (hidden, mute, mute_unseen):
        await discord.until(lambda table=table: [row[0] for row in shown_in(table)] == [0, 0])
    await bot.all_posted()
    assert bot.query("SELECT count(*) FROM running WHERE paused_at IS NULL") == [(5,)]


@pytest.mark.parametrize(("code", "ending"), [(50278, "unreachable"), (50007, "last_left")])
async def test_a_world_player_whose_server_removes_the_bot(discord, bot, code, ending):
    (other,) = Crowd(discord, 1).tables
    channel, ann, ben = discord.add_channel(discord.add_guild()), *map(discord.add_user, "ab")
    discord.add_role(channel.guild, "staff", "manage_guild", holders=[ann])
    other.channel.guild.outsiders.add(ann)
    ann.accepts_dms, homes = code != 50007, {ann: channel, ben: discord.dm(ben)}
    await bot.start()
    await discord.ask(channel, ann, "!settings world on")
    for user, home in homes.items():
        await discord.ask(home, user, "!challenge world 5+3")
    seats = await discord.until(lambda: bot.query("SELECT user_id FROM seats ORDER BY seat"))
    order = [discord.users[user_id] for (user_id,) in seats] * 2
    for user, cell in zip(order[: 2 + order.index(ann)], ("1a1", "2b2", "3c3"), strict=False):
        await bot.all_posted()
        await discord.ask(homes[user], user, f"!move {cell}")
    await bot.all_posted()

    discord.remove_bot(channel.guild)
    await discord.until(lambda: code in [request.code for request in discord.rest.invalid])
    await bot.all_posted()
    bot.write("UPDATE running SET origin = origin - 1e6, paused_at = paused_at - 1e6, due_at = 1")
    await wake(other)
    other.game_id = 1
    assert (await ending_of(bot, other))[1] == ending
    await discord.until(lambda: "Block" in homes[ben].posts[-1].buttons)
    assert len(bot.query("SELECT 1 FROM rating_changes")) == (2 if code == 50007 else 0)
