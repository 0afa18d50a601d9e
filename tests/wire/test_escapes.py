"""A rated game goes on from its position, whatever is done to its place."""

from tests.wire.crowd import Crowd
from tests.wire.watching import moves_stored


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
