"""Seasons: `leaderboard month`, and a champion for each."""

import discord

from bot.chat.handling.call import Call
from bot.chat.handling.command import Action, number
from bot.chat.handling.feature import ExtraLadder, Feature
from bot.chat.handling.setting import Setting, read_posting_channel, read_role
from bot.chat.sending.errand import ErrandRunner, Tools
from bot.chat.sending.topic import Topic
from bot.game.errors import Refusal
from bot.game.typed.months import ASKS_FOR_MONTH, parse_month
from bot.service import seasons
from bot.service.people.privacy import UserLeaving
from bot.service.play.changes import GameEnded
from bot.service.request import Person
from bot.service.settings import SettingSaved
from bot.service.standings.leaderboards import LeaderboardCleared
from bot.store.store import Listener
from bot.ui.forms import Listed
from bot.ui.language import N_
from bot.ui.seasons import (
    MONTH_CHOICE,
    SEASON_REFUSALS,
    champion_reply,
    channel_setting,
    month_button,
    role_setting,
    table_reply,
    titles_section,
)
from bot.ui.standings.profile import ProfileSection


async def show_month(call: Call, words: str, page: int) -> None:
    await call.show(table_reply(await call.read(seasons.table, parse_month(words), page)))


async def _titles(call: Call, person: Person) -> ProfileSection:
    return titles_section(await call.read(seasons.titles, person))


def _may_give(member: discord.Member, role: discord.Role) -> bool:
    above = member.top_role > role or member.id == member.guild.owner_id
    return member.guild_permissions.manage_roles and above


def _read_role(call: Call, value: str) -> int | None:
    role = read_role(call, value)
    if role is None:
        return None
    if role.is_default() or role.managed:
        raise Refusal("role_not_for_giving")
    if not _may_give(role.guild.me, role):
        raise Refusal("role_out_of_reach")
    # Or a manager could hand out, through the bot, powers that nobody gave them. The bot cannot
    # tell which roles are harmless: it does not see what they open in channels hidden from it.
    if not (isinstance(call.author, discord.Member) and _may_give(call.author, role)):
        raise Refusal("role_above_you")
    return role.id


async def _change_role(tools: Tools, errand: seasons.ChangeRole) -> None:
    guild = tools.client.get_guild(errand.guild_id)
    role = guild.get_role(errand.role) if guild else None
    if role and _may_give(role.guild.me, role):
        member = await role.guild.fetch_member(errand.user)
        await (member.add_roles if errand.give else member.remove_roles)(role)


FEATURE = Feature(
    actions=(Action("month", show_month, (str, number)),),
    topics=(Topic(seasons.ChampionPost, seasons.read_champion, champion_reply),),
    errands=(ErrandRunner(seasons.ChangeRole, _change_role),),
    due=(seasons.DUE,),
    listeners=(
        Listener(GameEnded, seasons.count_game),
        Listener(SettingSaved, seasons.follow_settings),
        Listener(LeaderboardCleared, seasons.clear),
        Listener(UserLeaving, seasons.take_role_back),
    ),
    refusals=(SEASON_REFUSALS,),
    ladders=(ExtraLadder(ASKS_FOR_MONTH, MONTH_CHOICE, show_month, month_button),),
    profile=(_titles,),
    row_views=(seasons.ROW_VIEW,),
    settings=(
        Setting(
            seasons.CHANNEL,
            # Translators: a setting; its value is a channel.
            N_("Announce the month's champion"),
            parse=read_posting_channel,
            wording=channel_setting,
            examples=("here", "off"),
            choices=Listed.CHANNELS,
            in_set_up=True,
        ),
        Setting(
            seasons.ROLE,
            N_("The champion's role"),
            parse=_read_role,
            wording=role_setting,
            examples=("Champion", "off"),
            choices=Listed.ROLES,
        ),
    ),
)
