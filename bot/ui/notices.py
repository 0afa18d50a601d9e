"""Short messages, and the names of permissions and threads."""

from collections.abc import Sequence

from bot.service.play.games import Game
from bot.ui import words
from bot.ui.language import N_, _
from bot.ui.reply import Reply

PERMISSION_NAMES = {
    # Translators: these eight are Discord's permissions. Use its own names for them.
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "attach_files": N_("Attach Files"),
    "embed_links": N_("Embed Links"),
    "create_public_threads": N_("Create Public Threads"),
    "manage_guild": N_("Manage Server"),
    "manage_messages": N_("Manage Messages"),
}
UPLOADS = "uploads"
"""Stands for a permission where Discord refuses pictures although the bot may attach them."""
_NO_THREAD = N_(
    "I do not have the {permission} permission here, so games are played in the channel."
)
_FALLBACKS = {
    "attach_files": N_(
        "I do not have the {permission} permission here, so boards are shown as text."
    ),
    "embed_links": N_(
        "I do not have the {permission} permission here, so lists are shown as plain text."
    ),
    "create_public_threads": _NO_THREAD,
    "send_messages_in_threads": _NO_THREAD,
}


def done() -> Reply:
    # Translators: the action is finished. Not the button that ends a player's claims.
    return Reply(_("Done."))


def kept() -> Reply:
    return Reply(_("Nothing has changed."), aside=True)


def board_moved() -> Reply:
    return Reply(_("That board was old. The game continues in a newer message."))


def missing_permission(permission: str) -> str:
    if permission == UPLOADS:
        return words.small(_("Discord does not accept my pictures here, so I use text."))
    return words.small(_(_FALLBACKS[permission], permission=_(PERMISSION_NAMES[permission])))


def thread_name(variant_id: str, names: Sequence[str]) -> str:
    players = words.versus(*(words.unformatted(name or _("Computer")) for name in names))
    return _("{game}: {players}", game=words.game_title(variant_id), players=players)


def started_in_thread(game: Game, thread_id: int) -> Reply:
    players, thread = words.versus(*map(words.name, game.seats)), words.channel(thread_id)
    return Reply(
        _("{players}: your game has started in {channel}.", players=players, channel=thread)
    )
