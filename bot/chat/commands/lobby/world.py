"""`leaderboard world`, and the settings that help a server's members find opponents."""

import re

from bot.chat.handling.call import Call
from bot.chat.handling.command import Action, number
from bot.chat.handling.feature import ExtraLadder, Feature
from bot.chat.handling.setting import Setting, read_role, read_switch
from bot.game.errors import Refusal
from bot.game.typed.options import parse_variant
from bot.game.variants import VARIANTS, Variant
from bot.service.standings import leaderboards
from bot.store.settings import Settings
from bot.ui.examples import Choice
from bot.ui.forms import Listed
from bot.ui.language import N_, _
from bot.ui.settings import role_text, world_text
from bot.ui.standings.leaderboards import leaderboard_reply, world_button

_WORLD = r"\b(?:world|global)\b"


async def show_ladder(call: Call, words: str, page: int) -> None:
    """Strangers' names are shown to all only where a manager has agreed to it."""
    if call.guild and not (await call.settings()).world:
        raise Refusal("world_is_off")
    game = re.sub(_WORLD, " ", words)
    await tap_ladder(call, parse_variant(game) if re.search(r"\w", game) else None, page)


async def tap_ladder(call: Call, variant: Variant | None, page: int) -> None:
    await call.show(
        leaderboard_reply(await call.read(leaderboards.leaderboard, variant, page, True))
    )


def _read_role(call: Call, value: str) -> int | None:
    """Only one that anybody may mention: the bot lends no member the right to ping."""
    role = read_role(call, value)
    if role and role.is_default():
        raise Refusal("role_is_everyone")
    if role and not role.mentionable:
        raise Refusal("role_not_mentionable")
    return role.id if role else None


FEATURE = Feature(
    actions=(Action("world", tap_ladder, (VARIANTS.__getitem__, number)),),
    ladders=(
        ExtraLadder(
            f".*{_WORLD}.*",
            Choice("world", lambda: _("World")),
            show_ladder,
            world_button,
            in_help=False,
        ),
    ),
    settings=(
        Setting(
            Settings.world,
            N_("World games"),
            parse=read_switch,
            wording=world_text,
            examples=("on", "off"),
        ),
        Setting(
            Settings.role_id,
            N_("Role to ping for open challenges"),
            parse=_read_role,
            wording=role_text,
            examples=("Players", "off"),
            choices=Listed.ROLES,
        ),
    ),
)
