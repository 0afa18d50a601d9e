"""Hints: first the idea, then the cell and why. Both draw the lines of which they speak."""

from dataclasses import replace
from itertools import chain

from bot.engine.coach.findings import Hint, Reason, win_length
from bot.engine.coach.sight import Threes, rivals_of, threes_of
from bot.game.geometry import PLANE, Line, mask_of
from bot.game.position import Position
from bot.service.coach.hints import Advice
from bot.service.play.games import Game
from bot.ui.coach import sequences
from bot.ui.coach.kinds import meaning
from bot.ui.coach.moves import any_cell, cell, describe_hinted_threat
from bot.ui.language import N_, _, ngettext
from bot.ui.line_names import kind_name, named_lines
from bot.ui.pads import move_button, play_button
from bot.ui.play.levels import level_cost
from bot.ui.reply import Reply, board_picture, button
from bot.ui.scenes import game_scene, player
from bot.ui.words import paragraphs, sentences, small
from renderers import LineStyle, Stroke

_IDEAS = {
    Reason.DEFEND: N_("💡 Hint for {player}: stop a chain of threats that uses the lines shown."),
    Reason.RESIST: N_("💡 Hint for {player}: get in your opponent's way for as long as you can."),
    Reason.BUILD: N_("💡 Hint for {player}: play where several of your lines can meet."),
}
_STYLES = {
    Reason.COMPLETE: LineStyle.WIN,
    Reason.BLOCK: LineStyle.THREAT,
    Reason.CHAIN: LineStyle.THREAT,
    Reason.DEFEND: LineStyle.THREAT,
    Reason.RESIST: LineStyle.THREAT,
}
"""Any other line of a hint is no threat yet."""
_DECIDED = Reason.COMPLETE, Reason.CHAIN
MEETING_LINES = 2
"""Of the open lines through a cell, the fullest are drawn."""


def hint_reply(advice: Advice, asked_before: bool) -> Reply:
    game, hint, position = advice.game, advice.hint, advice.game.state.position
    assert hint is not None and position.turn is not None
    asker, best = player(game, position.turn), cell(position.variant, hint.cell)
    text = _("💡 Hint for {player}: play {cell}.", player=asker, cell=best)
    lines = _lines(position, hint)
    highlights: tuple[int, ...] = (hint.cell,)
    play = play_button(position.variant, hint.cell, ("sure", game.id, game.state.turn_id))
    row = play, move_button(game)
    if game.options.has_claims:  # A reason would tell of a line that is the player's to notice.
        text, lines = sentences(text, _("You must find the lines yourself.")), ()
        text = text if asked_before else paragraphs(text, level_cost(game))
    elif asked_before:
        text = paragraphs(text, *_why(game, hint), _outlook(position, hint))
    else:
        text, highlights = paragraphs(_idea(game, hint, asker), level_cost(game)), ()
        row = move_button(game), button(_("Show the cell"), "hint", game.id, game.state.turn_id)
    scene = replace(
        game_scene(game),
        strokes=tuple(Stroke(line, _STYLES.get(hint.reason, LineStyle.OPEN)) for line in lines),
        highlights=highlights,
        caption=_("Hint"),
        landings=(),
        headed=False,
    )
    view = sequences.clearest_view(position.variant, scene, advice.preferences.view)
    return Reply(text, (board_picture(scene, view, advice.preferences.theme, "hint.png"),), (row,))


def _idea(game: Game, hint: Hint, asker: str) -> str:
    if hint.reason in (Reason.COMPLETE, Reason.BLOCK):
        return paragraphs(
            _line_idea(game, hint, asker),
            _not_enough(game, hint, with_cells=False),
            meaning(game.options.variant, hint.lines[0]),
        )
    if hint.reason is Reason.CHAIN:
        return _chain_idea(game, hint, asker)
    drawn = _lines(game.state.position, hint)
    return sentences(_(_IDEAS[hint.reason], player=asker), "" if drawn else _where(game, hint))


def _where(game: Game, hint: Hint) -> str:
    geometry = game.options.variant.geometry
    plane, *cube = (level + 1 for level in geometry.coordinates(hint.cell)[PLANE:])
    if cube:
        return _("Look at cube {cube}, plane {plane}.", cube=cube[0], plane=plane)
    return _("Look at plane {plane}.", plane=plane)


def _line_idea(game: Game, hint: Hint, asker: str) -> str:
    variant, names = game.options.variant, {"player": asker}
    if blocks := hint.reason is Reason.BLOCK:
        names["rival"] = _rival(game, hint)
    if variant.dimensions > 3:
        if blocks:
            return _("💡 Hint for {player}: {rival} threatens to complete a **line**.", **names)
        return _("💡 Hint for {player}: you can complete a **line**.", **names)
    names["kind"] = kind_name(variant.geometry.kind(hint.lines[0]))
    if blocks:
        # Translators: {kind} is a bare noun such as "pillar", never declined. You may write
        # "a line of this kind: {kind}".
        return _("💡 Hint for {player}: {rival} threatens to complete a **{kind}**.", **names)
    # Translators: {kind} is a bare noun such as "pillar", never declined.
    return _("💡 Hint for {player}: you can complete a **{kind}**.", **names)


def _chain_idea(game: Game, hint: Hint, asker: str) -> str:
    if any(hint.cell in line for line in _lines(game.state.position, hint)):
        # Translators: {count} is a number of moves.
        return ngettext(
            "💡 Hint for {player}: you can force a win in {count} move. Make three in a line, and "
            "keep making threats.",
            "💡 Hint for {player}: you can force a win in {count} moves. Make three in a line, and "
            "keep making threats.",
            win_length(hint.sequence),
            player=asker,
        )
    # Translators: {count} is a number of moves.
    return ngettext(
        "💡 Hint for {player}: you can force a win in {count} move. Make the fourth cell of a line "
        "playable, and keep making threats.",
        "💡 Hint for {player}: you can force a win in {count} moves. Make the fourth cell of a "
        "line playable, and keep making threats.",
        win_length(hint.sequence),
        player=asker,
    )


def _why(game: Game, hint: Hint) -> list[str]:
    position, variant = game.state.position, game.options.variant
    match hint.reason:
        case Reason.COMPLETE if variant.scored:
            # Translators: "It" is the move that a hint has just named.
            return [_("It scores {lines}.", lines=named_lines(variant, hint.lines))]
        case Reason.COMPLETE:
            return [_("It wins with {lines}.", lines=named_lines(variant, hint.lines))]
        case Reason.BLOCK:
            rival, lines = _rival(game, hint), named_lines(variant, hint.lines)
            return [
                _("It stops {rival} from completing {lines}.", rival=rival, lines=lines),
                _not_enough(game, hint, with_cells=True),
            ]
        case Reason.CHAIN:
            onward = ngettext(
                "With the right threats, you win in {count} move, including this one.",
                "With the right threats, you win in {count} moves, including this one.",
                win_length(hint.sequence),
            )
            return [sentences(describe_hinted_threat(position, hint.cell), onward)]
        case Reason.DEFEND:
            return _why_defend(position, hint)
        case Reason.RESIST:
            return [_("It is the longest defence.")]
    if not hint.lines:
        return [_("It is on none of your open lines, but I found nothing better.")]
    open_lines = ngettext(
        "It is on {count} line that you can still complete, such as {line}.",
        "It is on {count} lines that you can still complete, such as {line}.",
        len(hint.lines),
        line=named_lines(variant, _lines(position, hint)[:1]),
    )
    return [open_lines]


def _outlook(position: Position, hint: Hint) -> str:
    """The proved result, where the reason does not say it already."""
    result = hint.result
    if result is None:
        return (
            small(_("This is my opinion. It is not proved.")) if hint.reason is Reason.BUILD else ""
        )
    if not position.variant.scored and hint.reason in _DECIDED:
        return ""
    if result == 0:
        return _("With best play, the game is a draw.")
    if not position.variant.scored:
        hard = small(_("Your opponent can still force a win, but has to find it."))
        return _("With best play, you win.") if result > 0 else hard
    if result > 0:
        return ngettext(
            "With best play, you win by {count} line.",
            "With best play, you win by {count} lines.",
            result,
        )
    return ngettext(
        "With best play, you lose by {count} line.",
        "With best play, you lose by {count} lines.",
        -result,
    )


def _why_defend(position: Position, hint: Hint) -> list[str]:
    danger = ngettext(
        "If you do not defend, your opponent wins in {count} move, all threats, starting at "
        "{cell}.",
        "If you do not defend, your opponent wins in {count} moves, all threats, starting at "
        "{cell}.",
        win_length(hint.sequence),
        cell=cell(position.variant, hint.sequence[0]),
    )
    text = sentences(danger, _("After this move, no chain of threats wins for them."))
    if not (spoiled := _spoiled(position, hint)):
        return [text]
    # Translators: "It" is the move, and "they" is the opponent.
    return [
        text,
        _("It blocks {lines}, which they need.", lines=named_lines(position.variant, spoiled)),
    ]


def _lines(position: Position, hint: Hint) -> tuple[Line, ...]:
    """Those to name and draw."""
    seat = position.turn
    assert seat is not None
    if hint.reason is Reason.CHAIN:
        return sequences.threats_along(position, hint.sequence)[0]
    if hint.reason in (Reason.DEFEND, Reason.RESIST):
        first = chain(*_feared(position, hint)[:1])
        return tuple(dict.fromkeys((*first, *_spoiled(position, hint))))
    if hint.reason is Reason.BUILD:
        own = position.boards[seat]
        fullest = sorted(hint.lines, key=lambda line: -(mask_of(line) & own).bit_count())
        return tuple(fullest[:MEETING_LINES])
    unblocked = _left_open(position, hint).values()
    return (*hint.lines, *(line for lines in unblocked for line in lines))


def _feared(position: Position, hint: Hint) -> list[tuple[Line, ...]]:
    """The lines of each threat in the opponent's chain."""
    return sequences.threats_along(replace(position, turn=rivals_of(position)[0]), hint.sequence)


def _spoiled(position: Position, hint: Hint) -> tuple[Line, ...]:
    """Those of that chain which the hinted move blocks."""
    lines = chain(*_feared(position, hint))
    return tuple(dict.fromkeys(line for line in lines if hint.cell in line))


def _left_open(position: Position, hint: Hint) -> Threes:
    """The wins that a block leaves to the player whom it blocks."""
    if hint.reason is not Reason.BLOCK or position.variant.scored:
        return {}
    return threes_of(position.play(hint.cell), _blocked_seat(position, hint))


def _not_enough(game: Game, hint: Hint, with_cells: bool) -> str:
    position, variant = game.state.position, game.options.variant
    if not (left := _left_open(position, hint)):
        return ""
    seat, next_seat = _blocked_seat(position, hint), rivals_of(position)[0]
    if len(threes_of(position, seat)) > 1:
        said = [_("One block is not enough: it is a double threat.")]
    else:
        said = [_("One block is not enough: it makes the cell above playable.")]
    if with_cells:
        rival, cells = player(game, seat), any_cell(variant, left)
        said.append(_("{rival} can still win at {cells}.", rival=rival, cells=cells))
    if seat != next_seat and len(left) == 1:
        said.append(_("{player} must block too.", player=player(game, next_seat)))
    return sentences(*said)


def _blocked_seat(position: Position, hint: Hint) -> int:
    return next(seat for seat in rivals_of(position) if hint.cell in threes_of(position, seat))


def _rival(game: Game, hint: Hint) -> str:
    return player(game, _blocked_seat(game.state.position, hint))
