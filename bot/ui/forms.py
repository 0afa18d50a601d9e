"""Menus and forms. As with a button, the id names an action and holds all its state."""

from enum import Enum, auto
from typing import NamedTuple


class Option(NamedTuple):
    label: str
    value: str
    chosen: bool = False


class Listed(Enum):
    """What Discord lists in a menu by itself. The values chosen are ids."""

    PEOPLE = auto()
    CHANNELS = auto()
    ROLES = auto()


class Menu(NamedTuple):
    """A list to choose from, in a message or a form."""

    label: str
    id: str
    """In a message, made by `button_id`; in a form, the key of its answer."""
    options: tuple[Option, ...] | Listed
    """One to 25."""
    least: int = 1
    most: int = 1


class TextField(NamedTuple):
    label: str
    id: str
    """The key of its answer."""
    value: str = ""
    example: str = ""
    """Shown while it is empty, which it may stay."""
    longest: int = 100


class Form(NamedTuple):
    title: str
    id: str
    """Made by `button_id`."""
    fields: tuple[TextField | Menu, ...]
    """One to five."""
