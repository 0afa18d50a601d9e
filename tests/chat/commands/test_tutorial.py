import pytest

from bot.game.notation import cell_name
from bot.game.tutorial import OPPONENT, STEPS, Task
from bot.game.variants import QUBIC, VARIANTS
from bot.store.people.users import Preferences
from bot.ui import tutorial
from tests.chat.commands.play.test_touch import tap_cell
from tests.club import answer_of, labels_of


async def solve(club, member, message, step):
    name = cell_name(step.position.variant, step.answer)
    if step.task is not Task.CLAIM:
        return await tap_cell(club, member, message, name)
    for label in ("Claim", name, "Claim it"):
        message = await club.tap(member, message, label)
    return message


async def go_through(club, member, message, variant):
    for number, step in enumerate(STEPS[variant]):
        message = await club.tap(member, message, "Next" if number else "Start")
        message = await solve(club, member, message, step)
        assert "✅" in message.content
    return message


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
async def test_it_is_one_message_and_ends_at_level_1(club, variant):
    (opening,) = await club.send(club.alice, f"!tutorial {variant.id}")
    end = await go_through(club, club.alice, opening, variant)
    assert [each.id for each in club.posts()] == [opening.id]
    await club.tap(club.alice, end, "Play level 1")
    game = await club.game()
    assert (game["variant"], game["players"]) == (variant.id, [str(club.alice.id), "computer:1"])
    assert "Tutorial" not in club.last.content


async def test_a_first_game_offers_it_and_it_leads_back_there(club):
    (board,) = await club.send(club.alice, "!play first")
    assert "More, then Tutorial" in board.content
    opening = await club.tap(club.alice, await club.tap(club.alice, board, "More"), "Tutorial")
    await club.tap(
        club.alice, await go_through(club, club.alice, opening, QUBIC), "Back to my game"
    )
    assert len(await club.games()) == 1 and "More" in labels_of(club.last)


async def test_help_and_slash_open_it_privately_and_it_outlives_a_restart(club):
    (overview,) = await club.send(club.alice, "!help")
    assert (await club.tap(club.bob, overview, "Learn")).ephemeral
    opening = answer_of(await club.alice.slash(club.channel, "tutorial"))
    assert opening.ephemeral and opening.message.attachments[0].filename.endswith(".gif")
    step = await club.tap(club.alice, opening, "Start")
    await club.restart()
    wrong = await club.tap(club.alice, step, "1a1")
    assert "**1a1** is not on the marked line" in wrong.content
    wrong = await tap_cell(club, club.alice, wrong, "2c2")
    assert "**2c2** is on the wrong plane" in wrong.content
    assert "**1c2**" in (await club.tap(club.alice, wrong, "Show me")).content


async def test_somebody_elses_tap_opens_their_own(club):
    (opening,) = await club.send(club.alice, "!tutorial")
    await club.tap(club.alice, opening, "Start")
    before = club.last.content
    own = await club.tap(club.bob, club.last, "1c2")
    assert own.ephemeral and labels_of(own) == ["Start"] and club.last.content == before


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_each_step_has_one_answer_and_every_other_tap_is_told_why(variant):
    for number, step in enumerate(STEPS[variant]):
        page, position = tutorial.Page(1, variant, number, Preferences()), step.position
        rights = set(filter(step.is_right, step.choices))
        assert len({step.lines_by(cell) for cell in rights}) == 1
        assert not position.complete_lines(OPPONENT)
        if variant.gravity:
            assert position.occupied >> 16 & ~position.occupied == 0
        if step.task is Task.BLOCK:
            assert not any(position.lines_made(0, cell) for cell in step.choices)
        for cell in set(step.choices) - rights:
            assert f"**{cell_name(variant, cell)}**" in tutorial.wrong(page, cell).text


async def test_a_final_board_does_not_offer_it(club):
    await club.send(club.alice, "!play first")
    assert "Tutorial" not in await club.say(club.alice, "!resign")
