"""The words, examples and marks of each variant. Nothing has a default, so none is inherited."""

from dataclasses import dataclass

from bot.game.variants import QUBIC, SCORE_FOUR, THREE_T, THREE_T_4D
from bot.ui.language import N_
from renderers import Marks


@dataclass(frozen=True, slots=True, kw_only=True)
class Presentation:
    """Sentences are untranslated. Examples are as a player would type them."""

    title: str
    goal: str
    how_to_play: str
    how_to_win: str
    how_to_tap: str
    tip: str
    marks: dict[int, Marks]
    """By the number of players."""
    sample_cell: str
    sample_claims: tuple[str, ...]
    """Two lines, where lines are claimed."""
    line_ends: tuple[str, ...]
    """For the picture in the rules: a line of each kind."""
    sample_game: str
    """Replaces that picture where the board itself needs showing. It ends in a line."""


_FIRST_LINE = N_("**The first straight line of four wins.** There are {lines} such lines.")
_MOST_LINES = N_(
    "**The player with the most lines of three wins.** There are {lines} such lines.\n"
    "**Claim each line before you move again:** tap Claim, or type {claim}."
)
_TAP_A_PLANE = N_("Tap a plane, 1 to {last}, and then a cell.")
_CLAIM_LINES = N_("Make lines of three, and claim them yourself.")
_FALSE_CLAIM = N_("After a false claim, that counter scores no more lines.")
_COUNTERS, _LETTERS = {2: Marks.COUNTERS, 3: Marks.COUNTERS}, {2: Marks.CROSSES, 3: Marks.GREEK}

PRESENTATIONS = {
    QUBIC.id: Presentation(
        title=N_("Qubic"),
        goal=N_("Make a straight line of four, on one plane or through all four."),
        how_to_play=N_("Four planes make a cube. Take turns: tap a free cell, or type {move}."),
        how_to_win=_FIRST_LINE,
        how_to_tap=_TAP_A_PLANE,
        tip=N_(
            "When your opponent has three in a line, block it. To win, make two threats with one "
            "move."
        ),
        marks=_COUNTERS,
        sample_cell="2 b3",
        sample_claims=(),
        # The staircase and the space diagonal lean opposite ways, or a tower would show them alike.
        line_ends=("2a3 2d3", "2b1 2b4", "2a1 2d4", "1b3 4b3", "1d4 4a4", "1a4 4d1"),
        sample_game="",
    ),
    SCORE_FOUR.id: Presentation(
        title=N_("Score Four"),
        goal=N_("Counters fall down the pegs. Make a straight line of four."),
        how_to_play=N_(
            "Take turns: tap a peg, or type {move}. Your counter falls to the lowest free plane."
        ),
        how_to_win=_FIRST_LINE,
        how_to_tap=N_("Tap a peg. Your counter falls to the lowest free plane."),
        tip=N_("Be careful: after your move, your opponent can play in the cell above it."),
        marks=_COUNTERS,
        sample_cell="b3",
        sample_claims=(),
        line_ends=(),
        sample_game="1a4 1b4 2b4 1c4 1d4 2c4 3c4 2d4 3d4 1a1 4d4",
    ),
    THREE_T.id: Presentation(
        title=N_("3T"),
        goal=_CLAIM_LINES,
        how_to_play=N_(
            "Take turns: tap a free cell, or type {move}. The centre belongs to everyone."
        ),
        how_to_win=_MOST_LINES,
        how_to_tap=_TAP_A_PLANE,
        tip=_FALSE_CLAIM,
        marks=_LETTERS,
        sample_cell="1 b3",
        sample_claims=("1a1 3c3", "1a1 1c1"),
        line_ends=("1a3 1c3", "1b1 1b3", "3a1 3c3", "1a3 3a3", "1c3 3a3", "1a3 3c1"),
        sample_game="",
    ),
    THREE_T_4D.id: Presentation(
        title=N_("3T in 4D"),
        goal=_CLAIM_LINES,
        how_to_play=N_(
            "3T on three cubes. Take turns: tap a free cell, or type {move}. The centre belongs to "
            "everyone. A line can also go from cube to cube."
        ),
        how_to_win=_MOST_LINES,
        how_to_tap=N_("Tap a cube, a plane and then a cell."),
        tip=_FALSE_CLAIM,
        marks=_LETTERS,
        sample_cell="2 1 b3",
        sample_claims=("1.1a1 3.3c3", "1.1a1 1.1c1"),
        line_ends=(),
        sample_game="1.1a1 1.3b2 2.2b1 3.1a3 3.3c1",
    ),
}
