"""Menus and forms, with a feature made for the purpose."""

import pytest

from bot.chat.handling.command import Action, number
from bot.chat.handling.feature import Feature
from bot.ui.forms import Form, Listed, Menu, Option, TextField
from bot.ui.reply import Reply, button, button_id
from tests.club import answer_of

FRUIT = (Option("Apple", "a", chosen=True), Option("Pear", "p"))


async def panel(call):
    menus = (Menu("Fruit", "qb:chose:1", FRUIT, most=2), Menu("Who", "qb:chose:2", Listed.PEOPLE))
    await call.reply(Reply("Panel", rows=((button("Open", "form", 0),),), menus=menus))


async def chose(call, which):
    await call.whisper(Reply(f"{which}: {' '.join(call.chosen)}"))


async def form(call, slow):
    if slow:
        await call.whisper(Reply("An earlier answer"))
    fields = TextField("Name", "name"), Menu("Fruit", "fruit", FRUIT)
    await call.open_form(Form("Order", button_id("filled", 7), fields))


async def filled(call, state):
    await call.show(Reply(f"{state}: {call.filled}"))


@pytest.fixture(autouse=True)
def feature(monkeypatch):
    actions = [Action(handler.__name__, handler, (number,)) for handler in (chose, form, filled)]
    monkeypatch.setattr("bot.app.FEATURES", (Feature(actions=(Action("panel", panel), *actions)),))


async def test_a_menu_gives_its_state_and_what_was_chosen(club):
    message = answer_of(await club.tap_id(club.alice, "qb:panel"))
    await club.restart()
    fruit = await club.bob.select(message, ["a", "p"], custom_id="qb:chose:1")
    who = await club.bob.select(message, [club.carol], custom_id="qb:chose:2")
    assert answer_of(fruit).content == "1: a p"
    assert answer_of(who).content == f"2: {club.carol.id}"


async def test_a_form_outlives_a_restart(club):
    shown = await club.tap_id(club.alice, "qb:form:0")
    await club.restart()
    sent = await club.alice.submit_modal(shown, {"name": " Cup ", "fruit": ["p"]})
    assert answer_of(sent).content == "7: {'name': 'Cup', 'fruit': 'p'}"


async def test_a_form_that_can_no_longer_be_opened_says_so(club):
    assert "Tap again" in answer_of(await club.tap_id(club.alice, "qb:form:1")).content
