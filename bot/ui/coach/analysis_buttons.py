"""The buttons of an analysis board: the pad with its controls, a menu, or the levels."""

from bot.game.options import LEVELS
from bot.service.coach.analysis import Study, may_try_moves
from bot.ui import pads
from bot.ui.coach.buttons import other_view
from bot.ui.coach.evaluation import suggested
from bot.ui.extra_buttons import ExtraButtons
from bot.ui.language import _, pgettext
from bot.ui.pads import NOTHING
from bot.ui.reply import Button, Rows, Tone, button, in_rows
from renderers import View

MENU, LEVEL_MENU = -2, -3
"""Panels that stand in for the pad. Any other panel is the layer that the pad shows."""
ANALYSIS_IDS = pads.PadIds("analysis", plane="analysis_panel", cell="analysis_move")
MOST_ROWS = 5
BRANCHES_IN_A_ROW, BRANCHES_LISTED = 3, 6


def try_button(game_id: int) -> Button:
    # Translators: a button that opens a private board, for trying moves in a running game.
    return button(_("Try moves"), "analyse", game_id, 0)


ANALYSIS_BUTTONS = ExtraButtons(
    more_menu=lambda game: try_button(game.id) if may_try_moves(game) else None
)


def analysis_rows(study: Study, view: View, panel: int) -> Rows:
    if panel == MENU or (panel == LEVEL_MENU and not study.playable):
        return _menu(study, view)
    if panel == LEVEL_MENU:
        levels = [
            button(_("Level {level}", level=level), "analysis_play", *study.node, level)
            for level in LEVELS
        ]
        return *in_rows(levels, 3), (_panel(_("Back"), study, view, NOTHING),)
    rows = pads.pad(study.position, ANALYSIS_IDS, (*study.node, view), panel)
    controls = _controls(study, view)
    if len(rows) < MOST_ROWS:
        return (*rows, controls)
    *others, more = controls  # Beside the planes, as in a game.
    return tuple((*row, control) for row, control in zip(rows, (more, *others), strict=True))


def _controls(study: Study, view: View) -> tuple[Button, ...]:
    """Always the same five, so that none moves under a finger."""
    node, found = study.node, study.found
    best = suggested(study.position, found) if found else ()
    may_think = study.searchable and not (found and found.complete)
    # Translators: keep "Best" (plays the best move) and "Think" very short: five share a row.
    best_label, think_label = pgettext("button", "Best"), pgettext("button", "Think")
    return (
        _go("◀", study, view, node.branch, max(0, node.ply - 1), "back"),
        _go("▶", study, view, node.branch, min(len(study.record.steps), node.ply + 1), "next"),
        button(best_label, "analysis_best", *node, view, min(best, default=0), disabled=not best),
        button(think_label, "analysis_think", *node, view, disabled=not may_think),
        _panel(pgettext("button", "More"), study, view, MENU),
    )


def _menu(study: Study, view: View) -> Rows:
    node = study.node
    jumps = [
        # Translators: the first position of the game.
        _go(_("⏮ Start"), study, view, node.branch, 0, "first"),
        _go(_("End ⏭"), study, view, node.branch, len(study.record.steps), "last"),
    ]
    if view is not View.TEXT:
        label, other = other_view(view)
        jumps.append(button(label, "analysis", *node, other, "turn"))
    uses = [] if study.is_bare else [button(_("Copy moves"), "analysis_copy", *node)]
    if study.playable:
        play = _panel(_("Play the computer from here"), study, view, LEVEL_MENU)
        uses.insert(0, play._replace(tone=Tone.GOOD))
    listed = in_rows(_branches(study, view), BRANCHES_IN_A_ROW)
    back = (_panel(_("Back"), study, view, NOTHING),)
    return tuple(filter(None, (tuple(jumps), *listed, tuple(uses), back)))


def _branches(study: Study, view: View) -> list[Button]:
    """The first, and the latest others. The rest are reached by playing their moves again."""
    variations, (_board_id, current, ply) = study.board.variations, study.node
    others = range(1, len(variations.branches))[1 - BRANCHES_LISTED :]
    if not others:
        return []
    label = _("First branch") if study.board.game_id is None else _("The real game")
    row = [_go(label, study, view, 0, min(ply, variations.shared(current, 0)), "branch")]
    for branch in others:
        fork = variations.fork(branch)
        move = study.record._replace(steps=variations.branches[branch]).numbered()[fork]
        # Translators: {move} is like "7. 2b3", the move with which the branch starts.
        row.append(_go(_("Branch {move}", move=move), study, view, branch, fork + 1, "branch"))
    return row


def _go(label: str, study: Study, view: View, branch: int, ply: int, name: str) -> Button:
    to = study.node._replace(branch=branch, ply=ply)
    return button(label, "analysis", *to, view, name, disabled=to == study.node)


def _panel(label: str, study: Study, view: View, panel: int) -> Button:
    return button(label, "analysis_panel", *study.node, view, panel)
