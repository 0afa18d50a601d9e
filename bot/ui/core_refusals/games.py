"""Turns and offers."""

from bot.ui.examples import example
from bot.ui.language import N_
from bot.ui.wording import Wording, for_players, with_player, with_terms

REFUSALS = {
    # Turns
    "no_game": Wording(
        N_("You have no game in this channel. Challenge somebody, or play the computer."),
        example("play"),
    ),
    "accept_first": Wording(N_("The game starts when you accept it."), example("accept")),
    "not_accepted_yet": Wording(N_("The game starts when everyone has accepted.")),
    "time_ran_out": Wording(N_("Your time ran out, so that game is over."), example("rematch")),
    "last_game_over": Wording(
        N_("You have no game in this channel: your last one is over."), example("rematch")
    ),
    "game_elsewhere": Wording(N_("You have no game in this channel. Yours is in <#{channel}>.")),
    "no_such_game": Wording(
        N_("There is no game with that number here."), for_players(example("history"))
    ),
    "not_your_game": Wording(N_("That is not your game, but you can start one."), example("play")),
    "other_game": Wording(N_("That is not your game. Yours is game {number}."), example("board")),
    "not_your_turn": Wording(
        # Translators: {player} is a name. In the past tense: it may be read a turn later.
        N_("It was not your turn yet, so I played nothing: {player} was to move."),
        example("board"),
    ),
    "out_of_turn": Wording(N_("It is not your turn."), example("board")),
    "you_dropped_out": Wording(N_("You have left that game."), with_terms()),
    "game_over": Wording(N_("That game is over."), for_players(example("rematch"))),
    "no_more_moves": Wording(
        N_("All counters are placed. Claim your last lines, then tap Done."), example("done")
    ),
    "stale_board": Wording(
        N_("That button is from an earlier turn. Use the latest board."), example("board")
    ),
    "pad_turning": Wording(
        N_(
            "The buttons were still changing to another plane, so I played nothing. Tap your cell "
            "again."
        )
    ),
    "form_too_late": Wording(N_("I was too slow to open the form. Tap again.")),
    "game_or_pad": Wording(
        N_(
            "Is that cell for game {number}, or for your lesson, puzzle or analysis? I played "
            "nothing. Tap the cell on its board, or look at the game first."
        ),
        example("board"),
    ),
    "stale_button": Wording(N_("That button no longer works."), example("help")),
    "too_late_to_abort": Wording(
        N_("Everyone has moved, so it is too late to abort."), example("resign")
    ),
    "which_game": Wording(
        N_("Several games are running here. Name a player."), example("board", player="@player")
    ),
    "not_playing": Wording(N_("{name} has no game here."), example("games")),
    "still_running": Wording(N_("That game is still running."), example("board")),
    "no_past_game": Wording(N_("You have not finished a game here yet."), example("play")),
    # Offers
    "no_offer": Wording(
        N_("There is no offer for you to accept. Maybe it has expired."), example("board")
    ),
    "offer_lapsed": Wording(N_("That offer has expired, or has been answered."), example("board")),
    "agreed_already": Wording(
        N_("You have agreed already. We are waiting for the others."), example("cancel")
    ),
    "offer_or_challenge": Wording(
        N_("You have both an offer and a challenge. Use the buttons, or name the player."),
        with_player,
    ),
    "rematch_in_thread": Wording(
        N_("Your last game was in <#{channel}>. Ask for the rematch there.")
    ),
    "no_longer_abort": Wording(
        N_("Everyone has moved now. If you resign, you lose."), example("resign")
    ),
    "which_offer": Wording(
        N_("There is a draw offer and an undo request. Say which one you mean."), example("draw")
    ),
    "computer_plays_on": Wording(N_("The computer does not accept draws."), example("resign")),
    "nothing_to_undo": Wording(N_("You have no move to undo.")),
    "undo_with_claims": Wording(
        N_("There is no undo in 3T with claims."), with_terms(game="3t", options="auto")
    ),
    "no_past_game_here": Wording(
        N_("You have no game in this channel to play again."), with_terms()
    ),
    "stale_rematch": Wording(N_("You have already started a newer game here."), example("rematch")),
    "opponent_erased": Wording(N_("A player of that game is no longer here."), with_terms()),
}
