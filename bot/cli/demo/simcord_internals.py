"""Every use of simcord's private parts, for which pyproject.toml pins its version."""

import asyncio
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

import simcord
from simcord import interactions
from simcord.backend.models import Message
from simcord.results import to_discord_message

__all__ = ["Message", "to_discord_message"]


def name_bot(env: simcord.Env, name: str) -> int:
    """Names the bot, and returns its id."""
    env.backend.bot_user.name = name
    return env.backend.bot_user.id


def set_clock_ahead(env: simcord.Env, seconds: float) -> None:
    """Unlike `advance_time`, this works before the bot has started."""
    env.backend.advance_clock(seconds)


def date_joining_now(env: simcord.Env) -> None:
    """Has every server added the bot just now, though they were made before the clock moved."""
    for guild in env.backend.guilds.values():
        guild.members[env.backend.bot_user.id].joined_at = env.backend.now_iso()


@contextmanager
def clients_without_language() -> Iterator[None]:
    """simcord's users all have an English Discord, which would keep private messages English."""
    base_payload = interactions.base_payload

    def undetermined(*arguments: Any, **options: Any) -> Any:
        record, payload = base_payload(*arguments, **options)
        return record, payload | {"locale": "und"}

    with patch.object(interactions, "base_payload", undetermined):
        yield


def name_mentions_in_embeds() -> None:
    """simcord's page leaves the mentions in an embed's text as ids. Discord names them."""
    from simcord.preview._markdown import _FIELD_POLICIES  # It needs the demo's extra libraries.

    _FIELD_POLICIES["embed_description"]["mentions"] = True


def messages_in(env: simcord.Env, channel_id: int) -> list[Message]:
    """Private ones too, oldest first."""
    return list(env.backend.messages.get(channel_id, {}).values())


def uploaded(env: simcord.Env, url: str) -> bytes:
    return env.backend.cdn.get(url) or b""


def seat_viewers(page: Any, seats: Sequence[tuple[Any, Any]]) -> None:
    """simcord shows one channel. This shows each (viewer, channel) their own."""
    page.viewers = tuple(viewer for viewer, _ in seats)
    channels = {str(viewer.id): channel for viewer, channel in seats}
    home, act = page.channel, page._action

    async def act_in_own_channel(context_id: str | None, body: Any) -> Any:
        tab = page._get_page(context_id)
        changing = isinstance(body, dict) and body.get("kind") == "viewer"
        viewer_id = body.get("viewer_id") if changing else None
        page.channel = channels.get(str(viewer_id), channels[str(tab.viewer.id)])
        tab.channel_id = page.channel.id
        try:
            return await act(context_id, body)
        finally:
            page.channel = home  # Where a new tab opens.

    page._action = act_in_own_channel


def take_turns(page: Any, as_sent: Callable[[str], str]) -> asyncio.Lock:
    """simcord fails a click that comes while its clock moves, or just after the page has changed.

    Discord does neither, so clicks wait for the clock, and the bot judges whether they are stale.
    """
    turn, act = asyncio.Lock(), page._action

    async def act_in_turn(context_id: str | None, body: Any) -> Any:
        async with turn:
            if isinstance(body, dict):
                body["published_revision"] = page._get_page(context_id).revision
                if isinstance(body.get("content"), str):
                    body["content"] = as_sent(body["content"])
            return await act(context_id, body)

    page._action = act_in_turn
    return turn


def word_times_in(page: Any, language_of: Callable[[int], str]) -> None:
    """simcord has one locale for the page. This gives each tab that of its viewer's server."""
    publish = page._publish

    def publish_in_language(tab: Any, **options: Any) -> Any:
        page.locale = language_of(tab.viewer.guild.id)
        return publish(tab, **options)

    page._publish = publish_in_language


def add_to_files(page: Any, additions: Mapping[str, str]) -> None:
    serve_file = page._server._static

    async def serve_with_addition(request: Any) -> Any:
        response = await serve_file(request)
        if name := additions.get(request.path):
            response.text += Path(__file__).with_name(name).read_text(encoding="utf-8")
        return response

    page._server._static = serve_with_addition


def serve_pictures_as_drawn(page: Any) -> None:
    """simcord starts a process to re-encode each one, all over again for each change of viewer."""
    prepare = page._prepare_asset

    async def prepare_quickly(*asset: Any, **options: Any) -> Any:
        original = content_type, _, _ = await prepare(*asset, download=True)
        is_picture = content_type in ("image/png", "image/gif")
        return original if is_picture else await prepare(*asset, **options)

    page._prepare_asset = prepare_quickly
