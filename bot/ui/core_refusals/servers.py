"""Permissions, settings, tables and a player's data."""

from bot.ui.examples import example
from bot.ui.language import N_, Plural
from bot.ui.wording import Wording, for_setting, with_id

REFUSALS = {
    "servers_only": Wording(
        N_("That works only in a server where I am a member. A server manager can invite me."),
        example("profile"),
    ),
    "no_such_page": Wording(N_("Pages go from 1 to {last}."), example("leaderboard")),
    "no_more_history": Wording(N_("There is no such page."), example("history")),
    "bots_have_no_record": Wording(N_("Bots have no profile or history."), example("profile")),
    "not_allowed_here": Wording(N_("In this server I play only in {channels}.")),
    "allowed_channels_gone": Wording(
        N_("My channels in this server are gone. A server manager must choose new ones."),
        example("settings", setting="channels", value="all"),
    ),
    "remove_whom": Wording(
        N_("Add the player: type @ and choose from the list, or give their id.")
    ),
    "not_on_leaderboard": Wording(N_("That player has no rating in this server.")),
    "reset_is_whole": Wording(
        N_("You cannot reset only one leaderboard. A reset is for all games."),
        example("settings", setting="reset"),
    ),
    "cannot_post": Wording(
        # Translators: {permission} is Discord's name for it, such as Attach Files.
        N_("I cannot run a game here: I need the {permission} permission.")
    ),
    "needs_permission": Wording(N_("That is for members with the {permission} permission.")),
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
    "bad_prefix": Wording(
        N_(
            "A prefix has 1 to 5 characters. It cannot start with /, or contain a space, @, <, "
            "backslash or backtick."
        ),
        example("settings", setting="prefix", value="?"),
    ),
    "bad_channels": Wording(
        Plural(
            "Name up to {count} channel of this server, or `all`.",
            "Name up to {count} channels of this server, or `all`.",
        ),
        for_setting,
    ),
    "bad_channel": Wording(N_("Name one text channel of this server, or `off`."), for_setting),
    "cannot_post_there": Wording(N_("I cannot post there: I need the {permission} permission.")),
    "bad_role": Wording(
        N_("Name one role of this server, or `off`. Type @ and choose from the list.")
    ),
    "same_name": Wording(
        # Translators: {sign} is @ for a role, or # for a channel.
        N_("More than one is named “{word}”. Type {sign} and choose from the list.")
    ),
    "no_such_setting": Wording(
        # Translators: {names} are typed words, which stay English.
        N_("There is no setting “{word}”. The settings are: {names}."),
        example("settings"),
    ),
    "no_such_language": Wording(N_("Name one of my languages: {names}.")),
    "on_or_off": Wording(N_("That setting is `on` or `off`."), for_setting),
    "not_a_choice": Wording(N_("That setting is one of these: {names}."), for_setting),
    "data_underway": Wording(N_("I am still collecting your data. It will come soon.")),
    "not_your_button": Wording(N_("That button is for somebody else."), example("help")),
    "confirmation_lapsed": Wording(N_("That question has expired. Send the command again.")),
}
