import pytest

from renderers.drawing.lettering import Font, drawable_name, fit, text_width, wrap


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
        ("half \U00016fe0", "mark"),
        ("ｆｕｌｌ ｶﾞｰﾙ", "full ガール"),
        ("4½", "4½"),
        ("a\u0e34\u200c", "a"),
        *(
            (name, name)
            for name in ("张伟", "さくら", "김민준 ㅋㅋ", "น้ำ", "कृष्ण", "علی\u200cرضا", "נוֹעָה")
        ),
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


def test_wrapping_leaves_the_rest_on_the_last_line():
    lines = wrap("one two three four five six seven", Font(20), 120, most_lines=2)
    assert lines == ["one two", "three four five six seven"]


def test_japanese_wraps_without_spaces_but_not_before_a_stop():
    assert wrap("角から角、平らに", Font(20), 80, most_lines=3) == ["角から", "角、平ら", "に"]
