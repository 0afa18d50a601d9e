"""`games`, and its buttons."""

import discord

from bot.chat.commands.play.slow_games import show_own_board
from bot.chat.handling.call import Call
from bot.chat.handling.command import Action, Command, number
from bot.chat.handling.feature import Feature
from bot.chat.handling.starting import start
from bot.chat.receiving.interaction_call import InteractionCall
from bot.service.delivery import boards
from bot.service.delivery.news import news_for_caller
from bot.service.lobby import overview
from bot.ui.lobby.overview import overview_reply
from bot.ui.play.board import board_reply, copy_reply
from bot.ui.reply import Reply


async def games(call: Call) -> None:
    """Onlookers must learn nothing of a channel that is hidden from them."""
    sight = _sight(call)
    shared = _shared(call, sight)
    public = await call.read(overview.public_overview, sight, shared)
    if public.partial and call.can_whisper:
        async with call.wording(private=True):
            await call.whisper(await _page(call, sight, 1))
    else:
        await call.reply(overview_reply(public, await _channel_games(call, shared)))


async def tap_page(call: InteractionCall, page: int) -> None:
    await call.show(await _page(call, _sight(call), page))


async def _page(call: Call, sight: frozenset[int], page: int) -> Reply:
    found = await call.read(overview.overview, sight, page)
    return overview_reply(found, await _channel_games(call, sight) if found.page == 1 else ())


async def _channel_games(call: Call, sight: frozenset[int]) -> list[str]:
    return [line for game in call.backend.channel_games for line in await game.lines(call, sight)]


async def tap_take(call: InteractionCall, challenge_id: int) -> None:
    sight = _sight(call)
    await start(call, lambda store, request: overview.take(store, request, sight, challenge_id))


async def tap_watch(call: InteractionCall, game_id: int) -> None:
    """A player gets the game's own board if it is in this channel, and otherwise a private one."""
    news = await call.read(news_for_caller, overview.watched, (_sight(call), game_id))
    if news.game.state.outcome:
        await call.whisper(board_reply(news, call.backend.extras))
    elif news.game.seat_of(call.user.id) not in news.game.active_people:
        await call.whisper(copy_reply(news))
    elif not await call.act(boards.bring_down, game_id, None):
        await show_own_board(call, game_id, in_place=False)


def _sight(call: Call) -> frozenset[int]:
    """Who is in a private thread is not known, so those are left out."""
    member = call.author
    if call.guild is None or not isinstance(member, discord.Member):
        return frozenset()
    seen = {
        channel.id
        for channel in call.guild.channels
        if channel.permissions_for(member).view_channel
    }
    threads = (thread for thread in call.guild.threads if not thread.is_private())
    return frozenset(seen | {thread.id for thread in threads if thread.parent_id in seen})


def _shared(call: Call, sight: frozenset[int]) -> frozenset[int]:
    """Those that everybody in the caller's channel can see too. Where in doubt, not."""
    guild = call.guild
    here = guild and guild.get_channel(call.place.parent_id or call.place.channel_id)
    if not (guild and here):
        return frozenset()
    let_in, shut_out = _viewers(here, True), _viewers(here, False)

    def is_as_open(channel: discord.abc.GuildChannel) -> bool:
        denied = _viewers(channel, False)
        if not denied and channel.permissions_for(guild.default_role).view_channel:
            return True
        return denied <= shut_out and let_in <= _viewers(channel, True)

    shared = {
        channel.id for channel in guild.channels if channel.id in sight and is_as_open(channel)
    }
    return sight & (shared | {thread.id for thread in guild.threads if thread.parent_id in shared})


def _viewers(channel: discord.abc.GuildChannel, allowed: bool) -> set[int]:
    """The roles and members that the channel lets in, or shuts out."""
    return {who.id for who, own in channel.overwrites.items() if own.view_channel is allowed}


FEATURE = Feature(
    commands=(Command("games", games, user_install=True),),
    actions=(
        Action("games", tap_page, (number,)),
        Action("take", tap_take, (number,), anywhere=False),
        Action("watch", tap_watch, (number,)),
    ),
)
