"""What has been proved about a position: its words, and its marks in the picture."""

from collections.abc import Sequence

from bot.engine.coach.findings import Moves, win_length
from bot.engine.coach.sight import chance_in
from bot.engine.coach.values import Analysis, Value
from bot.game.notation import cell_names
from bot.game.position import Position
from bot.ui.coach.moves import cell
from bot.ui.labels import labels
from bot.ui.language import _, commas, ngettext
from bot.ui.scenes import marks_of
from bot.ui.words import small
from renderers import Forecast, Marks, Prospect, seat_symbol

NAMED_AT_ONCE = 4
FEW = 4
"""So many losing moves are always marked."""

_PROSPECTS = {
    Value.WINNING: Prospect.WIN,
    Value.DRAWING: Prospect.DRAW,
    Value.LOSING: Prospect.LOSS,
    None: Prospect.UNKNOWN,
}


def side(position: Position, seat: int) -> str:
    marks = marks_of(position.variant, position.players)
    symbol = seat_symbol(marks, seat)
    return f"{symbol} **{labels().sides[seat]}**" if marks is Marks.COUNTERS else f"**{symbol}**"


def forecasts(position: Position, found: Analysis) -> tuple[Forecast, ...]:
    hidden = _unmarked_losses(position, found)
    return tuple(
        Forecast(move, _PROSPECTS[found.values.get(move)], found.leads.get(move))
        for move in position.legal_moves()
        if move not in hidden
    )


def _unmarked_losses(position: Position, found: Analysis) -> set[int]:
    """Where most moves lose, their marks would hide the counters and the few that matter."""
    legal = position.legal_moves()
    losing = set(legal).difference(_hopes(position, found))
    return losing.difference(found.best) if len(losing) > max(len(legal) / 2, FEW) else set()


def suggested(position: Position, found: Analysis) -> Moves:
    """The best moves; or else the longest defence, the book's move, the only one not proved to
    lose, or a forced block."""
    if found.longest_defence is not None:
        return (found.longest_defence,)
    hopes = _hopes(position, found)
    chance = None if position.variant.scored else chance_in(position)
    blocks = tuple(chance.threes) if chance else ()
    return found.best or found.book or (hopes if len(hopes) == 1 else blocks)


def verdict(position: Position, found: Analysis) -> str:
    assert position.turn is not None
    if found.value is None:
        return _("I have not proved who wins.")
    if found.value is Value.DRAWING:
        return _("With best play, it is a draw.")
    winner = side(position, position.turn if found.value is Value.WINNING else 1 - position.turn)
    if found.lead is None:
        return _("With best play, {player} wins.", player=winner)
    return ngettext(
        "With best play, {player} wins by {count} line.",
        "With best play, {player} wins by {count} lines.",
        abs(found.lead),
        player=winner,
    )


def advice(position: Position, found: Analysis) -> list[str]:
    lines, hopes = [], _hopes(position, found)
    if len(found.best) == len(position.legal_moves()) > 1:
        lines.append(_("All moves are equally good."))
    elif found.best and set(found.best) == set(found.book):
        lines.append(_("Best, and in the opening book: {cells}", cells=_some(position, found.best)))
    elif found.best:
        lines.append(
            ngettext(
                "Best move: {cells}",
                "Best moves: {cells}",
                len(found.best),
                cells=_some(position, found.best),
            )
        )
    elif 0 < len(hopes) <= NAMED_AT_ONCE and found.values:
        lines.append(_("Every move loses, except maybe: {cells}", cells=_some(position, hopes)))
    elif found.longest_defence is not None:
        defence = cell(position.variant, found.longest_defence)
        lines.append(_("Longest defence: {cell}", cell=defence))
    if (hopes or found.best) and _unmarked_losses(position, found):
        lines.append(small(_("Moves with no mark lose.")))
    if found.book and set(found.best) != set(found.book):
        # Translators: the computer's list of good first moves.
        lines.append(_("Opening book: {cells}", cells=_some(position, found.book)))
    if len(found.forced_win) > 1:
        cells = f"`{cell_names(position.variant, found.forced_win)}`"
        lines.append(
            ngettext(
                "A chain of threats wins in {count} move: {cells}",
                "A chain of threats wins in {count} moves: {cells}",
                win_length(found.forced_win),
                cells=cells,
            )
        )
    return lines


def _hopes(position: Position, found: Analysis) -> Moves:
    if found.value is Value.LOSING:
        return ()
    return tuple(c for c in position.legal_moves() if found.values.get(c) is not Value.LOSING)


def _some(position: Position, cells: Sequence[int]) -> str:
    names = [cell(position.variant, index) for index in cells[:NAMED_AT_ONCE]]
    if more := len(cells) - len(names):
        return f"{commas(names)} {labels().more(more)}"
    return commas(names)
