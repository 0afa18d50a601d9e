"""What each command does, for `help` and for Discord's list of slash commands."""

from collections.abc import Mapping
from enum import Enum
from typing import NamedTuple

from bot.ui import words
from bot.ui.examples import Example, command_name, example
from bot.ui.language import N_, _, pgettext
from bot.ui.refusals.wording import Tried, Wording
from bot.ui.reply import Button, Reply, button
from bot.ui.settings import settings_button
from bot.ui.variants import PRESENTATIONS


class Group(Enum):
    """A line of the overview."""

    START = N_("**Start:** {commands}")
    GAME = N_("**In a game:** {commands}")
    AFTER = N_("**After a game:** {commands}")
    LEARN = N_("**Learn:** {commands}")
    COMPETE = N_("**Compete:** {commands}")
    YOU = N_("**You:** {commands}")
    MODERATORS = N_("**Moderators:** {commands}")


class HelpTopic(NamedTuple):
    group: Group
    summary: str
    """At most 100 characters: it is also the slash command's description."""
    examples: tuple[Example, ...]
    """The first is shown when the command was not understood."""
    more: tuple[str, ...] = ()
    options: Mapping[str, str] = {}
    """Describes the slash options that `OPTION_HELP` does not, or does otherwise."""
    subjects: tuple[str, ...] = ()
    """Other words after `help` that it answers."""


_OPTIONS = N_(
    "Options, in any order:\n"
    "• a game: `qubic`, `scorefour`, `3t`, `3t-4d`\n"
    "• when you move: `first` or `second` (default: random)\n"
    "• a clock: `30s` to `7days` per move, or `5+3` (total minutes + seconds per move)\n"
    "• `3p`: three players · `casual`: unrated\n"
    "• `bo2` to `bo7`: a match of up to 2 to 7 games\n"
    "• `guide` or `noguide`: I point out every three in a line (unrated)\n"
    "• `balanced`: in Qubic, start from an opening that is fair to both sides\n"
    "• `odds`: the weaker player gets a head start (unrated)\n"
    "• `auto`: in 3T, I score the lines\n"
    "• `thread` or `nothread`: play in a new thread, or here"
)

CORE_HELP = {
    "play": HelpTopic(
        Group.START,
        N_("Play the computer, from level 1 (easy) to 6 (very hard)."),
        (
            example("play"),
            example("play", game="scorefour", level="2.5"),
            example("play", game="3t", options="3p"),
        ),
        (
            N_("With no level, I choose one at which you win about half of your games."),
            _OPTIONS,
        ),
    ),
    "challenge": HelpTopic(
        Group.START,
        N_("Challenge one or two people to a game, or anyone."),
        (
            example("challenge", opponent="@friend"),
            example("challenge"),
            example("challenge", options="world"),
            example(
                "challenge", opponent="@a", third="@b", game="3t", options="casual", clock="5+3"
            ),
        ),
        (
            N_(
                "I pair open challenges that have the same options. With `world` you play a "
                "person from any server. They see only your name."
            ),
            _OPTIONS,
        ),
    ),
    "accept": HelpTopic(
        Group.START,
        N_("Accept a challenge or an offer."),
        (example("accept"), example("accept", player="@friend")),
    ),
    "decline": HelpTopic(
        Group.START,
        N_("Decline a challenge or an offer."),
        (example("decline"), example("decline", player="@friend")),
    ),
    "cancel": HelpTopic(Group.START, N_("Cancel your challenge or offer."), (example("cancel"),)),
    "move": HelpTopic(
        Group.GAME,
        N_("Place a counter: plane, column, row."),
        (
            example("move", cell="2 b3"),
            example("move", cell="2b3").typed_as("m"),
            example("move", cell="1 a1", claim="1a1 3c3"),
        ),
        (
            N_(
                "Plane 1 is the bottom. In Score Four the peg is enough (`b3`); in 4D the cube "
                "comes first (`2 1 b3`)."
            ),
        ),
    ),
    "claim": HelpTopic(
        Group.GAME,
        N_("3T: claim a line through your last counter, by two of its cells."),
        (example("claim", line="1a1 3c3"), example("claim", line="1a1 3c3; 1a1 1c1")),
        (
            N_(
                "Claim before you move again. After a false claim, that counter scores no more "
                "lines."
            ),
        ),
    ),
    "done": HelpTopic(
        Group.GAME,
        N_("3T: say that you have no more lines to claim, at the end."),
        (example("done"),),
    ),
    "board": HelpTopic(
        Group.GAME,
        N_("Show a game again: grid, row, tower or text."),
        (
            example("board"),
            example("board", view="tower"),
            example("board", view="text", player="@friend"),
        ),
    ),
    "games": HelpTopic(
        Group.GAME,
        N_("List open challenges and running games. In a direct message: all of yours."),
        (example("games"),),
    ),
    "resign": HelpTopic(Group.GAME, N_("Give up your game."), (example("resign"),)),
    "abort": HelpTopic(
        Group.GAME,
        N_("Stop your game before everyone has moved. Nobody wins."),
        (example("abort"),),
    ),
    "draw": HelpTopic(Group.GAME, N_("Offer a draw, or accept one."), (example("draw"),)),
    "undo": HelpTopic(
        Group.GAME,
        N_("Ask to undo your last move, or accept an undo. Makes the game unrated."),
        (example("undo"),),
    ),
    "rematch": HelpTopic(
        Group.AFTER,
        N_("Offer a rematch, or accept one. Another player moves first."),
        (example("rematch"),),
    ),
    "leaderboard": HelpTopic(
        Group.AFTER,
        N_("This server's ratings."),
        (
            example("leaderboard"),
            example("leaderboard", game="3t").typed_as("top"),
            example("leaderboard", game="qubic", page="2").typed_as("lb"),
        ),
    ),
    "profile": HelpTopic(
        Group.AFTER,
        N_("A player's ratings and results."),
        (example("profile"), example("profile", player="@friend")),
    ),
    "history": HelpTopic(
        Group.AFTER,
        N_("A player's past games."),
        (example("history"), example("history", player="@friend", page="2")),
    ),
    "replay": HelpTopic(
        Group.AFTER, N_("Watch a past game again."), (example("replay"), example("replay", id="12"))
    ),
    "rules": HelpTopic(
        Group.LEARN,
        N_("Learn a game in a minute, with pictures."),
        (example("rules"), example("rules", game="3t")),
    ),
    "help": HelpTopic(
        Group.LEARN,
        N_("What I can do, with examples."),
        (
            example("help"),
            example("help", command="commands"),
            example("help", command="challenge"),
        ),
    ),
    "prefs": HelpTopic(
        Group.YOU,
        N_("Your own language, view, theme and pings, and whether I ask before a tapped move."),
        (
            example("prefs", view="tower", theme="light"),
            example("prefs", pings="off"),
            example("prefs", confirm="on"),
            example("prefs", language="en"),
        ),
    ),
    "settings": HelpTopic(
        Group.MODERATORS,
        N_("This server's settings. Needs Manage Server."),
        (
            example("settings"),
            example("settings", setting="language", value="en"),
            example("settings", setting="prefix", value="?"),
            example("settings", setting="channels", value="all"),
            example("settings", setting="clock", value="5+3"),
            example("settings", setting="boards", value="keep"),
            example("settings", setting="reset"),
        ),
        (N_("With nothing after it, it shows every setting."),),
    ),
    "end": HelpTopic(
        Group.MODERATORS,
        N_("Abort somebody's game, unrated. Needs Manage Messages."),
        (example("end", id="12"), example("end", player="@player")),
    ),
    "mydata": HelpTopic(
        Group.YOU, N_("Get all that I store about you, privately."), (example("mydata"),)
    ),
    "forgetme": HelpTopic(
        Group.YOU, N_("Erase all that I store about you."), (example("forgetme"),)
    ),
}

OPTION_HELP = {
    "opponent": N_("Who to challenge; if empty, anyone can accept"),
    "third": N_("Another player, for a game of three"),
    "game": N_("Which game"),
    "seat": N_("When you move; if empty, it is random"),
    "clock": N_(
        "Time per move, such as 10min or 2days; or total minutes + seconds per move, such as 5+3"
    ),
    "level": N_("1 is easy, 6 is very hard; tenths too, such as 2.5; if empty, your own strength"),
    "options": N_("Any of: world, bo3, casual, guide, balanced, odds, 3p, auto, thread, nothread"),
    "player": N_("Which player"),
    "cell": N_("Plane, column and row, such as 2 b3"),
    "claim": N_("3T: lines to claim with this move, such as 1a1 3c3"),
    "line": N_("Two cells of the line, such as 1a1 3c3"),
    "view": N_("How to show the board"),
    "theme": N_("The colours of the pictures"),
    "pings": N_("Whether I ping you when it is your turn"),
    "confirm": N_("Whether I ask before I play a cell that you tap"),
    "language": N_("The language of messages that only you see; auto uses your Discord language"),
    "page": N_("Which page"),
    "id": N_("The game's number"),
    "command": N_("The command to explain"),
    "setting": N_("What to change"),
    "value": N_("Its new value"),
}


def overview(
    topics: Mapping[str, HelpTopic], variant_id: str, in_server: bool, manager: bool
) -> Reply:
    """All commands on one phone screen. `variant_id` is the server's default game."""
    lines = [
        _("Make a line of counters in a cube: Qubic, Score Four and 3T."),
        _(
            "To move, tap a cell or type {command}.",
            command=example("move", cell=PRESENTATIONS[variant_id].sample_cell),
        ),
    ]
    for group in Group:
        if names := [name for name, topic in topics.items() if topic.group is group]:
            lines.append(_(group.value, commands=" ".join(map(command_name, names))))
    more = example("help", command="challenge")
    lines.append(words.small(_("More on one command: {command}", command=more)))
    row = [button(pgettext("button", "Rules"), "rules", variant_id)]
    row += [leaderboard_button(variant_id)] if in_server else []
    rows = (tuple(row), (settings_button(),)) if manager else (tuple(row),)
    return Reply("\n".join(lines), rows=rows, title=_("Three-dimensional tic-tac-toe"))


def challenge_button(variant_id: str) -> Button:
    return button(_("Challenge anyone"), "challenge", variant_id)


def leaderboard_button(variant_id: str) -> Button:
    return button(pgettext("button", "Leaderboard"), "top", variant_id, 1)


def usage_refusals(topics: Mapping[str, HelpTopic]) -> dict[str, Wording]:
    """The refusals that any command may meet. They show that command's own example."""

    def usage(tried: Tried) -> Example:
        if tried.command == "end":  # To try its example could end somebody's game.
            return example("help", command="end")
        return topics.get(tried.command, topics["help"]).examples[0]

    return {
        "not_understood": Wording(N_("I do not understand “{word}”."), usage),
        "argument_missing": Wording(N_("Something is missing there."), usage),
        "one_person": Wording(N_("Name one person only."), usage),
    }


def topic_reply(name: str, topic: HelpTopic) -> Reply:
    lines = [_(topic.summary), *map(str, topic.examples), *map(_, topic.more)]
    return Reply("\n".join(lines), title=_("Help: {command}", command=name))


def setting_reply(name: str, label: str, values: tuple[str, ...]) -> Reply:
    examples = (example("settings", setting=name, value=value) for value in values)
    return Reply(
        "\n".join([_(label), *map(str, examples)]), title=_("Help: {command}", command=name)
    )
