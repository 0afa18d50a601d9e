"""A player's preferences."""

from bot.store.people.users import Preferences
from bot.ui import words
from bot.ui.examples import example
from bot.ui.language import _, reader
from bot.ui.language_names import own_name
from bot.ui.reply import Button, Reply, Tone, button
from bot.ui.settings import switch_text
from renderers import Theme, View


def preferences_reply(preferences: Preferences) -> Reply:
    def choice(label: str, key: str, value: str, chosen: bool) -> Button:
        return button(label, "pref", key, value, tone=Tone.MAIN if chosen else Tone.PLAIN)

    view, theme = preferences.view, preferences.theme
    pings, confirm = preferences.pings, preferences.confirm
    rows = (
        tuple(choice(words.look_title(key), "view", key, key == view) for key in View),
        tuple(choice(words.look_title(key), "theme", key, key == theme) for key in Theme),
        (
            choice(_("Pings on"), "pings", "on", pings),
            choice(_("Pings off"), "pings", "off", not pings),
        ),
        (
            # Translators: the setting that asks before a tapped cell is played.
            choice(_("Confirm on"), "confirm", "on", confirm),
            choice(_("Confirm off"), "confirm", "off", not confirm),
        ),
    )
    # Translators: the values read like "grid", "dark" and "on", and are never declined.
    text = _(
        "Your view is **{view}**, your theme is **{theme}**, and pings are **{pings}**. I use "
        "these when it is your move, and when you ask for a board.",
        view=words.look_name(view),
        theme=words.look_name(theme),
        pings=switch_text(pings),
    )
    if confirm:
        tapping = _("Confirm is **on**: I ask before I play a cell that you tap in a game.")
    else:
        tapping = _("Confirm is **off**: I play a cell as soon as you tap it.")
    if preferences.language:
        language = _(
            "Messages that only you see, and our direct messages, are in **{language}**. Public "
            "ones in a server, and answers to typed commands there, use its language: a manager "
            "sets that with {setting}. To use your Discord language, type {command}.",
            language=own_name(preferences.language),
            setting=example("settings", setting="language", value=preferences.language),
            command=example("prefs", language="auto"),
        )
    else:
        language = _(
            "In private I use your Discord language. To choose another, type {command}.",
            command=example("prefs", language=reader().language),
        )
    change = example("prefs", view="tower", theme="light", pings="off")
    how = words.small(_("Tap to change, or type {command}.", command=change))
    return Reply(words.paragraphs(text, tapping, language, how), rows=rows)
