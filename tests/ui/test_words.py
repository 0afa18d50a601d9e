import ast
import re
from pathlib import Path

import pytest

import bot
from bot.game.geometry import LineKind
from bot.game.variants import QUBIC, THREE_T, THREE_T_4D, VARIANTS
from bot.store.play.games import Seat
from bot.ui import words
from bot.ui.help import overview
from bot.ui.language import Reader, reading
from bot.ui.line_names import line_text
from bot.ui.notices import thread_name
from bot.ui.rules import kinds_picture, sample_scene
from tests.registered import REFUSALS, TOPICS


def raised_codes():
    for path in Path(bot.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            called = ast.unparse(node.func) if isinstance(node, ast.Call) and node.args else ""
            if re.search(r"(^Refusal|^Unreadable|^Ambiguous|^Illegal|\.refusal)$", called):
                code = node.args[0]
                choices = (code.body, code.orelse) if isinstance(code, ast.IfExp) else (code,)
                yield from (each.value for each in choices if isinstance(each, ast.Constant))


def test_every_refusal_has_words():
    codes = set(raised_codes())
    assert len(codes) > 80
    assert codes <= REFUSALS.keys()


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("**x**", r"\*\*x\*\*"),
        ("@everyone", "@\u200beveryone"),
        ("<@123>", "\\<@\u200b123\\>"),
        ("[a](https://b.c)", "\\[a\\](https\\:\u200b/\u200b/b.c)"),
        ("discord.gg/abc", "discord.gg\u200b/abc"),
        ("a\n# b\u202e", "a# b"),
        ("end\\", "end\\\\"),
        ("\u200b", "?"),
        ("山田 🙂", "山田 🙂"),
    ],
)
def test_names_stay_text(name, shown):
    assert words.plain(name) == shown


def test_a_line_in_four_dimensions_has_a_kind_only_within_one_cube():
    assert line_text(THREE_T_4D, (0, 3, 6)) == "column `1.1a1 1.1a2 1.1a3`"
    assert line_text(THREE_T_4D, (0, 28, 56)) == "line `1.1a1 2.1b1 3.1c1`"


@pytest.mark.parametrize("variant", [QUBIC, THREE_T])
def test_the_rules_picture_names_each_line_rightly(variant):
    (sheet, _theme) = kinds_picture(variant, "dark").draw.args
    assert [variant.geometry.kind(each.strokes[0].cells) for each in sheet.scenes] == list(LineKind)
    assert [each.caption.lower() for each in sheet.scenes] == list(LineKind)


@pytest.mark.parametrize("variant", [VARIANTS[name] for name in ("scorefour", "3t-4d")])
def test_each_sample_game_ends_in_a_line(variant):
    assert len(sample_scene(variant).strokes) == 1


def test_the_overview_lists_every_command():
    assert all(f"`!{name}`" in overview(TOPICS, "qubic", True, False).text for name in TOPICS)


@pytest.mark.parametrize("name", ["נועה", "علي", "Ann נ", "١٢٣", "می\u200cرود"])
def test_a_name_that_runs_leftwards_is_isolated(name):
    assert words.bold(name) == f"**\u2068{name}\u2069**"
    assert words.unformatted(name) == f"\u2068{name}\u2069"
    assert words.address(Seat(7, name=name), frozenset({7})) == "\u2068<@7>\u2069"


@pytest.mark.parametrize(
    "control", "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
)
def test_direction_controls_are_stripped(control):
    assert words.plain(f"a{control}b") == words.unformatted(f"a{control}b") == "ab"
    assert words.plain(f"נ{control}ה") == "\u2068נה\u2069"


def test_in_a_language_that_runs_leftwards_every_name_is_isolated():
    with reading(Reader("he")):
        assert words.plain("Ann") == "\u2068Ann\u2069"


def test_a_threads_name_is_stripped_and_isolated():
    name = thread_name("qubic", ["ann\u202e", "נועה", ""])
    assert name == "Qubic: ann vs \u2068נועה\u2069 vs Computer"
