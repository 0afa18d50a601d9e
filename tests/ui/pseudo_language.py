"""A language in which every extracted message is spelt in Cyrillic letters.

Whatever a player then reads in Latin letters has bypassed the catalogue. To check a feature, play
it with the `pseudo` fixture and end with `assert not pseudo.bypassed(club)`.

Each message is as long as its longest translation, so what fits Discord's limits here fits them in
every language. The fixture fails a test in which something does not, or in which a public answer
was worded for one person, or a private one for the server.
"""

import re
from functools import cache
from gettext import NullTranslations
from string import ascii_lowercase

from bot.chat.receiving.interaction_call import InteractionCall
from bot.ui import catalogues, language, messages
from renderers.drawing import lettering
from tests.discord_limits import too_long
from tests.languages import in_all_renderers

_CYRILLIC = "абцдефгхийклмнопярстувшжыз"
_LETTERS = str.maketrans(ascii_lowercase + ascii_lowercase.upper(), _CYRILLIC + _CYRILLIC.upper())
_KEPT_BY_TRANSLATORS = re.compile(r"(\{.*?\}|`.*?`)")
# Commands and cells in code marks (but not text boards, in blocks), and Discord's own markup.
_MARKUP = re.compile(r"(?<!`)`[^`\n]+`(?!`)|<t:\d+:\w>|\(https://\S+\)")
# Cells, the letters of columns, and marks.
_NOTATION = re.compile(r"\d*[a-d]\d*|[XO]|3T")
_TEXT_FIELDS = {"content", "title", "description", "label", "placeholder", "name", "text"}


def respell(message):
    parts = _KEPT_BY_TRANSLATORS.split(message)
    parts[::2] = (part.translate(_LETTERS) for part in parts[::2])
    return "".join(parts)


source = cache(messages.extract)


@cache
def _lengths():
    """Of the longest translation of each extracted message."""
    lengths = {(each.context, catalogues.forms(each.id)[0]): 0 for each in source()}
    for code in catalogues.translated():
        for each in catalogues.read(code):
            if (key := (each.context, catalogues.forms(each.id)[0])) in lengths:
                lengths[key] = max(lengths[key], *map(len, catalogues.forms(each.string)))
    return lengths


def _translated(key, message):
    return respell(message).ljust(_lengths()[key], "·") if key in _lengths() else message


class PseudoCatalogue(NullTranslations):
    """Like a real one, it knows only the messages that translators are given."""

    def gettext(self, message):
        return self.pgettext(None, message)

    def pgettext(self, context, message):
        return _translated((context, message), message)

    def ngettext(self, one, many, count):
        return _translated((None, one), one if count == 1 else many)


class _PrivateReader(language.Reader):
    pass


def for_the_wrong_reader(monkeypatch):
    """Collects the commands and buttons that are answered so, from now on."""
    found, reader = [], InteractionCall.reader

    async def marking(call, private=False):
        who = await reader(call, private)
        return _PrivateReader(*who) if private else who

    def check(name):
        send = getattr(InteractionCall, name)

        async def checking(call, answer, **how):
            private = how.get("private", call.tapped_privately)
            if call.place.guild_id and private != isinstance(language.reader(), _PrivateReader):
                found.append(f"{call.name} needs `call.wording(private={private})`")
            return await send(call, answer, **how)

        monkeypatch.setattr(InteractionCall, name, checking)

    monkeypatch.setattr(InteractionCall, "reader", marking)
    for name in ("_send", "replace", "replace_buttons"):
        check(name)
    return found


class PseudoLanguage:
    def __init__(self, monkeypatch):
        self.drawn = set()
        self.too_long = too_long(monkeypatch)
        self.misdirected = for_the_wrong_reader(monkeypatch)
        self.typed = {"alice", "bob", "carol"}
        """Words of the players' own, which no catalogue could hold."""
        monkeypatch.setattr(language, "catalogue", lambda _language: PseudoCatalogue())
        # Babel words lists and dates itself.
        monkeypatch.setattr(language, "_locale", lambda _name: language.Locale("ru"))
        text_mask = lettering.text_mask

        def recording(text, *arguments, **options):
            self.drawn.add(text)
            return text_mask(text, *arguments, **options)

        in_all_renderers(monkeypatch, text_mask, recording)

    def latin_words(self, text):
        found = re.findall(r"[^\W_]*[A-Za-z][^\W_]*", _MARKUP.sub(" ", text))
        return [word for word in found if word not in self.typed and not _NOTATION.fullmatch(word)]

    def bypassed(self, club):
        """Each text that the bot has sent or drawn with Latin words in it, and those words."""
        bodies = [each.json for each in club.env.http_requests if isinstance(each.json, dict)]
        texts = {*self.drawn, *_texts_in(bodies)}
        return {text: found for text in texts if (found := self.latin_words(text))}


def _texts_in(value, field=None):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _texts_in(inner, key)
    elif isinstance(value, list):
        for inner in value:
            yield from _texts_in(inner, field)
    elif isinstance(value, str) and field in _TEXT_FIELDS:
        yield value
