"""Reading the words after a command. No word is dropped silently."""

import re
from collections.abc import Collection

from bot.chat.handling.call import Call
from bot.game.errors import Ambiguous, Refusal, Unreadable
from bot.game.typed.cells import fold
from bot.game.typed.options import name_games, parse_variant
from bot.game.variants import Variant
from bot.service.request import Person
from renderers import View

USER_ID = r"(?<![\w@#&:!/])([0-9]{17,20})(?![\w>])"
_MENTION = re.compile(rf"<@([!&]?)([0-9]{{1,20}})>|{USER_ID}")
_VERSUS = re.compile(r"[0-9]>?\W*\b(?:vs?|versus|against)\b\W*[0-9]", re.IGNORECASE)
_PLEASE = re.compile(r"\b(?:please|pls)\b")
_NUMBER = re.compile(r"(?<![\w-])(?:(?:page|game)\s*)?#?(-?[0-9]{1,15})(?![\w-])")
_SYNONYMS = {"3d": "tower", "2d": "grid", "flat": "grid", "takeback": "undo", "tie": "draw"}


class Arguments:
    """Each method takes its part of the text; `finish` refuses whatever words are left."""

    def __init__(self, call: Call, text: str) -> None:
        self._call = call
        self._mentioned: list[Person | None] = []
        self.text = _PLEASE.sub(" ", fold(_MENTION.sub(self._take_mention, text)))
        self._versus = len(self._mentioned) > 1 and bool(_VERSUS.search(text))

    def _take_mention(self, match: re.Match[str]) -> str:
        call, target = self._call, int(match[2] or match[3])
        own_role = call.guild.self_role if call.guild and match[1] == "&" else None
        if target == call.the_bot.id or (own_role and target == own_role.id):
            self._mentioned.append(call.the_bot)
        elif match[3] and target not in call.people:
            raise Unreadable("not_a_person")
        else:
            self._mentioned.append(call.people.get(target))
        return " "

    @property
    def people(self) -> list[Person]:
        """For a command that takes nobody, a mention only draws that person's attention."""
        people = [person for person in self._mentioned if person]
        if len(people) < len(self._mentioned):
            raise Unreadable("not_a_person")
        if self._versus:
            others = [person for person in people if person.id != self._call.user.id]
            if others == people:
                raise Ambiguous("others_versus")
            return others or people
        return people

    def person(self) -> Person | None:
        if len(self._mentioned) > 1:
            raise self.refusal("one_person")
        return next(iter(self.people), None)

    def number(self) -> int | None:
        self.text = name_games(self.text)  # "score 4" is a game.
        match = _NUMBER.search(self.text)
        if match is None:
            return None
        self.text = self.text[: match.start()] + self.text[match.end() :]
        return int(match[1])

    def word(self, choices: Collection[str]) -> str | None:
        for match in re.finditer(r"\w+", self.text):
            word = match[0] if match[0] in choices else _SYNONYMS.get(match[0])
            if word is not None and word in choices:
                self.text = self.text[: match.start()] + self.text[match.end() :]
                return word
        return None

    def view(self) -> View | None:
        word = self.word(list(View))
        return View(word) if word else None

    def game(self) -> Variant | None:
        """Takes all that is left."""
        name = self.rest()
        return parse_variant(name) if name else None

    def rest(self) -> str:
        """Empty if only punctuation is left."""
        rest, self.text = self.text, ""
        self.finish()
        return rest.strip() if re.search(r"\w", rest) else ""

    def finish(self) -> None:
        if left := re.search(r"@?\w[\w-]*", self.text):
            if left[0].startswith("@"):
                raise Unreadable("not_a_mention")
            raise self.refusal("not_understood", word=left[0])

    def refusal(self, code: str, **details: object) -> Refusal:
        return Unreadable(code, **details)
