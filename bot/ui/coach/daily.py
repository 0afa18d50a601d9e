"""The daily puzzle's post, its reminder, a shared result, and what follows a finished one."""

from dataclasses import replace

from bot.engine.coach.library import Puzzle
from bot.service.coach.daily import DailyNews, Solvers
from bot.service.coach.days import Tier
from bot.service.coach.reminders import ReminderNews
from bot.service.coach.solving import Progress
from bot.store.coach.puzzles import Status
from bot.store.people.users import Preferences
from bot.ui import words
from bot.ui.coach.puzzle_scenes import (
    board_scene,
    caption_of,
    date_of,
    frame_of,
    gentle_view,
    own_seat,
    side,
)
from bot.ui.language import N_, _, commas, ngettext, pgettext
from bot.ui.reply import Button, Reply, Rows, Tone, board_picture, button, button_id
from bot.ui.words import paragraphs, sentences, small

HEADINGS = {
    Tier.EASY: N_("🧩 **Easy daily puzzle, {date}.**"),
    Tier.HARD: N_("🧩 **Hard daily puzzle, {date}.**"),
}
MOST_SLIPS_DRAWN = 5


def tier_name(tier: Tier) -> str:
    # Translators: the easier and the harder of a day's two puzzles.
    return pgettext("puzzle", "Easy") if tier is Tier.EASY else pgettext("puzzle", "Hard")


def post_marks(day: int) -> tuple[str, ...]:
    return (button_id("daily-tier", day, Tier.EASY),)


def streaks_button() -> Button:
    # Translators: opens the leaderboard of daily streaks.
    return button(pgettext("button", "Streaks"), "streaks", 1)


def _tier_buttons(day: int) -> tuple[Button, Button]:
    easy = button(tier_name(Tier.EASY), "daily-tier", day, Tier.EASY, tone=Tone.GOOD)
    return easy, button(tier_name(Tier.HARD), "daily-tier", day, Tier.HARD, tone=Tone.MAIN)


def daily_post(news: DailyNews) -> Reply:
    """It pictures the easy one, which is what somebody who has never played can start with."""
    easy, preferences = news.easy, Preferences()
    heading = _("🧩 **Daily puzzle, {date}**", date=date_of(news.day))
    lines = [f"{heading} · {words.game_title(easy.variant.id)}", _invitation(easy, news.hard)]
    lines += [_solved_by(tier, solvers) for tier, solvers in news.solvers.items() if solvers.total]
    if past := _past(news):
        lines.append(small(sentences(*past)))
    if news.is_last:
        lines.append(small(_("If nobody plays here today, I will pause until somebody does.")))
    scene = board_scene(frame_of(easy, news.day), easy.position, caption_of(easy, easy.length))
    scene = replace(scene, headed=False, last_moves=())
    view = gentle_view(easy, preferences.view)
    picture = board_picture(scene, view, preferences.theme, "puzzle.png")
    return Reply(paragraphs(*lines), (picture,), ((*_tier_buttons(news.day), streaks_button()),))


def _invitation(easy: Puzzle, hard: Puzzle) -> str:
    return sentences(
        # Translators: {side} is a side's name, such as "⚫ Black". "Easy" is the button below.
        _(
            "{side} can make four in a straight line with one move. Can you see where? Tap Easy.",
            side=side(easy, own_seat(easy)),
        ),
        ngettext(
            "The hard one is a win in {count} move.",
            "The hard one is a win in {count} moves.",
            hard.length,
        ),
    )


def _solved_by(tier: Tier, solvers: Solvers) -> str:
    names = commas(map(words.bold, solvers.first_names))
    more = solvers.total - len(solvers.first_names)
    # Translators: {tier} is "Easy" or "Hard", and {names} are those who solved it.
    line = _("✅ {tier}: {names}", tier=tier_name(tier), names=names)
    return f"{line} +{more}" if more else line


def _past(news: DailyNews) -> list[str]:
    easy, hard = (news.solvers[tier].yesterday for tier in Tier)
    # Translators: {easy} and {hard} are numbers of people.
    yesterday = _("Yesterday's solvers: easy {easy}, hard {hard}.", easy=easy, hard=hard)
    streak = ngettext(
        "🔥 Server streak: {count} day.", "🔥 Server streak: {count} days.", news.streak
    )
    return [text for text, count in ((yesterday, easy + hard), (streak, news.streak)) if count]


def records(progress: Progress) -> list[str]:
    """Under a finished daily puzzle: the streak, and when there is another."""
    attempt, solver, calendar = progress.attempt, progress.solver, progress.calendar
    assert attempt.day is not None
    lines = []
    if attempt.status is Status.SOLVED and (streak := solver.streak.length_at(calendar.now)):
        days = ngettext(
            "🔥 Daily streak: {count} day (best {best}).",
            "🔥 Daily streak: {count} days (best {best}).",
            streak,
            best=solver.best_streak,
        )
        lines.append(days)
    if attempt.day < calendar.today:
        date = date_of(attempt.day)
        lines.append(_("That was the puzzle of {date}. Today's is ready.", date=date))
    elif progress.other_tier is None:
        when = words.moment(calendar.moment(attempt.day + 1))
        # Translators: Discord shows {when} as, for instance, "in 5 hours".
        lines.append(_("The next daily puzzle comes {when}.", when=when))
    return lines


def ending_rows(progress: Progress, next_puzzle: Button) -> Rows:
    attempt, other = progress.attempt, progress.other_tier
    assert attempt.day is not None
    onward = [next_puzzle]
    if attempt.day < progress.calendar.today:
        onward = [button(_("Today's puzzle"), "daily", tone=Tone.MAIN)]
    elif other:
        label = _("Try the easy one") if other is Tier.EASY else _("Try the hard one")
        onward = [button(label, "daily-tier", attempt.day, other, tone=Tone.MAIN)]
        onward.append(next_puzzle._replace(tone=Tone.PLAIN))
    extras = []
    if attempt.status is Status.SOLVED:
        # Translators: a verb: post one's result in the channel.
        extras.append(button(pgettext("button", "Share"), "share", attempt.id, tone=Tone.GOOD))
    if progress.reminded is not None:
        extras.append(_stop_button() if progress.reminded else _remind_button())
    return tuple(tuple(row) for row in (onward, extras) if row)


def shared_result(progress: Progress, name: str) -> Reply:
    """How it went, with no cell, line or picture."""
    attempt = progress.attempt
    assert attempt.day is not None
    tier = Tier(attempt.deck)
    marks = "❌" * min(attempt.slips, MOST_SLIPS_DRAWN) + "💡" * bool(attempt.hinted) + "✅"
    tries = ngettext(
        "{player} solved it in {count} try.",
        "{player} solved it in {count} tries.",
        attempt.slips + 1,
        player=words.bold(name),
    )
    streak = progress.solver.streak.length_at(progress.calendar.now)
    text = paragraphs(
        _(HEADINGS[tier], date=date_of(attempt.day)),
        sentences(marks, tries, f"🔥 {streak}" if streak > 1 else ""),
    )
    row = (button(_("Try it yourself"), "daily-tier", attempt.day, tier, tone=Tone.GOOD),)
    return Reply(text, rows=(row,))


def _remind_button() -> Button:
    return button(_("Remind me daily"), "remind")


def _stop_button() -> Button:
    return button(_("Stop reminders"), "unremind")


def reminder(news: ReminderNews) -> Reply:
    lines = [_("🧩 Today's puzzle is waiting.")]
    if news.streak:
        keep = ngettext(
            "🔥 Solve one to keep your streak of {count} day.",
            "🔥 Solve one to keep your streak of {count} days.",
            news.streak,
        )
        lines.append(keep)
    if news.is_last:
        lines.append(small(_("This is my last reminder, unless you open the daily puzzle.")))
    return Reply(paragraphs(*lines), rows=((*_tier_buttons(news.day), _stop_button()),))


def reminders_started(first_at: int) -> Reply:
    # Translators: {time} is a time of day.
    text = _(
        "⏰ I will send you a direct message at {time}, on days when you have not done the puzzle. "
        "Your Discord must allow direct messages from me.",
        time=words.moment(first_at, "t"),
    )
    return Reply(text, rows=((_stop_button(),),))


def reminders_stopped() -> Reply:
    return Reply(_("I will send no more reminders."), rows=((_remind_button(),),))
