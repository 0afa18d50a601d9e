"""`pytest tests/ui --read de` prints what the bot says, in that language, in whole games.

A game fails if a text is too long for Discord, or for its place in a picture.
"""

import re

from bot.chat.receiving.dispatch import Dispatcher
from bot.chat.sending.outgoing import Composer
from bot.store.guilds import Guilds
from bot.store.people.users import People
from bot.store.settings import Settings
from tests.discord_limits import too_long
from tests.languages import cut_in_pictures
from tests.ui.pseudo_language import PseudoLanguage

_SEEN = set()
"""Of all games, so that nothing is read twice."""


class Proofreading(PseudoLanguage):
    """Stands in for the pseudo-language, so that every feature's tour of its text is reused."""

    def __init__(self, monkeypatch, language, folder):
        self.typed, self.drawn, self.lines = set(), set(), []
        self._folder, self._pictures = folder, 0
        settings, preferences = Guilds.settings, People.preferences
        compose, serve = Composer.compose, Dispatcher.serve

        async def composing(composer, reply, to):
            self._note(reply)
            return await compose(composer, reply, to)

        async def serving(dispatcher, call, *arguments, **options):
            typed = call._message.content if hasattr(call, "_message") else None
            data = {} if typed else call._interaction.data
            self._asked = f"> {call.user.name}: {typed or data.get('custom_id') or data['name']}"
            await serve(dispatcher, call, *arguments, **options)

        self._asked = ""
        self.cut = cut_in_pictures(monkeypatch)
        monkeypatch.setattr(
            Guilds, "settings", lambda *a: Settings({**settings(*a)._chosen, "language": language})
        )
        monkeypatch.setattr(
            People, "preferences", lambda *a: preferences(*a)._replace(language=language)
        )
        monkeypatch.setattr(Composer, "compose", composing)
        monkeypatch.setattr(Dispatcher, "serve", serving)
        self.too_long = too_long(monkeypatch)

    def bypassed(self, club):
        return {}

    def _note(self, reply):
        lines = [*filter(None, [reply.title]), *reply.text.splitlines()]
        lines += [picture.as_text() for picture in reply.pictures if picture.text_only]
        labels = [each.label for row in reply.rows for each in row]
        lines.append(" ".join(f"[{each}]" for each in labels if len(each) > 1 and not _cell(each)))
        shapes = set(map(_shape, lines))
        if shapes <= _SEEN:  # Most moves read alike.
            return
        _SEEN.update(shapes)
        for picture in reply.pictures:
            if not picture.text_only:
                self._pictures += 1
                path = self._folder / f"{self._pictures}-{picture.filename}"
                path.write_bytes(picture.draw())
                lines.append(str(path))
                if not (sentences := set(map(_shape, re.split("[.。]", picture.alt)))) <= _SEEN:
                    _SEEN.update(sentences)
                    lines.append(f"alt: {picture.alt}")
        shown = (re.sub(r"\d{17,}", "1", line) for line in (self._asked, *lines) if line)
        self.lines += ["", *shown]


def _shape(text):
    return re.sub(r"`.*?`|<t:.*?>|[a-d]\d|\d|alice|bob|carol|\b[XO]\b|\W", "", text)


def _cell(label):
    return re.fullmatch(r"\W*[\d.]*[a-d]\d\W*", label)
