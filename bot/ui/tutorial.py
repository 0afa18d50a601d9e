"""The tutorial's one message: an animation, and then each step with its answers."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.game.geometry import PLANE, Line, mask_of
from bot.game.notation import cell_name, move_name
from bot.game.position import Position
from bot.game.tutorial import LEARNER, OPPONENT, STEPS, Step, Task
from bot.game.variants import Variant
from bot.store.people.users import Preferences
from bot.ui import pads
from bot.ui.examples import example
from bot.ui.extra_buttons import ExtraButtons
from bot.ui.help import Group, HelpTopic
from bot.ui.language import N_, _, pgettext
from bot.ui.line_names import kind_course, named_lines
from bot.ui.reply import Button, Picture, Reply, Rows, Tone, board_picture, button, in_rows
from bot.ui.rules import sample_scene
from bot.ui.scenes import marks_of, position_scene
from bot.ui.variants import PRESENTATIONS
from bot.ui.words import game_title, paragraphs, sentences, small
from renderers import LineStyle, Scene, Stroke, Theme, View, seat_symbol, stacking_gif


def tutorial_button(variant_id: str = "") -> Button:
    """Opens the tutorial of this variant or, with none, of the one at hand."""
    return button(pgettext("button", "Tutorial"), "tutorial", variant_id)


TUTORIAL_BUTTONS = ExtraButtons(
    rules=lambda variant: tutorial_button(variant.id),
    home=lambda in_server: button(pgettext("button", "Learn"), "tutorial", ""),
)
TUTORIAL_HELP = {
    "tutorial": HelpTopic(
        Group.LEARN,
        N_("Learn a game with buttons, in two minutes."),
        (example("tutorial"), example("tutorial", game="3t")),
    )
}
LESSON_IDS = pads.PadIds("lesson", plane="lesson-plane", cell="lesson-cell")
_STEPS_WITH_TAP_HELP = 2
# Score Four's pegs, and so the falling, show only in the tower.
_STEPS_ON_PEGS = 3


class Page(NamedTuple):
    """One step of one learner's tutorial. Its buttons hold all of this but the preferences."""

    user_id: int
    variant: Variant
    number: int
    preferences: Preferences

    @property
    def step(self) -> Step:
        return STEPS[self.variant][self.number]

    @property
    def address(self) -> tuple[int, str, int]:
        return self.user_id, self.variant.id, self.number

    def button(self, label: str, action: str, *more: int, tone: Tone = Tone.PLAIN) -> Button:
        return button(label, action, *self.address, *more, tone=tone)


def opening(page: Page) -> Reply:
    variant, (view, theme) = page.variant, (page.preferences.view, page.preferences.theme)
    if variant.dimensions == 3:
        idea = _(
            "The flat planes, one above the other, make a cube. The marked counters make a "
            "straight line."
        )
        scene = _stacking_scene(variant)
        draw = partial(stacking_gif, scene, Theme(theme))
        picture = Picture("stacking.gif", draw, idea, text_only=view == View.TEXT)
    else:
        idea = _("There are three cubes, and a line can go from cube to cube.")
        picture = _picture(page, replace(sample_scene(variant), headed=False), in_tower=True)
    heading = _("**Tutorial: {game}.**", game=game_title(variant.id))
    # Translators: a verb: begin.
    start = page.button(pgettext("button", "Start"), "lesson", tone=Tone.GOOD)
    text = paragraphs(sentences(heading, _(PRESENTATIONS[variant.id].goal)), idea)
    return Reply(text, (picture,), ((start,),))


def task(page: Page) -> Reply:
    lines = [_task(page)]
    if page.number < _STEPS_WITH_TAP_HELP and page.step.task is not Task.CLAIM:
        lines.append(small(pads.how_to_tap(page.variant)))
    picture = _picture(page, position_scene(page.step.position))
    return Reply(paragraphs(*lines), (picture,), pad_rows(page))


def pad_rows(page: Page, layer: int = pads.NOTHING) -> Rows:
    claims = page.step.task is Task.CLAIM
    beside = page.button(_("Show me"), "lesson-answer")
    if claims:
        # Translators: a verb: point out a line of yours in 3T, to score it.
        label = pgettext("button", "Claim")
        beside = page.button(label, "lesson-aim", pads.NOTHING, tone=Tone.GOOD)
    rows = pads.pad(page.step.position, LESSON_IDS, page.address, layer, (beside,))
    if not claims:
        return rows
    return tuple(tuple(key._replace(disabled=key != beside) for key in row) for row in rows)


def claiming(page: Page) -> Reply:
    """The step in which a line is claimed, laid out like a game's claim pad."""
    position = page.step.position
    text = _(
        "Your last counter is **{cell}**. Tap one more cell of its line, and then tap “Claim it”.",
        cell=cell_name(page.variant, position.moves[-1]),
    )
    picture = _picture(page, position_scene(position))
    return Reply(sentences(_count(page), text), (picture,), claim_rows(page, pads.NOTHING))


def claim_rows(page: Page, chosen: int) -> Rows:
    def choice(cell: int) -> Button:
        tone = Tone.MAIN if cell == chosen else Tone.PLAIN
        return page.button(cell_name(page.variant, cell), "lesson-aim", cell, tone=tone)

    cells = page.step.choices
    claim = page.button(_("Claim it"), "lesson-cell", chosen, tone=Tone.GOOD)
    return (*in_rows([*map(choice, cells)]), (claim._replace(disabled=chosen not in cells),))


def answer(page: Page) -> Reply:
    step, variant = page.step, page.variant
    tip = _("💡 Tap **{cell}**.", cell=move_name(variant, step.answer))
    scene = replace(
        _with_lines(step.position, step.lines, LineStyle.OPEN), highlights=(step.answer,)
    )
    rows = pad_rows(page, pads.layer_of(variant, step.answer))
    return Reply(paragraphs(_task(page), tip), (_picture(page, scene),), rows)


def right(page: Page, cell: int, is_playing: bool) -> Reply:
    step, variant = page.step, page.variant
    lines, style = step.lines_by(cell), LineStyle.WIN
    names = {"lines": named_lines(variant, lines), "rival": _symbol(variant, OPPONENT)}
    if step.task is Task.BLOCK:
        text, style = _("✅ You blocked {lines}.", **names), LineStyle.THREAT
    elif step.task is Task.CLAIM:
        text = _("✅ You score {lines}. In a game, claim each line before you move again.", **names)
    elif step.task is Task.DOUBLE and not variant.scored:
        text = _("✅ Two threats! {rival} can block only one, so you win with the other.", **names)
        style = LineStyle.THREAT
    else:
        text = _("✅ You completed {lines}.", **names)
    after = step.position if step.task is Task.CLAIM else step.position.play(cell)
    picture = _picture(page, _with_lines(after, lines, style))
    following = page._replace(number=page.number + 1)
    onward = following.button(pgettext("button", "Next"), "lesson", tone=Tone.GOOD)
    if following.number == len(STEPS[variant]):
        text = paragraphs(text, _("🎉 **You are ready to play.**"))
        label = _("Back to my game") if is_playing else _("Play level {level}", level=1)
        onward = button(label, "lesson-play", variant.id, tone=Tone.GOOD)
    return Reply(text, (picture,), ((onward,),))


def wrong(page: Page, cell: int) -> Reply:
    """Shows what the tap would lead to, over the same pad."""
    step = page.step
    if step.task is Task.CLAIM:
        why = sentences(_false_claim(step, cell), _("Try again."))
        return replace(claiming(page), text=paragraphs(claiming(page).text, f"❌ {why}"))
    why, scene = _mistake(step, cell)
    text = paragraphs(_task(page), sentences(f"❌ {why}", _("Try again.")))
    return Reply(text, (_picture(page, scene),), pad_rows(page, pads.layer_of(page.variant, cell)))


def _mistake(step: Step, cell: int) -> tuple[str, Scene]:
    variant, after = step.position.variant, step.position.play(cell)
    names = {"cell": cell_name(variant, cell), "rival": _symbol(variant, OPPONENT)}
    if step.task is Task.BLOCK:
        # Translators: here and everywhere, {rival} is the opponent's name or symbol.
        why = _("After **{cell}**, {rival} can still complete the marked line.", **names)
        return why, _with_lines(after, step.lines, LineStyle.THREAT)
    lines = step.lines
    if step.task is Task.DOUBLE and not step.lines_by(cell):
        why = _("**{cell}** is not where the two marked lines meet.", **names)
    elif step.task is Task.DOUBLE:
        why = _("**{cell}** helps only one line. Look where the two marked lines meet.", **names)
    elif waiting := _lines_above(step.position, cell):
        why = _(
            "Your counter falls to **{cell}**, under the marked line. Look for another.", **names
        )
        lines = waiting
    elif variant.gravity:
        why = _("Your counter falls to **{cell}**, which is not on the marked line.", **names)
    elif names["cell"][-2:] == cell_name(variant, step.answer)[-2:]:
        why = sentences(_("**{cell}** is on the wrong plane.", **names), pads.how_to_tap(variant))
    else:
        why = _("**{cell}** is not on the marked line.", **names)
    return why, _with_lines(after, lines, LineStyle.OPEN)


def _lines_above(position: Position, cell: int) -> tuple[Line, ...]:
    above = position.play(cell).landing(cell) if position.variant.gravity else None
    return () if above is None else position.lines_made(LEARNER, above)


def _false_claim(step: Step, cell: int) -> str:
    variant, last = step.position.variant, step.position.moves[-1]
    names = {"cell": cell_name(variant, cell), "last": cell_name(variant, last)}
    return _("The third cell of the line through **{last}** and **{cell}** is not yours.", **names)


def _count(page: Page) -> str:
    return _("**Step {step} of {steps}.**", step=page.number + 1, steps=len(STEPS[page.variant]))


def _task(page: Page) -> str:
    step, variant = page.step, page.variant
    you, rival = _symbol(variant, LEARNER), _symbol(variant, OPPONENT)
    match step.task:
        case Task.FINISH:
            # Translators: here and below, {you} is the symbol of the player's counters, such as ⚫.
            finish = _("Complete your {you} line.", you=you)
            words = sentences(_course(variant, step.lines[0]), finish)
        case Task.DROP:
            words = _(
                "Counters fall, so you can complete only one of these two {you} rows.", you=you
            )
        case Task.CLAIM:
            words = _("A line scores only if you claim it, so tap Claim.")
        case Task.BLOCK:
            words = _("{rival} needs one more counter for a line. Block it.", rival=rival)
        case Task.DOUBLE if variant.scored:
            words = _("One counter can make two {you} lines. Find its cell.", you=you)
        case Task.DOUBLE:
            words = _("Three in a line is a threat. Make two {you} threats with one move.", you=you)
    return sentences(_count(page), words)


def _course(variant: Variant, line: Line) -> str:
    axes = variant.geometry.axes(line)
    if variant.dimensions == 3 or axes[-1] < PLANE:
        course = kind_course(variant.geometry.kind(line))
        return sentences(
            course, _("The centre belongs to everyone.") if variant.centre in line else ""
        )
    if len(axes) == 1:
        return _("A line can use the same cell in every cube.")
    return _("A line takes equal steps: here one cube, one plane and one letter each time.")


def _symbol(variant: Variant, seat: int) -> str:
    return seat_symbol(marks_of(variant, 2), seat)


def _with_lines(position: Position, lines: tuple[Line, ...], style: LineStyle) -> Scene:
    strokes = tuple(Stroke(line, style) for line in lines)
    return replace(position_scene(position), strokes=strokes, landings=())


def _picture(page: Page, scene: Scene, in_tower: bool = False) -> Picture:
    """The board in the learner's own view, or in the tower if only that shows the point."""
    variant, view = page.variant, page.preferences.view
    climbs = any(variant.geometry.axes(stroke.cells)[-1] >= PLANE for stroke in scene.strokes)
    on_pegs = variant.gravity and page.number < _STEPS_ON_PEGS
    if (in_tower or climbs or on_pegs) and view != View.TEXT:
        view = View.TOWER
    return board_picture(replace(scene, headed=False), view, page.preferences.theme, "tutorial.png")


def _stacking_scene(variant: Variant) -> Scene:
    """A space diagonal alone. The planes of Score Four stack like those of Qubic."""
    plain = replace(variant, gravity=False)
    last = plain.geometry.cell_count - 1
    line = tuple(range(0, last + 1, last // (plain.size - 1)))
    position = Position(plain, (mask_of(line) & ~plain.shared_mask, 0))
    return replace(_with_lines(position, (line,), LineStyle.WIN), headed=False)
