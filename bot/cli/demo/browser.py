"""The demo as a page on loopback."""

import asyncio
import sys
import threading
import webbrowser
from contextlib import suppress
from typing import Any

from bot.cli.demo.server import TICK_SECONDS, DemoServer, demo_server
from bot.cli.demo.simcord_internals import (
    add_to_files,
    name_mentions_in_embeds,
    seat_viewers,
    serve_pictures_as_drawn,
    take_turns,
    word_times_in,
)
from bot.cli.failure import require_extra
from bot.config import Config

ADDITIONS = {
    "/app.js": "follow.js",
    "/text.js": "clocks.js",
    "/presentation.js": "zone.js",
    "/preview.css": "layout.css",
}
"""Files of simcord's page, and the file here that is added to the end of each."""


async def play_in_browser(config: Config) -> None:
    require_extra("demo", "markdown_it", "linkify_it", "regex")
    async with demo_server(config) as server:
        first, channel = server.players["player1"], server.channel_of["player1"]
        if not channel.history():  # A kept database has had its welcome.
            await first.send(channel, server.as_sent("@qubic"))
        page = server.env.preview(channel, viewers=[first], layout="channel")
        seat_viewers(page, [(server.players[name], at) for name, at in server.channel_of.items()])
        turn = take_turns(page, server.as_sent)
        word_times_in(page, server.language_of)
        add_to_files(page, ADDITIONS)
        serve_pictures_as_drawn(page)
        name_mentions_in_embeds()
        async with page:
            print(
                f"The demo is at {page.url}\n"
                "Tap Play there to meet the computer, or Challenge, and then change the viewer to "
                "answer as player2.\n"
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


async def _keep_up(server: DemoServer, page: Any, turn: asyncio.Lock) -> None:
    """Shows what the bot posts by itself, until the page ends the demo."""
    closed, shown = asyncio.ensure_future(page.wait_closed()), len(server.env.http_requests)
    while not (await asyncio.wait([closed], timeout=TICK_SECONDS))[0]:
        async with turn:
            await server.keep_time()
            if len(server.env.http_requests) != shown and not closed.done():
                shown = len(server.env.http_requests)
                await page.refresh()
