"""The world, matches, roles and several games in one channel."""

from bot.ui import words
from bot.ui.examples import Example, example
from bot.ui.language import N_
from bot.ui.wording import Tried, Wording, with_terms


def _with_number(tried: Tried) -> Example:
    number = str(tried.refusal.details["number"])
    if tried.command == "move":
        cell = words.sample_cell(tried.variant, tried.refusal.free)
        return example("move", cell=f"{cell} game {number}")
    return _its_board(tried)


def _its_board(tried: Tried) -> Example:
    return example("board", id=str(tried.refusal.details["number"]))


REFUSALS = {
    "world_is_off": Wording(
        N_(
            "World games are off in this server. Send me this command in a direct message, or ask "
            "a server manager to turn on the setting `world`."
        ),
        example("settings", setting="world", value="on"),
    ),
    "no_world_rematch": Wording(
        N_(
            "World games are off in this server, so there is no rematch. You can play the world "
            "in a direct message with me."
        )
    ),
    "rematch_in_server": Wording(
        N_("That game began in a server. To play again, make a new challenge there."),
        example("challenge"),
    ),
    "world_needs_bot": Wording(
        N_("I cannot post your opponent's moves here. Send me this command in a direct message.")
    ),
    "world_is_open": Wording(
        N_("With `world` I choose your opponent, so name nobody."),
        example("challenge", options="world"),
    ),
    "match_length": Wording(
        N_("A match has 2 to 7 games: `bo2` to `bo7`."), with_terms(options="bo3")
    ),
    "you_are_playing": Wording(
        N_("You are already playing this game with me here. Finish it, or resign."), _its_board
    ),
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
    "other_game_ended": Wording(
        N_(
            "Another game of yours has ended here, so I did nothing. To play game {number}, look "
            "at its board first."
        ),
        _its_board,
    ),
    "not_your_game_here": Wording(
        N_("You are not playing game {number} in this channel."), example("games")
    ),
    "offers_in_several": Wording(N_("You have offers in several games. Use their buttons.")),
    "role_is_everyone": Wording(
        N_("I never ping everyone. Name a role that members choose for themselves.")
    ),
    "role_not_mentionable": Wording(
        N_("I cannot ping that role. In its settings, allow anyone to mention it.")
    ),
}
