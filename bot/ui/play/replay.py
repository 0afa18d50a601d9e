"""An ended game: as an animation, step by step and, in 3T, line by line."""

from dataclasses import replace
from functools import partial

from bot.game.errors import Refusal
from bot.game.notation import cell_name
from bot.game.records import Record
from bot.service.delivery.news import GameNews
from bot.service.play.games import Game
from bot.ui import words
from bot.ui.extra_buttons import NO_EXTRAS, Extras
from bot.ui.language import N_, _
from bot.ui.line_names import line_text
from bot.ui.play import ending
from bot.ui.reply import Button, Picture, Reply, board_picture, button, in_rows
from bot.ui.scenes import final_lines, game_scene, heading, lineup, player, symbol
from renderers import LineStyle, Scene, Stroke, Theme, View, alt_text, replay_gif

PHONE_COLUMNS = 32
# Translators: {symbol} stands for a player, and {lines} is one of their lines, or a count.
_CLAIMED = N_("{symbol} claimed: {lines}")
_SCORED = N_("{symbol} scored: {lines}")
_MISSED = N_("{symbol} missed: {lines}")


def replay_reply(news: GameNews, extras: Extras = NO_EXTRAS) -> Reply:
    game, view, theme = news.game, news.preferences.view, news.preferences.theme
    scenes = _scenes(game)
    draw = partial(replay_gif, scenes, View.GRID if view == View.TEXT else View(view), Theme(theme))
    gif = Picture("replay.gif", draw, alt_text(scenes[-1]))
    start = button(_("Step by step"), "step", game.id, 0, "first")
    # Translators: a button that gives a game's moves as a text to copy.
    copy = button(_("Copy moves"), "record", game.id)
    lines = f"{heading(game)}: {lineup(game)}", *_how_it_ended(game), _move_list(game)
    return Reply(words.paragraphs(*lines), (gif,), ((start, *extras.replay(game, 0), copy),))


def step_reply(news: GameNews, step: int, extras: Extras = NO_EXTRAS) -> Reply:
    game, scenes = news.game, _scenes(news.game)
    last = len(scenes) - 1
    step = max(0, min(step, last))
    text = _("Game {number}, the start.", number=game.id)
    if step:
        cell = game.state.position.moves[step - 1]
        seat = game.state.position.owner(cell)
        assert seat is not None
        text = _(
            "Game {number}, move {move} of {last}: {player} played **{cell}**.",
            number=game.id,
            move=step,
            last=last,
            player=player(game, seat),
            cell=cell_name(game.options.variant, cell),
        )
    if step == last:
        text = words.paragraphs(text, *_how_it_ended(game))

    def go(label: str, to: int, name: str) -> Button:
        return button(label, "step", game.id, to, name, disabled=to == step)

    row = (
        go("⏮", 0, "first"),
        go("◀", max(0, step - 1), "back"),
        go("▶", min(last, step + 1), "next"),
        go("⏭", last, "last"),
    )
    picture = board_picture(scenes[step], news.preferences.view, news.preferences.theme)
    return Reply(text, (picture,), tuple(filter(None, (row, extras.replay(game, step)))))


def record_reply(record: Record) -> Reply:
    """A game's moves and no other word, since a phone copies a message whole."""
    return Reply(f"`{record}`")


def _scenes(game: Game) -> list[Scene]:
    states = game.state.history()
    return [
        game_scene(game, state, state.claims[len(earlier.claims) :])
        for earlier, state in zip([states[0], *states], states, strict=False)
    ]


def _how_it_ended(game: Game) -> list[str]:
    return [*ending.who_left(game), *ending.result(game)]


def _move_list(game: Game) -> str:
    """A record too, in which each move stays in its player's column."""
    record = Record.of(game.state.position)
    if not record.steps:
        return _("No move was made.")
    width = len(f"99. {cell_name(record.variant, 0)}")
    slots: list[str] = []
    for before, step in zip(record.positions(), record.numbered(), strict=False):
        while len(slots) % record.players != before.turn:
            slots.append(" " * width)
        slots.append(step.rjust(width))
    across = PHONE_COLUMNS // (record.players * (width + 1)) * record.players
    lines = (" ".join(slots[start : start + across]) for start in range(0, len(slots), across))
    return "\n".join(["```", record.heading, *map(str.rstrip, lines), "```"])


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
