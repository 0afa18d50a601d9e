"""What the coach adds to leaderboards and profiles."""

from contextlib import suppress

from bot.chat.handling.call import Call
from bot.chat.handling.command import Action, number
from bot.chat.handling.feature import ExtraLadder, Feature
from bot.service.coach import records
from bot.service.coach.overlooked import advise_drill, count_sight
from bot.service.coach.own_data import ROW_VIEWS
from bot.service.delivery.news import AdviceWanted
from bot.service.play.changes import GameEnded
from bot.service.request import Person
from bot.store.errors import StoreUnavailable
from bot.store.store import Listener
from bot.ui.coach.daily import streaks_button
from bot.ui.coach.records import learning_section, solvers_button, solvers_reply, streaks_reply
from bot.ui.examples import Choice
from bot.ui.language import _
from bot.ui.standings.profile import ProfileSection


async def show_solvers(call: Call, page: int) -> None:
    with suppress(StoreUnavailable):
        await call.act(records.note_member)
    await call.show(solvers_reply(await call.read(records.leaderboard, page)))


async def show_streaks(call: Call, page: int) -> None:
    with suppress(StoreUnavailable):
        await call.act(records.note_member)
    await call.show(streaks_reply(await call.read(records.streaks, page)))


async def _learning(call: Call, person: Person) -> ProfileSection:
    return learning_section(await call.read(records.learning, person))


FEATURE = Feature(
    actions=(
        Action("solvers", show_solvers, (number,)),
        Action("streaks", show_streaks, (number,)),
    ),
    listeners=(Listener(GameEnded, count_sight), Listener(AdviceWanted, advise_drill)),
    ladders=(
        ExtraLadder(
            "puzzles?",
            Choice("puzzles", lambda: _("Puzzles")),
            lambda call, words, page: show_solvers(call, page),
            solvers_button,
        ),
        ExtraLadder(
            r"daily(?:\s+puzzles?)?|(?:daily\s+)?streaks?",
            Choice("daily", lambda: _("Daily puzzle streaks")),
            lambda call, words, page: show_streaks(call, page),
            streaks_button,
        ),
    ),
    profile=(_learning,),
    row_views=ROW_VIEWS,
)
