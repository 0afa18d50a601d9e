"""Settings by touch: the panel and Set up, both built from the settings' declarations.

A choice is a typed value, and goes through the setting's own `parse`.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

from bot.chat.handling.call import Call
from bot.chat.handling.command import Action, number
from bot.chat.handling.feature import Feature
from bot.chat.handling.setting import Setting, SettingsAction
from bot.chat.receiving.interaction_call import InteractionCall
from bot.chat.wall_clock import current_time
from bot.game.errors import Refusal
from bot.game.typed.zones import world_zones, zones_of_locale
from bot.service.settings import change, change_all
from bot.store.settings import Settings
from bot.ui import set_up, words
from bot.ui.forms import Listed, Menu, Option
from bot.ui.reply import Reply
from bot.ui.settings import (
    choice_label,
    choice_menu,
    setting_line,
    setting_page,
    settings_panel,
    zone_menus,
)

LIKELY_ZONES = 5
T = TypeVar("T")
Entry = Setting[Any] | SettingsAction


class Panel:
    def __init__(self, others: Feature) -> None:
        self._settings = others.settings
        self._for_channel = [setting for setting in others.settings if setting.in_set_up]
        entries: list[Entry] = [*others.settings, *others.settings_actions]
        self.known = {entry.name: entry for entry in entries}

    @property
    def actions(self) -> tuple[Action, ...]:
        settings = {setting.name: setting for setting in self._settings}
        return (
            Action("settings", self.tap_panel),
            Action("setting", self.choose_setting),
            Action("set", self.choose_value, (self.known.__getitem__, number)),
            Action("unset", self.tap_default, (settings.__getitem__,)),
            Action("setup", self.tap_set_up, (number,)),
            Action("setup-channel", self.choose_channel),
            Action("setup-zones", self.tap_zones, (number,)),
            Action("setup-zone", self.choose_zone, (number, number)),
            Action("setup-in", self.finish, (number, ZoneInfo)),
        )

    async def reply(self, call: Call) -> Reply:
        lines = await _lines(call, self._settings)
        return settings_panel(lines, {name: entry.label for name, entry in self.known.items()})

    async def tap_panel(self, call: InteractionCall, note: str = "") -> None:
        call.require("manage_guild")
        async with call.wording(call.tapped_privately):
            panel = await self.reply(call)
            await call.replace(replace(panel, text=words.paragraphs(panel.text, note)))

    async def choose_setting(self, call: InteractionCall) -> None:
        call.require("manage_guild")
        entry = self.known.get("".join(call.chosen))
        if entry is None:
            raise Refusal("stale_button")
        if isinstance(entry, SettingsAction) and not entry.choices:
            await self._run(call, entry, "")
            return
        async with call.wording(call.tapped_privately):
            await call.replace(await _page(call, entry))

    async def choose_value(self, call: InteractionCall, entry: Entry, menu: int) -> None:
        call.require("manage_guild")
        typed = ", ".join(call.chosen)
        if isinstance(entry, SettingsAction):
            await self._run(call, entry, typed)
        else:
            await call.act(change, entry.key, entry.read(call, typed))
            async with call.wording(private=False):  # In the language that may just have been set.
                effect = entry.effect()
            await self.tap_panel(call, effect)

    async def tap_default(self, call: InteractionCall, setting: Setting[T]) -> None:
        call.require("manage_guild")
        await call.act(change, setting.key, setting.key.default)
        await self.tap_panel(call)

    async def _run(self, call: InteractionCall, action: SettingsAction, typed: str) -> None:
        await self.tap_panel(call)  # Or its menu would keep the choice, and not take it again.
        async with call.wording(private=False):
            await action.handler(call, typed)

    async def tap_set_up(self, call: InteractionCall, channel_id: int) -> None:
        call.require("manage_guild")
        channel_id, now = channel_id or call.place.channel_id, current_time()
        for setting in self._for_channel:  # A channel that will not do is refused at once.
            setting.read(call, str(channel_id))
        settings = await call.settings()
        zones = [settings.zone.key] if settings.has_chosen(Settings.zone) else []
        zones = list(dict.fromkeys(zones + zones_of_locale(call.locale, now)))[:LIKELY_ZONES]
        labels = [setting.label for setting in self._for_channel]
        await call.show(set_up.set_up_question(channel_id, labels, zones, now))

    async def choose_channel(self, call: InteractionCall) -> None:
        await self.tap_set_up(call, int(call.chosen[0]))

    async def tap_zones(self, call: InteractionCall, channel_id: int) -> None:
        now = current_time()
        await call.show(set_up.set_up_zones(channel_id, world_zones(now), now))

    async def choose_zone(self, call: InteractionCall, channel_id: int, menu: int) -> None:
        await self.finish(call, channel_id, ZoneInfo(call.chosen[0]))

    async def finish(self, call: InteractionCall, channel_id: int, zone: ZoneInfo) -> None:
        """Saves the zone first, as a channel's first post goes by it."""
        call.require("manage_guild")
        values: list[Any] = [(Settings.zone, zone)]
        allowed = (await call.settings()).channels
        if allowed and channel_id not in allowed:
            values.append((Settings.channels, (*allowed, channel_id)))
        for setting in self._for_channel:
            values.append((setting.key, setting.read(call, str(channel_id))))
        await call.act(change_all, values)
        keys = [key for key, _value in values]
        changed = [setting for setting in self._settings if setting.key in keys]
        await call.show(set_up.set_up_done(channel_id, await _lines(call, changed)))


async def _lines(call: Call, settings: Sequence[Setting[Any]]) -> list[str]:
    values = await call.settings()
    return [
        setting_line(setting.label, setting.wording(values[setting.key])) for setting in settings
    ]


async def _page(call: Call, entry: Entry) -> Reply:
    if isinstance(entry, SettingsAction):
        assert entry.choices
        return setting_page("", [choice_menu(entry.name, entry.label, entry.choices)])
    current = (await call.settings())[entry.key]
    default = (entry.name, entry.wording(entry.key.default))
    line, menus = entry.line(call, current), _menus(call, entry, current)
    return setting_page(line, menus, default if isinstance(entry.choices, Listed) else None)


def _menus(call: Call, setting: Setting[Any], current: object) -> Sequence[Menu]:
    if setting.key is Settings.zone:  # More than one menu holds.
        now = current_time()
        return zone_menus(world_zones(now), now, "set", setting.name)
    choices: Listed | tuple[Option, ...]
    if isinstance(setting.choices, Listed):
        choices = setting.choices
    else:
        values = {typed: setting.read(call, typed) for typed in setting.choices or setting.examples}
        choices = tuple(
            Option(choice_label(setting.wording(value)), typed, value == current)
            for typed, value in values.items()
        )
    several = isinstance(setting.key.default, tuple)
    return [choice_menu(setting.name, setting.label, choices, several)]
