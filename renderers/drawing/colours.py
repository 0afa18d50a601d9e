"""The colours of the two themes, and of the counters."""

from dataclasses import dataclass

from renderers.scene import Theme

Colour = tuple[int, int, int]

BLACK: Colour = (2, 2, 2)
WHITE: Colour = (254, 254, 254)
INK: Colour = (22, 26, 42)

COUNTER_COLOURS: tuple[Colour, ...] = ((30, 30, 34), (238, 238, 242), (246, 126, 34))
# One middling, one pale and one deep, so that they differ in greyscale too.
LETTERED_COLOURS: tuple[Colour, ...] = ((234, 78, 86), (166, 242, 218), (86, 50, 174))

# Counters are shaded in this many steps towards black and towards white. More cost bytes.
DOME_TONES = 34
BUTTON_TONES = 9


@dataclass(frozen=True, eq=False)
class Colours:
    """A theme. Each channel is 2 more than a multiple of 4, which a palette holds exactly."""

    page: Colour
    panel: Colour
    text: Colour
    muted: Colour
    shadow: Colour
    edge: Colour
    frame: Colour
    cell: Colour
    other_cell: Colour
    peg: Colour
    outline: Colour
    """Around lines and rings, to part them from whatever they cross."""
    accent: Colour
    """The last move, and whose turn it is."""
    win: Colour
    threat: Colour
    hint: Colour
    sides: tuple[Colour, ...]
    """By seat: the hue of its counters, in a shade that stands out from this board."""


THEMES = {
    Theme.DARK: Colours(
        page=(22, 26, 42),
        panel=(42, 50, 74),
        text=(242, 246, 254),
        muted=(166, 178, 206),
        shadow=(6, 6, 14),
        edge=(38, 46, 70),
        frame=(62, 74, 106),
        cell=(102, 114, 146),
        other_cell=(90, 102, 134),
        peg=(198, 206, 226),
        outline=(14, 18, 34),
        accent=(254, 206, 70),
        win=(78, 190, 254),
        threat=(254, 130, 126),
        hint=(86, 242, 150),
        sides=((254, 126, 126), (166, 242, 218), (194, 166, 254)),
    ),
    Theme.LIGHT: Colours(
        page=(250, 246, 238),
        panel=(238, 226, 206),
        text=(42, 34, 30),
        muted=(110, 90, 70),
        shadow=(74, 46, 18),
        edge=(154, 114, 70),
        frame=(198, 158, 106),
        cell=(234, 206, 162),
        other_cell=(222, 190, 142),
        peg=(138, 98, 58),
        outline=(254, 254, 254),
        accent=(178, 70, 10),
        win=(14, 106, 238),
        threat=(214, 30, 62),
        hint=(2, 134, 74),
        sides=((214, 38, 50), (2, 118, 114), (94, 42, 190)),
    ),
}


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def is_pale(colour: Colour) -> bool:
    red, green, blue = colour
    return 0.299 * red + 0.587 * green + 0.114 * blue > 150
