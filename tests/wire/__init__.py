"""The real process against a stand-in for Discord, over loopback sockets.

The stand-in has a REST API, and a gateway with one shard that replays events on a resume. It
honours nonces, checks permissions and the limits on messages, and can enforce rate limits. It has
threads, direct messages and user installs, with the limits on tokens and follow-ups. The launcher
points discord.py at it, and refuses any address that is not loopback. A bot is forked from a
process that has done the imports, except in the tests of a clean stop.

    async with wired(folder) as (discord, bot):
        channel = discord.add_channel(discord.add_guild())
        await bot.start()
        discord.rest.faults[channel].append(Fault(503))
        answer = await discord.ask(channel, discord.add_user("alice"), "!help")
"""
