import discord
import pytest

from bot.chat.sending.outgoing import view_of
from bot.ui.reply import Button
from tests.cases import records
from tests.club import buttons_of, labels_of

CASES = {(case["variant"], case["players"]): case for case in records("games.jsonl")}


async def tap_cell(club, member, pad, cell):
    """Finds its way as a player would, by the labels."""
    *cube, plane = cell[:-2].split(".")
    for label in (*(f"Cube {each}" for each in cube), plane):
        if label in labels_of(pad):
            pad = await club.tap(member, pad, label)
    return await club.tap(member, pad, cell if cell in labels_of(pad) else cell[-2:])


async def tap_claim(club, member, board, cell):
    pad = await club.tap(member, board, "Claim")
    assert pad.ephemeral
    if cell not in labels_of(pad):
        pad = await club.tap(member, pad, "Other counters")
    return await club.tap(member, await club.tap(member, pad, cell), "Claim it")


async def tap_more(club, member, board, label):
    return await club.tap(member, await club.tap(member, board, "More"), label)


@pytest.mark.parametrize("key", CASES, ids=str)
async def test_a_whole_game_by_buttons(club, key):
    case, members = CASES[key], club.players[: key[1]]
    await club.send(club.alice, f"!challenge {key[0]} {key[1]}p first")
    for member in members[1:]:
        await club.tap(member, club.last, "Accept")
    for number, cell in enumerate(case["moves"]):
        member = members[number % len(members)]
        await tap_cell(club, member, club.last, cell)
        for line in case.get("lines_by_move", {}).get(cell, ()):
            await tap_claim(club, member, club.last, next(end for end in line if end != cell))
    for member in members if "scores" in case else ():
        await club.tap(member, club.last, "Done")
    game = await club.game()
    assert (game["moves"], game["ranks"]) == (case["moves"], case["ranks"])
    assert game["scores"] == case.get("scores")
    for member in members:
        await club.tap(member, club.last, "Rematch" if member is club.alice else "Accept")
    assert (await club.game())["players"] == [*game["players"][1:], game["players"][0]]


async def test_a_plane_changes_only_the_buttons(club):
    await club.start()
    board = await club.play("2a1 2b1")
    row = [(each.label, each.disabled) for each in buttons_of(board)[5:9]]
    assert row == [("2a1", True), ("2b1", True), ("2c1", False), ("2d1", False)]
    for _ in range(2):
        await club.tap(club.alice, club.last, "1")
        assert (club.last.id, club.last.content) == (board.id, board.content)
        assert labels_of(club.last)[:6] == ["1", "2", "3", "4", "More", "1a1"]
        assert not any(each.disabled for each in buttons_of(club.last))


async def test_wrong_taps_change_nothing_and_say_why_privately(club):
    board = await club.start()
    before = await club.games(), [each.custom_id for each in buttons_of(board)]
    for member, cause in ((club.carol, "not your game"), (club.bob, "not your turn")):
        for label in ("2", "1b3"):
            answer = await club.tap(member, board, label)
            assert answer.ephemeral and cause in answer.content
    assert (await club.games(), [each.custom_id for each in buttons_of(club.last)]) == before


async def test_a_tap_on_the_other_board_of_a_channel_leads_to_ones_own(club):
    board = await club.start()
    await club.send(club.carol, "!play first")
    answer = await club.tap(club.carol, board, "1b3")
    assert "Yours is game 2" in answer.content and "board`" in answer.content


@pytest.mark.parametrize("covered", [False, True])
async def test_a_move_from_a_private_message_brings_a_covered_board_down(club, covered):
    await club.send(club.alice, "!prefs confirm on")
    board = await club.start()
    if covered:
        await club.carol.slash(club.channel, "rules")
    await club.tap(club.alice, await club.tap(club.alice, board, "1b3"), "Play 1b3")
    assert "played **1b3**" in club.last.content and (club.last.id != board.id) == covered


async def test_the_computers_reply_does_not_turn_the_pad(club):
    await club.send(club.alice, "!play first")
    for cell in ("3b2", "4a4"):
        if cell not in (await club.game())["moves"]:
            await tap_cell(club, club.alice, club.last, cell)
            await club.env.settle()
            chosen = [b.label for b in buttons_of(club.last) if b.style.name == "primary"]
            assert chosen == [cell[0]]


async def test_confirm_asks_before_a_tapped_move(club):
    await club.send(club.alice, "!prefs confirm on")
    board = await club.start()
    await club.tap(club.alice, await tap_cell(club, club.alice, board, "2b3"), "No")
    first = await club.tap(club.alice, club.last, "2a1")
    assert first.ephemeral and (await club.game())["moves"] == []
    await club.restart()
    second = await club.tap(club.alice, club.last, "2b1")
    await club.tap(club.alice, first, "Play 2a1")
    await tap_cell(club, club.bob, club.last, "1a1")
    assert "earlier turn" in (await club.tap(club.alice, second, "Play 2b1")).content
    await club.play("4d4")
    assert (await club.game())["moves"] == ["2a1", "1a1", "4d4"]


@pytest.mark.parametrize(
    ("typed", "pings", "confirm"),
    [
        ("confirm on", True, True),
        ("Confirm: ON, pings off", False, True),
        ("pings off confirm on", False, True),
        ("ping on confirmation off", True, False),
        ("tower confirm moves on", True, True),
        ("off", False, False),
        ("confirm", True, False),
        ("pings confirm on", True, False),
        ("confirm on off", True, False),
    ],
)
async def test_each_switch_gets_its_own_value(club, typed, pings, confirm):
    await club.send(club.alice, f"!prefs {typed}")
    kept = await club.bot.database.read(lambda store: store.people.preferences(club.alice.id))
    assert (kept.pings, kept.confirm) == (pings, confirm)


async def test_confirm_by_slash_and_by_button(club):
    shown = (await club.alice.slash(club.channel, "prefs", confirm="on")).response
    assert "Confirm is **on**" in shown.content
    assert "Confirm is **off**" in (await club.tap(club.alice, shown, "Confirm off")).content


async def test_a_claim_waits_for_its_confirmation_and_goes_stale_with_the_next_counter(club):
    await club.start("3t")
    pad = await club.tap(club.alice, await club.play("1a1 1b1 3c3"), "Claim")
    assert labels_of(pad) == ["1a1", "2b2", "Claim it"] and buttons_of(pad)[-1].disabled
    pad = await club.tap(club.alice, pad, "1a1")
    assert labels_of(pad) == ["1a1", "2b2", "Claim it"]
    await club.play("1c1 2a1", first=1)
    assert "moved since" in (await club.tap(club.alice, pad, "Claim it")).content
    assert {"claim", "false_claim"}.isdisjoint(e["kind"] for e in (await club.game())["events"])


def private_texts(club):
    stored = club.env.backend.messages[club.channel.id].values()
    return [each.content for each in stored if each.flags & discord.MessageFlags.ephemeral.flag]


async def test_private_pads_and_refusals_do_not_pile_up_under_a_board(club):
    await club.start("3t")
    board = await club.play("1a1 1b1 3c3")
    await club.tap(club.carol, board, "3a2")
    await tap_claim(club, club.alice, board, "1a1")
    for label in ("Claim", "More", "3a2", "Claim"):
        answer = await club.tap(club.alice, club.last, label)
        for_carol, for_alice = private_texts(club)
        assert for_alice == answer.content
    await club.play("1c1", first=1)
    await club.tap(club.alice, club.last, "2")
    assert private_texts(club) == [for_carol, for_alice], "The pad must stay under the finger"
    await club.tap(club.alice, club.last, "2a2")
    assert private_texts(club) == [for_carol]


async def test_not_your_turn_goes_when_the_turn_comes_but_a_claim_pad_stays(club):
    await club.start("3t 3p", players=3)
    board = await club.play("1a1 1b1 1c1", players=3)
    await club.tap(club.bob, board, "2")
    claiming = await club.tap(club.carol, board, "Claim")
    assert "not your turn" in private_texts(club)[0]
    await club.play("3c3", players=3)
    assert private_texts(club) == [claiming.content]


async def test_what_was_opened_from_a_menu_stays(club):
    lesson = await tap_more(club, club.alice, await club.start(), "Tutorial")
    await club.tap(club.alice, club.last, "1a1")
    assert private_texts(club) == [lesson.content]


async def test_a_false_claim_by_touch(club):
    await club.start("3t")
    answer = await tap_claim(club, club.alice, await club.play("1a1 1b1 3c2"), "1a1")
    assert "false claim" in answer.content and labels_of(answer) == []


async def test_the_pads_of_version_1_still_play_and_claim(club):
    async def tap_old(custom_id):
        view = view_of([[Button("Old", custom_id)]])
        message = await club.bot.get_channel(club.channel.id).send("An old message", view=view)
        return await club.tap(club.alice, message, "Old")

    await club.start("3t")
    pad = await tap_old("qb:move:1:0")
    assert pad.ephemeral and "More" not in labels_of(pad)
    assert await tap_cell(club, club.alice, pad, "3c3") is None
    await club.play("1b1 1a1", first=1)
    assert "Tap one more cell" in (await tap_old("qb:aim:1:0:-1:-1")).content
    await club.tap(club.alice, await tap_old("qb:aim:1:0:0:26"), "Claim it")
    assert (await club.game())["events"][-1]["kind"] == "claim"


async def test_more_offers_what_this_person_can_do(club):
    await club.start("casual")
    board = await club.play("1a1 1a2")
    own, onlooker = [await club.tap(each, board, "More") for each in (club.bob, club.carol)]
    playing = {"Hint", "Try moves", "Undo", "Offer a draw", "Give time", "Block alice", "Resign"}
    looking = {"Grid", "Row", "Tower", "Text", "Turn guide on", "Rules", "Tutorial"}
    assert set(labels_of(own)) == playing | looking
    assert (
        labels_of(onlooker) == ["View", "Rules", "Tutorial"]
        and own.ephemeral
        and onlooker.ephemeral
    )


async def test_resigning_asks_first(club):
    await club.start()
    board = await club.play("1a1 1a2")
    await club.tap(club.bob, await tap_more(club, club.bob, board, "Resign"), "Keep playing")
    assert (await club.game())["status"] == "playing"
    await club.tap(club.bob, await tap_more(club, club.bob, board, "Resign"), "Yes, resign")
    assert (await club.game())["ranks"] == [1, 2]


async def test_a_promised_abort_never_becomes_a_loss(club):
    await club.start()
    question = await tap_more(club, club.alice, await club.play("1a1"), "Resign")
    await club.play("1a2", first=1)
    assert "you resign, you lose" in (await club.tap(club.alice, question, "Yes, resign")).content
    assert (await club.game())["status"] == "playing"
