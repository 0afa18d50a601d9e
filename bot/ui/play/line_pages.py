"""The lines of an ended game of 3T, one at a time."""

from dataclasses import replace

from bot.game.errors import Refusal
from bot.service.delivery.news import GameNews
from bot.ui.language import N_, _
from bot.ui.line_names import line_text
from bot.ui.reply import Reply, board_picture, button, in_rows
from bot.ui.scenes import final_lines, game_scene, player, symbol
from renderers import LineStyle, Stroke, View

# Translators: {symbol} stands for a player, and {lines} is one of their lines, or a count.
_CLAIMED = N_("{symbol} claimed: {lines}")
_SCORED = N_("{symbol} scored: {lines}")
_MISSED = N_("{symbol} missed: {lines}")


def line_reply(news: GameNews, page: int) -> Reply:
    """One line, straight in the tower, with buttons to the next and to each side's first."""
    game, lines = news.game, final_lines(news.game.state)
    if not 0 <= page < len(lines):
        raise Refusal("stale_button")
    made = _CLAIMED if game.options.has_claims else _SCORED
    messages = {LineStyle.CLAIMED: made, LineStyle.MISSED: _MISSED}
    cells, style, seat = lines[page].cells, lines[page].style, lines[page].seat or 0
    text = _(
        messages[style], symbol=player(game, seat), lines=line_text(game.options.variant, cells)
    )
    scene = replace(
        game_scene(game),
        strokes=(Stroke(cells, LineStyle.WIN, seat),),
        last_moves=(),
        caption=_("line {first} of {total}", first=page + 1, total=len(lines)),
    )
    view = View.TEXT if news.preferences.view == View.TEXT else View.TOWER
    groups = [(line.seat or 0, line.style) for line in lines]
    jumps = [
        button(
            _(messages[group[1]], symbol=symbol(game, group[0]), lines=groups.count(group)),
            "lines",
            game.id,
            groups.index(group),
            "first",
        )
        for group in dict.fromkeys(groups)
    ]
    steps = (
        button("◀", "lines", game.id, page - 1, "back", disabled=page == 0),
        button("▶", "lines", game.id, page + 1, "next", disabled=page == len(lines) - 1),
    )
    picture = board_picture(scene, view, news.preferences.theme)
    return Reply(text, (picture,), (steps, *in_rows(jumps, across=2)))
