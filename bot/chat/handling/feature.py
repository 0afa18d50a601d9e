"""What a feature brings to the bot. `bot.app` registers each; the core imports none."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, fields
from itertools import chain
from typing import Any, NamedTuple

from bot.chat.handling.call import Call, ChannelGame, StartAgainst
from bot.chat.handling.command import Action, Command
from bot.chat.handling.setting import Setting, SettingsAction
from bot.chat.sending.errand import ErrandRunner
from bot.chat.sending.topic import Topic
from bot.service.due import DueJob
from bot.service.people.own_data import RowView
from bot.service.play.pads import Address
from bot.service.request import Person, Request
from bot.store.store import Listener, Store
from bot.ui.examples import Choice
from bot.ui.extra_buttons import ExtraButtons, Extras
from bot.ui.help import HelpTopic
from bot.ui.refusals.wording import Wording
from bot.ui.reply import Button
from bot.ui.standings.profile import ProfileSection


class ExtraLadder(NamedTuple):
    """A table that `leaderboard` shows besides the games' ratings."""

    pattern: str
    """The words that ask for it."""
    choice: Choice
    """Such words, and the slash command's label for them."""
    show: Callable[[Call, str, int], Awaitable[None]]
    """Given the words and the page."""
    button: Callable[[], Button]
    """Under the games' ratings."""
    in_help: bool = True
    """False if a server must first allow it."""


class Detour(NamedTuple):
    """Takes a `move` from somebody who looks at a pad of this kind."""

    kind: str
    move: Callable[[Call, Address, str], Awaitable[None]]
    claims: Callable[[Store, Request, str], Address | None] | None = None
    """For a board that a whole channel shares: its address, if the typed text is meant for it."""


class Opponent(NamedTuple):
    """Takes over a `play` or a `challenge` whose options name it."""

    word: str
    start: StartAgainst
    """Given those who are invited, among whom `play` puts the computer."""


@dataclass(frozen=True)
class Feature:
    commands: tuple[Command, ...] = ()
    actions: tuple[Action, ...] = ()
    member_commands: tuple[Command, ...] = ()
    """For a member's context menu. The name is translated, and the handler gets that `Person`."""
    buttons: tuple[ExtraButtons, ...] = ()
    topics: tuple[Topic[Any], ...] = ()
    errands: tuple[ErrandRunner, ...] = ()
    due: tuple[DueJob, ...] = ()
    listeners: tuple[Listener[Any], ...] = ()
    refusals: tuple[Mapping[str, Wording], ...] = ()
    ladders: tuple[ExtraLadder, ...] = ()
    detours: tuple[Detour, ...] = ()
    opponents: tuple[Opponent, ...] = ()
    channel_games: tuple[ChannelGame, ...] = ()
    profile: tuple[Callable[[Call, Person], Awaitable[ProfileSection]], ...] = ()
    help: tuple[Mapping[str, HelpTopic], ...] = ()
    """A topic for each command, by its name."""
    settings: tuple[Setting[Any], ...] = ()
    settings_actions: tuple[SettingsAction, ...] = ()
    row_views: tuple[RowView, ...] = ()

    @property
    def help_topics(self) -> dict[str, HelpTopic]:
        return {name: topic for table in self.help for name, topic in table.items()}

    @property
    def extras(self) -> Extras:
        return Extras(self.buttons)

    @property
    def wordings(self) -> dict[str, Wording]:
        return {code: wording for table in self.refusals for code, wording in table.items()}

    @staticmethod
    def combined(features: Iterable[Feature]) -> Feature:
        parts = [[getattr(each, part.name) for part in fields(Feature)] for each in features]
        return Feature(*(tuple(chain(*part)) for part in zip(*parts, strict=True)))
