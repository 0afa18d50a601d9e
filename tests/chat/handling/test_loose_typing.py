import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.chat.handling.loose_typing import Speaker, is_chat, lone_word, readings
from tests.registered import REGISTERED

NAMES = {name: each.name for each in REGISTERED.commands for name in (each.name, *each.aliases)}


def read(content, prefix="!", direct=False):
    return readings(content, ["<@1>", prefix], NAMES, direct)


def meaning(content, **context):
    return [(each.command, each.speaker) for each in read(content, **context)]


@pytest.mark.parametrize(
    "typed",
    [
        *("2b3", "2 B 3", "b3", "2.1b3", "21b3", "２ｂ３", "2b3!", "2b3.", "(2, b, 3)", "2b5"),
        *("plane 2 b3", "2b3 👍", "2b3 <:smile:12>", "2b3 :D", "!2b3", "! 2 b3", "!b3"),
        *("**2b3**", "`2b3`", "||2b3||", "# 2b3", "```\n2b3\n```", "3c3 claim 1a1 3c3"),
        *("**!move 2 b3**", "`!m 2b3`", "__*!move 2b3*__", "`!move` 2b3", "-# !move 2b3"),
        "`!move 3 c3 claim 1a1 3c3; 1c1 to 3c3`",
    ],
)
def test_a_move_only_from_the_player_to_move(typed):
    assert meaning(typed) == [("move", Speaker.TO_MOVE)]


@pytest.mark.parametrize(
    "typed",
    [
        *("what about 2b3", "2b3?", "2b3 or 2b4", "2b3 2b4", "1v1", "o7", "a", "2b3 <@2>", "1d20"),
        *("> 2b3", ">>> !move 2b3", "> **2b3**", "~~2b3~~", "~~!move 2b3~~", "**~~2b3~~**"),
        *("`!resign`", "**!draw**", "||!accept||", "`!move 2 b3` is how", "`!claim`", "`!mvoe b3`"),
        *("!weather", "!roll 1d4", "!top10", "!play-music", "!", "", "resign", '"!resign"'),
    ],
)
def test_chat_has_no_reading(typed):
    assert read(typed) == []


@pytest.mark.parametrize("typed", ["> resign", "~~resign~~", "`!resign`", "<@1> ~~resign~~"])
def test_nor_does_a_quoted_command_in_a_direct_message(typed):
    assert read(typed, direct=True) == []


def test_a_quote_is_not_the_prefix():
    assert read("> resign", prefix=">") == []
    assert meaning(">resign", prefix=">") == [("resign", Speaker.ANYBODY)]


@pytest.mark.parametrize(
    ("typed", "command", "words"),
    [
        ("！ＭＯＶＥ　２ｂ３", "move", "２ｂ３"),
        ("!resign😢", "resign", "😢"),
        ("!draw<:hm:12>", "draw", "<:hm:12>"),
        ("!stats <@2>", "profile", "<@2>"),
        ("!takeback", "undo", ""),
        ("!commands", "help", "commands"),
        ("!language de", "prefs", "language de"),
        ("!Lang: Deutsch", "prefs", "language : Deutsch"),
        ("!qubic", "play", "qubic"),
        ("!Tic-Tac-Toe <@2>", "challenge", "<@2>"),
        ("!score four 3", "play", "scorefour 3"),
        ("!3t rules", "rules", "3t"),
        ("!qubic help", "help", ""),
        ("!settings prefix Ｑ!", "settings", "prefix Ｑ!"),
        ("<@1> 2b3", "move", "2b3"),
    ],
)
def test_a_command_from_anybody(typed, command, words):
    (found,) = read(typed)
    assert (found.command, found.text.split()) == (command, words.split())
    assert (found.speaker, found.misspelt) == (Speaker.ANYBODY, None)


@pytest.mark.parametrize(
    ("typed", "command"),
    [("mvoe", "move"), ("acept", "accept"), ("resing", "resign"), ("surrender", "resign")],
)
def test_a_near_miss_is_only_named(typed, command):
    assert read(f"!{typed}") == [(command, "", Speaker.INVOLVED, typed)]


def test_play_with_a_cell_is_a_move_only_in_a_game():
    assert meaning("!play 1d 3") == [("move", Speaker.PLAYER), ("play", Speaker.ANYBODY)]


@given(st.text("!*`~>| <@1>2b3moveresign\n", max_size=30), st.booleans())
def test_any_text_is_read_as_a_known_command_or_none(text, direct):
    assert all(each.command in NAMES for each in read(text, direct=direct))


PIECES = (
    "!",
    "！",
    "q?",
    "Q？",
    "<@1>",
    "＜@1>",
    "**",
    "# ",
    " ",
    "move",
    "claim",
    "help",
    "b",
    "2",
    "²",
    "③",
)


@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join), st.sampled_from(("!", "q?")))
def test_what_is_taken_for_chat_has_no_reading(content, prefix):
    if is_chat(content, prefix):
        assert not read(content, prefix) and not lone_word(content, ["<@1>", prefix])


def test_words_without_a_digit_or_a_prefix_are_chat():
    assert is_chat("your move, I think!", "!") and is_chat("こんにちは", "!")
