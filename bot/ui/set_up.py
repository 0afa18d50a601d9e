"""Set up: one question, whose answer makes a channel the server's games channel."""

from collections.abc import Iterable, Sequence

from bot.ui import words
from bot.ui.forms import Listed, Menu
from bot.ui.language import _
from bot.ui.reply import Reply, Tone, button, button_id, in_rows
from bot.ui.settings import city_time, settings_button, zone_menus


def set_up_question(
    channel_id: int, labels: Iterable[str], zones: Sequence[str], now: int
) -> Reply:
    """`labels` are those of the settings that get the channel; `zones` are the likely ones."""
    text = words.paragraphs(
        _("{channel} will be your games channel:", channel=words.channel(channel_id)),
        *(f"• {_(label)}" for label in labels),
        _("**Tap your local time to finish.**"),
    )
    times = [
        button(city_time(zone, now), "setup-in", channel_id, zone, tone=Tone.GOOD) for zone in zones
    ]
    other = button(_("Another time zone"), "setup-zones", channel_id)
    elsewhere = Menu(_("Another channel"), button_id("setup-channel"), Listed.CHANNELS)
    return Reply(text, rows=in_rows([*times, other], 2), menus=(elsewhere,))


def set_up_zones(channel_id: int, zones: Sequence[str], now: int) -> Reply:
    back = button(_("Back"), "setup", channel_id)
    menus = zone_menus(zones, now, "setup-zone", channel_id)
    return Reply(_("**Tap your local time to finish.**"), rows=((back,),), menus=menus)


def set_up_done(channel_id: int, lines: Iterable[str]) -> Reply:
    done = _("{channel} is your games channel.", channel=words.channel(channel_id))
    return Reply(words.paragraphs(done, *lines), rows=((settings_button(),),))
