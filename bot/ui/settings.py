"""A server's settings."""

from collections.abc import Iterable

from bot.ui import words
from bot.ui.examples import Example, example
from bot.ui.language import N_, Plural, _, pgettext
from bot.ui.refusals.wording import Wording, for_setting
from bot.ui.reply import Button, Reply, Tone, button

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


def settings_reply(lines: Iterable[str]) -> Reply:
    return Reply("\n".join(lines), title=_("Server settings"))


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
