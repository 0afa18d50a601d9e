"""The ways to the coach from a game's messages, and buttons that its own share."""

from bot.service.coach.dealing import Order
from bot.service.coach.retries import beaten_seat
from bot.service.play.games import Game
from bot.ui.coach.puzzles import drill_button
from bot.ui.extra_buttons import ExtraButtons
from bot.ui.language import _, pgettext
from bot.ui.reply import Button, Tone, button
from renderers import View


def analyse_button(game_id: int, moves: int) -> Button:
    """Opens an analysis board after so many of the game's moves."""
    return button(pgettext("button", "Analyse"), "analyse", game_id, moves)


def retry_button(game: Game, label: str) -> Button | None:
    """Only after a loss to the computer."""
    return None if beaten_seat(game) is None else button(label, "retry", game.id, tone=Tone.GOOD)


def other_view(view: View) -> tuple[str, View]:
    """For the button that turns a picture: its label, and where it leads."""
    return (_("Flat view"), View.GRID) if view is View.TOWER else (_("3D view"), View.TOWER)


def _review(game: Game) -> Button:
    # Translators: a button that shows why a game was won or lost.
    return button(pgettext("button", "Review"), "review", game.id)


def _hint(game: Game) -> Button | None:
    if game.rated or game.official or game.state.closing:
        return None
    return button(pgettext("button", "Hint"), "hint", game.id, game.state.turn_id)


COACH_BUTTONS = ExtraButtons(
    # Translators: a button that plays a lost game again, from just before the player's mistake.
    next_step=lambda game: retry_button(game, _("Try again from the mistake")),
    advice=lambda advice: drill_button(advice) if isinstance(advice, Order) else None,
    final_board=_review,
    more_menu=_hint,
    replay=lambda game, moves: analyse_button(game.id, moves),
    # Translators: the daily puzzle. One word.
    home=lambda in_server: button(pgettext("button", "Daily"), "daily"),
)
