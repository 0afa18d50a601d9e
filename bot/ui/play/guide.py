"""The guide: every three in an open line, drawn and named."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from textwrap import shorten

from bot.game.notation import cell_name
from bot.game.position import Three
from bot.service.delivery.news import GameNews
from bot.service.play.games import Game
from bot.ui import words
from bot.ui.labels import labels
from bot.ui.language import _, commas
from bot.ui.line_names import kind_name
from bot.ui.reply import Button, Picture, board_picture, button
from bot.ui.scenes import game_scene, player
from renderers import ALT_LIMIT, LineStyle, Stroke, View

VIEWS = (View.TOWER, View.TEXT)
"""Those of a board with the guide. No other picture shows every line straight."""
_COLOURS = {LineStyle.OPEN: "🟩", LineStyle.THREAT: "🟥"}
"""Squares, since a disc would be taken for a counter."""


def view_with_guide(preferred: str) -> str:
    return preferred if preferred in VIEWS else View.TOWER


def guide_picture(news: GameNews) -> Picture:
    """A fourth cell has a ring and, unless it is out of reach on its peg, brackets too."""
    game, position = news.game, news.game.state.position
    threes = () if news.guide_waits_for else position.threes()
    pointed = {three.cell for three in threes}.intersection(position.legal_moves())
    wins = {three.cell for three in threes if _style(game, three.seat) is LineStyle.OPEN}
    scene = replace(
        game_scene(game),
        strokes=tuple(Stroke(line, _style(game, seat), seat) for seat, line, _cell in threes),
        highlights=tuple(sorted(pointed)),
        dangers=frozenset(pointed - wins),
        headed=False,
    )
    view = news.view or view_with_guide(news.preferences.view)
    picture = board_picture(scene, view, news.preferences.theme)
    told = _told(game, threes, labels().sides.__getitem__, "{}")
    alt = " ".join([*(sentence for _seat, sentence in told), picture.alt])
    return picture._replace(alt=shorten(alt, ALT_LIMIT, placeholder=" …"))


def guide_lines(news: GameNews) -> list[str]:
    """Names each fourth cell and whose it is, after a square in the colour of its line."""
    game, state = news.game, news.game.state
    if news.guide_waits_for:
        waits = _(
            "The guide shows nothing now: this position is too similar to game {number}.",
            number=news.guide_waits_for,
        )
        return [words.small(waits)]
    told = _told(game, state.position.threes(), lambda seat: player(game, seat), "**{}**")
    lines = [f"{_COLOURS[_style(game, seat)]} {sentence}" for seat, sentence in told]
    if not state.everyone_moved:
        what = _("Four in a line wins. The guide marks each three: 🟩 yours, 🟥 one to block.")
        lines.append(words.small(what))
    return lines


def guide_switch(game: Game) -> tuple[Button, ...]:
    if not game.may_have_guide:
        return ()
    label = _("Turn guide off") if game.state.guide else _("Turn guide on")
    return (button(label, "guide", game.id, int(not game.state.guide)),)


def _style(game: Game, seat: int) -> LineStyle:
    """Green is for the player to move or, while the computer thinks, for its one opponent."""
    own = game.active_people if game.row.is_solo else [game.state.turn]
    return LineStyle.OPEN if seat in own else LineStyle.THREAT


def _told(
    game: Game, threes: tuple[Three, ...], name: Callable[[int], str], emphasis: str
) -> list[tuple[int, str]]:
    """Seats with their sentences. What can be played now comes first, and a win before a block."""
    variant, playable = game.options.variant, game.state.position.legal_moves()
    cells: dict[tuple[bool, bool, int], list[str]] = defaultdict(list)
    for seat, line, cell in threes:
        named = _(
            "{cell} ({kind})",
            cell=emphasis.format(cell_name(variant, cell)),
            kind=kind_name(variant.geometry.kind(line)),
        )
        cells[cell not in playable, _style(game, seat) is LineStyle.THREAT, seat].append(named)
    told = []
    for (later, _theirs, seat), named_cells in sorted(cells.items()):
        values = {"player": name(seat), "cells": commas(named_cells)}
        if later:
            # Translators: in Score Four, these cells have an empty cell below them.
            told.append((seat, _("{player} can make four later, higher up: {cells}.", **values)))
        else:
            # Translators: {cells} reads like "2b3 (row), 4a1 (pillar)".
            told.append((seat, _("{player} can make four at {cells}.", **values)))
    return told
