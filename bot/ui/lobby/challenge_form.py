"""The form in which a challenge is made by touch. Each choice's value is its typed word."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from bot.game.clock import SECOND, TimeControl
from bot.game.options import MAX_PLAYERS, OpeningKind, Options
from bot.game.typed.options import parse_control
from bot.game.variants import VARIANTS, Variant
from bot.service.request import Person
from bot.ui import words
from bot.ui.forms import Form, Listed, Menu, Option
from bot.ui.home import CHALLENGE
from bot.ui.language import _, pgettext
from bot.ui.reply import button_id

CLOCKS = ("30s", "2min", "10min", "1hour", "1day", "3days", "7days", "3+2", "5+3", "10+5")


class Occasion(NamedTuple):
    """What is known when the form opens."""

    variant: Variant
    control: TimeControl
    opponent: Person | None = None
    in_server: bool = True
    alone: bool = False
    """In a direct message with the bot, where the only opponents are in the world."""
    reaches_world: bool = False


class Extra(NamedTuple):
    label: Callable[[], str]
    offered: Callable[[Occasion], bool] = lambda occasion: True


EXTRAS = {
    "world": Extra(
        lambda: _("Anyone in the world"),
        lambda occasion: occasion.reaches_world and not occasion.opponent,
    ),
    "casual": Extra(lambda: _("Casual (unrated)")),
    "first": Extra(lambda: _("You move first")),
    "second": Extra(lambda: _("You move second")),
    "bo3": Extra(lambda: _("A match: best of {games}", games=3)),
    "bo5": Extra(lambda: _("A match: best of {games}", games=5)),
    "3p": Extra(lambda: _("Three players")),
    "thread": Extra(lambda: _("In its own thread"), lambda occasion: occasion.in_server),
}
"""The options that every game has, by their typed words, in the order of the list. At most 25."""


def challenge_form(occasion: Occasion) -> Form:
    opponent = occasion.opponent
    games = tuple(way for game in VARIANTS.values() for way in _ways_to_play(game, occasion))
    extras = tuple(
        Option(extra.label(), word, chosen=word == "world" and occasion.alone)
        for word, extra in EXTRAS.items()
        if extra.offered(occasion)
    )
    fields = [
        Menu(pgettext("form", "Game"), "game", games),
        Menu(pgettext("form", "Clock"), "clock", _clocks(occasion.control)),
        Menu(pgettext("form", "Options"), "options", extras, least=0, most=len(extras)),
    ]
    if not (opponent or occasion.alone):
        label = _("Opponent (empty: anyone)")
        fields.insert(0, Menu(label, "people", Listed.PEOPLE, least=0, most=MAX_PLAYERS - 1))
    title = _("Challenge {player}", player=words.unformatted(opponent.name)) if opponent else ""
    form_id = button_id("ask", opponent.id if opponent else 0)
    return Form(title or _(CHALLENGE), form_id, tuple(fields))


def _ways_to_play(game: Variant, occasion: Occasion) -> Iterator[Option]:
    """The game, and the game with each option that only some games have.

    A form cannot change while it is open, so such options have no place among the others.
    """
    title, plain = words.game_title(game.id), Options(game)
    yield Option(title, game.id, game == occasion.variant)
    with_computer = occasion.opponent and occasion.opponent.is_computer
    odds_fit = plain.allows_opening(OpeningKind.ODDS) and not with_computer
    for word, label, fits in (
        ("guide", _("I point out threats"), plain.allows_guide),
        ("balanced", _("An opening fair to both"), plain.allows_opening(OpeningKind.BALANCED)),
        ("odds", _("A head start for the weaker"), odds_fit),
        ("auto", _("I score the lines"), game.scored),
    ):
        if fits:
            yield Option(f"{title} · {label}", f"{game.id} {word}")


def _clocks(usual: TimeControl) -> tuple[Option, ...]:
    """The common ones, and the server's own."""
    clocks = {parse_control(clock): clock for clock in CLOCKS}
    seconds = usual.allowance // SECOND
    whole_game = usual.increment is not None and f"{seconds // 60}+{usual.increment // SECOND}"
    clocks.setdefault(usual, whole_game or f"{seconds}s")
    return tuple(
        Option(words.control(clock), word, clock == usual) for clock, word in clocks.items()
    )
