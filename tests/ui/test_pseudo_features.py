"""The features beyond a single game, in the made-up language."""

import pytest

from bot.game.notation import cell_name
from bot.game.tutorial import STEPS, Task
from bot.game.variants import VARIANTS
from bot.ui.pads import layer_of
from tests.club import answer_of, buttons_of
from tests.ui.test_pseudo_language import send, tap

pytestmark = pytest.mark.config("[limits]\ncommands_per_minute = 600")


async def tap_cell(member, page, variant, cell):
    """By the ids of the buttons, which end with a cube's or a plane's layer, or with a cell."""

    async def tap_one(action, is_wanted):
        ids = [each.custom_id for each in buttons_of(page) if f":{action}:" in each.custom_id]
        found = [each for each in ids if is_wanted(int(each.split(":")[-1]))]
        return answer_of(await member.click(page, custom_id=found[0])) if found else page

    size, layers = variant.size, layer_of(variant, variant.geometry.cell_count)
    layer = layer_of(variant, cell)
    page = await tap_one("lesson-plane", lambda to: (to - layers) // size == layer // size)
    page = await tap_one("lesson-plane", lambda to: to == layer)
    return await tap_one("lesson-cell", lambda to: to == cell)


@pytest.mark.parametrize("game", VARIANTS)
async def test_the_tutorial(club, pseudo, game):
    alice, variant = club.alice, VARIANTS[game]
    page = await send(club, alice, f"!tutorial {game}")
    for step in STEPS[variant]:
        page = await tap(alice, page, "lesson")
        wrong = next(cell for cell in step.choices if not step.is_right(cell))
        for cell in (wrong, step.answer):
            if step.task is not Task.CLAIM:
                page = await tap_cell(alice, page, variant, cell)
                continue
            if cell == wrong:
                page = await tap(alice, page, "lesson-aim")
            page = await club.tap(alice, page, cell_name(variant, cell))
            page = await tap(alice, page, "lesson-cell")
    await tap(alice, page, "lesson-play")
    assert not pseudo.bypassed(club)


def with_button(club, action):
    """The latest message that has one."""
    posts = reversed(club.posts())
    return next(p for p in posts if any(b.custom_id.split(":")[1] == action for b in buttons_of(p)))


async def finish_a_game(club):
    """Bob resigns, whichever seat he has."""
    for cell in ("1a1", "1a2"):
        for member in (club.alice, club.bob):
            await club.send(member, cell)
    await send(club, club.bob, "!resign")
    await club.env.advance_time(5)


async def test_a_swiss_tournament(club, pseudo):
    alice, bob, carol = club.players
    organiser = club.join("dave", manage_events=True)
    await send(club, organiser, "!tournament", "!tournament new swiss 5+3 nothread in 30m")
    for member in club.players:
        await tap(member, with_button(club, "tjoin"), "tjoin")
    await send(club, carol, "!tournament leave")
    await club.env.advance_time(1205)
    await club.env.advance_time(600)
    await tap(bob, with_button(club, "tleave"), "tleave")
    for _ in range(2):
        await finish_a_game(club)
    await tap(bob, with_button(club, "ttable"), "ttable")
    await send(club, alice, "!tournament", "!profile")
    assert [game["status"] for game in await club.games()] == ["finished"] * 2
    assert not pseudo.bypassed(club)


async def test_an_arena_tournament(club, pseudo):
    organiser = club.join("dave", manage_events=True)
    await send(club, organiser, "!tournament new arena nothread")
    for member in (club.alice, club.bob):
        await send(club, member, "!tournament join")
    await tap(organiser, with_button(club, "tstart"), "tstart")
    await club.env.advance_time(5)
    await tap(club.bob, with_button(club, "tpause"), "tpause")
    await finish_a_game(club)
    await tap(organiser, with_button(club, "tmanage"), "tmanage", "tcancel", "tcancel")
    assert not pseudo.bypassed(club)


async def test_a_season_and_its_champion(club, pseudo):
    await send(club, club.join("dave", manage_guild=True), "!settings champion here")
    await club.start()
    await finish_a_game(club)
    await send(club, club.alice, "!top month")
    await club.restart(down_for=32 * 24 * 3600)
    await tap(club.bob, with_button(club, "month"), "month")
    await send(club, club.alice, "!top month", "!profile")
    assert not pseudo.bypassed(club)


async def test_the_world_a_match_and_a_thread(club, pseudo):
    alice, bob, carol = club.players
    await send(club, club.join("dave", manage_guild=True), "!settings world on")
    await alice.send_dm("challenge world first")
    await send(club, bob, "!challenge world")
    await alice.send_dm("1a1")
    await send(club, bob, "2a1", "!games", "!resign")
    await tap(bob, club.board, "opponents")
    await tap(bob, club.board, "report")
    await send(club, bob, "!top world")
    await club.start("bo3")
    await finish_a_game(club)
    await send(club, carol, "!challenge 3t", "!games", "!play 1 first thread")
    await club.send(carol, "!resign", club.channel.threads[-1])
    await alice.send_dm("games")
    assert not pseudo.bypassed(club)
