"""Refusals of the learning commands."""

from bot.ui.coach.help import task_example
from bot.ui.examples import example
from bot.ui.language import N_, Plural
from bot.ui.refusals.rules import RULE_REFUSALS
from bot.ui.refusals.wording import LineForm, Wording, right_cell

COACH_REFUSALS = {
    "record_move": RULE_REFUSALS["record_move"]._replace(
        example=example("analyse", moves="1a1 4d4")
    ),
    # Reviews and hints
    "nothing_to_review": Wording(N_("No move was made in that game."), example("history")),
    "hint_in_rated_game": Wording(
        N_(
            "There are no hints in a rated game, only in unrated ones, such as games with the "
            "computer."
        ),
        example("challenge", opponent="@friend", options="casual"),
    ),
    "hint_too_late": Wording(N_("The game changed while I was thinking."), example("hint")),
    "like_your_rated_game": Wording(
        N_("This is too similar to your game {number}, so I cannot help. Finish that game first.")
    ),
    "like_your_puzzle": Wording(
        N_("This is too similar to a puzzle that you have not solved yet, so I cannot help.")
    ),
    # Analysis
    "game_or_moves": Wording(
        N_("Give the number of a game, or moves, but not both."),
        example("analyse", moves="1a1 4d4"),
    ),
    "no_trying": Wording(
        N_("You can try moves only in a slow game, and not in 3T with claims."), example("board")
    ),
    "trying_is_private": Wording(
        N_(
            "I played nothing. To try a move, tap it on your private board. To move in the game, "
            "look at the game first."
        ),
        example("board"),
    ),
    "analysis_gone": Wording(N_("I no longer have that analysis board."), example("analyse")),
    "too_many_branches": Wording(
        N_("This board has too many branches. Tap More, copy its moves, and start a new one."),
        example("analyse", moves="1a1 4d4"),
    ),
    "still_thinking": Wording(N_("I am still thinking. Wait a few seconds.")),
    "cannot_play_from_here": Wording(
        N_("You cannot play from here now: it could help in a running game or puzzle.")
    ),
    # Puzzles
    "no_puzzle": Wording(N_("You have no puzzle open."), example("puzzle")),
    "only_a_puzzle": Wording(
        N_(
            "You have no game in this channel, only a puzzle. `solve` makes a move in it. "
            "`puzzle` or `puzzle daily` shows it. `puzzle solution` shows the solution."
        )
    ),
    "puzzle_over": Wording(N_("That puzzle is over."), example("puzzle")),
    "puzzle_replaced": Wording(N_("A newer puzzle replaced that one."), example("puzzle")),
    "puzzle_moved_on": Wording(N_("That board is old. Use the puzzle's latest board.")),
    "not_your_puzzle": Wording(
        N_("That puzzle is somebody else's, but you can have your own."), example("puzzle")
    ),
    "puzzle_cell_taken": Wording(
        N_("{cell} is taken. That cost you nothing: choose a free cell."), right_cell
    ),
    "spot_unreadable": Wording(
        N_("I need one line, named by two different cells."),
        LineForm("solve", {"answer": "1a1 3c3"}),
    ),
    "puzzle_length": Wording(
        Plural(
            "Those puzzles have 1 to {count} move.",
            "Those puzzles have 1 to {count} moves.",
        ),
        task_example("3"),
        counted="last",
    ),
    "puzzle_conflict": Wording(
        N_("Those do not go together. Ask for one kind of puzzle."), task_example("3")
    ),
    "which_diagonal": Wording(
        N_("A `plane diagonal` or a `space diagonal`?"), example("puzzle", kind="space diagonal")
    ),
    "nothing_overlooked": Wording(
        N_(
            "I have not seen you miss a line in a game yet. You can choose a kind of line yourself."
        ),
        example("puzzle", kind="staircase"),
    ),
}
