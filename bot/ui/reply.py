"""A message, before it is drawn and sent."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from itertools import chain
from typing import NamedTuple

from bot.ui.forms import Menu
from renderers import Scene, Theme, View, alt_text, board_png, board_text

BUTTON_PREFIX = "qb"
BUTTONS_IN_A_ROW = 5


class Tone(Enum):
    PLAIN = auto()
    MAIN = auto()
    GOOD = auto()
    DANGER = auto()


class Button(NamedTuple):
    label: str
    id: str
    tone: Tone = Tone.PLAIN
    disabled: bool = False


Rows = tuple[tuple[Button, ...], ...]


def button(
    label: str, action: str, *arguments: int | str, tone: Tone = Tone.PLAIN, disabled: bool = False
) -> Button:
    return Button(label, button_id(action, *arguments), tone, disabled)


def button_id(action: str, *arguments: int | str) -> str:
    """An id that holds all that a tap needs, so that a button outlives a restart."""
    return ":".join(map(str, (BUTTON_PREFIX, action, *arguments)))


def first_in_colour(*rows: Sequence[Button]) -> Rows:
    """The rows that are not empty, with one next step standing out: the first button."""
    first = next(chain(*rows), None)
    return tuple(
        tuple(key._replace(tone=Tone.GOOD if key is first else Tone.PLAIN) for key in row)
        for row in rows
        if row
    )


def in_rows(buttons: Sequence[Button], across: int = BUTTONS_IN_A_ROW) -> Rows:
    return tuple(tuple(buttons[at : at + across]) for at in range(0, len(buttons), across))


class Picture(NamedTuple):
    filename: str
    draw: Callable[[], bytes]
    """Slow: called off the event loop."""
    alt: str
    as_text: Callable[[], str] | None = None
    """Stands in where there can be no picture; without it, the picture is left out."""
    text_only: bool = False
    is_board: bool = False
    """Drawn in milliseconds, unlike a replay or a card."""
    is_the_message: bool = False
    """Without it the text would be untrue, so neither is sent."""


def board_picture(scene: Scene, view: str, theme: str, filename: str = "board.png") -> Picture:
    draw = partial(board_png, scene, View(view), Theme(theme))
    as_text = partial(board_text, scene)
    return Picture(filename, draw, alt_text(scene), as_text, view == View.TEXT, is_board=True)


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    pictures: tuple[Picture, ...] = ()
    rows: Rows = ()
    pings: frozenset[int] = frozenset()
    title: str | None = None
    """Makes the message a panel."""
    refers_to: int | None = None
    """A message to quote, so that a tap leads there."""
    role_ping: int | None = None
    aside: bool = False
    """As the private answer to a tap, it goes when its reader next acts on a public message."""
    fleeting: bool = False
    """The next move replaces it, so it is no place for what is said only once."""
    menus: tuple[Menu, ...] = ()
    """Above the buttons. Each takes one of a message's five rows."""

    @property
    def has_files(self) -> bool:
        return any(not picture.text_only for picture in self.pictures)
