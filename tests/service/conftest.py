import pytest

from bot.service.play import openings


@pytest.fixture(params=[0, 1], ids=["first seat moves", "second seat moves"])
def first_seat(request, monkeypatch):
    """The seat that moves first after each balanced opening."""
    draw = openings.draw_balanced
    openings.LOTS.seed(0)

    def of_that_parity(variant, rng):
        while len(opening := draw(variant, rng)) % 2 != request.param:
            pass
        return opening

    monkeypatch.setattr(openings, "draw_balanced", of_that_parity)
    return request.param
