"""The home card, and the buttons that lead out of a dead end."""

from functools import lru_cache, partial

from bot.game.geometry import LineKind
from bot.game.variants import QUBIC, Variant
from bot.ui.examples import Example
from bot.ui.extra_buttons import Extras
from bot.ui.language import N_, _, pgettext
from bot.ui.reply import Button, Picture, Reply, Tone, button, in_rows
from bot.ui.rules import lines_sheet
from bot.ui.variants import PRESENTATIONS
from renderers import Theme, sheet_png

# Translators: a button, a form's title, and an entry in a member's menu. At most 32 characters.
CHALLENGE = N_("Challenge")
_SHOWN = (LineKind.ROW, LineKind.PILLAR, LineKind.SPACE_DIAGONAL)
_ACROSS = 3
"""As many buttons as a phone shows in one line."""
_drawn = lru_cache(maxsize=32)(sheet_png)


def home_card(
    variant: Variant,
    extras: Extras,
    in_server: bool,
    set_up: Button | None = None,
    world: bool = False,
) -> Reply:
    """A picture, a sentence and a few buttons. `variant` is the server's default game."""
    buttons = (
        # Translators: starts a game against the computer.
        button(pgettext("button", "Play"), "play", variant.id, tone=Tone.GOOD),
        form_button(variant.id),
        *([button(_("🌍 Play anyone"), "pools")] if world else ()),
        *extras.home(in_server),
        button(pgettext("button", "More"), "commands"),
    )
    rows = in_rows(buttons, _ACROSS) + (((set_up,),) if set_up else ())
    text = _("**Tic-tac-toe in a cube:** make a straight line, on one plane or through them all.")
    return Reply(text, (_picture(variant),), rows)


def _picture(variant: Variant) -> Picture:
    shown = variant if PRESENTATIONS[variant.id].line_ends else QUBIC
    title = _("Three ways to make a line")
    sheet = lines_sheet(shown, title, _SHOWN)
    return Picture("home.png", partial(_drawn, sheet, Theme.DARK), title)


def form_button(variant_id: str = "") -> Button:
    """Opens the form for a challenge at this game, or at the server's default."""
    return button(_(CHALLENGE), "terms", variant_id, tone=Tone.MAIN)


def first_steps(variant_id: str = "") -> tuple[Button, ...]:
    """The two ways into a game."""
    play = button(_("Play the computer"), "play", variant_id, tone=Tone.GOOD)
    return play, form_button(variant_id)


def steps_for(advice: Example) -> tuple[Button, ...]:
    """Buttons that do what a refusal advises, where that needs no words and risks nothing."""
    if advice.command == "challenge":
        return (form_button(),)
    steps = {
        "play": first_steps(),
        "rematch": first_steps(),
        "board": (button(_("Show the board"), "show"),),
        # Translators: a button that shows the bot's first card.
        "help": (button(pgettext("button", "Home"), "home"),),
    }
    return () if advice.options else steps.get(advice.command, ())
