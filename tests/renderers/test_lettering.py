import pytest

from renderers.lettering import Font, drawable_name, fit, text_width, wrap


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoë Жук δ", "Zoë Жук δ"),
        ("Zoe\u0308", "Zoë"),
        ("🎉 party 🎉", "party"),
        ("𝓯𝓪𝓷𝓬𝔂", "fancy"),
        ("left\u202eright\u2066", "leftright"),
        ("two\nlines\t", "two lines"),
        ("z\u0336a\u0336", "za"),
        ("half 日本", "mark"),
    ],
)
def test_names(name, shown):
    assert drawable_name(name, "mark") == shown


def test_text_shrinks_before_it_is_cut():
    fonts = Font(30), Font(20)
    assert fit("player1", fonts, 200) == ("player1", fonts[0])
    assert fit("player1", fonts, 100) == ("player1", fonts[1])
    text, font = fit("a much longer name", fonts, 100)
    assert text.startswith("a mu")
    assert text.endswith("…")
    assert text_width(text, font) <= 100


def test_wrapping_cuts_the_last_line():
    lines = wrap("one two three four five six seven", Font(20), 120, most_lines=2)
    assert lines[0] == "one two"
    assert len(lines) == 2
    assert lines[1].endswith("…")
