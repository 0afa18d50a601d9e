from random import Random

import pytest

from bot.game.errors import Refusal
from bot.game.position import Position
from bot.game.records import Record
from bot.game.typed.records import parse_record
from bot.game.variants import VARIANTS
from bot.ui.refusals import explain

PLAIN = "qubic 1a1 4d4 2b3 3c1"


@pytest.mark.parametrize(
    "text",
    [
        "1a1 4d4 2b3 3c1",
        "QUBIC: 1A1,4D4, 2B3 ; 3C1.",
        "1. 1a1 2. 4d4 3. 2b3 4. 3c1",
        "1. 1a1 4d4\r\n2. 2b3 3c1 0-1",
        "1.1a1 1...4d4 2.2b3 2...3c1",
        "1) 1 a1\n2) 4 d4\n3) 2 b 3\n4) 3 c1",
        "1\t1a1\t4d4\n2\t2b3\t3c1",
        '1,"1a1"\n2,"4d4"\n3,"2b3"\n4,"3c1"',
        "- 1a1\n- 4d4\n\n• 2b3\n* 3c1",
        "1a1-4d4 -> 2b3!? / 3-c1",
        "```\nqubic\n 1. 1a1  2. 4d4  3. 2b3  4. 3c1\n```",
        "```text\n1a1 4d4 2b3 3c1```",
        "```csv\n1,1a1,4d4\n2,2b3,3c1\n```",
        "`qubic 1a1 4d4 2b3 3c1`",
        '["1a1", "4d4", "2b3", "3c1"]',
        "111 444 223 331",
        "(1, 1, 1), (4,4,4) (2,2,3)(3,3,1)",
        "1,1,1; 4,4,4\n2-2-3, 3-3-1",
        "1a1、4d4、2b3、3c1",
        "4x4x4 tic-tac-toe: 1a1 4d4 2b3 3c1",
        "1. 111-444 2. 223-331",
        "1.111 2.444 3.223 4.3c1",
        "\ufeff１ａ１\u00a04d4，2b3\u200b 3c1",
        "plane 1 a1, plane 4 d4, b3/2, 3c1",
    ],
)
def test_every_way_to_write_it_gives_the_same_game(text):
    assert str(parse_record(text)) == PLAIN


@pytest.mark.parametrize(
    ("text", "record"),
    [
        ("", "qubic"),
        ("4d4 1a1", "qubic 4d4 1a1"),
        ("4d 4, 1a1", "qubic 4d4 1a1"),
        ("Score 4 1. a1 2. a1 3. b2", "scorefour 1a1 2a1 1b2"),
        ("score four 1 a1 2 a1 3 b2 4 2b2", "scorefour 1a1 2a1 1b2 2b2"),
        ("```scorefour\na1 a1```", "scorefour 1a1 2a1"),
        ("Connect Four Advanced a1 a1", "scorefour 1a1 2a1"),
        ("a1 a1, Score Four", "scorefour 1a1 2a1"),
        ("3x3x3 1a1", "3t 1a1"),
        ("scorefour 111 211", "scorefour 1a1 2a1"),
        ("3T in 4D 1. 1.1a1 2. 2 1 b3 3.31c2 3123", "3t-4d 1.1a1 2.1b3 3.1c2 3.1b3"),
        ("4d 1.1a1 2.2a1", "3t-4d 1.1a1 2.2a1"),
        ("3 players 3t 1. 1a1 1b1 1c1 2. 2a1", "3t 3p 1a1 1b1 1c1 2a1"),
    ],
)
def test_other_games(text, record):
    assert str(parse_record(text)) == record


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("1a1 2b2 1a1", "Move 3 (1a1): 1a1 is taken"),
        ("1. 1a1 2. 2b2 4. 3c3", "Move 3 (4. 3c3): The move number is wrong"),
        ("scorefour 1. a1 2. b1 4. c1", "Move 3 (4. c1): The move number is wrong"),
        ("1.1a1 3.2b1", "Move 2 (3.2b1): The move number is wrong"),
        ("1. a1 2. b2", "Move 1 (1. a1): The plane is missing"),
        ("a1 b2", "Move 1 (a1): The plane is missing"),
        ("1a1 ? 2b2", "Move 2 (?): The cell is missing"),
        ("1a1 2b22c3", "Move 2 (2b22c3): One cell at a time"),
        ("1a1 out 2b2", "Move 2 (out): I could not read"),
        ("111 000", "Move 2 (000): Give three digits from 1 to 4: plane, column and row"),
        ("111444", "Move 1 (111444): Give three digits"),
        ("111 511", "Move 2 (511): Planes go from 1 to 4"),
        ("3t-4d 111", "Move 1 (111): Give four digits"),
        ("3t 1a1 222", "Move 2 (222): The centre"),
        ("scorefour 1a1 3a1", "Move 2 (3a1): That counter would land on plane 2"),
        ("1a1 2a1 1b1 2b1 1c1 2c1 1d1 2d1", "Move 8 (2d1): The game ended with move 7"),
        ("qubic 3t 1a1", "That names two games"),
        ("qubic 1a1 3t", "That names two games"),
        ("scorefour 11 12", "Move 1 (11 12): The column is a letter"),
        ("1a1 " * 501, "That is too long: I read up to 2000"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_record_names_the_move_and_the_cause(text, said):
    with pytest.raises(Refusal) as refused:
        parse_record(text)
    assert explain(refused.value).startswith(said)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
@pytest.mark.parametrize("players", [2, 3])
def test_every_game_is_read_back_also_after_a_player_has_left(variant, players):
    for seed in range(8):
        rng, position = Random(seed), Position.start(variant, players)
        while position.turn is not None:
            if len(position.active_seats) == 3 and rng.random() < 0.05:
                position = position.without(rng.randrange(3))
            else:
                position = position.play(rng.choice(position.legal_moves()))
        record = Record.of(position)
        assert record.positions()[-1].boards == position.boards
        assert parse_record(str(record)) == record
        assert parse_record("\n".join([record.heading, *record.numbered()])) == record
