import re
from dataclasses import replace

from bot.game.notation import named_cell
from bot.game.variants import THREE_T
from renderers import board_png
from tests.cases import records
from tests.club import buttons_of, labels_of

FULL_GAME, THREE_PLAYERS, FOUR_D = (case for case in records("games.jsonl") if "scores" in case)


async def picture(message):
    return await message.attachments[0].read()


def form(message, cell):
    """All that it says, less the cell just played, the time and the game's number."""

    index = named_cell(THREE_T, cell)

    def blanked(text):
        return re.sub(rf"{cell}|(?<=:){index}(?=:)|<t:\d+|game \d+|^qb:\w+:\d+", "#", text)

    # Whichever of the two cells was played is dimmed.
    buttons = [
        (b.label, b.style, b.disabled or b.label in ("3c2", "3c3"), blanked(b.custom_id))
        for b in buttons_of(message)
    ]
    files = [(each.filename, blanked(each.description)) for each in message.attachments]
    return blanked(message.content), buttons, files


async def test_a_move_is_answered_alike_whether_or_not_it_made_a_line(club, monkeypatch):
    scenes, forms = [], []
    monkeypatch.setattr(
        "bot.ui.reply.board_png",
        lambda scene, *preferences: scenes.append(scene) or board_png(scene, *preferences),
    )
    for cell in ("3c3", "3c2"):
        await club.start("3t")
        await club.play("1a1 1b1")
        scenes.clear()
        board = await club.play(cell)
        (again,) = await club.send(club.alice, "!board")
        pad = await club.tap(club.alice, again, "Claim")
        suggested = await club.bob.autocomplete(club.channel, "move", "cell", "")
        drawn = [
            replace(scene, owners=(), last_moves=scene.last_moves[:-1], title=scene.title[:-1])
            for scene in scenes
        ]
        assert len(drawn) >= 2
        said = [form(message, cell) for message in (board, again, pad)]
        forms.append([said, drawn, len(suggested)])
        await club.send(club.alice, "!resign")
    assert forms[0] == forms[1]


async def test_a_claim_is_announced_and_pictured_once(club):
    await club.start("3t")
    plain = await picture(await club.play("1a1 1b1 3c3"))
    (claimed,) = await club.send(club.alice, "!claim 1a1 3c3")
    assert "claims the space diagonal `1a1 2b2 3c3`" in claimed.content
    assert "**alice** 1 · O **bob** 0" in claimed.content
    assert claimed.mentions == []
    assert await picture(claimed) != plain
    assert "line" in claimed.attachments[0].description.lower()
    assert "line" not in (await club.play("1c1", first=1)).attachments[0].description.lower()


async def test_the_chance_lasts_until_ones_own_next_counter(club):
    await club.start("3t")
    await club.play("1a1 1b1 3c3 3b3")
    assert "claims the" in await club.say(club.alice, "!claim 3c3 2b2")
    await club.play("1c1 2a1")
    assert "not pass through your last counter" in await club.say(club.bob, "!claim 1b1 3b3")
    assert (await club.game())["scores"] == [1, 0]


async def test_claims_are_judged_in_order_and_a_false_one_ends_them(club):
    await club.start("3t")
    await club.play("3c3 2a1 1b1 2a2 1c1 3a2")
    answer = await club.say(club.alice, "!move 1a1 claim 1a1 3c3; 1a1 1a3; 1a1 1c1")
    assert "not all yours" in answer
    assert "made a false claim" in await club.say(club.alice, "!claim 1a1 1c1")
    assert (await club.game())["scores"] == [1, 0]
    await club.play("2c1", first=1)
    assert "claims the staircase" in await club.say(club.alice, "!move 3b3 claim 1b1 3b3")


async def test_what_costs_nothing(club):
    await club.start("3t")
    assert "no counter" in await club.say(club.alice, "!claim 1a1 3c3")
    await club.play("3c3 2a1 1b1 2a2 1c1 3a2")
    answer = await club.say(club.alice, "!move 1a1 claim gibberish")
    assert "played **1a1**" in answer
    assert "cost you nothing" in answer
    await club.send(club.alice, "!claim 1a1 3c3")
    assert "claimed already" in await club.say(club.alice, "!claim 2b2 3c3")
    await club.alice.slash(club.channel, "claim", line="1a1 3c3; 1a1 1c1")
    assert (await club.game())["scores"] == [2, 0]


async def test_a_refused_move_takes_its_claims_with_it(club):
    await club.start("3t")
    await club.play("1a1 1b1 3c3 1c1")
    assert "taken" in await club.say(club.alice, "!move 1c1 claim 1a1 3c3")
    assert (await club.game())["scores"] == [0, 0]


async def test_claims_belong_to_3t_alone(club):
    await club.start()
    assert "only in 3T" in await club.say(club.alice, "!claim 1a1 4d4")
    assert "played **1a1**" in await club.say(club.alice, "!move 1a1 claim 1a1 4d4")
    await club.send(club.alice, "!abort")
    board = await club.start("3t auto")
    assert "Claim" not in labels_of(board) and "claim them" not in board.content
    assert "score every line myself" in await club.say(club.alice, "!claim 1a1 3c3")


async def test_the_closing_phase(club):
    await club.start("3t 30s")
    assert "end of a 3T game" in await club.say(club.alice, "!done")
    last = await club.play(" ".join(FULL_GAME["moves"]))
    assert [b.label for b in buttons_of(last) if not b.disabled] == ["Done", "Claim", "More"]
    await club.env.advance_time(200)
    assert {user.id for user in club.last.mentions} == {club.alice.id, club.bob.id}
    await club.restart()
    await club.send(club.bob, "!claim 1a1 3c3")
    await club.send(club.alice, "!done")
    assert "you are done" in await club.say(club.alice, "!claim 2c1 2a3")
    await club.env.advance_time(95)
    assert (await club.game())["status"] == "playing"
    await club.env.advance_time(20)
    game = await club.game()
    assert (game["ranks"], game["scores"]) == ([2, 1], [0, 1])
    assert "wins!" in club.board.content and "missed" not in club.board.content
    page = await club.tap(club.carol, club.board, "Lines")
    page = await club.tap(club.carol, page, "O claimed: 1")
    assert page.content == "O **bob** claimed: space diagonal `1a1 2b2 3c3`"


async def test_a_drop_out_in_the_closing_phase_is_not_waited_for(club):
    await club.start("3t", players=3)
    await club.play(" ".join(THREE_PLAYERS["moves"]), players=3)
    await club.send(club.carol, "!claim 1b3 3b1")
    for member, typed in zip(club.players, ("!done", "!done", "!resign"), strict=True):
        await club.send(member, typed)
    assert (await club.game())["ranks"] == [1, 1, 3]


async def test_every_line_of_four_dimensions_has_a_page_of_its_own(club):
    first = await club.start("3t-4d auto")
    assert "The centre counts for everybody." in first.content
    page = await club.tap(club.carol, await club.play(" ".join(FOUR_D["moves"])), "Lines")
    crosses, noughts = FOUR_D["scores"]
    assert labels_of(page) == ["◀", "▶", f"X scored: {crosses}", f"O scored: {noughts}"]
    page = await club.tap(club.carol, page, f"O scored: {noughts}")
    assert page.content.startswith("O **bob** scored")
    assert (await club.tap(club.carol, page, "◀")).content.startswith("X **alice** scored")


async def test_a_player_who_may_not_claim_is_not_asked_to(club):
    await club.start("3t")
    assert "Claim it" in (await club.play(" ".join(FULL_GAME["moves"][:2]))).content
    assert "Claim it" not in await club.say(club.alice, "!claim 1a1 2b3")
    await club.play(" ".join(FULL_GAME["moves"][2:]))
    answer = await club.say(club.alice, "!claim 1a1 2b3")
    assert "placed. **bob**: claim any lines" in answer
    assert "**alice**: tap Done." in answer
    assert "`!done`" in await club.say(club.bob, "!move 1a1")


async def test_a_line_that_could_still_be_claimed_is_not_held_against_a_player(club):
    await club.start("3t")
    await club.play("1a1 1b1 3c3")
    assert "space diagonal" in await club.say(club.bob, "!resign")
    assert "Misses most" not in await club.say(club.alice, "!profile")
    await club.start("3t")
    await club.play("1a1 1b1 3c3 1c1 3a1")
    await club.send(club.bob, "!resign")
    assert "space diagonals (missed 1 of 1)" in await club.say(club.alice, "!profile")


async def test_a_board_says_each_thing_once(club):
    await club.start("3t")
    board = await club.play("1a1 3a1 1b1 3b1 1c2 3c2 1c3 2a1 1c1 2b1")
    assert " vs " not in board.content and "Claim it" in board.content
    await club.send(club.alice, "!claim 1a1 1c1")
    text = await club.say(club.alice, "!claim 1c3 1c1")
    assert "claims the row `1a1 1b1 1c1` and the column `1c1 1c2 1c3`!" in text
    assert "Claim it" not in text


async def test_a_draw_among_three_has_no_ranks_to_tell(club):
    await club.start("3t", players=3)
    await club.play("1a1 1b1 1c1", players=3)
    for member in club.players:
        await club.send(member, "!draw")
    assert "by agreement" in club.board.content and "Ranks" not in club.board.content
