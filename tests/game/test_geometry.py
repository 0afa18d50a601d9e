from collections import Counter
from itertools import combinations, product

import pytest

from bot.game.geometry import LineKind, geometry
from bot.game.notation import cell_name, named_cell
from bot.game.position import Position
from bot.game.symmetry import symmetries
from bot.game.variants import QUBIC, SCORE_FOUR, THREE_T, VARIANTS


def lines_by_equal_steps(size, dimensions):
    """Another method than the product's: from every pair of points, keep stepping."""
    points = list(product(range(size), repeat=dimensions))
    found = set()
    for start, second in combinations(points, 2):
        walk = [
            tuple(a + step * (b - a) for a, b in zip(start, second, strict=True))
            for step in range(size)
        ]
        if all(0 <= value < size for value in walk[-1]):
            numbers = (sum(v * size**axis for axis, v in enumerate(point)) for point in walk)
            found.add(tuple(sorted(numbers)))
    return found


@pytest.mark.parametrize(
    ("size", "dimensions", "count"), [(4, 3, 76), (3, 3, 49), (3, 4, 272), (4, 4, 520)]
)
def test_lines(size, dimensions, count):
    lines = geometry(size, dimensions).lines
    assert len(lines) == count
    assert set(lines) == lines_by_equal_steps(size, dimensions)


def test_lines_through_each_cell():
    assert Counter(map(len, QUBIC.geometry.lines_through)) == {7: 16, 4: 48}
    assert [len(v.geometry.lines_through[v.centre]) for v in VARIANTS.values() if v.scored] == [
        13,
        40,
    ]


@pytest.mark.parametrize(
    ("variant", "counts"), [(QUBIC, [16, 16, 8, 16, 16, 4]), (THREE_T, [9, 9, 6, 9, 12, 4])]
)
def test_how_many_of_each_kind(variant, counts):
    kinds = Counter(map(variant.geometry.kind, variant.geometry.lines))
    assert [kinds[kind] for kind in LineKind] == counts


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        ("2a3 2b3 2c3 2d3", "row"),
        ("2b1 2b2 2b3 2b4", "column"),
        ("2a1 2b2 2c3 2d4", "plane diagonal"),
        ("1b3 2b3 3b3 4b3", "pillar"),
        ("1a3 2b3 3c3 4d3", "staircase"),
        ("1a1 2b2 3c3 4d4", "space diagonal"),
    ],
)
def test_kind(cells, kind):
    assert QUBIC.geometry.kind(tuple(named_cell(QUBIC, name) for name in cells.split())) == kind


@pytest.mark.parametrize("winner", [0, 1])
def test_every_line_wins_for_either_player(winner):
    all_lines = lines_by_equal_steps(4, 3)
    for line in all_lines:
        free = [cell for cell in range(64) if cell not in line]
        idle = next(cells for cells in combinations(free, 4) if cells not in all_lines)
        pairs = zip(idle, line, strict=True) if winner else zip(line, idle, strict=True)
        *before, last = [cell for pair in pairs for cell in pair][: 7 + winner]
        position = Position.start(QUBIC, moves=before)
        assert position.winner is None
        assert position.play(last).winner == winner
        assert position.play(last).complete_lines(winner) == (line,)


@pytest.mark.parametrize(("variant", "count"), [(QUBIC, 192), (SCORE_FOUR, 8), (THREE_T, 48)])
def test_symmetries_keep_the_lines(variant, count):
    lines = set(variant.geometry.lines)
    assert len(symmetries(variant)) == count
    for symmetry in symmetries(variant):
        assert {tuple(sorted(symmetry[cell] for cell in line)) for line in lines} == lines


def test_names():
    assert cell_name(QUBIC, 1 + 4 * 2 + 16 * 1) == "2b3"
    assert cell_name(VARIANTS["3t-4d"], 1 + 3 * 2 + 9 * 0 + 27 * 1) == "2.1b3"


def test_counters():
    counters = [(v.counters(2), v.counters(3)) for v in VARIANTS.values()]
    assert counters == [(32, 21), (32, 21), (13, 8), (40, 26)]
