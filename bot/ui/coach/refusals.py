"""Refusals of the learning commands, in the form of `bot.ui.refusals`."""

COACH_REFUSALS: dict[str, tuple[str, str | None]] = {
    "coach_failed": ("I could not work that out just now. Nothing has changed: try again.", None),
    # Reviews and hints
    "nothing_to_review": ("No move was made in that game.", "history"),
    "hint_in_rated_game": (
        "There are no hints in a rated game, only in casual ones and against the computer.",
        "challenge @friend casual",
    ),
    "hint_too_late": ("The game has moved on while I thought.", "hint"),
    # Puzzles
    "no_puzzle": ("You have no puzzle open.", "puzzle"),
    "only_a_puzzle": (
        "You have no game in this channel, only a puzzle: `solve` makes a move in it, `puzzle` "
        "or `puzzle daily` shows it, and `puzzle solution` gives it up.",
        "solve 2 b3",
    ),
    "puzzle_over": ("That puzzle is over.", "puzzle"),
    "puzzle_replaced": ("That puzzle has made way for a newer one.", "puzzle"),
    "puzzle_moved_on": ("That puzzle has moved on. Use its latest board.", None),
    "not_your_puzzle": ("That puzzle is somebody else's, but you can have your own.", "{example}"),
    "puzzle_cell_taken": ("{cell} is taken. That cost you nothing: pick a free cell.", "{tried}"),
    "spot_unreadable": (
        "Name one line, by two different cells of it. That cost you nothing.",
        "solve 1a1 3c3",
    ),
    "puzzle_length": ("Those puzzles run from 1 to {last} moves.", "{example}"),
    "puzzle_conflict": ("Those do not go together. Ask for one sort of puzzle.", "puzzle 3"),
    "which_diagonal": ("A `plane diagonal` or a `space diagonal`?", "puzzle space diagonal"),
    "nothing_overlooked": (
        "I have not seen you overlook a line in a game yet. You can pick a kind yourself.",
        "puzzle staircase",
    ),
    "bad_daily_channel": (
        "Name one text channel of this server, or `off`.",
        "settings daily #games",
    ),
    "cannot_post_daily": ("I cannot post there: I need the {permission} permission.", None),
}
