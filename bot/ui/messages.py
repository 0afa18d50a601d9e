"""Brings the template and every catalogue up to date with the source: `make messages`.

`python -m bot.ui.messages it` also begins a catalogue for that language.
"""

import argparse
import io
import re
from collections.abc import Iterator
from gettext import c2py
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import write_po

from bot.ui import catalogues
from bot.ui.catalogues import forms, is_translated

# A button takes 80 characters, and none has more than 40 in English.
SHORT, MAX_LABEL = 40, 80
_TYPED = re.compile(r"`[^`]+`")
_MARKUP = ("**", "\n", "<#", "<@")


def template_path() -> Path:
    return catalogues.LOCALES / "messages.pot"


def extract() -> Catalog:
    found = Catalog()
    for file, line, message, comments, context in extract_from_dir(
        Path(__file__).parents[1],
        keywords={**DEFAULT_KEYWORDS, "Plural": (1, 2)},
        comment_tags=["Translators:"],
        strip_comment_tags=True,
    ):
        found.add(message, locations=[(file, line)], auto_comments=comments, context=context)
    return found


def as_file(entries: Catalog) -> bytes:
    """A catalogue as a .po file, without the dates and locations that would only conflict."""
    fields = ["Content-Type: text/plain; charset=UTF-8"]
    if entries.locale:
        fields += [
            f"Language: {entries.locale_identifier}",
            f"Plural-Forms: {entries.plural_forms}",
        ]
    file = io.BytesIO()
    file.write("".join(['msgid ""\nmsgstr ""\n', *(f'"{f}\\n"\n' for f in fields), "\n"]).encode())
    write_po(
        file,
        entries,
        width=100,
        no_location=True,
        omit_header=True,
        sort_output=True,
        ignore_obsolete=True,
    )
    return file.getvalue()


def blank(language: str) -> Catalog:
    entries = Catalog(locale=language.replace("-", "_"))
    if "1000000" in entries.plural_expr:  # A form for whole millions would never be read.
        rule = "n != 1" if c2py(entries.plural_expr)(0) else "n > 1"
        entries.mime_headers = [("Plural-Forms", f"nplurals=2; plural=({rule});")]
    return entries


def update(language: str, source: Catalog) -> Catalog:
    """Merges the source's sentences in. One whose English changed a little is kept, as fuzzy."""
    path = catalogues.path_of(language)
    entries = catalogues.read(language) if path.exists() else blank(language)
    entries.update(source)
    path.write_bytes(as_file(entries))
    return entries


def problems(entry: Message, plural_forms: int) -> Iterator[str]:
    yield from catalogues.faults(entry)
    english, translations = forms(entry.id), forms(entry.string)
    if entry.pluralizable and len(translations) != plural_forms:
        yield f"it has {len(translations)} plural forms, and the language has {plural_forms}"
    if entry.pluralizable and "{count}" in english[-1] and "{count}" not in translations[-1]:
        yield "{count} is missing"
    for text in translations:
        if not any(set(_TYPED.findall(text)) == set(_TYPED.findall(form)) for form in english):
            yield "what stands in `backticks` is typed, and must stay as it is"
        for mark in _MARKUP:
            if text.count(mark) not in [form.count(mark) for form in english]:
                yield f"{mark!r} must stand as often as in the English"
        if len(english[-1]) <= SHORT and len(text) > MAX_LABEL:
            yield f"it may be a button's label, so at most {MAX_LABEL} characters"


def report(entries: Catalog) -> list[str]:
    return [
        f"{forms(entry.id)[0]!r}: {problem}"
        for entry in entries
        if entry.id and is_translated(entry)
        for problem in dict.fromkeys(problems(entry, entries.num_plurals))
    ]


def _code(text: str) -> str:
    try:
        named = Locale.parse(text.replace("_", "-"), sep="-")
    except (UnknownLocaleError, ValueError):
        raise argparse.ArgumentTypeError("give a language's code, such as it or zh-TW") from None
    return "-".join(filter(None, (named.language, named.territory)))


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser("python -m bot.ui.messages", description=__doc__)
    parser.add_argument("new", nargs="*", type=_code, metavar="LANGUAGE")
    new, source, failed = parser.parse_args(arguments).new, extract(), False
    template_path().write_bytes(as_file(source))
    for language in sorted({*catalogues.translated(), *new}):
        entries = update(language, source)
        done = sum(is_translated(entry) for entry in entries if entry.id)
        found = report(entries)
        print(f"{language}: {done} of {len(entries)} translated", *found, sep="\n  ")
        failed |= bool(found)
    return int(failed)


if __name__ == "__main__":
    raise SystemExit(main())
