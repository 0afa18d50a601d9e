"""Puts a start that is typed in a server's own language into English. Text comes folded."""

import re
from datetime import timedelta
from functools import cache

from babel import Locale
from babel.dates import format_timedelta

from bot.game.typed.cells import fold, without_accents
from bot.game.typed.months import MONTH_NAME, MONTHS

_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
# Chinese, Japanese and Korean put no space between words.
_LETTER = r"[a-z\xe0-\xff\u0430-\u044f]"
_START, _END = f"(?<!{_LETTER})", f"(?!{_LETTER})"


_WORDS = {
    "de": {
        "morning": "morgens|vormittags",
        "evening": "abends?|nachmittags",
        "today": "heute",
        "tomorrow": "morgen",
        "weekly": "jeden|wöchentlich",
        "at": "um",
        "": r"(?<!\d)(?<!\d )am",
    },
    "es": {
        "morning": "de la ma[ñn]ana",
        "evening": "de la tarde",
        "night": "de la noche",
        "today": "hoy",
        "tomorrow": "ma[ñn]ana",
        "weekly": "todos los|cada|semanal",
        "at": "a las?",
        "": "el|de",
    },
    "fr": {
        "morning": "(?:du )?matin",
        "evening": "(?:du )?soir",
        "today": "aujourd.hui",
        "tomorrow": "demain",
        "weekly": "tous les|chaque",
        "at": "à",
        "": "le",
    },
    "ja": {
        "morning": "午前",
        "evening": "午後",
        "today": "今日",
        "tomorrow": "明日",
        "weekly": "毎週",
        "": "の|に|から",
    },
    "ko": {
        "morning": "오전",
        "evening": "오후|저녁",
        "today": "오늘",
        "tomorrow": "내일",
        "weekly": "매주",
        "": "에|부터",
    },
    "pt-BR": {
        "morning": "da manh[ãa]",
        "evening": "da tarde",
        "night": "da noite",
        "today": "hoje",
        "tomorrow": "amanh[ãa]",
        "weekly": "tod[ao](?:s [ao]s)?|semanal",
        "at": "[àa]s",
        "": "n[ao]|de",
    },
    "ru": {
        "morning": "утра",
        "evening": "вечера",
        "today": "сегодня",
        "tomorrow": "завтра",
        "weekly": r"кажд\w+|еженедельно",
        "at": "во?",
    },
    "zh-CN": {
        "morning": "上午|早上",
        "evening": "下午|晚上",
        "today": "今天",
        "tomorrow": "明天",
        "weekly": "每周?",
        "": "的",
    },
}
"""What Babel does not know, by its English. Earlier entries are read first."""
_O_CLOCK = "uhr|horas|heures?|時(?!間)|시(?!간)|点|часа|часов"


def in_english(text: str, language: str) -> str:
    """Other words stay as they are, so English is understood in every server."""
    for pattern, english in _spellings(language):
        text = pattern.sub(english, text)
    return text


@cache
def _spellings(language: str) -> list[tuple[re.Pattern[str], str]]:
    if language not in _WORDS:
        return []
    locale = Locale.parse(language.replace("-", "_"))
    hour = rf"(?<![\d.:])(\d\d?)\s*(?:{_O_CLOCK})"
    spellings = [
        (r"\ben(?=\s+\d)", "dentro de"),  # Babel knows only the longer Spanish.
        *_delays(locale),
        (rf"(\d\d?)[.:](\d\d)\s*(?:{_O_CLOCK}){_END}", r" \1:\2 "),
        (rf"{hour}\s*[半반]", r" \1:30 "),
        (rf"{hour}\s*(\d\d)[分분]?(?![\w+:])", r" \1:\2 "),
        (rf"{hour}{_END}", r" \1:00 "),
        *(
            (rf"(?<!\d){n}[月월]\s*(\d\d?)[日일号]", rf" \1 {name} ")
            for n, name in enumerate(MONTHS, 1)
        ),
    ]
    named = [*_days(locale), *_months(locale)]
    named += [(word, english) for english, word in _WORDS[language].items()]
    spellings += [(rf"{_START}(?:{word}){_END}", f" {english} ") for word, english in named]
    spellings.append((rf"\b(\d\d?)(?:\.|er)\s+(?={MONTH_NAME}\b)", r"\1 "))
    return [(re.compile(pattern), english) for pattern, english in spellings]


def _delays(locale: Locale) -> list[tuple[str, str]]:
    """Babel has no public way to read its patterns, so they are filled and taken apart."""
    found = {}
    for unit, seconds in (("minutes", 60), ("hours", 3600), ("days", 86400)):
        for count in (1, 2, 5):  # One for each plural form.
            delay = timedelta(seconds=count * seconds)
            phrase = format_timedelta(delay, threshold=1, add_direction=True, locale=locale)
            before, after = (_spelled(part) for part in phrase.split(str(count)))
            found[rf"{_START}{before}\s*(\d+)\s*{after}{_END}"] = rf" in \1 {unit} "
    return list(found.items())


def _days(locale: Locale) -> list[tuple[str, str]]:
    found = []
    for number, english in enumerate(_WEEKDAYS):
        wide, short = (locale.days["format"][width][number] for width in ("wide", "abbreviated"))
        stem = wide.removesuffix("-feira").removesuffix("曜日")
        names = [wide, f"{stem}曜", re.sub("а$", "у", wide), stem, short.rstrip(".")]
        # A lone 月 or 일 is also a part of a date, and the Spanish "mar" is a month too.
        names = [name for name in names if name[1:] and not re.fullmatch(MONTH_NAME, name)]
        found.append((f"(?:{_spelled(wide)}|{_spelled(stem)})s", f"weekly {english}"))
        found.append((rf"(?:{'|'.join(map(_spelled, names))})\.?", english))
    return found


def _months(locale: Locale) -> list[tuple[str, str]]:
    names = locale.months["format"]["wide"]
    return [(_spelled(names[number]), english) for number, english in enumerate(MONTHS, 1)]


def _spelled(name: str) -> str:
    """A pattern for the name, with or without its accents."""
    name = fold(name).strip()
    return f"(?:{re.escape(name)}|{re.escape(without_accents(name))})"
