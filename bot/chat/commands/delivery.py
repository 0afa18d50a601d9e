"""Boards that get a thread or move to direct messages, and results that leave a thread."""

from functools import partial

import discord

from bot.chat.handling.feature import Feature
from bot.chat.sending.errand import ErrandRunner, Tools
from bot.chat.sending.topic import Topic
from bot.service.delivery import displays, offers, reach, relocation, thread_results
from bot.service.play.changes import GameEnded
from bot.store.delivery.posts import Post
from bot.store.play.games import PRIVATE, Place
from bot.store.store import Listener
from bot.ui import notices
from bot.ui.language import Reader, reading
from bot.ui.play.results import result_reply


async def _open_dm(tools: Tools, errand: relocation.OpenDM) -> list[Post]:
    game = await tools.transactions.read(partial(relocation.waiting, errand))
    if game is None:
        return []
    channel = await tools.client.create_dm(discord.Object(game.people[errand.seats[0]]))
    arrive = partial(relocation.arrive, errand, Place(PRIVATE, channel.id))
    return (await tools.transactions.write(arrive)).posts


async def _open_thread(tools: Tools, errand: relocation.OpenThread) -> list[Post]:
    """Where there can be none, the game is played in the channel."""
    game = await tools.transactions.read(partial(relocation.waiting, errand))
    if game is None:
        return []
    place = game.seats[errand.seats[0]].place
    with reading(Reader(errand.language)):
        name = notices.thread_name(game.options.variant.id, [seat.name for seat in game.seats])
    if thread_id := await tools.open_thread(place, name):
        place = Place(place.guild_id, thread_id, place.channel_id)
    return (await tools.transactions.write(partial(relocation.arrive, errand, place))).posts


FEATURE = Feature(
    errands=(
        ErrandRunner(relocation.OpenDM, _open_dm),
        ErrandRunner(relocation.OpenThread, _open_thread),
    ),
    topics=(
        Topic(
            relocation.ThreadPost,
            relocation.read_thread,
            lambda news: notices.started_in_thread(*news),
        ),
        Topic(thread_results.ResultPost, thread_results.read_result, result_reply),
    ),
    due=(reach.DUE,),
    listeners=(
        *displays.LISTENERS,
        *offers.LISTENERS,
        *relocation.LISTENERS,
        Listener(GameEnded, thread_results.tell_parents),
    ),
)
