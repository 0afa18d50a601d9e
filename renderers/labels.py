"""Every word that the renderers write, in the reader's language."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

Plural = Callable[[int], str]
"""A phrase for any count. It knows its language, so any thread may call it."""


@dataclass(frozen=True, eq=False)
class Labels:
    """Whole phrases; a comment names the placeholders that `str.format` fills.

    Empty boards are cached by the identity of this value: make one for each language.
    """

    language: str
    """Such as "ja" or "zh_CN"."""

    # On the board.
    plane: str  # number
    cube: str  # number
    bottom: str
    top: str
    sides: tuple[str, str, str]
    """The names of the three counters."""

    # Beside a player's name.
    winner: str
    out: str
    to_move: str

    # Under each side at the end of 3T, by the style of line.
    line_count: Mapping[str, str]  # count

    # The text board and alt text.
    shape: str  # shape
    side_to_move: str  # side
    side_with_facts: str  # side, facts
    score: str  # score
    side_cells: str  # side, cells
    side_without_cells: str  # side
    centre: str  # cell
    landings: str  # cells
    last_moves: str  # cells
    highlights: str  # cells
    sequence: str  # cells
    votes: str  # cells
    line: Mapping[str, str]  # cells
    owned_line: Mapping[str, str]  # side, cells
    means_last: str
    means_line: str
    means_missed: str
    means_threat: str
    means_highlight: str
    means_landing: str
    means_centre: str

    # Forecasts, by prospect.
    means_prospect: Mapping[str, str]
    means_lead: str
    prospect_cells: Mapping[str, str]  # cells

    # A podium.
    more: Plural
    finisher: str  # rank, name
    scored_finisher: str  # rank, name, score

    # A profile.
    unnamed: str
    no_ratings: str
    provisional: str
    won: Plural
    drawn: Plural
    lost: Plural
    rating: str  # game, rating, won, drawn, lost
    provisional_rating: str  # game, rating, won, drawn, lost
    fact: str  # label, value
