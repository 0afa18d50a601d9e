"""Channels and servers that go, or in which nobody can play for a while."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from bot.game.events import Event, EventKind
from bot.service.delivery.displays import (
    BoardPost,
    awaited_displays,
    board_lane,
    post_board,
    stop_clock,
)
from bot.service.delivery.relocation import move_on, move_to_dms, take_down
from bot.service.play.changes import add_events
from bot.service.play.games import Game, load
from bot.store.delivery.displays import Display, Obstacle
from bot.store.delivery.posts import Post
from bot.store.meta import RESTORED
from bot.store.play.games import Place
from bot.store.store import Store

Survey = Callable[[Place, Obstacle], Obstacle]
"""What is in the way at a place now, given what was known to be."""


class Server(NamedTuple):
    """As Discord describes it."""

    language: str
    channels: set[int]


class ChannelGone(NamedTuple):
    """A signal, before the games there move on or are aborted."""

    channel_id: int
    now: int


class GuildJoined(NamedTuple):
    """A signal that a server has added the bot, for the first time or again."""

    guild_id: int
    now: int


class GuildLeft(NamedTuple):
    """A signal, before the games there move on or are aborted."""

    guild_id: int
    now: int


def channel_gone(store: Store, channel_id: int, now: int) -> None:
    store.publish(ChannelGone(channel_id, now))
    for display in store.displays.under_channel(channel_id):
        _close(
            store, display, move_to_dms if display.place.parent_id == channel_id else move_on, now
        )
    store.displays.forget_thread(channel_id)
    _forget_channel(store, channel_id)


def guild_joined(store: Store, guild_id: int, language: str, now: int) -> None:
    store.guilds.add_if_new(guild_id, language)
    store.guilds.mark_present(guild_id)
    store.publish(GuildJoined(guild_id, now))


def guild_left(store: Store, guild_id: int, now: int) -> None:
    store.publish(GuildLeft(guild_id, now))
    for display in store.displays.in_guild(guild_id):
        _close(store, display, move_to_dms, now)
    store.posts.remove_in_guild(guild_id)
    store.guilds.mark_removed(guild_id, now)


def catch_up(store: Store, servers: Mapping[int, Server | None], survey: Survey, now: int) -> None:
    """Deals with what came and went while the bot was down.

    `servers` has all that the bot is in, with None for one that has an outage.
    """
    present = set(store.guilds.present())
    for guild_id, server in servers.items():
        if server and guild_id not in present:
            guild_joined(store, guild_id, server.language, now)
    for guild_id in present.difference(servers):
        guild_left(store, guild_id, now)
    _close_missing(store, store.displays.everywhere(), servers, now)
    reconsider(store, store.displays.everywhere(), survey, now)
    if store.meta.number(RESTORED):  # The channels show games that have moved on, or are over.
        store.meta.put(RESTORED, 0)
        for display in store.displays.everywhere():
            stop_clock(store, load(store, display.game_id), display, now)
            _show_again(store, display, now)


def guild_back(
    store: Store, guild_id: int, server: Server | None, survey: Survey, now: int
) -> None:
    """Like `catch_up`, for one server whose outage is over."""
    if server and not store.guilds.is_present(guild_id):
        guild_joined(store, guild_id, server.language, now)
    _close_missing(store, store.displays.in_guild(guild_id), {guild_id: server}, now)
    reconsider(store, store.displays.in_guild(guild_id), survey, now)


def _close_missing(
    store: Store, displays: Iterable[Display], servers: Mapping[int, Server | None], now: int
) -> None:
    places = [display.place for display in displays]
    for guild_id, channel_id in {(at.guild_id, at.parent_id or at.channel_id) for at in places}:
        if (server := servers.get(guild_id)) and channel_id not in server.channels:
            channel_gone(store, channel_id, now)


def reconsider(store: Store, displays: Iterable[Display], survey: Survey, now: int) -> None:
    """Stops the clock or moves the game where an obstacle has come; shows it where one has gone."""
    for display in displays:
        blocked = survey(display.place, display.blocked)
        if blocked == display.blocked:
            continue
        store.displays.save(display._replace(blocked=blocked))
        if blocked & ~Obstacle.UNAVAILABLE and (game := _game_that_goes_on(store, display)):
            take_down(store, display, now)
            move = move_to_dms if blocked & Obstacle.HIDDEN else move_on
            move(store, game, display, now)
        elif blocked:
            stop_clock(store, load(store, display.game_id), display, now)
        else:
            _show_again(store, display, now)


def post_lost(store: Store, post: Post, now: int) -> None:
    """A post was given up. If it is a board in a server, its game may go on elsewhere."""
    if not (post.topic == BoardPost.topic and post.game_id and post.place.in_server):
        return
    display = store.displays.get(post.game_id, post.channel_id)
    if display and (game := _game_that_goes_on(store, display)):
        take_down(store, display, now)
        move_on(store, game, display, now)


def spare_unheard(store: Store, survey: Survey, now: int) -> None:
    """Looks for obstacles before a clock runs out, in case Discord has not told of one."""
    for game_id in store.running.due(now):
        displays = store.displays.of_game(game_id)
        if any(survey(shown.place, shown.blocked) != shown.blocked for shown in displays):
            reconsider(store, awaited_displays(store, load(store, game_id)), survey, now)


def _show_again(store: Store, display: Display, now: int) -> None:
    if timer := store.running.timer(display.game_id):
        store.running.set_timer(display.game_id, timer._replace(pinged_turn=None))
    store.messages.bury(board_lane(display))
    post_board(store, display, BoardPost(resumed=True), now)


def _close(
    store: Store, display: Display, move: Callable[[Store, Game, Display, int], None], now: int
) -> None:
    store.displays.remove(display.game_id, display.place.channel_id)
    _forget_channel(store, display.place.channel_id)
    if game := _game_that_goes_on(store, display):
        move(store, game, display, now)
    elif store.running.timer(display.game_id):
        add_events(store, load(store, display.game_id), [Event(EventKind.UNREACHABLE)], now)


def _game_that_goes_on(store: Store, display: Display) -> Game | None:
    """The display's game, if it is running and outlives its place."""
    game = load(store, display.game_id) if store.running.timer(display.game_id) else None
    return game if game and game.outlives_its_place else None


def _forget_channel(store: Store, channel_id: int) -> None:
    store.posts.remove_in_channel(channel_id)
    store.messages.remove_in_channel(channel_id)
