"""The home card, the challenge form and the settings panel, in the made-up language."""

import pytest

from tests.club import answer_of, buttons_of
from tests.registered import REGISTERED
from tests.ui.test_pseudo_buttons import fill, pick, tap_by_id
from tests.ui.test_pseudo_language import send, tap

pytestmark = pytest.mark.config("[limits]\ncommands_per_minute = 600")
TERMS = {"game": ["qubic"], "clock": ["5+3"], "options": ["casual", "first"]}


async def test_from_the_card_to_a_game(club, pseudo):
    alice, bob, carol = club.players
    card = await send(club, alice, "!help")
    await tap(alice, card, "commands")
    await fill(alice, card, "terms", "ask", TERMS)
    await tap(bob, club.last, "accept")
    await carol.submit_modal(await carol.context_menu(club.channel, "Challenge", bob), TERMS)
    await tap(bob, await tap(bob, club.board, "put"), "show")
    await tap_by_id(club, carol, "home")
    assert not pseudo.bypassed(club)


async def test_set_up_and_every_page_of_the_panel(club, pseudo):
    admin = club.join("dave", manage_guild=True)
    pseudo.typed |= {"UTC", "q"}
    question = await tap(admin, await send(club, admin, "!help"), "setup")
    question = await pick(admin, question, "setup-channel", club.channel)
    zones = await tap(admin, question, "setup-zones")
    await pick(admin, zones, "setup-zone", buttons_of(zones)[-2].options[0].value)
    panel = await tap(admin, await tap_by_id(club, admin, "setup", 0), "setup-in", "settings")
    for entry in (*REGISTERED.settings, REGISTERED.settings_actions[-1]):
        panel = await tap(admin, await pick(admin, panel, "setting", entry.name), "settings")
    public = await send(club, admin, "!settings")
    public = await pick(admin, await pick(admin, public, "setting", "pings"), "set", "off")
    public = await tap(admin, await pick(admin, public, "setting", "daily"), "unset")
    assert answer_of(await admin.select(public, ["reset"], custom_id="qb:setting"))
    assert not pseudo.bypassed(club)
