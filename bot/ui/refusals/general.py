"""Refusals that belong to no subject: of a place, a permission, a button or a busy bot."""

from bot.ui.examples import example
from bot.ui.language import N_
from bot.ui.refusals.wording import Wording, with_terms

GENERAL_REFUSALS = {
    "not_a_person": Wording(
        N_("I cannot find that member. Mention a person, not a role."), with_terms()
    ),
    "near_miss": Wording(N_("I do not know “{word}”. Did you mean {command}?")),
    "others_versus": Wording(
        N_(
            "If those two want to play, one of them must challenge the other. To play with both "
            "of them, remove `vs`."
        ),
        example("challenge", opponent="@friend", third="@other"),
    ),
    "engine_is_busy": Wording(N_("The computer is busy with other games. Try again in a moment.")),
    "engine_failed": Wording(N_("I could not calculate that now. Nothing has changed: try again.")),
    "pad_turning": Wording(
        N_(
            "The buttons were still changing to another plane, so I played nothing. Tap your cell "
            "again."
        )
    ),
    "form_too_late": Wording(N_("I was too slow to open the form. Tap again.")),
    "stale_button": Wording(N_("That button no longer works."), example("help")),
    "outside_thread": Wording(
        N_("I am not in this private thread. Mention me here to add me, then ask again.")
    ),
    "answers_are_private": Wording(
        N_(
            "This server shows my answers only to you, so nobody else can see a game. Play in a "
            "direct message, or ask a server manager to allow Use External Apps."
        )
    ),
    "servers_only": Wording(
        N_("That works only in a server where I am a member. A server manager can invite me."),
        example("profile"),
    ),
    "not_allowed_here": Wording(N_("In this server I play only in {channels}.")),
    "allowed_channels_gone": Wording(
        N_("My channels in this server are gone. A server manager must choose new ones."),
        example("settings", setting="channels", value="all"),
    ),
    "cannot_post": Wording(
        # Translators: {permission} is Discord's name for it, such as Attach Files.
        N_("I cannot run a game here: I need the {permission} permission.")
    ),
    "needs_permission": Wording(N_("That is for members with the {permission} permission.")),
    "data_underway": Wording(N_("I am still collecting your data. It will come soon.")),
    "not_your_button": Wording(N_("That button is for somebody else."), example("help")),
    "confirmation_lapsed": Wording(N_("That question has expired. Send the command again.")),
}
