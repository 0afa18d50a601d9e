"""The translations: one gettext file for each language, such as `locales/pt-BR.po`.

They are compiled when first read, so a corrected file needs only a restart.
"""

import io
import logging
from collections.abc import Iterator
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

log = logging.getLogger(__name__)

LOCALES = Path(__file__).with_name("locales")


@cache
def translated() -> tuple[str, ...]:
    """The codes of the languages that have a catalogue."""
    return tuple(sorted(path.stem for path in LOCALES.glob("*.po")))


def path_of(language: str) -> Path:
    return LOCALES / f"{language}.po"


def read(language: str) -> Catalog:
    with path_of(language).open("rb") as file:
        return read_po(file, abort_invalid=True)


@cache
def catalogue(language: str) -> NullTranslations:
    """A language's translations. Whatever is missing, marked fuzzy or faulty stays English."""
    if language not in translated():
        return NullTranslations()
    try:
        return _compiled(read(language))
    except Exception as error:  # Babel has no one error for a broken file.
        log.warning("%s cannot be read, so English is used: %s", path_of(language).name, error)
        return NullTranslations()


def _compiled(entries: Catalog) -> GNUTranslations:
    for entry in [listed for listed in entries if listed.id]:
        if not is_translated(entry):
            entries.delete(entry.id, entry.context)
        elif fault := next(faults(entry), None):
            log.warning("In %s, %r stays English: %s", entries.locale_identifier, entry.id, fault)
            entries.delete(entry.id, entry.context)
    compiled = io.BytesIO()
    write_mo(compiled, entries)
    return GNUTranslations(io.BytesIO(compiled.getvalue()))


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """The forms of an entry's English or its translation: several for a plural, or else one."""
    return (text,) if isinstance(text, str) else tuple(text or ("",))


def is_translated(entry: Message) -> bool:
    return all(forms(entry.string)) and not entry.fuzzy


def faults(entry: Message) -> Iterator[str]:
    """What would fail, or lose a name or number, when the translation is filled in."""
    wanted = {name for form in forms(entry.id) for name in placeholders(form)}
    # A form for exactly one may spell the number out, and any form may add it.
    optional = {"{count}"} if entry.pluralizable else set()
    for form in forms(entry.string):
        try:
            found = placeholders(form)
        except ValueError:
            yield "a brace has no partner"
            continue
        yield from (f"{name} is missing" for name in sorted(wanted - found - optional))
        yield from (f"{name} is not in the English" for name in sorted(found - wanted - optional))


def placeholders(text: str) -> set[str]:
    return {
        "{" + name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "") + "}"
        for _text, name, spec, conversion in Formatter().parse(text)
        if name is not None
    }
