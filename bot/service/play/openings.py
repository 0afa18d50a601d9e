"""Which opening a game is given. The first odds, which go by ratings, are the lobby's."""

from random import Random

from bot.engine.openings import Opening, draw_balanced, draw_odds, grade_of
from bot.game.options import OpeningKind, Options
from bot.service.play.games import Game

LOTS = Random()


def new_opening(options: Options) -> Opening:
    return draw_balanced(options.variant, LOTS) if options.opening is OpeningKind.BALANCED else ()


def opening_after(game: Game) -> Opening:
    """For the next game of a series, in which the players have changed seats.

    A balanced opening is played from both sides before another is drawn. Odds stay with their
    player, and as large.
    """
    if game.options.opening is OpeningKind.ODDS:
        return draw_odds(game.options.variant, grade_of(game.opening), game.order_of_play[1], LOTS)
    if game.options.opening is OpeningKind.BALANCED and game.row.round % 2:
        return new_opening(game.options)
    return game.opening
