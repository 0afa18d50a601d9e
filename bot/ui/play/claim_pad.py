"""Claiming by touch. The last counter is on the line, so one more cell names it.

The pad lists all of the claimant's counters, and looks the same whether or not there is a line.
"""

from dataclasses import replace
from math import ceil

from bot.game.notation import cell_name, cell_names
from bot.service.play.games import Game
from bot.ui import words
from bot.ui.language import _
from bot.ui.pads import NOTHING
from bot.ui.reply import Reply, Tone, button, in_rows

_CELLS_ON_A_PAGE = 20


def claim_pad(game: Game, counter: int, page: int = 0, chosen: int = NOTHING) -> Reply:
    variant, claim = game.options.variant, (game.id, counter)
    partners = game.state.position.line_partners(counter)
    pages = _pages(partners)
    page %= len(pages)
    cells = [
        button(cell_name(variant, cell), "aim", *claim, page, cell)._replace(
            tone=Tone.MAIN if cell == chosen else Tone.PLAIN
        )
        for cell in pages[page]
    ]
    claim_it = button(_("Claim it"), "score", *claim, counter, chosen, tone=Tone.GOOD)
    last_row = [claim_it._replace(disabled=chosen not in partners)]
    if len(pages) > 1:
        last_row.append(button(_("Other counters"), "aim", *claim, page + 1, NOTHING))
    if chosen in partners:
        text = _(
            "Claim the line through `{cells}`? After a false claim, this counter scores no more "
            "lines.",
            cells=cell_names(variant, (counter, chosen)),
        )
    else:
        text = _(
            "Your last counter is **{cell}**. Tap one more cell of its line.",
            cell=cell_name(variant, counter),
        )
    return Reply(text, rows=(*in_rows(cells), tuple(last_row)), aside=True)


def claim_made(game: Game, seat: int, counter: int) -> Reply:
    if seat in game.state.barred:
        return Reply(_("That was a false claim."), aside=True)
    # Translators: the player's claim of a line was right.
    text = words.sentences(_("Claimed."), _("If you see another line, tap one of its cells."))
    return replace(claim_pad(game, counter), text=text)


def _pages(cells: tuple[int, ...]) -> list[tuple[int, ...]]:
    """The cells in pages of one shape: two in a long game in 4D, which may share a cell."""
    if len(cells) <= _CELLS_ON_A_PAGE:
        return [cells]
    half = ceil(len(cells) / 2)
    return [cells[:half], cells[-half:]]
