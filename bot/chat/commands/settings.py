"""`settings`. The permission is checked when the action happens, also after a confirmation."""

import re
from collections.abc import Iterable
from typing import Annotated, TypeVar
from zoneinfo import ZoneInfo

from bot.chat.commands.settings_panel import Panel
from bot.chat.handling.call import Call
from bot.chat.handling.command import Action, Command, number
from bot.chat.handling.confirming import check_confirmation
from bot.chat.handling.feature import Feature
from bot.chat.handling.options import OneOf
from bot.chat.handling.setting import (
    Setting,
    SettingsAction,
    Unclear,
    is_default,
    is_off,
    one_of,
    read_channels_and_categories,
    read_switch,
    read_user_id,
)
from bot.chat.receiving.interaction_call import InteractionCall
from bot.chat.wall_clock import current_time
from bot.config import is_valid_prefix
from bot.game.errors import Refusal
from bot.game.typed.cells import fold
from bot.game.typed.options import parse_control, parse_variant
from bot.game.typed.zones import zones_meant, zones_starting
from bot.game.variants import VARIANTS
from bot.service.delivery.places import ChannelGone
from bot.service.settings import change
from bot.service.standings import leaderboards
from bot.store.settings import Settings
from bot.store.store import Listener
from bot.ui import words
from bot.ui.examples import example
from bot.ui.forms import Listed
from bot.ui.language import N_, _, reader
from bot.ui.language_names import languages, own_name, parse_language
from bot.ui.lobby.challenge_form import CLOCKS
from bot.ui.reply import Reply
from bot.ui.settings import (
    boards_text,
    channels_text,
    leaderboard_reset,
    player_removed,
    prefix_text,
    remove_question,
    reset_question,
    setting_line,
    switch_text,
    zone_question,
)

MAX_CHANNELS = 50
"""As many as a category can hold."""
T = TypeVar("T")


async def tap_reset(call: InteractionCall, user_id: int, asked_at: int) -> None:
    call.require("manage_guild")
    check_confirmation(call, user_id, asked_at)
    while await call.act(leaderboards.drop_some_history):
        pass
    await call.act(leaderboards.reset_leaderboard)
    async with call.wording(call.tapped_privately):
        await call.replace(leaderboard_reset())


async def tap_remove(call: InteractionCall, user_id: int, asked_at: int, player_id: int) -> None:
    call.require("manage_guild")
    check_confirmation(call, user_id, asked_at)
    name = await call.act(leaderboards.remove_from_leaderboard, player_id)
    async with call.wording(call.tapped_privately):
        await call.replace(player_removed(name))


def _split(text: str) -> tuple[str, str]:
    """The value is left as typed, because a prefix may be any character."""
    text = re.sub(r"^\s*(?:time[\s_-]zone|tz)\b", "timezone", text, flags=re.IGNORECASE)
    name, value = [*text.split(maxsplit=1), "", ""][:2]
    return fold(name).rstrip(":="), value.strip()


def _prefix(call: Call, value: str) -> str | None:
    if len(value) > 2 and value[0] == value[-1] and value[0] in "`\"'":
        value = value[1:-1]
    if is_default(value) or is_off(value):
        return None
    if not is_valid_prefix(value):
        raise Refusal("bad_prefix")
    return value


def _channels(call: Call, value: str) -> tuple[int, ...]:
    if fold(value).strip(".") in ("all", "any", "everywhere"):
        return ()
    channel_ids = read_channels_and_categories(call, value)
    if not 1 <= len(channel_ids) <= MAX_CHANNELS:
        raise Refusal("bad_channels", limit=MAX_CHANNELS)
    return channel_ids


def _language_effect() -> str:
    return _(
        "Boards, other public messages and answers to typed commands in this server use this "
        "language. What only one person sees is in the language of their Discord, or the one "
        "that they choose with {command}.",
        command=example("prefs", language=reader().language),
    )


def _zone(call: Call, value: str) -> ZoneInfo:
    zones = zones_meant(value, current_time(), reader().language)
    if len(zones) != 1:
        raise Unclear(zone_question(zones, current_time()))
    return ZoneInfo(zones[0])


async def _suggest_zones(call: Call, typed: str) -> list[str]:
    async with call.wording(private=True):
        return zones_starting(typed, current_time(), reader().language)


async def choose_zone(call: InteractionCall, menu: int) -> None:
    call.require("manage_guild")
    await _change(call, _ZONE, " ".join(call.chosen))


_ZONE = Setting(
    Settings.zone,
    N_("Time zone"),
    parse=_zone,
    wording=lambda zone: f"`{zone.key}`",
    examples=("Europe/Berlin", "UTC"),
    suggest=_suggest_zones,
)


async def _reset(call: Call, value: str) -> None:
    if fold(value) not in ("", "leaderboard", "leaderboards"):
        raise Refusal("reset_is_whole")
    await call.reply(reset_question(call.user.id, current_time()))


async def _remove(call: Call, value: str) -> None:
    if not value:
        raise Refusal("remove_whom")
    player_id = read_user_id(value)
    name = await call.read(leaderboards.rated_name, player_id)
    await call.reply(remove_question(name, player_id, call.user.id, current_time()))


FEATURE = Feature(
    actions=(
        Action("reset", tap_reset, (number, number)),
        Action("remove", tap_remove, (number, number, number)),
        Action("zone", choose_zone, (number,)),
    ),
    listeners=(
        Listener(ChannelGone, lambda store, gone: store.guilds.unset_naming(gone.channel_id)),
    ),
    settings=(
        Setting(
            Settings.language,
            N_("Language"),
            lambda call, value: parse_language(value),
            own_name,
            ("en", "es"),
            choices=languages(),
            effect=_language_effect,
        ),
        Setting(
            Settings.prefix,
            N_("Prefix"),
            _prefix,
            prefix_text,
            ("?", "default"),
            choices=("default", "?", ".", "$", "q!"),
        ),
        Setting(
            Settings.channels,
            N_("Channels"),
            _channels,
            channels_text,
            ("here", "all"),
            choices=Listed.CHANNELS,
        ),
        Setting(
            Settings.variant,
            N_("Default game"),
            parse=lambda call, value: parse_variant(value),
            wording=lambda variant: words.game_title(variant.id),
            examples=("3t", "qubic"),
            choices=tuple(VARIANTS),
        ),
        Setting(
            Settings.control,
            N_("Default clock"),
            parse=lambda call, value: parse_control(value),
            wording=words.control,
            examples=("10min", "1day"),
            choices=CLOCKS,
        ),
        Setting(
            Settings.keep_boards,
            # Translators: a setting: one live board, or a new one for every move.
            N_("Boards"),
            parse=one_of({"live": False, "keep": True}),
            wording=boards_text,
            examples=("keep", "live"),
        ),
        Setting(
            Settings.threads, N_("A thread for each game"), read_switch, switch_text, ("on", "off")
        ),
        Setting(Settings.pings, N_("Pings"), read_switch, switch_text, ("off", "on")),
        _ZONE,
    ),
    settings_actions=(
        SettingsAction("reset", _reset, N_("Reset the leaderboards")),
        SettingsAction(
            "remove", _remove, N_("Remove a player from the leaderboards"), Listed.PEOPLE
        ),
    ),
)


async def _change(call: Call, setting: Setting[T], typed: str) -> None:
    try:
        value = setting.read(call, typed)
    except Unclear as unclear:
        await call.reply(unclear.question)
        return
    await call.act(change, setting.key, value)
    async with call.wording(private=False):  # The prefix or the language may just have changed.
        line = setting_line(setting.label, setting.wording(value))
        await call.reply(Reply(words.paragraphs(line, setting.effect())))


def feature(others: Feature) -> Feature:
    """The command, with all the settings that features bring."""
    panel = Panel(others)
    known = panel.known
    names = OneOf({name: name for name in known})

    async def settings(
        call: Call, setting: Annotated[str | None, names] = None, value: str = ""
    ) -> None:
        call.require("manage_guild")
        if setting is None:
            setting, value = _split(value)
        match known.get(setting) or known.get(f"{setting}s") or known.get(setting.rstrip("s")):
            case SettingsAction() as action:
                await action.handler(call, value.strip())
            case Setting() as found if value.strip():
                await _change(call, found, value.strip())
            case Setting() as found:
                values = await call.settings()
                await call.reply(Reply(found.line(call, values[found.key])))
            case _ if setting:
                raise Refusal("no_such_setting", word=setting, names=", ".join(known))
            case _:
                await call.reply(await panel.reply(call))

    async def typed(call: Call, text: str) -> None:
        await settings(call, value=text)

    async def suggest(call: Call, so_far: str) -> Iterable[str]:
        setting = known.get(call.option("setting")) if isinstance(call, InteractionCall) else None
        if not isinstance(setting, Setting):
            return ()
        if setting.suggest:
            return await setting.suggest(call, so_far)
        return [value for value in setting.examples if value.startswith(fold(so_far))]

    command = Command(
        "settings",
        settings,
        typed=typed,
        suggestions={"value": suggest},
        anywhere=True,
        permission="manage_guild",
    )
    return Feature(commands=(command,), actions=panel.actions)
