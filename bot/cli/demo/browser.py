"""The demo as a page on loopback.

simcord has no public hooks for the changes made to its page here, which is one reason why
its version is pinned.
"""

import asyncio
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Any

from bot.cli.demo.server import TICK_SECONDS, DemoServer, demo_server
from bot.cli.failure import require_extra
from bot.config import Config

ADDITIONS = {"/app.js": "follow.js", "/text.js": "clocks.js", "/preview.css": "layout.css"}
"""Files of simcord's page, and the file here that is added to the end of each."""


async def play_in_browser(config: Config) -> None:
    require_extra("demo", "markdown_it", "linkify_it", "regex")
    async with demo_server(config) as server:
        players = list(server.players.values())
        await players[0].send(server.channel, server.as_sent("@qubic help"))
        page = server.env.preview(server.channel, viewers=players, layout="channel")
        turn = _take_turns(server, page)
        _add_to_files(page)
        _serve_pictures_as_drawn(page)
        async with page:
            print(
                f"The demo is at {page.url}\n"
                f"Type {config.prefix}play there to meet the computer, or {config.prefix}challenge "
                "@player2 and then change the viewer to answer as player2.\n"
                "Nothing leaves this machine. Ctrl-C ends the demo.",
                flush=True,
            )
            if sys.stdout.isatty():
                threading.Thread(target=_open, args=(page.url,), daemon=True).start()
            await _keep_up(server, page, turn)


def _open(url: str) -> None:
    with suppress(webbrowser.Error):
        browser = webbrowser.get()
        if type(browser) is not webbrowser.GenericBrowser:  # Those take over the terminal.
            browser.open(url)


def _take_turns(server: DemoServer, page: Any) -> asyncio.Lock:
    """simcord fails a click that comes while its clock moves, or just after the page has changed.

    Discord does neither, so clicks wait for the clock, and the bot judges whether they are stale.
    """
    turn, act = asyncio.Lock(), page._action

    async def act_in_turn(context_id: str | None, body: Any) -> Any:
        async with turn:
            if isinstance(body, dict):
                body["published_revision"] = page._get_page(context_id).revision
                if isinstance(body.get("content"), str):
                    body["content"] = server.as_sent(body["content"])
            return await act(context_id, body)

    page._action = act_in_turn
    return turn


def _add_to_files(page: Any) -> None:
    serve_file = page._server._static

    async def serve_with_addition(request: Any) -> Any:
        response = await serve_file(request)
        if name := ADDITIONS.get(request.path):
            response.text += Path(__file__).with_name(name).read_text(encoding="utf-8")
        return response

    page._server._static = serve_with_addition


def _serve_pictures_as_drawn(page: Any) -> None:
    """simcord starts a process to re-encode each one, all over again for each change of viewer."""
    prepare = page._prepare_asset

    async def prepare_quickly(*asset: Any, **options: Any) -> Any:
        original = content_type, _, _ = await prepare(*asset, download=True)
        is_picture = content_type in ("image/png", "image/gif")
        return original if is_picture else await prepare(*asset, **options)

    page._prepare_asset = prepare_quickly


async def _keep_up(server: DemoServer, page: Any, turn: asyncio.Lock) -> None:
    """Shows what the bot posts by itself, until the page ends the demo."""
    closed, shown = asyncio.ensure_future(page.wait_closed()), len(server.env.http_requests)
    while not (await asyncio.wait([closed], timeout=TICK_SECONDS))[0]:
        async with turn:
            await server.keep_time()
            if len(server.env.http_requests) != shown and not closed.done():
                shown = len(server.env.http_requests)
                await page.refresh()
