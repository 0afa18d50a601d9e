"""Challenges, and their options."""

from bot.ui.examples import example
from bot.ui.language import N_, Plural
from bot.ui.wording import Wording, with_game, with_guess, with_player, with_terms

REFUSALS = {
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
    "not_a_person": Wording(
        N_("I cannot find that member. Mention a person, not a role."), with_terms()
    ),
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
        N_("The computer's levels go from 1 to 6, and a clock needs a unit."),
        example("play", level="3", clock="10min"),
    ),
    "player_count": Wording(
        N_("A game is for two or three players."),
        example("challenge", opponent="@friend", third="@other"),
    ),
    "too_many_named": Wording(
        N_("You named too many players for that game."),
        example("challenge", opponent="@friend", third="@other"),
    ),
    "no_third_seat": Wording(
        N_("You can move third only in a game for three."), example("challenge", options="3p third")
    ),
    "auto_needs_3t": Wording(N_("`auto` is only for 3T."), with_terms(game="3t", options="auto")),
    "level_needs_computer": Wording(
        N_("A number alone is the computer's level. A clock needs a unit."),
        with_terms(clock="5min"),
    ),
    "computer_is_unrated": Wording(
        N_("Games with the computer are never rated."), example("play", level="3")
    ),
    "near_miss": Wording(N_("I do not know “{word}”. Did you mean {command}?")),
    # Challenges
    "others_versus": Wording(
        N_(
            "If those two want to play, one of them must challenge the other. To play with both "
            "of them, remove `vs`."
        ),
        example("challenge", opponent="@friend", third="@other"),
    ),
    "challenged_self": Wording(
        N_("You cannot challenge yourself, but you can play the computer."), example("play")
    ),
    "challenged_bot": Wording(N_("Other bots cannot play, but I can."), example("play")),
    "named_twice": Wording(
        N_("You named the same player twice."),
        example("challenge", opponent="@friend", third="@other"),
    ),
    "alone_in_dm": Wording(
        N_("Nobody else can see this chat. Play the computer, or a person anywhere in the world."),
        example("challenge", options="world"),
    ),
    "world_clock_is_unrated": Wording(
        N_("In the world, only these clocks are rated: `3+2`, `5+3`, `10+5` and `1day`."),
        example("challenge", options="world 5+3"),
    ),
    "you_play_fast": Wording(
        N_("You are playing a fast game. Finish it before you start another."), example("games")
    ),
    "they_play_fast": Wording(N_("{name} is playing a fast game. Try again when it has ended.")),
    "you_have_too_many": Wording(
        Plural(
            "You have {count} game running, which is the limit.",
            "You have {count} games running, which is the limit.",
        ),
        example("games"),
    ),
    "they_have_too_many": Wording(
        Plural(
            "{name} has {count} game running, which is the limit.",
            "{name} has {count} games running, which is the limit.",
        )
    ),
    "too_many_challenges": Wording(
        Plural(
            "You have {count} open challenge, which is the limit.",
            "You have {count} open challenges, which is the limit.",
        ),
        example("cancel"),
    ),
    "bot_is_full": Wording(N_("I am running too many games. Try again later.")),
    "engine_is_busy": Wording(N_("The computer is busy with other games. Try again in a moment.")),
    "engine_failed": Wording(N_("I could not calculate that now. Nothing has changed: try again.")),
    "aborts_too_often": Wording(
        # Translators: {until} reads like "in 10 minutes".
        N_("You have aborted several games. You can play people again {until}."),
        example("play"),
    ),
    "no_challenge": Wording(
        N_(
            "There is no challenge here to accept. Maybe it expired, was cancelled, or somebody "
            "else accepted it."
        ),
        example("challenge"),
    ),
    "challenge_gone": Wording(
        N_("That challenge has expired, was cancelled, or somebody else accepted it."),
        example("challenge"),
    ),
    "own_challenge": Wording(
        N_("That is your own challenge. Somebody else must accept it."), example("cancel")
    ),
    "accepted_already": Wording(
        N_("You have accepted already. We are waiting for another player."), example("cancel")
    ),
    "not_invited": Wording(N_("That challenge is for somebody else."), example("challenge")),
    "open_to_all": Wording(
        N_("That challenge is open to anyone. You do not need to decline it."), example("accept")
    ),
    "which_challenge": Wording(
        N_("There are several challenges here. Name the player."), with_player
    ),
    "nothing_to_decline": Wording(
        N_("There is no challenge or offer here for you to decline."), example("games")
    ),
    "nothing_to_cancel": Wording(
        N_("You have no challenge or offer here to cancel."), example("challenge")
    ),
}
