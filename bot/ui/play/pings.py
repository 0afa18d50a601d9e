"""Calling a player back to their board."""

from bot.service.delivery.boards import PingNews
from bot.ui import words
from bot.ui.language import N_, _, listing
from bot.ui.reply import Button, Reply, Tone, button


def ping_reply(news: PingNews) -> Reply:
    if news.game.state.closing:
        return _calling(news, N_("{player}, game {number} waits for your last claims."))
    return _calling(news, N_("{player}, it is your move in game {number}."))


def reminder_reply(news: PingNews) -> Reply:
    return _calling(
        news, N_("⏰ {player}, it is your move in game {number}. Time runs out {when}.")
    )


def board_button(game_id: int) -> Button:
    return button(_("Show the board"), "watch", game_id, tone=Tone.MAIN)


def _calling(news: PingNews, message: str) -> Reply:
    game = news.game
    seats = (seat for seat in game.seats if seat.user_id in news.user_ids)
    players = listing(words.address(seat, news.pingable) for seat in seats)
    when = words.moment(game.deadline(news.now) or news.now)
    rows = ((board_button(game.id),),)
    text = _(message, player=players, number=game.id, when=when)
    return Reply(text, rows=rows, pings=news.pingable, refers_to=news.board_id)
