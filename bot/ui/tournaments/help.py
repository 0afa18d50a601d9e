"""What `help` says of tournaments, and the examples that it shares with their refusals."""

from bot.ui.examples import Example, example
from bot.ui.help import Group, HelpTopic
from bot.ui.language import N_


def new_example(options: str) -> Example:
    return example("tournament", action="new", options=options)


SWISS, ARENA = (
    new_example("swiss 3 rounds 5+3 in 30m"),
    new_example("arena 45m 3+2 friday 20:00 weekly"),
)
SHOW, JOIN = example("tournament"), example("tournament", action="join")
EDIT = example("tournament", action="edit", options='"Friday Cup"')
REMOVE = example("tournament", action="remove", options="@player")

TOURNAMENT_HELP = {
    "tournament": HelpTopic(
        Group.COMPETE,
        N_("See the tournament, join or leave it, or make a new one."),
        (SHOW, JOIN, SWISS, ARENA),
        (
            N_(
                "• Everybody: `join`, `pause`, `leave`\n"
                "• Server or event managers: `new`, `edit`, `remove`, `start`, `finish`, `cancel`\n"
                "• After `new` or `edit`, in any order: `swiss` and its rounds, or `arena` and "
                'its length; a game; a clock; a start time; a `"name"`; `weekly` or `once`, '
                "`casual`, `balanced`, `auto`, `nothread`"
            ),
            N_(
                "A **Swiss** has rounds, against players with about your points. In an **arena** "
                "you get a new opponent after each game, until the time is up."
            ),
        ),
        subjects=("swiss", "arena", "weekly"),
        options={
            "action": N_("What to do; if empty, I show the standings"),
            "options": N_("For a new one, such as: swiss 3 rounds 5+3 in 30m"),
        },
    ),
}
