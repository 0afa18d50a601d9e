"""Refusals of turns and offers."""

from bot.ui import words
from bot.ui.examples import Example, example
from bot.ui.language import N_
from bot.ui.refusals.wording import Tried, Wording, for_players, its_board, with_id, with_terms


def _with_number(tried: Tried) -> Example:
    number = str(tried.refusal.details["number"])
    if tried.command == "move":
        cell = words.sample_cell(tried.variant, tried.refusal.free)
        return example("move", cell=f"{cell} game {number}")
    return its_board(tried)


PLAY_REFUSALS = {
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
    "game_displaced": Wording(
        N_("Game {number} goes on in your direct messages. If you got none, bring it here."),
        its_board,
    ),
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
    "you_dropped_out": Wording(N_("You have left that game."), with_terms()),
    "stale_board": Wording(
        N_("That button is from an earlier turn. Use the latest board."), example("board")
    ),
    "game_or_pad": Wording(
        N_(
            "Is that cell for game {number}, or for your lesson, puzzle or analysis? I played "
            "nothing. Tap the cell on its board, or look at the game first."
        ),
        example("board"),
    ),
    "too_late_to_abort": Wording(
        N_("Everyone has moved, so it is too late to abort."), example("resign")
    ),
    "which_game": Wording(
        N_("Several games are running here. Name a player."), example("board", player="@player")
    ),
    "not_playing": Wording(N_("{name} has no game here."), example("games")),
    "still_running": Wording(N_("That game is still running."), example("board")),
    "no_past_game": Wording(N_("You have not finished a game here yet."), example("play")),
    # Slow games
    "no_time_given": Wording(
        N_("The game has changed since you opened that menu, so I gave no time."), example("board")
    ),
    "no_next_game": Wording(N_("No other game waits for your move.")),
    # Offers
    "no_offer": Wording(
        N_("There is no offer for you to accept. Maybe it has expired."), example("board")
    ),
    "offer_lapsed": Wording(N_("That offer has expired, or has been answered."), example("board")),
    "agreed_already": Wording(
        N_("You have agreed already. We are waiting for the others."), example("cancel")
    ),
    "no_longer_abort": Wording(
        N_("Everyone has moved now. If you resign, you lose."), example("resign")
    ),
    "which_offer": Wording(
        N_("There are several offers. Say which one you mean."), example("draw")
    ),
    "no_guide_here": Wording(N_("There is no guide in a rated game, a tournament or 3T.")),
    "computer_plays_on": Wording(N_("The computer does not accept draws."), example("resign")),
    # Several games in one channel
    "which_of_yours": Wording(
        # Translators: {ids} are the numbers of the games.
        N_(
            "You have several games here: {ids}. Use the buttons under a board, or add "
            "`game {number}` to your command."
        ),
        _with_number,
        after_slash=N_(
            "You have several games here: {ids}. Use the buttons under a board. Its More button "
            "has the other actions."
        ),
    ),
    "between_games": Wording(N_("That game is over. The next one follows in a few seconds.")),
    "at_other_game": Wording(
        N_(
            "That may have been meant for another game of yours, so I did nothing. To play game "
            "{number}, look at its board first."
        ),
        its_board,
    ),
    "not_your_game_here": Wording(
        N_("You are not playing game {number} in this channel."), example("games")
    ),
    "offers_in_several": Wording(N_("You have offers in several games. Use their buttons.")),
    # Moderators and tournaments
    "draw_too_early": Wording(N_("In a tournament, both players must move before a draw.")),
    "official_game": Wording(N_("There are no hints or undos in a tournament game.")),
    "own_rated_game": Wording(
        N_("A moderator cannot end their own rated, match or tournament game."), example("resign")
    ),
    "which_id": Wording(
        # Translators: {ids} are the numbers of the games.
        N_("That player has several games: {ids}. Give the number."),
        with_id,
    ),
}
