"""Every row of `typed.tsv` and `times.tsv`, typed to the bot, and others of their kinds."""

import re
from datetime import datetime

import pytest

from bot.game.errors import Refusal
from bot.game.notation import cell_name
from bot.game.typed.records import parse_record
from tests.cases import table
from tests.club import answer_of, text_of

CHECKS = {}
ROWS = [row[0] for name in ("typed.tsv", "times.tsv") for row in table(name)]


def row(start, *expected):
    """Makes the function the check of the row that starts so."""

    def register(check):
        (message,) = (message for message in ROWS if message.startswith(start))
        CHECKS[message] = check, expected
        return check

    return register


@pytest.mark.parametrize("message", ROWS)
async def test_row(club, message):
    check, expected = CHECKS[message]
    await check(club, re.sub(r" \([a-z ][^()]* [^()]*\)$", "", message), *expected)


def cells(text):
    record = parse_record(text)
    return " ".join(cell_name(record.variant, step) for step in record.steps)


@row("!analyse 1a1 4d4 (", "1a1 4d4 2b2 3c3")
@row("!analyse 1. ", "1a1 4d4 2b2 3c3")
@row("!analyse 1a1 {", "1a1 4d4")
@row("!analyse 1а1", "1a1 4d4 2c2")
@row("!analyse scorefour", "1a1 1d4 1b2")
async def record(club, typed, moves):
    assert cells(typed.removeprefix("!analyse")) == moves
    answers = await club.send(club.alice, typed)
    assert answers[-1].attachments


@pytest.mark.parametrize(
    "text",
    [
        "1a1 4d4 (1... 4a4 (1... 1d1) 2. 3b3) 2b2",
        "1a1 [4a4] 4d4 2b2",
        "{better than 2b2} 1a1 (X) 4d4?! $6 2b2 !! {good, as in game 12}",
        "(1a1) (4d4) (2b2)",
        "qubic 2p 1. (1a1) 2. (4d4) 3. (2b2)",
        "[1a1, 4d4 (4a4), 2b2]",
        "{1a1, 4d4, 2b2}",
        "[[1,1,1], [4,4,4], [2,2,2]]",
        "(1) 1a1 (2) 4d4 (3) 2 (b2)",
        '[Event "Friday"] [Variant "Qubic"] 1a1 4d4 2b2',
    ],
)
def test_brackets_hold_asides_unless_they_hold_the_first_move(text):
    assert cells(text) == "1a1 4d4 2b2"


@pytest.mark.parametrize(
    ("text", "code"),
    [("scorefour (0,0) (1,1)", "record_from_one"), ("1a1 4d4 (4a4 2b2", "record_bracket")],
)
def test_a_doubtful_record_is_refused(text, code):
    with pytest.raises(Refusal, match=code):
        parse_record(text)


@row("23b", "Try `!move")
@row("2 f 3", "Columns go")
async def near_miss(club, typed, said):
    await club.start()
    assert await club.send(club.bob, typed) == []
    assert said in await club.say(club.alice, typed)
    assert (await club.game())["moves"] == []


@row("move 2b2")
async def no_prefix(club, typed):
    await club.start()
    for chat in ("move it", "your move 2b2", "1v1", "4x4", "3d", "100", "10s", "o7"):
        assert await club.send(club.alice, chat) == []
    assert await club.send(club.bob, typed) == []
    await club.send(club.alice, typed)
    assert (await club.game())["moves"] == ["2b2"]


@row("1a1 (with two")
async def two_games(club, typed):
    alice = club.alice
    for opponent, seat in ((club.bob, "second"), (club.carol, "first")):
        await club.send(alice, f"!challenge {opponent.mention} {seat} nothread")
        await club.send(opponent, "!accept")
    assert "Try `!move 1 a1 game 2`" in await club.say(alice, typed)
    await club.send(club.bob, "4d4")
    assert "Try `!move 4 d4 game 2`" in await club.say(alice, "4d4")


@row("!accept")
async def named_challenge(club, typed):
    await club.send(club.bob, f"!challenge {club.alice.mention}")
    await club.send(club.carol, "!challenge 3t")
    await club.send(club.alice, typed)
    assert (await club.game())["variant"] == "qubic"


@row("!about")
async def about(club, typed):
    await club.send(club.bob, "!challenge")
    assert await club.say(club.alice, typed) == await club.say(club.alice, "!help")


def manager_of(club):
    return club.join("max", manage_guild=True)


@row("!settings prefix")
async def default_prefix(club, typed):
    manager = manager_of(club)
    for value in ("reset", "off", "none"):
        await club.send(manager, "!settings prefix ?")
        assert "default" in await club.say(manager, f"?settings prefix {value}")


@row("!settings clock")
async def defaults(club, typed):
    manager = manager_of(club)
    before = await club.say(manager, "!settings")
    changes = "clock 5+3,game 3t,channels here,pings off,timezone Berlin,world on,boards keep"
    for change in changes.split(","):
        await club.send(manager, f"!settings {change}")
        await club.send(manager, f"!settings {change.split()[0]} default")
        await club.env.advance_time(10)
    assert await club.say(manager, "!settings") == before


@row("!settings channels")
async def category(club, typed):
    manager, category = manager_of(club), club.guild.create_category("Board games")
    inside = club.guild.create_text_channel("cubes", category=category)
    for name in (f"<#{category.id}>", "board games"):
        assert f"<#{inside.id}>" in await club.say(manager, f"!settings channels {name}")
    assert "only in" in await club.say(club.alice, "!challenge")
    assert "only in" not in await club.say(club.alice, "!challenge", inside)
    later = club.guild.create_text_channel("later", category=category)
    await club.env.settle()
    assert "only in" not in await club.say(club.bob, "!rules", later)


@row("!tournament new swiss in 2", "without a space")
@row("!tournament new arena at 20h30", "Thursday, 4 March 2027 at 20:30", "`Europe/Berlin`", "45")
@row("!tournament new swiss at 7:30", "`7:30am` or `7:30pm`")
@row("!tournament new arena fridays", "Friday, 5 March 2027 at 20:00", "week")
@row("!tournament new swiss freitag", "Freitag, 5. März 2027", "20:00")
async def start(club, typed, *expected):
    thursday = datetime.fromisoformat("2027-03-04 19:00+01:00").timestamp()
    await club.send(club.alice, "!help")
    await club.restart(down_for=thursday - club.last.created_at.timestamp())
    manager = manager_of(club)
    await club.send(manager, "!settings timezone Berlin")
    if "freitag" in typed:
        await club.send(manager, "!settings language de")
    said = " ".join(map(text_of, await club.send(manager, typed)))
    assert [part for part in expected if part not in said] == []


@row("!settings timezone São", "America/Sao_Paulo")
@row("!settings timezone Turkey", "Europe/Istanbul")
async def zone(club, typed, name):
    assert f"`{name}`" in await club.say(manager_of(club), typed)


async def choose(member, question, label):
    """The first option whose label holds this. Returns the answer."""
    menus = [row.children[0] for row in question.components]
    menu, option = next((m, o) for m in menus for o in m.options if label in o.label)
    return text_of(
        answer_of(await member.select(question, [option.value], custom_id=menu.custom_id))
    )


@row("!settings timezone Brazil")
async def wide_country(club, typed):
    manager = manager_of(club)
    (question,) = await club.send(manager, typed)
    assert "Manage Server" in await choose(club.alice, question, "")
    assert "`America/Sao_Paulo`" in await choose(manager, question, "")


@row("!settings timezone Munich")
async def unknown_city(club, typed):
    manager = manager_of(club)
    for city, time, name in (
        ("Munich", "Paris · Central European", "Europe/Paris"),
        ("Mumbai", "India", "Asia/Kolkata"),
        ("San Francisco", "Los Angeles · Pacific", "America/Los_Angeles"),
    ):
        (question,) = await club.send(manager, f"!settings timezone {city}")
        assert f"`{name}`" in await choose(manager, question, time)


async def test_a_settings_value_completes(club):
    manager = manager_of(club)
    for setting, typed, value in (("timezone", "berl", "Europe/Berlin"), ("game", "3", "3t")):
        found = await manager.autocomplete(
            club.channel, "settings", "value", typed, setting=setting
        )
        assert [choice["value"] for choice in found] == [value]
