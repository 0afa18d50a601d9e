"""The daily puzzle's post in a server's channel, its reminders, and sharing a result."""

from bot.chat.handling.command import Action, number
from bot.chat.handling.feature import Feature
from bot.chat.handling.setting import Setting, read_posting_channel
from bot.chat.receiving.interaction_call import InteractionCall
from bot.chat.sending.topic import Topic
from bot.service.coach import daily, reminders, solving
from bot.service.delivery.places import GuildJoined
from bot.service.play.creation import GameCreated, OtherPlay
from bot.service.settings import SettingSaved
from bot.store.store import Listener
from bot.ui.coach import daily as wording
from bot.ui.coach.help import daily_setting
from bot.ui.forms import Listed
from bot.ui.language import N_


async def tap_share(call: InteractionCall, attempt_id: int) -> None:
    """Public once, and only where the solver may write. Otherwise they get it to copy."""
    in_thread = call.place.parent_id is not None
    may_write = call.has_permission("send_messages_in_threads" if in_thread else "send_messages")
    if may_write or not call.place.in_server:
        progress = await call.act(solving.share, attempt_id)
        private = progress.attempt.shared
    else:
        progress, private = await call.read(solving.solved_daily, attempt_id), True
    async with call.wording(private):
        reply = wording.shared_result(progress, call.user.name)
        await (call.whisper(reply) if private else call.reply(reply))


async def tap_remind(call: InteractionCall) -> None:
    channel = await call.backend.client.create_dm(call.author)
    first_at = await call.act(reminders.start, channel.id, call.client_language)
    await call.whisper(wording.reminders_started(first_at))


async def tap_unremind(call: InteractionCall) -> None:
    await call.act(reminders.stop)
    await call.whisper(wording.reminders_stopped())


FEATURE = Feature(
    actions=(
        Action("share", tap_share, (number,)),
        Action("remind", tap_remind),
        Action("unremind", tap_unremind),
    ),
    topics=(
        Topic(
            daily.DailyPost,
            daily.daily_news,
            wording.daily_post,
            marks=lambda post: wording.post_marks(post.payload.day),
        ),
        Topic(reminders.ReminderPost, reminders.reminder_news, wording.reminder),
    ),
    due=(daily.DUE, reminders.DUE),
    listeners=(
        Listener(SettingSaved, daily.follow_settings),
        Listener(GuildJoined, daily.resume),
        Listener(GameCreated, daily.note_game),
        Listener(OtherPlay, daily.note_other_play),
    ),
    settings=(
        Setting(
            daily.CHANNEL,
            N_("Daily puzzle"),
            parse=read_posting_channel,
            wording=daily_setting,
            examples=("here", "off"),
            choices=Listed.CHANNELS,
            in_set_up=True,
        ),
    ),
)
