"""Which language a code, a name or a Discord locale stands for."""

import unicodedata
from collections.abc import Iterator

from babel import Locale

from bot.game.errors import Refusal
from bot.game.typed.cells import fold
from bot.ui.catalogues import translated
from bot.ui.language import ENGLISH, Reader, commas, pgettext, reading

# Countries, which people take for codes, and names that Babel does not know.
_ALSO = {
    "en": ("en-US", "en-GB"),
    "es": ("es-ES", "es-419", "castellano"),
    "ja": ("jp",),
    "ko": ("kr",),
    "pt-BR": ("br", "português do Brasil"),
    "zh-CN": ("cn", "zh-Hans", "简体中文", "Simplified Chinese"),
}


def languages() -> tuple[str, ...]:
    return ENGLISH, *translated()


def for_locale(locale: str) -> str | None:
    """The language for a Discord locale: `es` for `es-419`, but not `zh-CN` for `zh-TW`."""
    return next((code for code in (locale, locale.partition("-")[0]) if code in languages()), None)


def own_name(language: str) -> str:
    with reading(Reader(language)):
        # Translators: not the word for English, but your language's name for itself: "Deutsch".
        name = pgettext("the name of this language", "English")
    return language if name == "English" and language != ENGLISH else name


def parse_language(text: str) -> str:
    wanted = _letters(text)
    # Babel's names come last, as its data takes a while to load.
    for names in (_usual_names, _other_names) if wanted else ():
        for language in languages():
            if wanted in map(_letters, names(language)):
                return language
    listed = commas(f"{own_name(code)} `{code}`" for code in languages())
    raise Refusal("no_such_language", names=listed)


def suggestions(typed: str) -> list[str]:
    wanted = _letters(typed)
    return [
        own_name(language)
        for language in languages()
        if any(_letters(name).startswith(wanted) for name in _usual_names(language))
    ]


def _usual_names(language: str) -> Iterator[str]:
    yield from (language, language.partition("-")[0], *_ALSO.get(language, ()))
    yield from (own_name(language), own_name(language).partition("(")[0])


def _other_names(language: str) -> Iterator[str]:
    named = Locale.parse(language, sep="-")
    for speaker in (named, Locale(ENGLISH)):
        yield named.get_language_name(speaker) or ""
        yield named.get_display_name(speaker) or ""


def _letters(text: str) -> str:
    """Only the letters and digits, without accents, which not every keyboard has."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", fold(text))))
