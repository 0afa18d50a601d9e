"""Boards that get a thread or move to direct messages, and results that leave a thread."""

from functools import partial

import discord

from bot.chat.handling.feature import Feature
from bot.chat.sending.errand import Errand, Tools
from bot.chat.sending.topic import Topic
from bot.service.delivery import relocation, thread_results
from bot.service.play.settle import GameEnded
from bot.store.delivery.posts import Post
from bot.store.play.games import Place
from bot.store.store import Listener
from bot.ui import notices
from bot.ui.language import Reader, reading
from bot.ui.play.results import result_reply


async def _open_dm(tools: Tools, post: Post) -> list[Post]:
    game = await tools.transactions.read(partial(relocation.waiting, post))
    if game is None:
        return []
    channel = await tools.client.create_dm(discord.Object(game.people[post.data["seats"][0]]))
    arrive = partial(relocation.arrive, post, Place(0, channel.id))
    return (await tools.transactions.write(arrive)).posts


async def _open_thread(tools: Tools, post: Post) -> list[Post]:
    """Where there can be none, the game is played in the channel."""
    game = await tools.transactions.read(partial(relocation.waiting, post))
    if game is None:
        return []
    place = game.seats[post.data["seats"][0]].place
    with reading(Reader(post.data["language"])):
        name = notices.thread_name(game.options.variant.id, [seat.name for seat in game.seats])
    if thread_id := await tools.open_thread(place, name):
        place = Place(place.guild_id, thread_id, place.channel_id)
    return (await tools.transactions.write(partial(relocation.arrive, post, place))).posts


FEATURE = Feature(
    errands=(
        Errand(relocation.DM_ERRAND, _open_dm),
        Errand(relocation.THREAD_ERRAND, _open_thread),
    ),
    topics=(
        Topic(
            relocation.THREAD_TOPIC,
            relocation.read_thread,
            lambda news: notices.started_in_thread(*news),
        ),
        Topic(thread_results.RESULT_TOPIC, thread_results.read_result, result_reply),
    ),
    listeners=(Listener(GameEnded, thread_results.tell_parents),),
)
