"""The pages of a review: its story, its details, each mistake, and a win threat by threat."""

from dataclasses import replace

from bot.engine.coach.findings import Mark, Slip, win_length
from bot.engine.coach.sight import is_chain
from bot.game.errors import Refusal
from bot.service.coach.dealing import Order
from bot.service.coach.reviews import Lesson
from bot.ui.coach import kinds, marks, sequences, tallies
from bot.ui.coach.buttons import analyse_button, other_view, retry_button
from bot.ui.coach.puzzles import drill_button
from bot.ui.coach.story import story
from bot.ui.language import _, ngettext, pgettext
from bot.ui.pads import Target
from bot.ui.reply import Button, Reply, Tone, board_picture, button, first_in_colour
from bot.ui.scenes import player, symbol
from bot.ui.words import paragraphs, sentences, small
from renderers import Scene, View


def overview(lesson: Lesson, view: View | None = None) -> Reply:
    """Analyse opens just before the move of which it speaks, or else at the end."""
    game, number = lesson.game, lesson.review.turning_point
    told, scene = story(lesson)
    view = view or sequences.clearest_view(game.options.variant, scene, lesson.preferences.view)
    lines, moves = [_why_this_game(lesson), *told], len(game.state.position.moves)
    # Translators: a button that plays a lost game again, from just before the player's mistake.
    retry = retry_button(game, pgettext("lost game", "Try again"))
    lessons = [retry] if retry else []
    if number is not None:
        mark = _mark(lesson, number)
        lines.append(_small_print(lesson, mark, scene, view))
        lessons, moves = lessons + _lessons(lesson, number, view), mark.move
    row = [button(_("Details"), "details", game.id, view), analyse_button(game.id, moves)]
    reply = _reply(lesson, lines, scene, view, ("overview", game.id), lessons, row)
    return replace(reply, rows=first_in_colour(*reply.rows))


def details(lesson: Lesson, view: View) -> Reply:
    game_id, count = lesson.game.id, len(lesson.review.marks)
    heading = _("**Review of game {game}: details**", game=game_id)
    # Translators: go back to the page before.
    row = [button(_("Back"), "overview", game_id, view)]
    if count:
        label = ngettext("{count} mistake ▶", "{count} mistakes ▶", count)
        row.insert(0, button(label, "mark", game_id, 0, "first", view, tone=Tone.MAIN))
    text = _named_once(lesson, [heading, *tallies.tallies(lesson), *tallies.caveats(lesson)])
    return Reply(text, rows=(tuple(row),))


def mark_reply(lesson: Lesson, number: int, view: View) -> Reply:
    review, mark, game_id = lesson.review, _mark(lesson, number), lesson.game.id
    last = len(review.marks) - 1
    names = {"title": marks.title(mark), "number": number + 1, "total": last + 1}
    # Translators: {title} is a heading such as "Move 9 missed a win".
    heading = _("**{title}** ({number} of {total})", **names)
    if number == review.turning_point:
        heading = _("**{title}** · the turning point ({number} of {total})", **names)
    steps = [
        button("◀", "mark", game_id, number - 1, "back", view, disabled=number == 0),
        button("▶", "mark", game_id, number + 1, "next", view, disabled=number == last),
        button(_("Overview"), "overview", game_id, view),
    ]
    scene, here = marks.mark_scene(lesson, mark), ("mark", game_id, number, "turn")
    lines = [heading, marks.gist(lesson, mark), marks.small_print(lesson, mark)]
    lines.append(_small_print(lesson, mark, scene, view))
    lessons = [*_lessons(lesson, number, view), analyse_button(game_id, mark.move)]
    return _reply(lesson, lines, scene, view, here, lessons, steps)


def threat_reply(lesson: Lesson, number: int, which: str, step: int, view: View) -> Reply:
    """Step 0 is the position in which the forced win starts."""
    game, mark = lesson.game, _mark(lesson, number)
    win = marks.forced_wins(lesson, mark).get(which)
    if win is None or not 0 <= step <= (last := win_length(win.sequence)):
        raise Refusal("stale_button")
    start, shown = win.start, win.sequence[: 2 * step]
    names = {"player": player(game, start.turn or 0), "step": step, "steps": last}
    played = win.played(game) >= len(shown)
    caption = _("Step {step} of {steps}", **names) if played else _("A win that was not played")
    scene = sequences.sequence_scene(marks.frame_of(game), start, shown, caption, True, win.first)
    # A win that was passed up starts before the move played, so it has nothing to ring.
    scene = replace(scene, last_moves=start.moves[mark.move :])
    if is_chain(*win):
        lines = [_("How {player} could force a win, step {step} of {steps}:", **names)]
    else:
        lines = [_("One way for {player} to win, step {step} of {steps}:", **names)]
    if step:
        lines += sequences.told(start, shown, marks.symbols(game), win.first)[2 * step - 2 :]
        if not played:
            move = win.first + win.played(game)
            lines.append(small(_("From move {move}, the real game was different.", move=move)))
        lines += [kinds.meaning(start.variant, each.cells) for each in scene.strokes[-1:]]
    else:
        scene = replace(scene, turn=start.turn)
        lines.append(_("Can you see how it starts?"))
    here = "threat", game.id, number, which
    row = [
        button("◀", *here, step - 1, view, disabled=step == 0),
        button("▶", *here, step + 1, view, tone=Tone.MAIN, disabled=step == last),
        button(_("Back"), "mark", game.id, number, "return", view),
    ]
    return _reply(lesson, lines, scene, view, (*here, step), row)


def _why_this_game(lesson: Lesson) -> str:
    if lesson.running_id is not None:
        # Translators: here and in the next, {game} is the game's number.
        return _(
            "Game {game} is still running, so this is your last finished game.",
            game=lesson.running_id,
        )
    if lesson.aborted_id is not None:
        return _(
            "Game {game} was aborted, so this is your last finished game.", game=lesson.aborted_id
        )
    return ""


def _small_print(lesson: Lesson, mark: Mark, scene: Scene, view: View) -> str:
    """The key to the picture is by shape, which every reader can tell. A text board has its own."""
    key = ""
    if view is not View.TEXT and scene.highlights:
        # Translators: explains the marks in a picture.
        key = _("Ring: the move played. Brackets: the better move.")
    caveat = marks.caveat(lesson, mark)
    return small(sentences(key, caveat)) if key or caveat else ""


def _named_once(lesson: Lesson, lines: list[str]) -> str:
    """After a player's first mention, their symbol stands alone."""
    game, text = lesson.game, paragraphs(*lines)
    for seat in range(len(game.seats)):
        before, name, after = text.partition(player(game, seat))
        text = before + name + after.replace(player(game, seat), symbol(game, seat))
    return text


def _mark(lesson: Lesson, number: int) -> Mark:
    found = lesson.review.marks
    if not 0 <= number < len(found):
        raise Refusal("stale_button")
    return found[number]


def _reply(
    lesson: Lesson, lines: list[str], scene: Scene, view: View, here: Target, *rows: list[Button]
) -> Reply:
    """`here` is the button, less its view, that shows this same page."""
    if view is not View.TEXT and not lesson.game.options.variant.scored:
        label, other = other_view(view)
        rows[-1].append(button(label, str(here[0]), *here[1:], other))
    # The words say all that a header would, and a phone has no room for both.
    scene = replace(scene, headed=False)
    picture = board_picture(scene, view, lesson.preferences.theme, "review.png")
    buttons = tuple(tuple(row) for row in rows if row)
    return Reply(_named_once(lesson, lines), (picture,), buttons)


def _lessons(lesson: Lesson, number: int, view: View) -> list[Button]:
    """What to do about a mark: watch the win slowly, or practise the kind of line."""
    mark, variant = _mark(lesson, number), lesson.game.options.variant
    labels = {"allowed": _("Step by step"), "passed": _("The missed win")}
    if mark.slip is Slip.PASSED_CHAIN:
        labels["passed"] = labels["allowed"]
    row = [
        button(labels[which], "threat", lesson.game.id, number, which, 1, view, tone=Tone.MAIN)
        for which, win in marks.forced_wins(lesson, mark).items()
        if len(win.sequence) > 1
    ]
    if line := marks.line_of(lesson, mark):
        row.append(drill_button(Order.drill(variant.geometry.kind(line), variant)))
    return row
