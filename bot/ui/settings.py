"""A server's settings, and choosing its time zone."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from babel.dates import format_date, format_time, get_timezone_location, get_timezone_name

from bot.game.clock import SECOND
from bot.game.typed.zones import world_zones
from bot.ui import words
from bot.ui.examples import Example, example
from bot.ui.forms import Listed, Menu, Option
from bot.ui.language import N_, Plural, _, locale, pgettext
from bot.ui.refusals.wording import Wording, for_setting
from bot.ui.reply import Button, Reply, Tone, button, button_id

_OPTIONS_IN_A_MENU = 25

SETTINGS_REFUSALS = {
    "bad_prefix": Wording(
        N_(
            "A prefix has 1 to 5 characters. It cannot start with /, or contain a space, @, <, "
            "backslash or backtick."
        ),
        example("settings", setting="prefix", value="?"),
    ),
    "bad_channels": Wording(
        Plural(
            "Name up to {count} channel of this server, or `all`.",
            "Name up to {count} channels of this server, or `all`.",
        ),
        for_setting,
    ),
    "bad_channel": Wording(N_("Name one text channel of this server, or `off`."), for_setting),
    "cannot_post_there": Wording(N_("I cannot post there: I need the {permission} permission.")),
    "bad_role": Wording(
        N_("Name one role of this server, or `off`. Type @ and choose from the list.")
    ),
    "same_name": Wording(
        # Translators: {sign} is @ for a role, or # for a channel.
        N_("More than one is named “{word}”. Type {sign} and choose from the list.")
    ),
    "no_such_setting": Wording(
        # Translators: {names} are typed words, which stay English.
        N_("There is no setting “{word}”. The settings are: {names}."),
        example("settings"),
    ),
    "no_such_language": Wording(N_("Name one of my languages: {names}.")),
    "on_or_off": Wording(N_("That setting is `on` or `off`."), for_setting),
    "not_a_choice": Wording(N_("That setting is one of these: {names}."), for_setting),
}


def leaderboard_reset() -> Reply:
    return Reply(
        _(
            "The leaderboards of this server have been reset. Past games and puzzle ratings are "
            "kept."
        )
    )


def switch_text(on: bool) -> str:
    return pgettext("setting", "on") if on else pgettext("setting", "off")


def prefix_text(prefix: str | None) -> str:
    return f"`{prefix}`" if prefix else pgettext("prefix", "default")


def channels_text(channel_ids: tuple[int, ...]) -> str:
    return " ".join(map(words.channel, channel_ids)) or pgettext("channels", "all")


def boards_text(keep: bool) -> str:
    return _("a new one for every move") if keep else _("one live board for each game")


def setting_line(label: str, shown: str, change: Example | None = None) -> str:
    line = _("**{setting}:** {value}", setting=_(label), value=shown)
    return f"{line} · {change}" if change else line


def settings_panel(lines: Iterable[str], labels: Mapping[str, str]) -> Reply:
    """`labels` are untranslated, by the settings' names."""
    options = tuple(Option(_(label), name) for name, label in labels.items())
    menu = Menu(_("Change a setting"), button_id("setting"), options)
    rows = ((set_up_button(),),)
    return Reply("\n".join(lines), rows=rows, title=_("Server settings"), menus=(menu,))


def setting_page(line: str, menus: Sequence[Menu], default: tuple[str, str] | None = None) -> Reply:
    """`default` is a setting's name and its default in words, where no menu offers that."""
    row = [button(_("Back"), "settings")]
    if default:
        name, value = default
        row.append(button(_("Default: {value}", value=choice_label(value)), "unset", name))
    return Reply(line, rows=(tuple(row),), title=_("Server settings"), menus=tuple(menus))


def choice_menu(
    name: str, label: str, choices: Listed | tuple[Option, ...], several: bool = False
) -> Menu:
    most = _OPTIONS_IN_A_MENU if several else 1
    return Menu(_(label), button_id("set", name, 0), choices, most=most)


def choice_label(worded: str) -> str:
    """Menus and buttons show no markup."""
    return worded.replace("`", "")


def settings_button() -> Button:
    return button(_("Server settings"), "settings")


def set_up_button(channel_id: int = 0) -> Button:
    """For that channel, or else for the one in which it is tapped."""
    # Translators: a button with which a server's manager chooses the bot's channel.
    return button(_("Set up"), "setup", channel_id)


def ended_elsewhere(game_id: int, channel_id: int) -> Reply:
    channel = words.channel(channel_id)
    return Reply(
        _("Game {number} in {channel} is aborted, unrated.", number=game_id, channel=channel)
    )


def left_server(game_id: int) -> Reply:
    return Reply(
        _("Game {number} has left this server. It continues in direct messages.", number=game_id)
    )


def world_text(on: bool) -> str:
    return _("on (players from other servers are shown here by name)") if on else switch_text(on)


def role_text(role_id: int | None) -> str:
    if role_id is None:
        return switch_text(False)
    return _("{role}, at most once an hour", role=words.role(role_id))


def reset_question(user_id: int, now: int) -> Reply:
    text = _(
        "Erase every rating in this server, and all points of this month? Past games and "
        "champions are kept. This is permanent."
    )
    return question(text, button(_("Yes, reset"), "reset", user_id, now, tone=Tone.DANGER), user_id)


def remove_question(name: str, player_id: int, user_id: int, now: int) -> Reply:
    text = _(
        "Remove {player} from the leaderboards? That erases their ratings in this server and "
        "their points of this month. Past games are kept.",
        player=words.bold(name),
    )
    yes = button(pgettext("button", "Remove"), "remove", user_id, now, player_id, tone=Tone.DANGER)
    return question(text, yes, user_id)


def player_removed(name: str) -> Reply:
    return Reply(_("{player} is removed from the leaderboards.", player=words.bold(name)))


def question(text: str, yes: Button, user_id: int) -> Reply:
    return Reply(text, rows=((yes, button(pgettext("button", "No"), "never", user_id)),))


def start_in_words(at: int, zone: ZoneInfo) -> str:
    """Spells a start out in the server's zone, since a timestamp would hide a wrong zone."""
    moment = datetime.fromtimestamp(at // SECOND, zone)
    return _(
        "The start is on {day} at {time}, in the time zone `{zone}`.",
        day=format_date(moment, "full", locale=locale()),
        time=format_time(moment, "HH:mm", locale=locale()),
        zone=zone.key,
    )


def zone_question(of_country: Sequence[str], now: int) -> Reply:
    """Offers a country's zones or, without any, those of the world. Each shows its time now."""
    if of_country:
        text = _("That country has several time zones. Choose yours.")
    else:
        text = _(
            "I do not know that place. Name your country, or choose the time that it is there."
        )
    return Reply(text, menus=zone_menus(of_country or world_zones(now), now, "zone"))


def zone_menus(
    zones: Sequence[str], now: int, action: str, *arguments: int | str
) -> tuple[Menu, ...]:
    """As many as the zones need, each named by its times. The id's last part tells them apart."""
    menus = []
    for at in range(0, len(zones), _OPTIONS_IN_A_MENU):
        part = zones[at : at + _OPTIONS_IN_A_MENU]
        span = "–".join(_time_in(zone, now) for zone in (part[0], part[-1]))
        label = span if len(part) < len(zones) else _("Time zone")
        options = tuple(Option(_zone_label(zone, now), zone) for zone in part)
        menus.append(Menu(label, button_id(action, *arguments, at), options))
    return tuple(menus)


def city_time(zone: str, now: int) -> str:
    city = get_timezone_location(ZoneInfo(zone), locale=locale(), return_city=True)
    return f"{_time_in(zone, now)} · {zone if zone == 'UTC' else city}"


def _zone_label(zone: str, now: int) -> str:
    return f"{city_time(zone, now)} · {get_timezone_name(ZoneInfo(zone), locale=locale())}"


def _time_in(zone: str, now: int) -> str:
    return f"{datetime.fromtimestamp(now // SECOND, ZoneInfo(zone)):%H:%M}"
