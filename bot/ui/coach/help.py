"""What `help`, `settings` and Discord's lists of choices say of the coach."""

from bot.service.coach.daily import MORNING
from bot.ui import words
from bot.ui.examples import Choice, Example, example
from bot.ui.help import Group, HelpTopic
from bot.ui.language import N_, _, ngettext
from bot.ui.settings import switch_text

_TASK_LABELS = {
    "daily": N_("The daily puzzle"),
    "easy": N_("The easy daily puzzle"),
    "hard": N_("The hard daily puzzle"),
    "forks": N_("Practise double threats"),
    "hint": N_("A hint for my puzzle; it becomes unrated"),
    "defence": N_("Find the only defence"),
    "spot": N_("Find the line (3T)"),
    "drill": N_("Practise what I miss most"),
    "solution": N_("Give up and show the solution"),
}


def task_label(task: str) -> str:
    if task.isdigit():
        return ngettext("Win in {count} move", "Win in {count} moves", int(task))
    return _(_TASK_LABELS[task])


def task_example(task: str) -> Example:
    return example("puzzle", task=Choice(task, lambda: task_label(task)))


COACH_HELP = {
    "review": HelpTopic(
        Group.LEARN,
        N_("See why a past game was won or lost, and which move was better."),
        (example("review"), example("review", id="12")),
        (N_("In 3T it shows the lines that were never claimed."),),
    ),
    "analyse": HelpTopic(
        Group.LEARN,
        N_("Try moves for both sides, and see which ones win."),
        (
            example("analyse"),
            example("analyse", id="12"),
            example("analyse", game="scorefour", moves="a1 d4 a1"),
        ),
        (
            N_("**Copy moves**, under a replay, gives you a game as text. You can paste it here."),
            N_("I read three digits as plane, column and row: 123 is 1b3."),
        ),
        options={"moves": N_("The moves to start with, such as 1a1 4d4 2b3")},
    ),
    "hint": HelpTopic(
        Group.LEARN,
        N_("Get an idea for your move; ask again for the cell. Not in rated games."),
        (example("hint"),),
        (N_("The other players see it too. A win with a hint does not beat the level."),),
    ),
    "puzzle": HelpTopic(
        Group.LEARN,
        N_("Get a puzzle for your rating, the daily puzzle, or practice with one kind of line."),
        (example("puzzle"), task_example("daily"), task_example("3")),
        (
            N_(
                "• `1` to `9`: win in that number of moves, each a threat\n"
                "• `defence`: find the only defence · `spot`: find the line, in 3T\n"
                "• `drill`: practise the kind of line that you miss most. Or name one: `row`, "
                "`column`, `plane diagonal`, `pillar`, `staircase`, `space diagonal`\n"
                "• `solution`: give up, and see the solution"
            ),
            N_(
                "• `easy`, `hard`: today's two daily puzzles\n"
                "• `forks`: practise double threats\n"
                "• `hint`: see a line to look at; the puzzle becomes unrated\n"
                "• `qubic`, `scorefour`: choose the game"
            ),
        ),
        options={
            "task": N_("Which kind of puzzle; if empty, one for your rating"),
            "kind": N_("A kind of line to practise"),
            "game": N_("Which game; if empty, the one that is played here"),
        },
    ),
    "solve": HelpTopic(
        Group.LEARN,
        N_("Make a move in your puzzle."),
        (example("solve", answer="2 b3"),),
        options={
            "answer": N_(
                "A cell, such as 2 b3; or two cells of the line that you found, such as 1a1 3c3"
            ),
        },
    ),
}


def daily_setting(channel_id: int | None) -> str:
    if channel_id is None:
        return switch_text(False)
    return _(
        "{channel}, at {hour}:00 in the server's time zone",
        channel=words.channel(channel_id),
        hour=MORNING,
    )
