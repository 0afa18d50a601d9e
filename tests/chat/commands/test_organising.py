"""What organisers do to a tournament, and who may see it."""

from itertools import product
from zoneinfo import ZoneInfo

import discord
import pytest

from bot.game.tournaments.typed_plan import parse_plan
from bot.game.variants import QUBIC
from bot.ui.tournaments.managing import CLOCKS
from tests.club import answer_of, buttons_of, labels_of, text_of


@pytest.fixture
def boss(club):
    return club.join("boss", manage_guild=True)


def live(club, channel=None):
    return [post for post in club.posts(channel) if post.embeds and post.components][-1]


def menus_of(message):
    return {
        menu.placeholder: menu.custom_id
        for menu in buttons_of(message)
        if isinstance(menu, discord.SelectMenu)
    }


def texts(messages):
    return "\n".join(map(text_of, messages))


async def gather(club, boss, words, start=False):
    await club.send(boss, f"!tournament new {words} nothread")
    for member in club.players:
        await club.send(member, "!tournament join")
    if start:
        await club.send(boss, "!tournament start")
    await club.env.advance_time(4)


def private_channel(club, *insiders):
    overwrites = {club.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    for member in insiders:
        overwrites[member] = discord.PermissionOverwrite(view_channel=True)
    return club.guild.create_text_channel("staff", overwrites=overwrites)


async def test_a_private_tournament_is_for_those_who_see_its_channel(club, boss):
    staff = private_channel(club, boss, club.alice, club.bot.user)
    await club.send(boss, '!tournament new swiss "Secret"', staff)
    assert "no tournament yet" in await club.say(club.bob, "!tournament")
    assert "No tournament is open" in await club.say(club.bob, "!tournament join")
    assert "cannot see" in answer_of(await club.tap_id(club.bob, "qb:tjoin:1")).content
    assert "cannot see" in answer_of(await club.tap_id(club.bob, "qb:ttable:1:1")).content
    pointer = await club.say(club.alice, "!tournament")
    assert f"<#{staff.id}>" in pointer and "Secret" not in pointer
    assert f"<#{staff.id}>" in await club.say(club.alice, "!tournament join")


async def test_a_tournament_shown_elsewhere_names_its_channel(club, boss):
    await club.send(boss, "!tournament new swiss")
    other = club.guild.create_text_channel("other")
    shown = await club.say(club.bob, "!tournament", other)
    assert shown.startswith(f"Qubic Swiss tournament\n<#{club.channel.id}>")


async def test_a_form_makes_a_tournament_and_the_panel_changes_it(club, boss):
    (offer,) = await club.send(boss, "!tournament new")
    form = await boss.click(offer, label="New tournament")
    answers = {"format": ["arena 30m"], "game": ["3t-4d"], "clock": ["3+2"], "name": 'The "Cup"'}
    unclear = await boss.submit_modal(form, answers | {"start": "soon"})
    assert "not a clear time" in answer_of(unclear).content
    form = await boss.click(offer, label="New tournament")
    await boss.submit_modal(form, answers | {"start": "in 2h"})
    assert text_of(live(club)).startswith("The 'Cup'") and "30 minutes" in text_of(live(club))

    assert "Manage Events" in (await club.tap(club.bob, live(club), "Manage")).content
    panel = await club.tap(boss, live(club), "Manage")
    await boss.select(panel, ["weekly"], custom_id=menus_of(panel)["Change an option"])
    form = await boss.click(panel, label="Edit")
    await boss.submit_modal(form, {"name": "Cup", "format": ["swiss 4 rounds"]})
    shown = text_of(live(club))
    assert all(part in shown for part in ("Cup", "4D", "4 rounds", "3+2", "every week"))


async def test_every_choice_in_the_form_is_understood(club, boss):
    form = await boss.slash(club.channel, "tournament", action="new")
    menus = [field["component"] for field in form.modal["components"]]
    formats, games, clocks = ([each["value"] for each in menu["options"]] for menu in menus[1:4])
    for words in product(formats, games, clocks):
        if not ("arena" in words[0] and "day" in words[2]):
            plan = parse_plan(" ".join(words), QUBIC, 0, ZoneInfo("UTC"))
            assert (plan.format, plan.options.variant.id) == (words[0].split()[0], words[1])
            assert plan.options.control == CLOCKS[words[2]]


async def test_an_edit_tells_the_entrants(club, boss):
    await gather(club, boss, "swiss in 5h")
    told = texts(await club.send(boss, "!tournament edit in 30m"))
    assert "has changed" in told and all(member.mention in told for member in club.players)
    assert "round robin of 3 rounds" in text_of(live(club))


async def test_a_name_is_only_text(club, boss):
    await club.send(boss, '!tournament new swiss "**@everyone** [a](b) in 5m"')
    title = live(club).embeds[0].title
    assert "@everyone" not in title and r"\*\*" in title and r"\[a\]" in title
    assert "A server or event manager starts it" in text_of(live(club))
    assert "quotation marks" in await club.say(boss, "!tournament edit name Friday Cup")


async def test_a_player_is_removed_from_the_panel_after_a_question(club, boss):
    await gather(club, boss, "swiss")
    panel = await club.tap(boss, live(club), "Manage")
    menu = menus_of(panel)["Remove a player"]
    question = answer_of(await boss.select(panel, [str(club.bob.id)], custom_id=menu))
    await club.tap(boss, question, "Yes, remove")
    assert "**bob** is removed" in texts(club.posts())
    assert "removed you" in await club.say(club.bob, "!tournament join")
    assert "Manage Events" in await club.say(club.carol, f"!tournament remove {club.alice.mention}")
    assert "is removed" in await club.say(boss, f"!tournament remove {club.alice.mention}")


async def test_cancel_asks_names_the_series_and_tells_the_entrants(club, boss):
    await gather(club, boss, "swiss in 3days weekly")
    (question,) = await club.send(boss, "!tournament cancel")
    assert "ends its weekly series" in question.content
    assert "Manage Events" in (await club.tap(club.bob, question, "Yes, cancel it")).content
    await club.tap(boss, question, "Yes, cancel it")
    assert club.alice.mention in club.last.content and "cancelled" in club.last.content


async def test_an_early_start_asks_and_so_does_finish(club, boss):
    await gather(club, boss, "swiss in 3days weekly")
    question = await club.tap(boss, live(club), "Start")
    assert not await club.games()
    await club.tap(boss, question, "Yes, start now")
    await club.env.advance_time(4)
    assert await club.games() and "Join" not in labels_of(live(club))
    assert "You lose both games" in await club.say(club.alice, "!tournament pause")
    (question,) = await club.send(boss, "!tournament finish")
    await club.tap(boss, question, "Yes, finish it")
    await club.env.advance_time(4)
    *_, podium, sign_up = (post for post in club.posts() if post.embeds)
    assert "is over" in text_of(podium) and "Nobody has joined" in text_of(sign_up)


async def test_settings_neither_strand_nor_move_a_tournament(club, boss):
    await gather(club, boss, "swiss in 3days")
    other = club.guild.create_text_channel("other")
    assert "shut me out" in await club.say(boss, f"!settings channels <#{other.id}>")
    assert "Join" in labels_of((await club.send(club.bob, "!tournament"))[-1])
    assert "same moment" in texts(await club.send(boss, "!settings timezone Tokyo"))


@pytest.mark.parametrize(
    ("word", "said"),
    [
        ("swiss", "**Swiss** has rounds"),
        ("arena", "In an **arena**"),
        ("timezone", "!settings timezone"),
        ("champion", "!settings champion here"),
    ],
)
async def test_help_answers(club, word, said):
    assert said in await club.say(club.alice, f"!help {word}")


async def test_the_slash_command_removes_somebody_who_is_mentioned(club, boss):
    await gather(club, boss, "swiss")
    await boss.slash(club.channel, "tournament", action="remove", options=club.bob.mention)
    await club.env.advance_time(4)
    assert "alice" in text_of(live(club)) and "bob" not in text_of(live(club))
