"""Every example works as printed: it names options and choices that Discord knows."""

import ast
import re
from itertools import chain
from pathlib import Path

import pytest

import bot
from bot.app import create_bot
from bot.game.errors import Refusal
from bot.game.variants import VARIANTS
from bot.ui.coach.help import task_example
from bot.ui.examples import example
from bot.ui.help import topic_reply
from bot.ui.language import Reader, reading
from bot.ui.refusals import explain
from bot.ui.refusals.wording import Tried
from tests.registered import REFUSALS, TOPICS

SLASH = Reader(prefix="/")


@pytest.fixture
async def tree(config_path):
    made = create_bot(config_path)
    yield made.tree
    await made.close()


def faults(tree, printed, unknown=None):
    """Reads it as Discord reads a pasted command, where a choice goes by its listed name."""
    name, *parts = re.split(r" ([a-z]\w*):", printed.strip("`").removeprefix("/"))
    given = dict(zip(parts[::2], parts[1::2], strict=True))
    command = tree.get_command(name)
    if command is None:
        return [f"no command {name}"]
    options = {each.display_name: each for each in command.parameters}
    found = [f"{key} is missing" for key in options if options[key].required and key not in given]
    for key, value in given.items():
        if key not in options:
            found.append(f"no option {key}")
        elif value != unknown and not fits(options[key], value):
            found.append(f"{key} cannot be {value}")
    return found


def fits(option, value):
    if option.choices:
        return value in [choice.name for choice in option.choices]
    if (option.command.name, value) == ("tournament", "@player"):  # It reads a mention in its text.
        return True
    shapes = {"user": r"@\w+", "channel": r"#\w+", "integer": r"\d+"}
    return re.fullmatch(shapes.get(option.type.name, r"[^@]+"), value)


def assert_all_work(tree, printed, unknown=None):
    assert {each: found for each in printed if (found := faults(tree, each, unknown))} == {}


@pytest.mark.parametrize(
    ("shown", "typed", "slash"),
    [
        (
            example("challenge", opponent="@friend", clock="5+3"),
            "`!challenge @friend 5+3`",
            "`/challenge opponent:@friend clock:5+3`",
        ),
        (
            example("move", cell="1 a1", claim="1a1 3c3"),
            "`!move 1 a1 claim 1a1 3c3`",
            "`/move cell:1 a1 claim:1a1 3c3`",
        ),
        (
            example("leaderboard", game="scorefour").typed_as("top"),
            "`!top scorefour`",
            "`/leaderboard game:Score Four`",
        ),
        (task_example("3"), "`!puzzle 3`", "`/puzzle task:Win in 3 moves`"),
    ],
)
def test_an_example_suits_its_reader(shown, typed, slash):
    assert str(shown) == typed
    with reading(SLASH):
        assert str(shown) == slash


@pytest.mark.parametrize(
    "printed",
    [
        "`/challenge @friend`",
        "`/challenge friend:@friend`",
        "`/challenge opponent:3t`",
        "`/settings clock 5+3`",
        "`/rules game:chess`",
        "`/move`",
    ],
)
def test_a_wrong_example_is_noticed(tree, printed):
    assert faults(tree, printed)


def test_examples_in_help(tree):
    with reading(SLASH):
        printed = [re.findall("`/.*?`", topic_reply(name, TOPICS[name]).text) for name in TOPICS]
    assert all(printed)
    assert_all_work(tree, chain(*printed))


def test_examples_in_refusals_whatever_was_tried(tree):
    refusal = Refusal("any", peg="b3", guess="casual", ids="3, 4", number=3)
    attempts = [
        Tried(command, refusal, variant)
        for command in (*TOPICS, "a button")
        for variant in VARIANTS.values()
    ]
    shown = [wording.example for wording in REFUSALS.values() if wording.example]
    with reading(SLASH):
        printed = {str(each(t) if callable(each) else each) for each in shown for t in attempts}
    assert len(printed) > 60
    assert_all_work(tree, printed)


def test_examples_anywhere_in_the_source(tree):
    def examples_in(path):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(ast.Name("example"), [ast.Constant(command)], keywords):
                    given = {k.arg: getattr(k.value, "value", None) for k in keywords if k.arg}
                    known = {k: v if isinstance(v, str | int) else "…" for k, v in given.items()}
                    yield str(example(command, **known))

    with reading(SLASH):
        paths = Path(bot.__file__).parent.rglob("*.py")
        printed = {each for path in paths for each in examples_in(path)}
    assert len(printed) > 60
    assert_all_work(tree, printed, unknown="…")


@pytest.mark.parametrize(
    ("code", "tried", "advice"),
    [
        ("clock_short", "challenge", "`!challenge @friend 30s`"),
        ("clock_short", "play", "`!play 30s`"),
        ("clock_short", "settings", "`!settings clock 30s`"),
        ("four_d", "settings", "`!settings clock 5+3`"),
        ("game_expected", "settings", "`!settings game 3t`"),
        ("argument_missing", "end", "`!help end`"),
        ("game_over", "end", "`!games`"),
    ],
)
def test_the_example_follows_what_was_tried(code, tried, advice):
    assert explain(Refusal(code), tried=tried, wordings=REFUSALS).endswith(f"Try {advice}.")
