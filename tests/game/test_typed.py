"""Beyond the case tables, which tests/chat plays through the bot."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.game.clock import DAY, HOUR, MINUTE, SECOND, TimeControl
from bot.game.errors import Refusal
from bot.game.notation import cell_name, cell_names
from bot.game.position import Position
from bot.game.typed.cells import parse_claims, parse_move
from bot.game.typed.options import RequestedOptions, parse_control, parse_options
from bot.game.variants import QUBIC, SCORE_FOUR, THREE_T, THREE_T_4D, VARIANTS
from bot.ui.line_names import line_text
from bot.ui.refusals import explain

variants = st.sampled_from(list(VARIANTS.values()))
PIECES = [*"0123459abcdez .,;-+`\n@٣²", "plane", "cube", "row", "and", "claim", "3t", "4d", "min"]
PIECES += ["first", "second", "level", "p", "days", "score", "{x}", "1e9", "9" * 30]
noise = st.one_of(st.text(max_size=30), st.lists(st.sampled_from(PIECES), max_size=12).map("".join))


def outcome(parse, *arguments):
    """What was read; or None, once the refusal has been shown to have words."""
    try:
        return parse(*arguments)
    except Refusal as refusal:
        assert 0 < len(explain(refusal, tried="move")) < 400
        return None


@pytest.mark.parametrize(
    ("variant", "typed", "cell"),
    [
        (QUBIC, "\ufeff2\u200b b3\r\n", "2b3"),
        (QUBIC, "b3 on plane 2", "2b3"),
        (QUBIC, "plane 2, column b, row 3", "2b3"),
        (QUBIC, "row 3 col b floor 2", "2b3"),
        (QUBIC, "2/B/3", "2b3"),
        (QUBIC, "||2 b3||", "2b3"),
        (SCORE_FOUR, "peg B3", "1b3"),
        (THREE_T_4D, "21b3", "2.1b3"),
        (THREE_T_4D, "board 2.1 b3", "2.1b3"),
        (THREE_T_4D, "plane 1 cube 2 b3", "2.1b3"),
        (THREE_T_4D, "cube 2 1 b3", "2.1b3"),
        (THREE_T_4D, "2 plane 1 b3", "2.1b3"),
    ],
)
def test_other_ways_to_type_a_cell(variant, typed, cell):
    assert cell_name(variant, parse_move(Position.start(variant), typed)) == cell


@pytest.mark.parametrize(
    ("variant", "typed", "code"),
    [
        (QUBIC, "-2 b3", "plane_range"),
        (QUBIC, "2 1 b3", "too_many_numbers"),
        (QUBIC, "2 b3 3", "too_many_numbers"),
        (QUBIC, "2 b", "row_missing"),
        (QUBIC, "row 2 b3", "plane_or_row"),
        (THREE_T_4D, "plane 2.1 b3", "too_many_numbers"),
        (QUBIC, "2 bb3", "cell_unreadable"),
        (QUBIC, "p2 b3", "cell_unreadable"),
        (THREE_T, "3c3 1a1 3c3", "one_cell_or_claim"),
        (QUBIC, "2 b3 " + "!" * 500, "too_long"),
        (THREE_T_4D, "2 b3 1", "cube_or_plane"),
        (THREE_T_4D, "cube 2 b3", "plane_missing"),
    ],
)
def test_refused_cells(variant, typed, code):
    with pytest.raises(Refusal, match=code):
        parse_move(Position.start(variant), typed)


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("1a1, 2b2, 3c3; 1a1, 1c1", ["1a1 2b2 3c3", "1a1 1c1"]),
        ("1a1, 3c3 and 1a1, 1c1", ["1a1 3c3", "1a1 1c1"]),
        ("1a1 3c3\r\n1a1 1c1;", ["1a1 3c3", "1a1 1c1"]),
        ("1a1 3c3 claim 1a1 1c1", ["1a1 3c3", "1a1 1c1"]),
        ("1a1 and 3c3, 1a1 and 1c1", ["1a1 3c3", "1a1 1c1"]),
        ("1a1-3c3 1a1–1b1–1c1", ["1a1 3c3", "1a1 1b1 1c1"]),
        ("from 1a1 to 3c3 from 1-a-1 to 1-c-1", ["1a1 3c3", "1a1 1c1"]),
        ("1a1 3c3, 1a1 1c1 and 1a1 1a3", ["1a1 3c3", "1a1 1c1", "1a1 1a3"]),
        ("1a1, 2b2, 3c3; 1a1 1c1, 1a1 1a3", ["1a1 2b2 3c3", "1a1 1c1", "1a1 1a3"]),
    ],
)
def test_several_claims(typed, lines):
    assert [cell_names(THREE_T, cells) for cells in parse_claims(THREE_T, typed)] == lines


@pytest.mark.parametrize(
    ("variant", "typed", "advice"),
    [
        (THREE_T, "1a1 2b2 and 3c3, 1a1 1c1", "`!claim 1a1 3c3; 1a1 1c1`"),
        (THREE_T, "1a1 3c3; 1c1; 1a1 1a3", "Put `;` between the lines"),
        (THREE_T_4D, "1.1a1 3.3c3 1.1a1 1.1c1", "`!claim 1.1a1 3.3c3; 1.1a1 1.1c1`"),
        (THREE_T, "1a1 3T 3c3", "it is `2b2`"),
        (THREE_T_4D, "1.1a1 centre", "it is `2.2b2`"),
    ],
)
def test_an_unclear_claim_is_never_guessed_at(variant, typed, advice):
    with pytest.raises(Refusal) as refused:
        parse_claims(variant, typed)
    assert advice in explain(refused.value, variant, "claim")


@pytest.mark.parametrize(
    ("typed", "requested"),
    [
        ("4D 3T", RequestedOptions(variant=THREE_T_4D)),
        ("Score-Four, FIRST", RequestedOptions(variant=SCORE_FOUR, seat=0)),
        (".5h", RequestedOptions(control=TimeControl(30 * MINUTE))),
        ("3t 4 d", RequestedOptions(variant=THREE_T_4D)),
        ("clock: 10 min", RequestedOptions(control=TimeControl(10 * MINUTE))),
        ("three players", RequestedOptions(players=3)),
        ("3 second", RequestedOptions(level=3, seat=1)),
        ("2.5", RequestedOptions(level=2.5)),
        ("level 2,5", RequestedOptions(level=2.5)),
        ("２．５ second", RequestedOptions(level=2.5, seat=1)),
        ("2,5 second", RequestedOptions(level=2.5, seat=1)),
        ("2,3 players", RequestedOptions(level=2, players=3)),
        ("2,5+3", RequestedOptions(level=2, control=TimeControl(5 * MINUTE, 3 * SECOND))),
        ("with the guide", RequestedOptions(guide=True)),
        ("guide on", RequestedOptions(guide=True)),
        ("guide: off", RequestedOptions(guide=False)),
        ("without a guide", RequestedOptions(guide=False)),
        ("no guide", RequestedOptions(guide=False)),
        ("3 3t", RequestedOptions(level=3, variant=THREE_T)),
        ("45 seconds second", RequestedOptions(control=TimeControl(45 * SECOND), seat=1)),
        ("1.5h per move", RequestedOptions(control=TimeControl(90 * MINUTE))),
        ("5 + 3 level 2", RequestedOptions(control=TimeControl(5 * MINUTE, 3 * SECOND), level=2)),
        ("180+180", RequestedOptions(control=TimeControl(3 * HOUR, 3 * MINUTE))),
        ("3 players no thread", RequestedOptions(players=3, thread=False)),
        ("1week casual casual", RequestedOptions(control=TimeControl(7 * DAY), casual=True)),
    ],
)
def test_other_ways_to_type_options(typed, requested):
    assert parse_options(typed) == requested


@pytest.mark.parametrize(
    "typed",
    [
        "0+5",
        "181+0",
        "5+181",
        "8days",
        "-5min",
        "1,5h",
        "7",
        "4p",
        "3t qubic",
        "1h 30m",
        "5+",
        "5:00",
        "5|3",
        "3-2",
    ],
)
def test_refused_options(typed):
    assert outcome(parse_options, typed) is None


@pytest.mark.parametrize("variant", [THREE_T, THREE_T_4D])
def test_a_line_can_be_claimed_as_the_bot_names_it(variant):
    for line in variant.geometry.lines:
        assert parse_claims(variant, f"the {line_text(variant, line)}") == [line]


@given(variants, st.data())
def test_spacing_and_case_never_change_a_cell(variant, data):
    position = Position.start(variant)
    cell = data.draw(st.sampled_from(position.legal_moves()))
    gaps = st.sampled_from([" ", "  ", ",", ", ", "-", "\t", "\u00a0", "."])
    typed = "".join(
        data.draw(st.sampled_from([char, char.upper()])) + data.draw(gaps)
        for char in cell_name(variant, cell).replace(".", "")
    )
    assert parse_move(position, typed) == cell


@given(variants, noise)
def test_any_move_text_is_a_cell_or_a_refusal(variant, text):
    cell = outcome(parse_move, Position.start(variant), text)
    assert cell is None or 0 <= cell < variant.geometry.cell_count


@given(st.sampled_from([THREE_T, THREE_T_4D]), noise)
def test_any_claim_text_is_lines_or_a_refusal(variant, text):
    for cells in outcome(parse_claims, variant, text) or ():
        assert 2 <= len(set(cells)) == len(cells) <= 3
        assert all(0 <= cell < variant.geometry.cell_count for cell in cells)


@given(noise)
def test_any_option_text_is_within_bounds_or_a_refusal(text):
    requested = outcome(parse_options, text) or RequestedOptions()
    assert requested.level is None or round(requested.level * 10) in range(10, 61)
    assert requested.players in (None, 2, 3)


@given(st.one_of(noise, st.from_regex(r"-?\d{1,4}(\.\d)? ?(s|min|h|d|\+\d{1,3})", fullmatch=True)))
def test_any_clock_text_is_within_bounds_or_a_refusal(text):
    control = outcome(parse_control, text) or TimeControl()
    if control.increment is None:
        assert 30 * SECOND <= control.allowance <= 7 * DAY
    else:
        assert MINUTE <= control.allowance <= 3 * HOUR
        assert 0 <= control.increment <= 3 * MINUTE


@pytest.mark.parametrize(
    ("game", "names"),
    [
        ("qubic", "3D tic tac toe, 4x4x4 tic-tac-toe, 4×4×4, tictactoe 3d, 3d noughts and crosses"),
        ("scorefour", "Connect Four Advanced, connect4, 3D connect 4, connect four 3d"),
        ("3t", "3x3x3, 3 x 3 x 3 tic tac toe, 3d tic tac toe 3x3x3"),
        ("3t-4d", "3x3x3x3, 4D tic tac toe"),
    ],
)
def test_the_games_other_names(game, names):
    for name in names.split(", "):
        requested = parse_options(f"{name} 3 second")
        assert (requested.variant.id, requested.level, requested.control) == (game, 3, None), name
