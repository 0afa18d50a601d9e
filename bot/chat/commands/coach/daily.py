"""The daily puzzle's post in a server's channel."""

from bot.chat.handling.feature import Feature
from bot.chat.handling.setting import Setting, read_posting_channel
from bot.chat.sending.topic import Topic
from bot.chat.wall_clock import current_time
from bot.service.coach import daily
from bot.service.delivery.places import GuildJoined
from bot.service.settings import SettingSaved
from bot.store.store import Listener
from bot.ui.coach.help import daily_setting
from bot.ui.coach.puzzles import daily_post
from bot.ui.language import N_

FEATURE = Feature(
    topics=(Topic(daily.DailyPost, daily.daily_news, daily_post),),
    due=(daily.DUE,),
    listeners=(Listener(SettingSaved, daily.follow_channel), Listener(GuildJoined, daily.resume)),
    settings=(
        Setting(
            daily.CHANNEL,
            N_("Daily puzzle"),
            parse=read_posting_channel,
            wording=lambda channel_id: daily_setting(channel_id, current_time()),
            examples=("here", "off"),
        ),
    ),
)
