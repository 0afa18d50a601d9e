"""`end`, with which a moderator stops a game."""

import discord

from bot.chat.handling.arguments import Arguments
from bot.chat.handling.call import Call
from bot.chat.handling.command import Command
from bot.chat.handling.feature import Feature
from bot.chat.handling.options import PersonOption
from bot.service.play import turns
from bot.ui.settings import ended_elsewhere, left_server


async def end(call: Call, id: int | None = None, player: PersonOption = None) -> None:
    call.require("manage_messages")
    target = player or id
    if target is None:
        if await call.taken_over():
            return
        raise Arguments(call, "").refusal("argument_missing")
    if player and id is not None:
        raise Arguments(call, "").refusal("not_understood", word=str(id))
    game = await call.read(turns.game_to_end, target)
    places = *(seat.place for seat in game.seats), game.row.place
    place = next(place for place in places if place.guild_id == call.place.guild_id)
    channel = call.guild.get_channel(place.parent_id or place.channel_id) if call.guild else None
    if channel is not None and isinstance(call.author, discord.Member):
        # Discord hides who may do what in a channel that the bot cannot see.
        seen = channel.permissions_for(channel.guild.me).view_channel
        there = channel.permissions_for(call.author) if seen else call.author.guild_permissions
        call.require("manage_messages", there)
    await call.act(turns.end, game.id)
    if game.row.is_world:
        await call.reply(left_server(game.id))
    elif all(each.place.channel_id != call.place.channel_id for each in game.seats):
        await call.reply(ended_elsewhere(game.id, place.channel_id))


FEATURE = Feature(
    commands=(
        Command(
            "end",
            end,
            (Arguments.number, Arguments.person),
            anywhere=True,
            permission="manage_messages",
        ),
    )
)
