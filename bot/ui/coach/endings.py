"""How a reviewed game ended."""

from bot.engine.coach.findings import Moves, Slip, win_length
from bot.engine.coach.sight import chance_in
from bot.game.events import EventKind
from bot.game.outcome import Ending
from bot.game.position import Position
from bot.game.state import State
from bot.service.coach.reviews import Lesson
from bot.service.play.games import Game
from bot.ui.coach.moves import cell
from bot.ui.language import N_, _, listing, ngettext
from bot.ui.line_names import named_lines
from bot.ui.play.ending import score_line
from bot.ui.scenes import player
from bot.ui.words import sentences

_WITHOUT_A_WINNER = {
    Ending.BLOCKED: N_("It was a draw: every line was blocked."),
    Ending.FULL: N_("It was a draw: the counters ran out."),
    Ending.AGREED: N_("It was a draw, by agreement."),
    Ending.ABANDONED: N_("The game stopped when only the computer was left."),
    Ending.ABORTED: N_("The game was aborted before everyone had moved."),
    Ending.MODERATOR: N_("A moderator ended the game."),
    Ending.UNREACHABLE: N_("The game was aborted: I could not post in its channel."),
    Ending.EXPIRED: N_("Time ran out. This game does not count."),
}
_DEPARTURES = {
    EventKind.RESIGN: N_("{player} resigned after move {move}."),
    EventKind.TIMEOUT: N_("{player} ran out of time after move {move}."),
}


def how_it_ended(lesson: Lesson) -> list[str]:
    game, lines = lesson.game, []
    for number, event in enumerate(game.events):
        if event.kind in _DEPARTURES and event.seat is not None:
            position = State.replay(game.options, game.events[:number]).position
            forced = lesson.review.unplayed_win
            lines.append(_departure(game, event.kind, event.seat, position, forced))
    return [*lines, _result(lesson)]


def _departure(game: Game, kind: EventKind, seat: int, position: Position, forced: Moves) -> str:
    left = _(_DEPARTURES[kind], player=player(game, seat), move=len(position.moves))
    return sentences(left, "" if position.variant.scored else _win_left(seat, position, forced))


def _win_left(seat: int, position: Position, forced: Moves) -> str:
    variant = position.variant
    if position.turn != seat:
        # Translators: this and the next two follow "{player} resigned after move {move}."
        return _("But the opponent had no defence.") if forced else ""
    if (chance := chance_in(position)) and chance.owner == seat:
        winning, lines = next(iter(chance.threes.items()))
        names = {"cell": cell(variant, winning), "lines": named_lines(variant, lines)}
        return _("But {cell} wins immediately, with {lines}.", **names)
    if not forced:
        return ""
    return ngettext(
        "But {cell} forces a win in {count} move.",
        "But {cell} forces a win in {count} moves.",
        win_length(forced),
        cell=cell(variant, forced[0]),
    )


def _result(lesson: Lesson) -> str:
    game, outcome = lesson.game, lesson.game.state.outcome
    assert outcome is not None
    if outcome.reason in _WITHOUT_A_WINNER:
        return _(_WITHOUT_A_WINNER[outcome.reason])
    if outcome.reason is Ending.LINE:
        return _by_a_line(lesson)
    leaders = listing(player(game, seat) for seat in outcome.leaders)
    drawn = len(outcome.leaders) > 1
    if outcome.reason is not Ending.SCORE:
        return (
            _("{players} drew.", players=leaders) if drawn else _("{player} won.", player=leaders)
        )
    if drawn:
        return _("{players} drew on points: {scores}.", players=leaders, scores=score_line(game))
    return _("{player} won on points: {scores}.", player=leaders, scores=score_line(game))


def _by_a_line(lesson: Lesson) -> str:
    game, final = lesson.game, lesson.positions[-1]
    assert final.winner is not None
    won = _(
        "{winner} won at move {move} with {lines}.",
        winner=player(game, final.winner),
        move=len(final.moves),
        lines=named_lines(final.variant, game.state.winning_lines),
    )
    turning = lesson.review.turning
    if game.options.players > 2 or (turning and turning.slip is not Slip.ALLOWED_WIN):
        return won
    return sentences(won, _why_not_stopped(lesson))


def _why_not_stopped(lesson: Lesson) -> str:
    before, final = lesson.positions[-3], lesson.positions[-1]
    facing, last = chance_in(before), final.moves[-2]
    names = {"loser": player(lesson.game, before.turn or 0), "move": len(final.moves) - 1}
    if facing and facing.owner != final.winner:
        return _("At move {move}, {loser} missed a chance to win first.", **names)
    if facing and len(facing.threes) > 1:
        return _("It was a double threat: one block was not enough.")
    if facing and last not in facing.threes:
        return _("{loser} did not block it at move {move}.", **names)
    # Translators: in Score Four, a counter makes the cell above it playable.
    return _("At move {move}, {loser} played just under the winning cell.", **names)
