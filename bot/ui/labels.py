"""The words in pictures, text boards and alt text."""

import copyreg
from functools import cache

from bot.ui.language import Reader, _, ngettext, pgettext, reader, reading
from renderers import Labels, LineStyle, Prospect
from renderers.labels import Plural


def labels() -> Labels:
    """In the reader's language, which they keep on the threads that draw."""
    return _labels_in(reader().language)


@cache
def _labels_in(language: str) -> Labels:
    def bound(phrase: Plural) -> Plural:
        def in_language(count: int) -> str:
            with reading(Reader(language)):
                return phrase(count)

        return in_language

    # The renderers fill these in, so each placeholder is handed itself.
    number, side, cells = "{number}", "{side}", "{cells}"
    record = {name: f"{{{name}}}" for name in ("game", "rating", "won", "drawn", "lost")}
    return Labels(
        language=language,
        # Translators: keep this and "Cube {number}" short; a text board has nine columns for each.
        plane=_("Plane {number}", number=number),
        cube=_("Cube {number}", number=number),
        bottom=pgettext("which plane", "bottom"),
        top=pgettext("which plane", "top"),
        # Translators: the three counters. A text board shows their initials, if those differ.
        sides=(_("Black"), _("White"), _("Diamond")),
        winner=_("winner"),
        out=pgettext("a player who has left the game", "out"),
        # Translators: under the name of the player whose turn it is.
        to_move=_("to move"),
        line_count={
            # Translators: these two count a player's lines at the end of 3T. Keep them short.
            LineStyle.CLAIMED: _("Scored: {count}", count="{count}"),
            LineStyle.MISSED: _("Missed: {count}", count="{count}"),
        },
        # Translators: {shape} is like 4×4×4. From here on, texts describe a picture to blind
        # players.
        shape=_("{shape} board", shape="{shape}"),
        # Translators: {side} is a player's name or colour.
        side_to_move=_("{side} to move", side=side),
        side_with_facts=_("{side} ({facts})", side=side, facts="{facts}"),
        score=_("score {score}", score="{score}"),
        side_cells=_("{side}: {cells}", side=side, cells=cells),
        side_without_cells=_("{side}: no counters", side=side),
        centre=_("Shared centre: {cell}", cell="{cell}"),
        landings=_("Next counters land on: {cells}", cells=cells),
        # Translators: the cells of the last moves.
        last_moves=_("Last: {cells}", cells=cells),
        highlights=_("Look at: {cells}", cells=cells),
        # Translators: the cells of the next moves.
        sequence=_("In order: {cells}", cells=cells),
        # Translators: cells, each with its number of votes.
        votes=_("Votes: {cells}", cells=cells),
        line={
            LineStyle.WIN: _("Line: {cells}", cells=cells),
            LineStyle.CLAIMED: _("Claimed: {cells}", cells=cells),
            LineStyle.MISSED: _("Missed: {cells}", cells=cells),
            LineStyle.THREAT: _("Threat: {cells}", cells=cells),
            # Translators: a line that can still be completed.
            LineStyle.OPEN: _("Open line: {cells}", cells=cells),
        },
        owned_line={
            LineStyle.WIN: _("Line {side}: {cells}", side=side, cells=cells),
            LineStyle.CLAIMED: _("Claimed {side}: {cells}", side=side, cells=cells),
            LineStyle.MISSED: _("Missed {side}: {cells}", side=side, cells=cells),
            LineStyle.THREAT: _("Threat {side}: {cells}", side=side, cells=cells),
            LineStyle.OPEN: _("Open line {side}: {cells}", side=side, cells=cells),
        },
        means_last=pgettext("what a mark on a cell means", "last"),
        means_line=pgettext("what a mark on a cell means", "line"),
        means_missed=pgettext("what a mark on a cell means", "missed"),
        means_threat=pgettext("what a mark on a cell means", "threat"),
        means_highlight=_("look here"),
        # Translators: on a peg, the cell to which the next counter falls.
        means_landing=_("lands here"),
        means_centre=pgettext("what a mark on a cell means", "shared"),
        means_prospect={
            Prospect.WIN: pgettext("what a move leads to", "wins"),
            Prospect.DRAW: pgettext("what a move leads to", "draws"),
            Prospect.LOSS: pgettext("what a move leads to", "loses"),
            Prospect.UNKNOWN: pgettext("what a move leads to", "unknown"),
        },
        # Translators: in 3T, by how many lines the player is ahead at the end.
        means_lead=_("final lead"),
        prospect_cells={
            Prospect.WIN: _("Winning moves: {cells}", cells=cells),
            Prospect.DRAW: _("Drawing moves: {cells}", cells=cells),
            Prospect.LOSS: _("Losing moves: {cells}", cells=cells),
            Prospect.UNKNOWN: _("Moves not proved: {cells}", cells=cells),
        },
        more=bound(lambda count: ngettext("and {count} more", "and {count} more", count)),
        # Translators: a place in a ranking.
        finisher=_("Place {rank}: {name}", rank="{rank}", name="{name}"),
        scored_finisher=_(
            "Place {rank}: {name}, {score}", rank="{rank}", name="{name}", score="{score}"
        ),
        unnamed=_("Player"),
        no_ratings=_("No rated games yet"),
        provisional=_("new rating"),
        # Translators: these three count games.
        won=bound(lambda count: ngettext("{count} won", "{count} won", count)),
        drawn=bound(lambda count: ngettext("{count} drawn", "{count} drawn", count)),
        lost=bound(lambda count: ngettext("{count} lost", "{count} lost", count)),
        rating=_("{game}: {rating}, {won}, {drawn}, {lost}", **record),
        provisional_rating=_("{game}: {rating} (new rating), {won}, {drawn}, {lost}", **record),
        fact=_("{label}: {value}", label="{label}", value="{value}"),
    )


def _unpickled(language: str) -> Labels:
    with reading(Reader(language)):
        return labels()


# The drawing process makes its own, once for each language.
copyreg.pickle(Labels, lambda made: (_unpickled, (made.language,)))
