"""The catalogues that are shipped, whichever they are, and the checks that are made on them."""

import ast
from gettext import c2py
from pathlib import Path
from unicodedata import category

import discord
import pytest
from babel import Locale
from babel.messages import Message

import bot
from bot.ui import catalogues, messages
from bot.ui.catalogues import forms, is_translated
from bot.ui.language import Reader, _, ngettext, reading
from bot.ui.language_names import for_locale, own_name, parse_language
from renderers.drawing import lettering
from renderers.drawing.lettering import drawable
from renderers.drawing.scripts import FONT_FOLDER
from tests.ui.pseudo_language import source

every_language = pytest.mark.parametrize("language", catalogues.translated())
STALE = "Run `make messages`"


def keys(entries):
    return {(each.context, each.id) for each in entries if each.id}


def test_the_template_matches_the_source():
    assert messages.template_path().read_bytes() == messages.as_file(source()), STALE


@every_language
def test_a_catalogue_matches_the_source(language):
    assert keys(catalogues.read(language)) == keys(source()), STALE


@every_language
def test_a_catalogue_is_complete(language):
    entries = catalogues.read(language)
    assert [each.id for each in entries if each.id and not is_translated(each)] == []


@every_language
def test_placeholders_plural_forms_and_markup_agree(language):
    entries = catalogues.read(language)
    form, usual = c2py(entries.plural_expr), Locale.parse(language, sep="-").plural_form
    pairs = {(form(count), usual(count)) for count in range(200)}
    assert len(pairs) == len(dict(pairs)) == len({name for _, name in pairs})
    assert max(dict(pairs)) < entries.num_plurals
    assert messages.report(entries) == []


@every_language
def test_a_language_can_be_chosen(language):
    assert own_name(language) != language
    assert parse_language(own_name(language)) == parse_language(language) == language
    assert language in [for_locale(each.value) for each in discord.Locale]


@every_language
def test_a_language_has_a_glossary(language):
    assert (Path(bot.__file__).parents[1] / f"docs/glossaries/{language}.md").is_file()


def beyond_the_bundled_fonts(texts):
    """Symbols are left out: messages have emoji, and pictures drop them."""
    chars = {char for text in texts for char in text if category(char)[0] in "LNP"}
    return sorted(char for char in chars if not drawable(char) or not _is_bundled(char))


def _is_bundled(char):
    file = lettering._noto_file(char)
    return file is None or file.parent == FONT_FOLDER


@every_language
def test_the_bundled_fonts_have_every_letter(language):
    texts = [form for each in catalogues.read(language) if each.id for form in forms(each.string)]
    assert beyond_the_bundled_fonts(texts) == []


def test_a_letter_beyond_the_bundled_fonts_is_noticed():
    assert beyond_the_bundled_fonts(["¿Größe? «ё» 勝ち、「판」：赢！🏆", "த 𠮷"]) == ["த", "𠮷"]


def test_no_marked_text_escapes_extraction():
    """Babel passes over a call with an f-string in it, and one inside an f-string."""
    extracted = {catalogues.forms(each.id)[0] for each in source()}
    marked = set()
    for path in Path(bot.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(
                    ast.Name("_" | "N_" | "ngettext" | "Plural"), [ast.Constant(text), *_]
                ) | ast.Call(ast.Name("pgettext"), [_, ast.Constant(text)]):
                    marked.add(text)
    assert marked == extracted - {""}


def test_the_english_would_pass_as_a_translation():
    entries = [Message(each.id, each.id) for each in source() if each.id]
    assert [each.id for each in entries if list(messages.problems(each, 2))] == []


@pytest.mark.parametrize(
    ("english", "translation", "problem"),
    [
        ("{player} wins", "gewinnt", "{player} is missing"),
        ("{player} wins", "{player} {spieler}", "{spieler} is not in the English"),
        ("{player} wins", "{player} {player.id}", "{player.id} is not in the English"),
        ("{player} wins", "{player} {}", "{} is not in the English"),
        ("{player} wins", "{player gewinnt", "brace"),
        ("Type `all`", "Tippe `alle`", "backticks"),
        ("**Start**", "**Start", "'**'"),
        ("Resign", "x" * 81, "at most 80"),
        (("{count} day", "{count} days"), ("{count} Tage",), "1 plural forms"),
        (("{count} day", "{count} days"), ("ein Tag", "Tage"), "{count} is missing"),
    ],
)
def test_a_problem_is_named(english, translation, problem):
    (found,) = messages.problems(Message(english, translation), 2)
    assert problem in found


def test_what_is_missing_fuzzy_or_faulty_stays_english(translate, caplog):
    days = ("{count} day", "{count} days")
    path = translate("ru", {"Yes": "Да", "No": "Нет", "Hi {name}": "{имя}", days: ("a", "", "")})
    path.write_text(path.read_text("utf-8").replace('msgid "No"', '#, fuzzy\nmsgid "No"'), "utf-8")
    with reading(Reader("ru")):
        said = [_("Yes"), _("No"), _("Other"), _("Hi {name}", name="A"), ngettext(*days, 21)]
    assert said == ["Да", "No", "Other", "Hi A", "21 days"]
    assert "{name} is missing" in caplog.text


def test_a_broken_or_removed_file_leaves_english(translate, caplog):
    translate("de", {"Yes": "Ja"}).write_bytes(b"\xff nonsense")
    for language in ("de", "fr"):
        with reading(Reader(language)):
            assert _("Yes") == "Yes"
    assert "de.po cannot be read" in caplog.text


@pytest.mark.parametrize(
    ("language", "forms", "chosen"),
    [("ru", "abc", "caba"), ("ja", "a", "aaaa"), ("fr", "ab", "aabb"), ("es", "ab", "babb")],
)
def test_plurals_follow_the_language(translate, language, forms, chosen):
    translate(language, {("one", "many"): tuple(forms)})
    with reading(Reader(language)):
        assert "".join(ngettext("one", "many", count) for count in (0, 1, 2, 21)) == chosen


def test_updating_keeps_translations_and_begins_a_language(translate, monkeypatch, capsys):
    translate("de", {"Resign": "Aufgeben", "Resign this game now?": "Aufgeben?", "Gone": "Weg"})
    changed = messages.Catalog()
    for text in ("Resign", "Resign the game now?", ("{count} day", "{count} days")):
        changed.add(text)
    monkeypatch.setattr(messages, "extract", lambda: changed)
    assert messages.main(["zh_cn"]) == 0
    assert capsys.readouterr().out == "de: 1 of 3 translated\nzh-CN: 0 of 3 translated\n"
    german = catalogues.read("de")
    assert keys(german) == keys(catalogues.read("zh-CN")) == keys(changed)
    kept = german["Resign the game now?"]
    assert (kept.string, kept.fuzzy) == ("Aufgeben?", True)
    before = catalogues.path_of("de").read_bytes()
    messages.main([])
    assert catalogues.path_of("de").read_bytes() == before
