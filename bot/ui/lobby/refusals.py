"""Refusals of challenges and rematches."""

from bot.ui.examples import example
from bot.ui.language import N_, Plural
from bot.ui.refusals.wording import Wording, its_board, with_player, with_terms

_WITH_ODDS = example("challenge", opponent="@friend", game="qubic", options="odds")

LOBBY_REFUSALS = {
    # Options
    "too_many_named": Wording(
        N_("You named too many players for that game."),
        example("challenge", opponent="@friend", third="@other"),
    ),
    "no_third_seat": Wording(
        N_("You can move third only in a game for three."), example("challenge", options="3p third")
    ),
    "auto_needs_3t": Wording(N_("`auto` is only for 3T."), with_terms(game="3t", options="auto")),
    "guide_not_in_3t": Wording(
        N_("3T has no guide: there you score by seeing the lines yourself."),
        with_terms(game="qubic", options="guide"),
    ),
    "guide_is_unrated": Wording(
        N_("Games with the guide are never rated."), with_terms(game="qubic", options="guide")
    ),
    "balanced_needs_qubic": Wording(
        N_("`balanced` is only for Qubic with two players."),
        with_terms(game="qubic", options="balanced"),
    ),
    "odds_not_here": Wording(
        N_("`odds` is only for Qubic and Score Four, with two players."), _WITH_ODDS
    ),
    "odds_are_unrated": Wording(N_("Games with odds are never rated."), _WITH_ODDS),
    "odds_fix_the_order": Wording(N_("With odds, the weaker player moves first."), _WITH_ODDS),
    "odds_need_people": Wording(
        N_("Odds are for two people. With the computer, choose a level."),
        example("play", level="2"),
    ),
    "level_needs_computer": Wording(
        N_("A number alone is the computer's level. A clock needs a unit."),
        with_terms(clock="5min"),
    ),
    "computer_is_unrated": Wording(
        N_("Games with the computer are never rated."), example("play", level="3")
    ),
    "guest_is_unrated": Wording(
        N_("I cannot remind players in this chat, so games here are never rated."),
        example("challenge"),
    ),
    # Challenges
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
    # Answers and rematches
    "offer_or_challenge": Wording(
        N_("You have both an offer and a challenge. Use the buttons, or name the player."),
        with_player,
    ),
    "rematch_in_thread": Wording(
        N_("Your last game was in <#{channel}>. Ask for the rematch there.")
    ),
    "no_past_game_here": Wording(
        N_("You have no game in this channel to play again."), with_terms()
    ),
    "stale_rematch": Wording(N_("You have already started a newer game here."), example("rematch")),
    "opponent_erased": Wording(N_("A player of that game is no longer here."), with_terms()),
    # The world, and the role to ping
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
    "you_are_playing": Wording(
        N_("You are already playing this game with me here. Finish it, or resign."), its_board
    ),
    "role_is_everyone": Wording(
        N_("I never ping everyone. Name a role that members choose for themselves.")
    ),
    "role_not_mentionable": Wording(
        N_("I cannot ping that role. In its settings, allow anyone to mention it.")
    ),
    # Blocks, and what keeps asking fair
    "banned": Wording(N_("The operator of this bot has banned you from world games.")),
    "reported_already": Wording(N_("You have already reported this game.")),
    "cannot_meet": Wording(N_("I cannot start a game between you and {name}.")),
    "not_a_member": Wording(N_("{name} is not in this server."), example("challenge")),
    "asked_too_often": Wording(
        # Translators: {until} reads like "in 10 minutes".
        N_("{name} did not accept your last offers. You can ask again {until}.")
    ),
    "changed_to_draw": Wording(
        N_("The offer has just changed: {name} now offers a **draw**. If you agree, tap Accept.")
    ),
    "changed_to_undo": Wording(
        N_("The offer has just changed: {name} now asks for an **undo**. If you agree, tap Accept.")
    ),
    "changed_to_guide": Wording(
        N_("The offer has just changed: {name} now asks about the **guide**. Read it again.")
    ),
    "changed_to_challenge": Wording(
        N_("The challenge from {name} has just changed. Read it again. If you agree, tap Accept.")
    ),
    "cannot_block": Wording(
        N_("You can block only another person."), example("block", player="@player")
    ),
    "too_many_blocks": Wording(
        Plural(
            "You can block up to {count} person. Unblock somebody first.",
            "You can block up to {count} people. Unblock somebody first.",
        ),
        example("block"),
    ),
    "not_blocked": Wording(N_("You have already unblocked that person."), example("block")),
}
