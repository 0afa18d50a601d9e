"""The rules of each game in under a minute, with pictures."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from bot.game.geometry import Line, LineKind
from bot.game.notation import cell_names, named_cell
from bot.game.position import Position
from bot.game.variants import VARIANTS, Variant
from bot.ui import words
from bot.ui.examples import example
from bot.ui.extra_buttons import NO_EXTRAS, Extras
from bot.ui.language import _
from bot.ui.line_names import kind_direction, kind_name, kind_title
from bot.ui.reply import Picture, Reply, Tone, board_picture, button
from bot.ui.scenes import position_scene
from bot.ui.variants import PRESENTATIONS
from renderers import Scene, Sheet, Stroke, Theme, View, sheet_png


def rules_reply(variant: Variant, theme: str, extras: Extras = NO_EXTRAS) -> Reply:
    shown = PRESENTATIONS[variant.id]
    claim = example("claim", line="".join(shown.sample_claims[:1]))
    text = words.paragraphs(
        _(shown.how_to_play, move=example("move", cell=shown.sample_cell)),
        _(shown.how_to_win, lines=len(variant.geometry.lines), claim=claim),
        words.small(_(shown.tip)),
    )
    others = tuple(
        button(words.game_title(other), "rules", other) for other in VARIANTS if other != variant.id
    )
    play = (
        button(_("Play the computer"), "play", variant.id, tone=Tone.GOOD),
        *extras.rules(variant),
    )
    if shown.sample_game:
        picture = board_picture(sample_scene(variant), View.TOWER, theme, "sample.png")
    else:
        picture = kinds_picture(variant, theme)
    return Reply(f"## {words.game_title(variant.id)}\n{text}", (picture,), (play, others))


def lines_sheet(variant: Variant, title: str, kinds: Iterable[LineKind] = LineKind) -> Sheet:
    """A small board for each kind of line, with its name and direction."""
    lines = _sample_lines(variant)
    scenes = tuple(_line_scene(variant, kind, lines[kind]) for kind in kinds)
    return Sheet(title, scenes, tuple(map(kind_direction, kinds)))


def _sample_lines(variant: Variant) -> dict[LineKind, Line]:
    ends = zip(LineKind, PRESENTATIONS[variant.id].line_ends, strict=True)
    return {kind: _line(variant, cells) for kind, cells in ends}


def kinds_picture(variant: Variant, theme: str) -> Picture:
    sheet = lines_sheet(variant, _("The six kinds of line"))
    listed = "; ".join(
        f"{kind_name(kind)} ({kind_direction(kind)}) {cell_names(variant, line)}"
        for kind, line in _sample_lines(variant).items()
    )
    text = _("The six kinds of line: {kinds}.", kinds=listed)
    return Picture("lines.png", partial(sheet_png, sheet, Theme(theme)), text, lambda: text)


def sample_scene(variant: Variant) -> Scene:
    moves = [named_cell(variant, name) for name in PRESENTATIONS[variant.id].sample_game.split()]
    position = Position.start(variant, moves=moves)
    strokes = tuple(Stroke(line, seat=0) for line in position.lines_made(0, moves[-1]))
    title = words.game_title(variant.id)
    return replace(position_scene(position), strokes=strokes, title=title, caption=_("A line"))


def _line(variant: Variant, ends: str) -> Line:
    line = variant.geometry.line_containing(named_cell(variant, name) for name in ends.split())
    assert line is not None
    return line


def _line_scene(variant: Variant, kind: LineKind, line: Line) -> Scene:
    empty = position_scene(Position.start(variant))
    owners = tuple(
        0 if cell in line and cell != variant.centre else None for cell in range(len(empty.owners))
    )
    return replace(empty, owners=owners, strokes=(Stroke(line, seat=0),), caption=kind_title(kind))
