"""Game state to scenes, and the symbols that tie a message's players to its picture."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from bot.game.events import EventKind, departures
from bot.game.geometry import cells_of
from bot.game.outcome import Ending
from bot.game.position import Position
from bot.game.state import OwnedLine, State
from bot.game.variants import Variant
from bot.service.play.games import Game
from bot.ui import words
from bot.ui.labels import labels
from bot.ui.language import N_, _, ngettext, pgettext
from bot.ui.reply import Picture, board_picture
from bot.ui.variants import PRESENTATIONS
from renderers import (
    Board,
    LineStyle,
    Marks,
    Player,
    Scene,
    Stroke,
    Theme,
    View,
    score_png,
    seat_symbol,
)

_ENDINGS = {
    Ending.BLOCKED: N_("Draw: every line is blocked"),
    Ending.FULL: N_("Draw: no counters are left"),
    Ending.AGREED: N_("Draw by agreement"),
    Ending.ABANDONED: N_("Only the computer is left"),
    Ending.MODERATOR: N_("Ended by a moderator"),
}
_PLACES = N_("1st place"), N_("2nd place"), N_("3rd place")


def marks_of(variant: Variant, players: int) -> Marks:
    return PRESENTATIONS[variant.id].marks[players]


def symbol(game: Game, seat: int) -> str:
    return seat_symbol(marks_of(game.options.variant, game.options.players), seat)


def player(game: Game, seat: int) -> str:
    return f"{symbol(game, seat)} {words.name(game.seats[seat])}"


def lineup(game: Game) -> str:
    return words.versus(*(player(game, seat) for seat in range(len(game.seats))))


def heading(game: Game) -> str:
    title = words.game_title(game.options.variant.id)
    # Translators: here and everywhere, {game} is a title, such as Qubic, and {number} is its id.
    return _("**{game}**, game {number}", game=title, number=game.id)


def position_scene(position: Position) -> Scene:
    """The counters alone, with no legend."""
    variant = position.variant
    owners: list[int | None] = [None] * variant.geometry.cell_count
    for seat, board in enumerate(position.boards):
        for cell in cells_of(board):
            owners[cell] = seat
    last_moves = position.moves[-1:]
    if variant.scored:
        own_last = set(map(position.last_counter, range(position.players)))
        last_moves = tuple(cell for cell in position.moves if cell in own_last)
    marks = marks_of(variant, position.players)
    return Scene(
        Board(variant.size, variant.dimensions, marks, variant.gravity, variant.centre),
        tuple(owners),
        labels(),
        last_moves=last_moves,
        landings=position.legal_moves() if variant.gravity else (),
    )


def game_scene(game: Game, state: State | None = None, claimed: Iterable[OwnedLine] = ()) -> Scene:
    """The game now, or in an earlier state. Until the end, only `claimed` lines are drawn."""
    state = state or game.state
    leaders, scores = state.outcome.leaders if state.outcome else (), state.scores
    players = tuple(
        Player(
            _("Level {level}", level=words.level(seat.level))
            if seat.level
            else words.raw_name(seat),
            scores[index] if scores else None,
            dropped=index in state.position.dropped,
            winner=leaders == (index,),
            facts=_facts(game, state, index),
        )
        for index, seat in enumerate(game.seats)
    )
    strokes = [Stroke(line, LineStyle.WIN, seat) for seat, line in claimed]
    if state.outcome:
        strokes = [
            Stroke(line, LineStyle.WIN, state.position.winner) for line in state.winning_lines
        ]
    scene = position_scene(state.position)
    return replace(
        scene,
        last_moves=scene.last_moves if state.moved or game.set_up else (),
        players=players,
        turn=state.turn,
        landings=() if state.outcome else scene.landings,
        strokes=tuple(strokes),
        title=_(
            "{game} · game {number}",
            game=words.game_title(state.options.variant.id),
            number=game.id,
        ),
        caption=_caption(game, state),
    )


def game_picture(
    game: Game, view: str, theme: str, claimed: Iterable[OwnedLine] = (), asked: bool = False
) -> Picture:
    """The one picture of a game's message. Names and scores stay in the text until the end.

    Only the tower shows a win through the planes as a line, so it stands in for a flat view,
    as the score does at the end of 3T, unless that view was `asked` for just now.
    """
    state = game.state
    if (lines := final_lines(state)) and (view == View.TEXT or not asked):
        scene = replace(game_scene(game), strokes=lines)
        return board_picture(scene, view, theme)._replace(
            draw=partial(score_png, scene, Theme(theme))
        )
    climbs = state.options.variant.geometry.any_climbs(state.winning_lines)
    if climbs and view != View.TEXT and not asked:
        view = View.TOWER
    scene = replace(game_scene(game, claimed=claimed), headed=state.outcome is not None)
    return board_picture(scene, view, theme)


def final_lines(state: State) -> tuple[Stroke, ...]:
    """Each side's claimed lines, and then those that it missed, once a game of 3T has ended."""
    if not (state.outcome and state.outcome.ranks):
        return ()
    strokes = [Stroke(line, LineStyle.CLAIMED, seat) for seat, line in state.claims]
    strokes += [Stroke(line, LineStyle.MISSED, seat) for seat, line in state.missed]
    return tuple(sorted(strokes, key=lambda stroke: stroke.seat or 0))


def _caption(game: Game, state: State) -> str:
    if state.outcome:
        return how_ended(game)
    if state.closing:
        # Translators: the end of a 3T game, when players claim their last lines.
        return _("Last claims")
    moves = len(state.position.moves)
    # Translators: {move} is the number of a move.
    return _("Move {move}", move=moves) if moves else _("New game")


def how_ended(game: Game) -> str:
    """How a game ended, in a few words and without names."""
    outcome, position = game.state.outcome, game.state.position
    assert outcome is not None
    if outcome.reason in _ENDINGS:
        return _(_ENDINGS[outcome.reason])
    if outcome.ranks is None:
        return pgettext("result", "Aborted")
    if outcome.reason is Ending.LAST_LEFT:
        timed_out = _timed_out(game, position.dropped[-1])
        # Translators: the opponent ran out of time.
        return _("Won on time") if timed_out else _("Won by resignation")
    if outcome.reason is Ending.SCORE:
        return pgettext("result", "Draw") if len(outcome.leaders) > 1 else _("Final score")
    return ngettext("Won in {count} move", "Won in {count} moves", len(position.moves))


def _timed_out(game: Game, seat: int) -> bool:
    return departures(game.events).get(seat) is EventKind.TIMEOUT


def _facts(game: Game, state: State, seat: int) -> tuple[str, ...]:
    """The place among three, and why the player dropped out."""
    facts, outcome = [], state.outcome
    ranks = outcome.ranks if outcome and outcome.leaders != (seat,) else None
    if ranks and len(ranks) > 2 and max(ranks) > 1:
        facts.append(_(_PLACES[ranks[seat] - 1]))
    if seat in state.position.dropped:
        # Translators: these two stand under a player's name.
        facts.append(_("out of time") if _timed_out(game, seat) else _("resigned"))
    return tuple(facts)
