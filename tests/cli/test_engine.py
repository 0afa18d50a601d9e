import argparse
import io
import json
import subprocess
import sys

import pytest

from bot.cli import engine
from tests.cases import records

THREE_IN_A_ROW = "1a1 4b1 1b1 3d2 1c1"
BLOCK = {"move": "1d1", "forced_win_in": None}


@pytest.fixture
def ask(monkeypatch, capsys):
    def ask(given, flags="--level 3"):
        data = given.encode() if isinstance(given, str) else given
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        parser = argparse.ArgumentParser()
        engine.add_arguments(parser)
        assert engine.run(parser.parse_args(flags.split())) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return ask


@pytest.mark.parametrize(
    "given",
    [
        f"{THREE_IN_A_ROW}\n",
        THREE_IN_A_ROW,
        f"\ufeff{THREE_IN_A_ROW.upper()}\r\n",
        f"{THREE_IN_A_ROW}\r",
        "  1a1,4b1, 1b1 ;\t3d2 ,  1c1, \n",
        "1. 1a1 4b1 2. 1b1 3d2 3. 1c1\n",
        "qubic 111 421 121 342 131\n",
        "1 a1, 4 b1, 1 b1 3 d2\u00a01 c1\n",
        f"{THREE_IN_A_ROW}\r\n".encode("utf-16"),
        f"\ufeff{THREE_IN_A_ROW}\n".encode("utf-16-be"),
        f"{THREE_IN_A_ROW}\n".encode("utf-16-le"),
    ],
)
def test_reads_lines_as_people_save_them(ask, given):
    assert ask(given) == [BLOCK]


def test_an_empty_line_is_the_empty_board_and_a_seed_repeats(ask):
    assert ask("") == []
    answers = [ask("\n \r\n", f"--level 1 --seed {seed}") for seed in (1, 1, 2, 3)]
    assert answers[0][0] == answers[0][1]
    assert answers[0] == answers[1]
    assert len({answer[0]["move"] for answer in answers}) > 1


def test_a_level_in_tenths_lies_between_its_neighbours(ask):
    staircases = "".join(f"1b1 4{column}{row} 2b2 3d2 3b3\n" for column in "acd" for row in "1234")
    blocks = {
        level: [answer["move"] for answer in ask(staircases, f"--level {level} --seed 1")].count(
            "4b4"
        )
        for level in ("2", "2.6", "2,6", "3.0")
    }
    assert blocks["2"] < blocks["2.6"] == blocks["2,6"] < blocks["3.0"] == 12


@pytest.mark.parametrize("level", ["0.9", "6.1", "2.55", "25", "nan", "inf", "hard"])
def test_a_level_off_the_scale_is_refused_with_an_example(ask, capsys, level):
    with pytest.raises(SystemExit, match="2"):
        ask("", f"--level {level}")
    assert "from 1 to 6 in tenths, like 3 or 2.5" in capsys.readouterr().err


def test_other_games(ask):
    assert ask("scorefour a1 b1 A1 2b1 a1\n")[0]["move"] == "4a1"
    assert ask("a1 b1 A1 2b1 a1\n", "--variant ScoreFour --level 3")[0]["move"] == "4a1"
    flags = "--variant 3t-4d --level 3 --players 3 --seed 0"
    assert ask("1.1a1 3.2b1 3 1 c2\n", flags)[0]["move"] == "3.3c3"


@pytest.mark.parametrize(
    ("flags", "line", "cause"),
    [
        ("", b"1a1 2b2 1a1", "Move 3 (1a1)"),
        ("", b"1a1 5a1", "Move 2 (5a1)"),
        ("", b"hello", "Move 1 (hello)"),
        ("", b"1a1 2", "Move 2 (2)"),
        ("", b"1a1 \x00", "Move 2"),
        ("", b"1a1 \xff\xfe", "UTF-8"),
        ("", b"x" * 500, "Move 1"),
        ("", b"1a1 " * 50_000, "longer than 2000"),
        ("", b"1a1 2a1 1b1 2b1 1c1 2c1 1d1", "ended with move 7"),
        ("", b"1a1 2a1 1b1 2b1 1c1 2c1 1d1 2d1", "ended with move 7"),
        ("--variant scorefour", b"a1 a1 a1 a1 a1", "full"),
        ("--variant scorefour", b"2a1", "land"),
        ("--variant 3t", b"2b2", "centre"),
    ],
    ids=lambda value: value[:20] if isinstance(value, bytes) else "",
)
def test_a_bad_line_gets_its_cause_and_the_next_an_answer(ask, flags, line, cause):
    error, answer = ask(line + b"\n\n", f"--level 3 {flags}")
    assert list(error) == ["error"]
    assert cause in error["error"]
    assert len(error["error"]) < 300
    assert list(answer) == ["move", "forced_win_in"]


def test_level_six_reports_its_forced_wins(ask):
    cases = records("forced-wins.jsonl")[::10]
    answers = ask("".join(case["moves"] + "\n" for case in cases if case["starts"]), "--level 6")
    lengths = [case["forced_win_in"] for case in cases if case["starts"]]
    assert [answer["forced_win_in"] for answer in answers] == lengths != []


def test_answers_each_line_at_once_and_leaves_quietly_with_its_reader():
    command = [sys.executable, "-m", "bot", "engine", "--level", "3"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        for line in ("", THREE_IN_A_ROW):
            print(line, file=process.stdin, flush=True)
            answer = json.loads(process.stdout.readline())
        assert answer == BLOCK
        process.stdout.close()
        print(file=process.stdin, flush=True)
        assert (process.stderr.read(), process.wait()) == ("", 0)
