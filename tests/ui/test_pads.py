import random

import pytest

from bot.game.notation import cell_name
from bot.game.position import Position
from bot.game.variants import VARIANTS
from bot.ui.pads import NOTHING, PadIds, pad


def flat(rows):
    return [each for row in rows for each in row]


def last_part(button):
    return int(button.id.rpartition(":")[2])


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_pad_keeps_its_shape_and_reaches_every_move_in_few_taps(variant):
    def shown(layer):
        return pad(position, PadIds("test", "layer", "cell"), (1,), layer)

    position, draw = Position.start(variant), random.Random(4)
    shape = [[len(key.label) for key in row] for row in shown(NOTHING)]
    while position.turn is not None:
        layers, reached = {NOTHING}, set()
        for _ in range(1 if variant.gravity else variant.dimensions - 1):
            for rows in map(shown, tuple(layers)):
                assert [[len(key.label) for key in row] for row in rows] == shape
                assert variant.gravity or ":layer:" in rows[0][0].id
                assert len({each.id for each in flat(rows)}) == len(flat(rows))
                for each in flat(rows):
                    if ":layer:" in each.id:
                        layers.add(last_part(each))
                    elif not each.disabled:
                        name = cell_name(variant, last_part(each))
                        assert each.label == (name[-2:] if variant.gravity else name)
                        reached.add(last_part(each))
        assert reached == set(position.legal_moves())
        position = position.play(draw.choice(position.legal_moves()))
