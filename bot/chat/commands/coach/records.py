"""What the coach adds to leaderboards and profiles."""

from contextlib import suppress

from bot.chat.handling.call import Call
from bot.chat.handling.command import Action, number
from bot.chat.handling.feature import ExtraLadder, Feature
from bot.service.coach import records
from bot.service.coach.overlooked import count_sight
from bot.service.coach.own_data import ROW_VIEWS
from bot.service.play.settle import GameEnded
from bot.service.request import Person
from bot.store.errors import StoreUnavailable
from bot.store.store import Listener
from bot.ui.coach.records import learning_section, solvers_button, solvers_reply
from bot.ui.examples import Choice
from bot.ui.language import _
from bot.ui.standings.profile import ProfileSection


async def show_solvers(call: Call, page: int) -> None:
    with suppress(StoreUnavailable):
        await call.act(records.note_member)
    await call.show(solvers_reply(await call.read(records.leaderboard, page)))


async def _learning(call: Call, person: Person) -> ProfileSection:
    return learning_section(await call.read(records.learning, person))


FEATURE = Feature(
    actions=(Action("solvers", show_solvers, (number,)),),
    listeners=(Listener(GameEnded, count_sight),),
    ladders=(
        ExtraLadder(
            "puzzles?",
            Choice("puzzles", lambda: _("Puzzles")),
            lambda call, words, page: show_solvers(call, page),
            solvers_button,
        ),
    ),
    profile=(_learning,),
    row_views=ROW_VIEWS,
)
