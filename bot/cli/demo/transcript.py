"""The bot's messages as a terminal can show them."""

import re
import tempfile
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from discord import ButtonStyle

from bot.cli.demo.server import BOT_NAME, STRANGER, DemoServer
from bot.cli.demo.simcord_internals import Message, messages_in, uploaded

_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))


def button_rows(message: Message) -> list[list[dict[str, str]]]:
    """A message's buttons, without menus, which a terminal cannot open."""
    rows = (row["components"] for row in message.components)
    return [row for row in rows if "placeholder" not in row[0]]


def label_of(button: dict[str, str]) -> str:
    return button.get("label") or ""


def _drawn(button: dict[str, Any]) -> str:
    """A star marks the plane, cube or cell that is selected."""
    label = label_of(button)
    selected = button.get("style") == ButtonStyle.primary.value and label[-1:].isdigit()
    return f"({label})" if button.get("disabled") else f"[{label}]" + "*" * selected


class Transcript:
    def __init__(self, server: DemoServer) -> None:
        self._server = server
        self._names = {user_id: name for name, user_id in server.ids.items()}
        self._shown: dict[int, str] = {}
        """What each message held when it was printed, the latest last."""
        self._files: dict[str, Path] = {}

    @property
    def messages(self) -> list[Message]:
        """The bot's, channel by channel, oldest first."""
        env, channels = self._server.env, self._server.channels
        stored = (message for channel in channels for message in messages_in(env, channel.id))
        return [message for message in stored if self._names.get(message.author_id) == BOT_NAME]

    def show_news(self) -> None:
        """New messages, and those that were edited, such as a live board."""
        for message in self.messages:
            held = repr((message.content, message.embeds, message.attachments, message.components))
            if self._shown.get(message.id) != held:
                self._show(message, edited=self._shown.pop(message.id, None) is not None)
                self._shown[message.id] = held

    def in_reach_of(self, name: str) -> list[Message]:
        """The latest printed first; but those about other players only, such as boards, last."""

        def is_about_others(message: Message) -> bool:
            named = set(re.findall(r"player\d", self._readable(message.content)))
            return bool(named) and name not in named

        player_id, channel_id = self._server.ids[name], self._server.channel_of[name].id
        here = (message for message in self.messages if message.channel_id == channel_id)
        visible = {message.id: message for message in here if message.visible_to(player_id)}
        latest = [visible[key] for key in reversed(self._shown) if key in visible]
        return sorted(latest, key=is_about_others)

    def _show(self, message: Message, edited: bool) -> None:
        readers = [
            name for name, user_id in self._server.ids.items() if message.visible_to(user_id)
        ]
        notes = [f"in {STRANGER}'s server"] * (message.channel_id != self._server.channels[0].id)
        notes += [f"only for {readers[0]}"] * message.is_ephemeral + ["edited"] * edited
        author = f"{BOT_NAME} ({', '.join(notes)})" if notes else BOT_NAME
        embedded = [embed.get(key) for embed in message.embeds for key in ("title", "description")]
        lines = self._readable("\n".join(filter(None, [message.content, *embedded]))).splitlines()
        lines += [str(self._save(file["filename"], file["url"])) for file in message.attachments]
        lines += [" ".join(map(_drawn, row)) for row in button_rows(message)]
        print(f"{author}: " + "\n  ".join(lines), end="\n\n", flush=True)

    @cached_property
    def _folder(self) -> Path:
        return Path(tempfile.mkdtemp(prefix="qubic-pictures-"))

    def _save(self, name: str, url: str) -> Path:
        if url not in self._files:
            self._files[url] = self._folder / f"{len(self._files) + 1:03}-{name}"
            self._files[url].write_bytes(uploaded(self._server.env, url))
        return self._files[url]

    def _readable(self, text: str) -> str:
        text = re.sub(r"<@!?(\d+)>", lambda m: f"@{self._names.get(int(m[1]), 'unknown')}", text)
        for channel in self._server.channels:
            text = text.replace(f"<#{channel.id}>", f"#{channel.name}")
        text = re.sub(r"<t:(\d+)(:\w)?>", lambda m: self._time(int(m[1]), m[2] == ":R"), text)
        return re.sub(r"^-# |^#{1,3} |\*\*|^```\w*\n|\n?```$", "", text, flags=re.MULTILINE)

    def _time(self, timestamp: int, relative: bool) -> str:
        moment = datetime.fromtimestamp(timestamp, UTC)
        if not relative:
            return f"{moment.astimezone():%Y-%m-%d %H:%M}"
        ahead = (moment - self._server.env.now()).total_seconds()
        unit, size = next((span for span in _UNITS if abs(ahead) >= 1.5 * span[1]), _UNITS[-1])
        count = round(abs(ahead) / size)
        span = f"{count} {unit}{'s' * (count != 1)}"
        return f"in {span}" if ahead >= 0 else f"{span} ago"
