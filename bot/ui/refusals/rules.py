"""What the rules refuse, and text that cannot be read as a cell, claim, record or option."""

from bot.ui.examples import example
from bot.ui.language import N_, Plural
from bot.ui.refusals.wording import (
    Wording,
    any_move,
    for_players,
    peg_alone,
    right_cell,
    right_line,
    two_lines,
    with_game,
    with_guess,
    with_terms,
)

RULE_REFUSALS = {
    # Cells
    "too_long": Wording(
        Plural(
            "That is too long: I read up to {count} character.",
            "That is too long: I read up to {count} characters.",
        )
    ),
    "no_cell": Wording(N_("The cell is missing."), right_cell),
    "no_such_cell": Wording(N_("That cell is not on this board."), right_cell),
    "cell_unreadable": Wording(N_("I could not read that as a cell."), right_cell),
    "plane_missing": Wording(N_("The plane is missing: it comes first."), right_cell),
    "cube_missing": Wording(
        N_("The cube is missing: give the cube, then the plane, then the cell."), right_cell
    ),
    "row_missing": Wording(N_("The row is missing: it comes after the column letter."), right_cell),
    "cube_range": Wording(N_("Cubes go from 1 to {last}."), right_cell),
    "plane_range": Wording(N_("Planes go from 1 to {last}."), right_cell),
    "column_range": Wording(
        # Translators: columns are the Latin letters a, b, c and d.
        N_("Columns go from a to {last}."),
        right_cell,
    ),
    "row_range": Wording(N_("Rows go from 1 to {last}."), right_cell),
    "column_is_letter": Wording(
        N_("The column is a letter, and comes before the row."), right_cell
    ),
    "plane_or_row": Wording(
        N_("I cannot tell which number is the plane. Put the row after the letter."), right_cell
    ),
    "cube_or_plane": Wording(
        N_("I cannot tell which number is the cube. Put cube and plane first."), right_cell
    ),
    "too_many_numbers": Wording(N_("That is too many numbers for one cell."), right_cell),
    "one_cell": Wording(N_("One cell at a time, please."), right_cell),
    "one_cell_or_claim": Wording(
        N_("One cell at a time. To claim a line, write `claim` before it."), right_cell
    ),
    "taken": Wording(
        # Translators: {cell} is a cell, such as 2b3.
        N_("{cell} is taken. Choose a free cell."),
        right_cell,
    ),
    "centre": Wording(N_("The centre belongs to everyone. Nobody can play there."), right_cell),
    "peg_full": Wording(N_("Peg {peg} is full. Choose another."), right_cell),
    "would_land": Wording(
        N_("That counter would land on plane {plane}. The peg is enough."), peg_alone
    ),
    # Claims
    "claim_unreadable": Wording(N_("I could not read those cells."), right_line),
    "claim_needs_two": Wording(N_("A line needs two cells."), right_line),
    "claim_unclear": Wording(
        N_("Put `;` between the lines, so that I can see where each one ends."), two_lines
    ),
    "centre_by_name": Wording(N_("Name the centre as a cell: it is `{cell}`."), right_line),
    "claimed_already": Wording(
        # Translators: {line} is the cells of a line.
        N_("`{line}` is claimed already. That cost you nothing.")
    ),
    "claim_slip": Wording(N_("`{line}` is not a line. Is one cell a typing error?"), right_line),
    "claims_dropped": Wording(N_("After the false claim, I did not look at `{line}`.")),
    "claims_unscored": Wording(N_("These claims changed nothing: `{line}`.")),
    "claim_before_move": Wording(N_("You have no counter on the board yet."), any_move),
    "claims_barred": Wording(N_("You made a false claim, so this counter scores no more lines.")),
    "claims_automatic": Wording(N_("Nothing to claim: in this game I score every line myself.")),
    "no_claims_here": Wording(N_("You claim lines only in 3T. In this game, the first line wins.")),
    "stale_claim": Wording(
        N_("You have moved since then. Tap Claim on the latest board."), example("board")
    ),
    "already_done": Wording(N_("You have said that you are done.")),
    "not_closing": Wording(
        N_("That is only for the end of a 3T game, after the last counter."), example("board")
    ),
    # Records
    # Translators: {word} is the move as it was typed, and {cause} a whole sentence.
    "record_move": Wording(N_("Move {move} ({word}): {cause}")),
    "record_ended": Wording(N_("The game ended with move {last}.")),
    "record_numbering": Wording(
        N_("The move number is wrong. Is a move missing, or is this another game?")
    ),
    "record_digits": Wording(
        N_("Give three digits from 1 to {last}: plane, column and row. 123 is 1b3.")
    ),
    "record_digits_4d": Wording(
        N_("Give four digits from 1 to {last}: cube, plane, column and row. 3123 is 3.1b3.")
    ),
    "record_from_one": Wording(N_("Count columns and rows from 1, not from 0. (1,1) is a1.")),
    "record_bracket": Wording(
        N_("A bracket is not closed, so I cannot tell where the moves go on.")
    ),
    "record_two_games": Wording(N_("That names two games. Name only one, before the moves.")),
    # Options
    "option_guess": Wording(
        # Translators: {word} is what was typed; {guess} is an option, which stays English.
        N_("I do not know “{word}”. Did you mean {guess}?"),
        with_guess,
    ),
    "option_unknown": Wording(
        N_("I do not know the option “{word}”. To name a player, type @ and choose from the list."),
        with_terms(game="3t", options="casual", clock="5+3"),
    ),
    "options_conflict": Wording(
        N_("“{first}” and “{second}” do not go together. Choose one."), with_terms(seat="first")
    ),
    "four_d": Wording(
        N_("Four dimensions (`3t-4d`) or four days (`4days`)?"), with_terms(game="3t-4d")
    ),
    "three_d": Wording(
        N_("The game (`qubic`), or three days (`3days`)?"), with_terms(clock="3days")
    ),
    "not_a_mention": Wording(N_("That name is not a mention. Type @ and choose from the list.")),
    "clock_short": Wording(
        N_("The shortest clock is 30 seconds per move."), with_terms(clock="30s")
    ),
    "clock_long": Wording(N_("The longest clock is 7 days per move."), with_terms(clock="7days")),
    "clock_total": Wording(
        N_("That clock needs whole minutes (1 to 180) plus whole seconds (0 to 180)."),
        with_terms(clock="5+3"),
    ),
    "clock_comma": Wording(N_("Write the time without a comma."), with_terms(clock="90min")),
    "clock_expected": Wording(
        N_("I need a clock, such as `10min`, `1day` or `5+3`."), with_terms(clock="5+3")
    ),
    "game_expected": Wording(
        # Translators: here and everywhere, what stands in `backticks` is typed: keep it.
        N_("The games are `qubic`, `scorefour`, `3t` and `3t-4d`."),
        with_game,
    ),
    "level_range": Wording(
        N_("The computer's levels go from 1 to 6, in tenths, and a clock needs a unit."),
        example("play", level="2.5", clock="10min"),
    ),
    "player_count": Wording(
        N_("A game is for two or three players."),
        example("challenge", opponent="@friend", third="@other"),
    ),
    "match_length": Wording(
        N_("A match has 2 to 7 games: `bo2` to `bo7`."), with_terms(options="bo3")
    ),
    # Turns
    "out_of_turn": Wording(N_("It is not your turn."), example("board")),
    "game_over": Wording(N_("That game is over."), for_players(example("rematch"))),
    "no_more_moves": Wording(
        N_("All counters are placed. Claim your last lines, then tap Done."), example("done")
    ),
    "nothing_to_undo": Wording(N_("You have no move to undo.")),
    "undo_with_claims": Wording(
        N_("There is no undo in 3T with claims."), with_terms(game="3t", options="auto")
    ),
}
