"""A player's private board, on which they move away from where the game is shown."""

from dataclasses import replace

from bot.service.delivery.news import GameNews
from bot.service.play.games import Game
from bot.service.play.pads import GAME_PAD
from bot.ui import words
from bot.ui.extra_buttons import Extras
from bot.ui.language import pgettext
from bot.ui.pads import PadIds, board_actions, board_rows, how_to_tap
from bot.ui.play.board import board_reply
from bot.ui.reply import Button, Reply, Rows, Tone, button

OWN_IDS = PadIds(GAME_PAD, plane="own_pad", cell="own_put")


def own_board_reply(news: GameNews, user_id: int, layer: int, extras: Extras) -> Reply:
    """Nothing keeps it up to date, so it has a pad only while the game waits for its reader."""
    game = news.game
    reply = board_reply(news, extras, has_pad=False)
    if game.state.outcome:
        return replace(reply, rows=(*reply.rows, (_next(game),)))
    seat = game.seat_of(user_id)
    if seat not in game.state.awaited:
        return replace(reply, rows=((_next(game), *board_actions(game)),))
    tip = "" if seat in game.state.moved else words.small(how_to_tap(game.options.variant))
    return replace(reply, text=words.paragraphs(reply.text, tip), rows=own_rows(game, layer))


def own_rows(game: Game, layer: int) -> Rows:
    *rows, last = board_rows(game, layer, OWN_IDS)
    return (*rows, (*last, _next(game)._replace(tone=Tone.PLAIN)))


def _next(game: Game) -> Button:
    # Translators: leads to the player's next game. Keep it very short: five share a row.
    return button(pgettext("next game", "Next"), "next", game.id, tone=Tone.MAIN)
