"""Tournaments: Swiss and arena."""

from bot.chat.commands.tournaments import attendance, command, errands
from bot.chat.handling.call import Call
from bot.chat.handling.feature import Feature
from bot.chat.sending.topic import Topic
from bot.service.delivery.deadlines import TimeRanOut
from bot.service.delivery.places import ChannelGone, GuildLeft
from bot.service.heartbeat import DownTime
from bot.service.people.privacy import UserLeaving
from bot.service.play.changes import GameEnded
from bot.service.request import Person
from bot.service.settings import SettingSaved
from bot.service.tournaments import director, editing, entering, games, posts, standings
from bot.store.delivery.posts import Post
from bot.store.store import Listener
from bot.ui.standings.profile import ProfileSection
from bot.ui.tournaments.attendance import ATTENDANCE_REFUSALS
from bot.ui.tournaments.help import TOURNAMENT_HELP
from bot.ui.tournaments.managing import starts_kept
from bot.ui.tournaments.notices import notice_reply
from bot.ui.tournaments.refusals import TOURNAMENT_REFUSALS
from bot.ui.tournaments.standings import live_reply, marks, podium_reply, trophies_section


async def _trophies(call: Call, person: Person) -> ProfileSection:
    return trophies_section(await call.read(entering.trophies, person))


def _marks(post: Post[posts.StandingsPost]) -> tuple[str, ...]:
    return marks(post.payload.id)


FEATURE = Feature(
    commands=(command.COMMAND,),
    actions=(*command.ACTIONS, *attendance.ACTIONS),
    topics=(
        Topic(posts.StandingsPost, standings.read_standings, live_reply, _marks),
        Topic(posts.PodiumPost, standings.read_podium, podium_reply, _marks),
        Topic(posts.NoticePost, standings.read_notice, notice_reply),
        Topic(posts.ZonePost, lambda store, post, now: post, starts_kept),
    ),
    errands=(*errands.ERRANDS, attendance.MEMBERS_ERRAND),
    due=(director.DUE,),
    listeners=(
        Listener(GameEnded, games.game_ended),
        Listener(TimeRanOut, games.time_ran_out),
        Listener(UserLeaving, entering.forget),
        Listener(DownTime, director.give_back),
        Listener(ChannelGone, director.channel_gone),
        Listener(GuildLeft, director.guild_left),
        Listener(SettingSaved, editing.keep_channels),
        Listener(SettingSaved, editing.tell_of_starts),
    ),
    refusals=(TOURNAMENT_REFUSALS, ATTENDANCE_REFUSALS),
    profile=(_trophies,),
    row_views=(entering.ROW_VIEW,),
    help=(TOURNAMENT_HELP,),
)
