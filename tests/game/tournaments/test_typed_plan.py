# ruff: noqa: E501
from contextlib import suppress
from datetime import datetime
from itertools import permutations
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.game.clock import DAY, MINUTE, TimeControl
from bot.game.errors import Refusal
from bot.game.options import Options
from bot.game.tournaments.typed_plan import parse_plan
from bot.game.tournaments.typed_times import next_week
from bot.game.variants import QUBIC
from bot.ui.catalogues import translated
from bot.ui.refusals import explain
from tests.registered import REFUSALS

BERLIN = ZoneInfo("Europe/Berlin")


def utc(text):
    return int(datetime.fromisoformat(f"2027-{text}Z").timestamp()) * 1000


NOW = utc("03-24 11:00")  # Noon on the Wednesday before summer time begins.


def plan(text):
    return parse_plan(text, QUBIC, NOW, BERLIN)


def test_a_swiss_in_any_order():
    (found,) = {
        plan(" ".join(o)) for o in permutations(["swiss", "3 rounds", "5+3", "in 30m", "3t"])
    }
    assert (found.format, found.rounds, found.start.at) == ("swiss", 3, NOW + 30 * MINUTE)
    assert (found.options.variant.id, found.options.control) == ("3t", TimeControl(300_000, 3000))


def test_an_arena_in_any_order():
    words = ["arena", "45m", "3+2", "friday 20:00", "weekly"]
    (found,) = {plan(" ".join(order)) for order in permutations(words)}
    assert (found.length, found.start.at, found.weekly) == (45 * MINUTE, utc("03-26 19:00"), True)
    assert found.options.control == TimeControl(180_000, 2000)


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("monday 8pm", "03-29 18:00"),
        ("tomorrow at 8pm", "03-25 19:00"),
        ("wednesday 11am", "03-31 09:00"),
        ("next friday 20:00", "03-26 19:00"),
        ("next wednesday 20:00", "03-31 18:00"),
        ("2027-03-28 20:00", "03-28 18:00"),
        ("5 april 20:00", "04-05 18:00"),
        ("05:00", "03-25 04:00"),
        ("20:00 UTC", "03-24 20:00"),
        ("<t:1806000000:F>", "03-25 18:40"),
        ("in half an hour", "03-24 11:30"),
        ("in 1h30m", "03-24 12:30"),
    ],
)
def test_a_start(text, start):
    assert plan(f"swiss {text}").start.at == utc(start)


def test_other_terms():
    assert plan("swiss 7 5+3").rounds == 7
    assert plan("swiss 3d 5 rounds").options.control == TimeControl(3 * DAY)
    assert plan("swiss 3t 4d").options.variant.id == "3t-4d"
    assert plan("arena score 4 1 hour 30 minutes").length == 90 * MINUTE
    assert not plan("swiss nothread").threads


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "`swiss` or `arena`"),
        ("swis 3 rounds", "Did you mean `swiss`"),
        ("swiss 0", "1 to 15 rounds"),
        ("swiss level 3", "two people"),
        ("swiss computer", "two people"),
        ("swiss 3 players", "two people"),
        ("swiss 3 rounds 4 rounds", "do not go together"),
        ("arena 45", "rounds or minutes"),
        ("arena 2days", "a day at most"),
        ("arena 3 rounds", "not rounds"),
        ("arena in 1h 30m", "in 1h30m"),
        ("swiss friday", "time of day"),
        ("swiss weekly", "a day and a time"),
        ("swiss 5/4 20:00", "not a clear time"),
        ("swiss tomorrow at 8", "not a clear time"),
        ("swiss 25:00", "not a clear time"),
        ("swiss 20:00 CET", "time zone. Remove “cet”"),
        ("swiss 8pm UTC+2", "time zone. Remove “utc+2”"),
        ("swiss 20:00 Europe/Paris", "time zone. Remove “europe"),
        ("swiss in 30", "`in 30m`"),
        ("swiss 12 players", "Remove the number of players"),
        ("swiss sunday 02:30", "Summer time starts or ends"),
        ("swiss in 2 days 20:00", "two different start times"),
        ("swiss <t:1706000000>", "in the past: <t:1706000000"),
        ("swiss in 999999w", "within 90 days"),
        ("swiss " * 99, "300 characters"),
    ],
)
def test_what_is_unclear_is_refused(text, said):
    with pytest.raises(Refusal) as refused:
        plan(text)
    assert said in explain(refused.value, tried="tournament", wordings=REFUSALS)


WORDS = "swiss arena in at 0 3 99 rounds 5+3 45m 1h 2d friday may 20:00 8pm 9999-12-31 weekly 3t ."


@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=4), max_size=6))
def test_any_text_is_a_plan_or_a_refusal(words):
    with suppress(Refusal):
        found = plan(" ".join(["arena", *words]))
        assert MINUTE <= found.length <= DAY and (not found.start or found.start.at >= NOW)


def test_a_weekly_start_keeps_its_local_time():
    first = utc("03-26 19:00")
    assert next_week(first, BERLIN, first) == utc("04-02 18:00")
    assert next_week(first, BERLIN, utc("10-30 00:00")) == utc("11-05 19:00")


THURSDAY = utc("03-04 18:00")  # 19:00 in Berlin.


def on_thursday(text, language="en"):
    return parse_plan(text, QUBIC, THURSDAY, BERLIN, language)


@pytest.mark.parametrize(
    ("text", "start"),
    [
        *((f"at {time}", "03-04 19:30") for time in ("20h30", "20.30h", "20:30h", "8:30pm")),
        ("at 20h", "03-04 19:00"),
        ("20:30h", "03-04 19:30"),
        ("friday 20h", "03-05 19:00"),
        ("20h30 tomorrow", "03-05 19:30"),
        ("tonight 7:30", "03-04 18:30"),
        ("tomorrow morning at 7:30", "03-05 06:30"),
        ("07:30", "03-05 06:30"),
        ("2027-03-05 10:00", "03-05 09:00"),
        ("in 2 days and 3 hours", "03-06 21:00"),
        ("in 2d3h", "03-06 21:00"),
        ("in 20h", "03-05 14:00"),
    ],
)
def test_a_time_is_neither_a_clock_nor_a_length(text, start):
    for format in ("swiss", "arena"):
        found = on_thursday(f"{format} {text}")
        assert (found.start.at, found.named) == (utc(start), {"format", "start"})


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("swiss in 2 days, 3h", "start_split"),
        ("arena in 1 week 1 day", "start_split"),
        ("arena 20h30", "time_or_span"),
        ("swiss 20h", "time_or_span"),
        ("swiss 20hrs", "time_or_span"),
        ("arena 20.30h", "time_or_span"),
        ("arena starting 30m", "start_unclear"),
        ("arena at 7h30", "morning_or_evening"),
        ("swiss friday 10:00", "morning_or_evening"),
        ("swiss tonight 1:00", "start_unclear"),
        ("swiss tomorrow morning 20:00", "two_starts"),
    ],
)
def test_a_doubtful_time_is_asked_about(text, code):
    with pytest.raises(Refusal, match=code):
        on_thursday(text)


def test_a_span_beside_a_start_stays_a_span():
    for text in ("for 20h", "friday 19:00 20h", "in 2 days for 20h", "friday at 19h for 20h"):
        assert on_thursday(f"arena {text}").length == 1200 * MINUTE
    assert on_thursday("arena friday 20h 1h30").length == 90 * MINUTE
    for text in ("12h", "in 2 days 12 hours a move", "in 2 days clock 12h"):
        assert on_thursday(f"swiss {text}").options.control == TimeControl(720 * MINUTE)


IN_EACH_LANGUAGE = {
    "de": "Freitag 20:00|am Freitag um 20 Uhr|morgen 20.00 Uhr|5. März 20:00|in 25 Stunden|freitags 20:00",
    "es": "viernes 20:00|el viernes a las 20h|mañana 8:00 de la noche|5 de marzo 20:00|dentro de 25 horas|en 25 horas|todos los viernes 20:00",
    "fr": "vendredi 20:00|vendredi à 20h|demain à 20 heures|le 5 mars 20h00|dans 25 heures|chaque vendredi 20h",
    "ja": "金曜日 20:00|金曜の20時|明日午後8時|3月5日20時|25時間後|毎週金曜日20:00",
    "ko": "금요일 20:00|금요일 20시에|내일 오후 8시|3월 5일 20:00|25시간 후|매주 금요일 20:00",
    "pt-BR": "sexta-feira 20:00|sexta às 20h|amanha 20h00|5 de março 20:00|em 25 horas|toda sexta 20h",
    "ru": "пятница 20:00|в пятницу в 20:00|завтра 8:00 вечера|5 марта 20:00|через 25 часов|каждую пятницу 20:00",
    "zh-CN": "星期五 20:00|周五20点|明天晚上8点|3月5日 20:00|25小时后|每周五20:00",
}  # fmt: skip


@pytest.mark.parametrize("language", translated())
def test_a_start_in_the_language_of_the_server(language):
    *once, weekly = IN_EACH_LANGUAGE[language].split("|")
    for text in (*once, weekly, "friday 8pm", "tomorrow at 20:00"):
        found = on_thursday(f"arena 3t {text} 3+2 30m", language)
        assert (found.start.at, found.length) == (utc("03-05 19:00"), 30 * MINUTE), text
        assert found.weekly == (text == weekly)
    assert on_thursday("swiss friday 8 am", language).start.at == utc("03-05 07:00")


def test_an_edit_changes_only_what_it_names():
    base = plan("arena 3t auto casual nothread 1h 3+2 fridays 20:00")._replace(named=frozenset())

    def edited(text):
        return parse_plan(text, QUBIC, NOW, BERLIN, base=base)

    assert edited("") == base
    assert edited("30m") == base._replace(length=30 * MINUTE, named={"length"})
    assert edited("once") == base._replace(weekly=False, named={"weekly"})
    assert edited("saturday 18:00")._replace(start=base.start) == base._replace(named={"start"})
    swiss = edited("swiss 4 rounds qubic rated")
    assert (swiss.rounds, swiss.length, swiss.start, swiss.threads) == (4, None, base.start, False)
    assert swiss.options == Options(QUBIC, control=base.options.control)
    with pytest.raises(Refusal, match="arena_has_no_rounds"):
        edited("4 rounds")
