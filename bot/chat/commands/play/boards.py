"""Looking at games, running and past."""

from contextlib import suppress
from functools import partial

from bot.chat.handling.arguments import Arguments
from bot.chat.handling.call import Call
from bot.chat.handling.command import Action, Command, number
from bot.chat.handling.feature import Feature
from bot.chat.handling.options import PersonOption, ViewOption
from bot.chat.receiving.interaction_call import InteractionCall
from bot.chat.sending.topic import Topic
from bot.game.records import Record
from bot.service.delivery import boards, deadlines
from bot.service.delivery.displays import BoardPost, PingPost, ReminderPost
from bot.service.delivery.news import news_for_caller
from bot.service.play.games import ended_game, game_to_watch, numbered_game, visible_game
from bot.store.delivery.posts import Post
from bot.store.errors import StoreUnavailable
from bot.ui.play.board import board_marks, board_reply, copy_reply, view_reply
from bot.ui.play.pings import ping_reply, reminder_reply
from bot.ui.play.replay import line_reply, record_reply, replay_reply, step_reply
from renderers import View


async def board(
    call: Call, view: ViewOption = None, player: PersonOption = None, id: int | None = None
) -> None:
    if id is None and player is None and await call.taken_over():
        return
    if id is None:
        news = await call.read(news_for_caller, game_to_watch, player)
    elif player:
        raise Arguments(call, "").refusal("not_understood", word=str(id))
    else:
        news = await call.read(news_for_caller, numbered_game, id)
    news, game = news._replace(view=view), news.game
    if game.state.outcome:
        await call.reply(board_reply(news, call.backend.extras))
        return
    with suppress(StoreUnavailable):  # Then a copy must do.
        if await call.act(boards.bring_down, game.id, view):
            return
    await call.reply(copy_reply(news))


async def replay(call: Call, id: int | None = None) -> None:
    news = await call.read(news_for_caller, ended_game, id)
    await call.show(replay_reply(news, call.backend.extras))


async def tap_step(call: InteractionCall, game_id: int, step: int, _which_arrow: str) -> None:
    news = await call.read(news_for_caller, ended_game, game_id)
    await call.show(step_reply(news, step, call.backend.extras))


async def tap_record(call: InteractionCall, game_id: int) -> None:
    game = await call.read(ended_game, game_id)
    await call.whisper(record_reply(Record.of(game.state.position)))


async def tap_lines(call: InteractionCall, game_id: int, page: int, _which_button: str) -> None:
    await call.show(line_reply(await call.read(news_for_caller, ended_game, game_id), page))


async def tap_view(call: InteractionCall, game_id: int, view: View | None = None) -> None:
    news = await call.read(news_for_caller, visible_game, game_id)
    other = View.GRID if news.preferences.view == View.TOWER else View.TOWER
    if news.game.timer and news.game.timer.paused_at is not None:
        await call.act(boards.note_looking, game_id)
    await call.show(view_reply(news._replace(view=view or other)))


async def tap_look(call: InteractionCall, game_id: int, view: View) -> None:
    if await call.act(boards.change_view, game_id, view):
        await call.dismiss()
    else:
        await tap_view(call, game_id, view)


def _marks(post: Post) -> tuple[str, ...]:
    return board_marks(post.game_id or 0)


def feature(others: Feature) -> Feature:
    """The board itself, with the buttons that other features add."""
    word = partial(board_reply, extras=others.extras)
    return Feature(topics=(Topic(BoardPost, boards.read_board, word, _marks, boards.board_shown),))


FEATURE = Feature(
    commands=(
        Command(
            "board", board, (Arguments.view, Arguments.person, Arguments.number), anywhere=True
        ),
        Command("replay", replay, (Arguments.number,)),
    ),
    actions=(
        Action("views", tap_view, (number,)),
        Action("view", tap_view, (number, View)),
        Action("look", tap_look, (number, View)),
        Action("replay", replay, (number,)),
        Action("step", tap_step, (number, number, str)),
        Action("record", tap_record, (number,)),
        Action("lines", tap_lines, (number, number, str)),
    ),
    topics=(
        Topic(PingPost, boards.read_ping, ping_reply),
        Topic(ReminderPost, boards.read_ping, reminder_reply),
    ),
    due=(deadlines.DUE,),
)
