"""A challenge by touch: from a button, or from a member's context menu."""

import asyncio

import discord

from bot.chat.commands.lobby.challenges import challenge
from bot.chat.failures import REQUEST_SECONDS
from bot.chat.handling.call import Call, person_of
from bot.chat.handling.command import Action, Command, game_or_default, number
from bot.chat.handling.feature import Feature
from bot.chat.receiving.interaction_call import InteractionCall
from bot.game.errors import Refusal
from bot.game.variants import Variant
from bot.service.request import Person
from bot.ui.home import CHALLENGE
from bot.ui.lobby.challenge_form import Occasion, challenge_form


async def open_form(
    call: InteractionCall, variant: Variant | None, opponent: Person | None = None
) -> None:
    in_server = call.place.in_server
    alone = not (in_server or call.as_guest)
    usual = await call.settings()
    occasion = Occasion(
        variant or usual.variant,
        usual.control,
        opponent,
        in_server=in_server,
        alone=alone,
        reaches_world=alone or usual.world,
    )
    async with call.wording(private=True):
        await call.open_form(challenge_form(occasion))


async def challenge_member(call: InteractionCall, opponent: Person) -> None:
    if opponent.id == call.user.id:
        raise Refusal("challenged_self")
    if opponent.is_bot and not opponent.is_computer:
        raise Refusal("challenged_bot")
    await open_form(call, None, opponent)


async def send_form(call: InteractionCall, opponent_id: int) -> None:
    answers = call.filled
    ids = [opponent_id] if opponent_id else map(int, answers.get("people", "").split())
    invited = [await _person(call, user_id) for user_id in ids]
    opponent, third = [*invited, None, None][:2]
    terms = " ".join(answers.get(field, "") for field in ("game", "clock", "options"))
    await challenge(call, opponent, options=terms, third=third)


async def _person(call: Call, user_id: int) -> Person:
    client = call.backend.client
    fetch = call.guild.fetch_member if call.guild else client.fetch_user
    try:
        async with asyncio.timeout(REQUEST_SECONDS):
            return person_of(await fetch(user_id), client)
    except discord.NotFound:
        raise Refusal("not_a_person") from None


FEATURE = Feature(
    member_commands=(Command(CHALLENGE, challenge_member, user_install=True),),
    actions=(
        Action("terms", open_form, (game_or_default,), anywhere=False),
        Action("ask", send_form, (number,), anywhere=False),
    ),
)
