"""A challenge by touch."""

import pytest
from simcord import UserHandle

from bot.game.typed.options import RequestedOptions, parse_options
from bot.game.variants import VARIANTS
from bot.ui.lobby.challenge_form import EXTRAS
from tests.club import answer_of, text_of

USUAL = {"game": ["qubic"], "clock": ["1day"]}


def fields_of(shown):
    return {each["component"]["custom_id"]: each["component"] for each in shown.modal["components"]}


def chosen(field):
    return [option["value"] for option in field["options"] if option.get("default")]


@pytest.mark.parametrize("word", EXTRAS)
def test_each_option_is_a_typed_word(word):
    assert parse_options(word) != RequestedOptions()


async def test_the_form_makes_the_challenge_that_its_words_would(club):
    shown = await club.tap_id(club.alice, "qb:terms:qubic")
    await club.restart()
    terms = {"game": ["3t auto"], "clock": ["5+3"], "options": ["casual", "first"]}
    await club.alice.submit_modal(shown, {"people": [club.bob], **terms})
    touched = text_of(club.last).splitlines()[:2]
    await club.tap(club.bob, club.last, "Accept")
    assert (await club.game())["variant"] == "3t"
    await club.send(club.alice, "!abort")
    typed = await club.send(club.alice, f"!challenge {club.bob.mention} 3t 5+3 casual auto first")
    assert text_of(typed[-1]).splitlines()[:2] == touched


async def test_with_nobody_chosen_anyone_may_accept(club):
    await club.alice.submit_modal(await club.tap_id(club.alice, "qb:terms:qubic"), USUAL)
    assert "challenges anyone" in text_of(club.last)


@pytest.mark.parametrize(("clock", "word"), [("7+7", "7+7"), ("45min", "2700s"), ("5+0", "5+0")])
async def test_a_members_menu_opens_it_with_the_servers_terms(club, clock, word):
    admin = club.join("dave", manage_guild=True)
    await club.send(admin, "!settings game scorefour")
    await club.send(admin, f"!settings clock {clock}")
    shown = await club.alice.context_menu(club.channel, "Challenge", club.bob)
    fields = fields_of(shown)
    assert shown.modal["title"] == "Challenge bob"
    assert {name: chosen(field) for name, field in fields.items()} == {
        "game": ["scorefour"],
        "clock": [word],
        "options": [],
    }
    await club.alice.submit_modal(shown, {"game": ["scorefour"], "clock": [word]})
    assert f"challenges {club.bob.mention} to **Score Four**" in text_of(club.last)


async def test_what_cannot_be_played_is_refused_privately(club):
    own = answer_of(await club.alice.context_menu(club.channel, "Challenge", club.alice))
    assert own.ephemeral and "yourself" in own.content
    shown = await club.alice.context_menu(club.channel, "Challenge", club.bob)
    both = answer_of(await club.alice.submit_modal(shown, USUAL | {"options": ["bo3", "bo5"]}))
    assert both.ephemeral and "bo3" in both.content
    assert not club.posts()


async def test_in_a_direct_message_it_asks_the_world(club):
    user = club.alice.user
    await user.send_dm("hello")
    shown = await user.click(user.dm_channel.last_message, label="Challenge")
    answers = {name: chosen(field) for name, field in fields_of(shown).items()}
    await user.submit_modal(shown, answers)
    assert "anyone in the world" in user.dm_channel.last_message.content


async def test_the_bot_as_the_opponent_is_the_computer(club):
    the_bot = UserHandle(club.env, club.env.backend.bot_user)
    shown = await club.tap_id(club.alice, "qb:terms:")
    await club.alice.submit_modal(shown, USUAL | {"people": [the_bot], "options": ["first"]})
    assert "Computer" in text_of(club.board)


@pytest.mark.config("[limits]\ncommands_per_minute = 600")
async def test_every_game_that_it_offers_can_be_played(club):
    (card,) = await club.send(club.alice, "!help")
    offered = fields_of(await club.alice.click(card, label="Challenge"))["game"]["options"]
    assert len(offered) > len(VARIANTS)
    for number, option in enumerate(offered):
        member = club.join(f"member{number}")
        shown = await member.context_menu(club.channel, "Challenge", club.join(f"rival{number}"))
        answer = answer_of(await member.submit_modal(shown, USUAL | {"game": [option["value"]]}))
        assert "challenges" in text_of(answer), option
