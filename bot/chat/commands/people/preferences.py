"""A player's preferences."""

import re
from typing import Annotated, Any

from bot.chat.handling.arguments import Arguments
from bot.chat.handling.call import Call
from bot.chat.handling.command import Action, Command
from bot.chat.handling.feature import Feature
from bot.chat.handling.options import OneOf, SwitchOption, ViewOption
from bot.chat.receiving.interaction_call import InteractionCall
from bot.game.errors import Refusal
from bot.game.typed.cells import fold
from bot.service.people.preferences import change_preferences
from bot.ui.language import reader, reading
from bot.ui.language_names import parse_language, suggestions
from bot.ui.people.preferences import preferences_reply
from renderers import Theme, View

_VALUES: dict[str, dict[str, Any]] = {
    "view": {view.value: view.value for view in View},
    "theme": {theme.value: theme.value for theme in Theme},
    "pings": {"on": True, "off": False},
    "confirm": {"on": True, "off": False},
}
_SWITCHES = {"pings": "pings?", "confirm": "confirm(?:s|ations?)?"}
_AUTOMATIC = ("auto", "default", "discord")


_Theme = Annotated[str | None, OneOf(_VALUES["theme"])]


async def prefs(
    call: Call,
    view: ViewOption = None,
    theme: _Theme = None,
    pings: SwitchOption = None,
    confirm: SwitchOption = None,
    language: str | None = None,
) -> None:
    given = {"view": view, "theme": theme, "pings": pings, "confirm": confirm}
    changes: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
    if language is not None:
        changes["language"] = _language(language)
    preferences = await call.act(change_preferences, changes)
    async with call.wording(private=True):  # The language may just have changed.
        # A language is confirmed in itself, even where the answer has to be public.
        with reading(reader()._replace(language=changes.get("language") or reader().language)):
            await call.whisper(preferences_reply(preferences))


def _language(text: str) -> str | None:
    return None if fold(text).strip(" .:=") in _AUTOMATIC else parse_language(text)


async def _suggest_languages(call: Call, typed: str) -> list[str]:
    automatic = _AUTOMATIC[0]
    return suggestions(typed) + [automatic] * automatic.startswith(fold(typed))


async def typed_prefs(call: Call, text: str) -> None:
    arguments = Arguments(call, text)
    changes = _take_switches(arguments)
    # A bare `on` or `off` is for pings, unless it could be for a switch that was named.
    for key in ("view", "theme") if changes else ("view", "theme", "pings"):
        values = _VALUES[key]
        named, value = arguments.word((key, key.removesuffix("s"))), arguments.word(values)
        if value is not None:
            changes[key] = values[value]
        elif named and len(arguments.text.split()) == 0:
            raise arguments.refusal("argument_missing")
    if arguments.word(("confirm",)):
        raise arguments.refusal("argument_missing")
    # A language's name may be several words, so it is all that the others leave.
    if arguments.word(("language", "lang")) or _is_language(arguments.text):
        changes["language"] = arguments.rest()
    arguments.finish()
    await prefs(call, **changes)


def _is_language(text: str) -> bool:
    try:
        return bool(parse_language(text))
    except Refusal:
        return False


def _take_switches(arguments: Arguments) -> dict[str, Any]:
    """Each `on` or `off` belongs to the name before it; failing that, to the one after it."""
    changes = {}
    for form in (r"\b{name}(?:\W+moves?)?\W+(on|off)\b", r"\b(on|off)\W+{name}\b"):
        for key, name in _SWITCHES.items():
            if key not in changes and (found := re.search(form.format(name=name), arguments.text)):
                changes[key] = found[1] == "on"
                arguments.text = arguments.text.replace(found[0], " ", 1)
    return changes


async def tap_preference(call: InteractionCall, key: str, value: str) -> None:
    if value not in _VALUES.get(key, ()):
        raise Refusal("stale_button")
    preferences = await call.act(change_preferences, {key: _VALUES[key][value]})
    await call.show(preferences_reply(preferences))


FEATURE = Feature(
    commands=(
        Command(
            "prefs",
            prefs,
            typed=typed_prefs,
            suggestions={"language": _suggest_languages},
            private=True,
        ),
    ),
    actions=(Action("pref", tap_preference, (str, str)),),
)
