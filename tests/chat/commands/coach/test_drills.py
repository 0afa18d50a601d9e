"""What a final board offers the loser to practise."""

import pytest

from tests.chat.commands.coach.student import moves_left, solver, tap_solution
from tests.club import labels_of, text_of

BY_A_PILLAR = "1a1 1b3 2a1 2d2 3a1 4c4 4a1"


async def drills_after(club, moves, options=""):
    await club.start(f"casual {options}")
    await club.play(moves)
    return [label for label in labels_of(club.board) if label.startswith("Practise")]


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        ("qubic", "1b1 4a2 1c1 3d3 1a2 2b4 1a3 4c4 1a1 1d1 1a4"),
        ("scorefour", "1b1 1b3 1c1 1d4 1a2 1c2 1a3 2d4 1a1 1d1 1a4"),
    ],
)
async def test_a_loss_to_a_double_threat_offers_one_to_find(club, game, moves):
    assert await drills_after(club, moves, game) == ["Practise double threats"]
    drill = await club.tap(club.bob, club.board, "Practise double threats")
    assert drill.ephemeral and moves_left(drill) == 2 and "two threats" in text_of(drill)
    assert ("Tap a peg" in text_of(drill)) == (game == "scorefour")
    if game == "qubic":
        await tap_solution(club, club.bob, drill)
        assert await solver(club, club.bob) is None


async def test_a_kind_of_line_is_offered_once_it_is_missed_again(club):
    assert await drills_after(club, BY_A_PILLAR) == []
    assert await drills_after(club, "1a1 2b3 1b1 2d2 1c1 4c4 1d1") == []
    assert await drills_after(club, BY_A_PILLAR) == ["Practise pillars"]
    assert "Practice: pillars" in text_of(await club.tap(club.bob, club.board, "Practise pillars"))
