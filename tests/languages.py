"""Catalogues that a test writes for itself, and the language of a member's Discord."""

import sys

import pytest
from simcord import interactions

from bot.ui import catalogues, labels, messages
from renderers.drawing import lettering
from renderers.drawing.cache import CACHE

NAME = ("the name of this language", "English")


def forget_words():
    labels._labels_in.cache_clear()
    CACHE.clear()


def in_all_renderers(monkeypatch, function, replacement):
    for name, module in list(sys.modules.items()):
        if name.startswith("renderers") and getattr(module, function.__name__, None) is function:
            monkeypatch.setattr(module, function.__name__, replacement)


def cut_in_pictures(monkeypatch):
    """Collects the texts that a picture has no room for from now on, and what is left of each."""
    found, fit = {}, lettering.fit

    def recording(text, *arguments):
        left, font = fit(text, *arguments)
        if left != text:
            found[text] = left
        return left, font

    forget_words()
    in_all_renderers(monkeypatch, fit, recording)
    return found


@pytest.fixture
def translate(tmp_path, monkeypatch):
    """`translate("de", {"Yes": "Ja"})`. Only such catalogues exist during the test."""
    folder = tmp_path / "locales"
    folder.mkdir()
    monkeypatch.setattr(catalogues, "LOCALES", folder)

    def write(language, translations):
        entries = messages.blank(language)
        for key, text in translations.items():
            in_context = isinstance(key, tuple) and isinstance(text, str)
            context, english = key if in_context else (None, key)
            entries.add(english, text, context=context)
        catalogues.path_of(language).write_bytes(messages.as_file(entries))
        forget_words()
        catalogues.translated.cache_clear()
        catalogues.catalogue.cache_clear()
        return catalogues.path_of(language)

    yield write
    forget_words()
    catalogues.translated.cache_clear()
    catalogues.catalogue.cache_clear()


@pytest.fixture
def locales(monkeypatch):
    """Each user's locale, by their id. The simulator's own is always en-US."""
    chosen, base_payload = {}, interactions.base_payload

    def with_locale(*arguments, **options):
        record, payload = base_payload(*arguments, **options)
        user = payload.get("member", payload)["user"]
        return record, payload | {"locale": chosen.get(int(user["id"]), "en-US")}

    monkeypatch.setattr(interactions, "base_payload", with_locale)
    return chosen
