import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from bot.ui.labels import labels
from renderers import Theme, board_png, board_text, missing_font_packages
from renderers.drawing import scripts
from renderers.drawing.lettering import Font, _noto_file, drawable, fit, text_mask, text_width
from renderers.drawing.scripts import FONT_FOLDER, font_files
from renderers.drawing.shaping import has_ink, runs_of
from tests.renderers.pixels import DARK, changed_box, count_of, every_board, opened, spots_of
from tests.renderers.scenes import GAMES, empty_scene, staged

FONT = Font(40)


def apart(text):
    return sum(text_width(char, FONT) for char in text)


@pytest.mark.parametrize("text", ["سسس", "क्ष", "श्री"])
def test_letters_join(text):
    assert text_width(text, FONT) < 0.85 * apart(text)


def test_a_non_joiner_keeps_persian_letters_apart():
    assert text_width("س\u200cس", FONT) > 1.1 * text_width("سس", FONT)


def test_a_hindi_vowel_stands_before_the_consonant_that_it_follows():
    consonant, syllable = (text_mask(text, FONT) for text in ("क", "कि"))
    above_the_bar = 0, 0, syllable.width, consonant.getbbox()[1]
    assert syllable.crop(above_the_bar).getbbox()[0] < 8


def test_thai_marks_stack_and_stay_within_the_line():
    tops = [text_mask(text, FONT).getbbox()[1] for text in ("ก", "กิ", "กิ้")]
    assert tops[0] > tops[1] > tops[2]
    assert text_width("กิ้", FONT) <= text_width("ก", FONT) + 3


@pytest.mark.parametrize(
    ("text", "left_to_right"),
    [
        ("נועה כהן", ["כהן", " ", "נועה"]),
        ("abc שלום 42", ["abc 42 ", "שלום"]),
        ("נוֹעָה (12)", ["(12) ", "נוֹעָה"]),
        ("علي ١٢٣", ["١٢٣", " ", "علي"]),
    ],
)
def test_words_are_ordered_for_reading(text, left_to_right):
    assert [run.text for run in runs_of(text, _noto_file)] == left_to_right


def test_the_first_hebrew_letter_is_on_the_right():
    word = text_mask("לי", FONT)  # Only the first letter rises above the others.
    assert word.crop((0, 0, word.width, 14)).getbbox()[0] > word.width / 4


def test_a_character_takes_the_form_of_its_language():
    chinese, japanese = (text_mask("直", FONT, language=each) for each in ("zh_CN", "ja"))
    assert chinese != japanese
    assert text_mask("直の", FONT).crop((0, 0, *japanese.size)) == japanese


@pytest.mark.parametrize("encoding", ["gb2312", "shift_jis", "euc_kr"])
def test_the_bundled_font_has_the_letters_of_each_national_set(encoding):
    codes = [*range(0x3041, 0x3094), *range(0x30A1, 0x30F7), *range(0xAC00, 0xD7A4)]
    codes += range(0x4E00, 0xA000) if encoding != "euc_kr" else ()
    chars = [char for char in map(chr, codes) if char.encode(encoding, "ignore")]
    file = font_files("語")[0]
    assert file.parent == FONT_FOLDER
    assert len(chars) > 6000
    assert all(has_ink(file, char) for char in chars)


@pytest.mark.parametrize(
    "text", ["¿Añadir? ¡Sí!", "Ação nº 1", "Œuf « é »", "Größe „ß“", "Ёж № 1", "「層」、！"]
)
def test_labels_lose_no_character(text):
    assert drawable(text) == text.replace("！", "!")


@pytest.mark.parametrize("name", ["محمد عبد الله " * 5, "語" * 60, "कृष्ण " * 20])
def test_a_long_name_is_cut_to_fit(name):
    text, font = fit(name, [FONT], 200)
    assert text.endswith("…")
    assert 120 < text_width(text, font) <= 200


@every_board
def test_long_labels_keep_clear_of_the_cells_and_the_edges(game, view):
    long = "Überlange Beschriftung {number}"
    scene = empty_scene(game, headed=False)
    words = replace(labels(), plane=long, cube=long, top="ganz oben", bottom="ganz unten")
    usual, wordy = (
        opened(board_png(each, view, Theme.DARK)) for each in (scene, replace(scene, labels=words))
    )
    assert changed_box(usual, wordy)
    for x, y, wide, high in spots_of(scene, view):
        box = x - wide, y - high, x + wide, y + high
        assert usual.crop(box) == wordy.crop(box)
    inside = wordy.crop((2, 0, wordy.width - 2, wordy.height))
    assert count_of(inside, DARK.text) == count_of(wordy, DARK.text)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("word", "width"), [("Плоскость {number}", 1), ("レイヤー第{number}層", 2)]
)
def test_the_text_board_keeps_its_width_in_any_language(game, word, width):
    words = replace(labels(), plane=word, cube=word)
    text = board_text(replace(staged(game, "early"), labels=words))
    for line in text.splitlines():
        assert sum(width if char.isalpha() and char > "ÿ" else 1 for char in line) <= 30
    assert {"1", "2"} <= set(text.splitlines()[1])


def test_system_fonts_are_found_by_script_and_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(scripts, "SYSTEM_FOLDERS", [tmp_path])
    monkeypatch.setattr(scripts, "_installed", scripts._installed.__wrapped__)
    assert (missing_font_packages(), font_files("த")) == (["fonts-noto-cjk", "fonts-noto-core"], [])
    (tamil := tmp_path / "NotoSansTamil-Bold.ttf").touch()
    assert (missing_font_packages(), font_files("த")) == (["fonts-noto-cjk"], [tamil])


def test_harfbuzz_is_loaded_only_for_text_that_needs_it():
    program = (
        "import sys; from renderers.drawing.lettering import *;"
        "text_mask(drawable_name('Zoë Жук 🎉 ★ · δ…', ''), Font(20));"
        "assert not {'uharfbuzz', 'bidi'} & set(sys.modules);"
        "text_mask('語', Font(20)); assert 'uharfbuzz' in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], cwd=Path(__file__).parents[2], check=True)
