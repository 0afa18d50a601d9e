"""The shape of the source: small folders, and tables that leave no variant out."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from bot.engine.engines import ENGINES
from bot.game.position import Position
from bot.game.tutorial import STEPS
from bot.game.typed.options import parse_variant
from bot.game.variants import QUBIC, VARIANTS
from bot.ui.refusals.rules import RULE_REFUSALS
from bot.ui.rules import rules_reply
from bot.ui.scenes import position_scene
from bot.ui.variants import PRESENTATIONS
from renderers import Board, Marks, View, board_text
from renderers.parts.views import layout_for

ROOT = Path(__file__).parents[1]


def test_no_folder_has_more_than_25_python_files():
    tops = "bot", "renderers", "tests", "benchmarks"
    files = [file for top in tops for file in ROOT.glob(f"{top}/**/*.py")]
    ((folder, most),) = Counter(file.parent for file in files).most_common(1)
    assert most <= 25, folder


def test_every_table_has_exactly_the_variants():
    assert set(ENGINES) == set(STEPS) == set(VARIANTS.values())
    assert set(PRESENTATIONS) == set(VARIANTS)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_variant_can_be_named_explained_and_drawn(variant):
    assert parse_variant(variant.id) == variant
    assert f"`{variant.id}`" in RULE_REFUSALS["game_expected"].cause
    assert bool(PRESENTATIONS[variant.id].sample_claims) == variant.scored
    assert rules_reply(variant, "dark").pictures
    for players in 2, 3:
        scene = position_scene(Position.start(variant, players))
        assert board_text(scene)
        for view in View:
            assert len(layout_for(scene.board, view).charts[0].spots) == len(scene.owners)


def test_a_new_variant_gets_neither_the_words_nor_the_layout_of_another():
    with pytest.raises(KeyError):
        rules_reply(replace(QUBIC, id="new"), "dark")
    with pytest.raises(KeyError):
        layout_for(Board(3, 3, Marks.COUNTERS, pegs=True), View.GRID)
