"""Leaderboards, profiles and history."""

import re
from functools import partial
from typing import Annotated

from bot.chat.handling.arguments import Arguments
from bot.chat.handling.call import Call
from bot.chat.handling.command import Action, Command, number
from bot.chat.handling.feature import Feature
from bot.chat.handling.options import OneOf, PersonOption
from bot.chat.receiving.interaction_call import InteractionCall
from bot.game.typed.options import parse_variant
from bot.game.variants import VARIANTS, Variant
from bot.service.people.preferences import own_preferences
from bot.service.request import Person
from bot.service.standings import leaderboards
from bot.ui.examples import example
from bot.ui.standings.leaderboards import history_reply, leaderboard_reply
from bot.ui.standings.profile import profile_reply
from bot.ui.words import game_title

_DATED = r"[a-z,]\s+20\d\d\W*$|\d[/.]\d"
"""These numbers are no page."""


async def history(call: Call, player: PersonOption = None, page: int | None = None) -> None:
    found = await call.read(leaderboards.history, player or call.user, 1 if page is None else page)
    await call.show(history_reply(found))


async def tap_history(call: InteractionCall, user_id: int, page: int) -> None:
    await history(call, call.user if user_id == call.user.id else Person(user_id, ""), page)


def feature(others: Feature) -> Feature:
    """With the ladders and the sections of a profile that other features bring."""
    labels = {key: partial(game_title, key) for key in VARIANTS} | dict(
        ladder.choice for ladder in others.ladders
    )
    tables = OneOf({words: words for words in labels}, lambda words: labels[words]())
    topic = others.help_topics["leaderboard"]
    more = [example("leaderboard", game=extra.choice) for extra in others.ladders if extra.in_help]

    async def show_leaderboard(call: Call, variant: Variant | None, page: int) -> None:
        board = await call.read(leaderboards.leaderboard, variant, page)
        await call.show(leaderboard_reply(board, (ladder.button() for ladder in others.ladders)))

    async def leaderboard(
        call: Call, game: Annotated[str | None, tables] = None, page: int | None = None
    ) -> None:
        page = 1 if page is None else page
        for ladder in others.ladders:
            if game and re.fullmatch(rf"\W*(?:{ladder.pattern})\W*", game):
                await ladder.show(call, game, page)
                return
        await show_leaderboard(call, parse_variant(game) if game else None, page)

    async def typed_leaderboard(call: Call, text: str) -> None:
        arguments = Arguments(call, text)
        page = None if re.search(_DATED, arguments.text) else arguments.number()
        await leaderboard(call, arguments.rest(), page)

    async def profile(call: Call, player: PersonOption = None) -> None:
        found = await call.read(leaderboards.profile, player or call.user)
        sections = [await section(call, found.person) for section in others.profile]
        theme = (await call.read(own_preferences)).theme
        guilds = (call.backend.client.get_guild(rating.scope) for rating in found.ratings)
        servers = {guild.id: guild.name for guild in guilds if guild and guild != call.guild}
        await call.reply(profile_reply(found, sections, theme, servers))

    return Feature(
        commands=(
            Command(
                "leaderboard",
                leaderboard,
                typed=typed_leaderboard,
                aliases=("top", "lb"),
                user_install=True,
            ),
            Command("profile", profile, (Arguments.person,), user_install=True),
            Command("history", history, (Arguments.person, Arguments.number)),
        ),
        actions=(
            Action("top", show_leaderboard, (VARIANTS.__getitem__, number)),
            Action("history", tap_history, (number, number)),
        ),
        help=({"leaderboard": topic._replace(examples=(*topic.examples, *more))},),
    )
