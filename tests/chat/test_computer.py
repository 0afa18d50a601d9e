import pytest

from bot.engine.choice import Choice
from bot.game.notation import cell_name, named_cell
from bot.game.position import Position
from bot.game.variants import VARIANTS
from tests.club import labels_of


async def first_free_cell(club):
    game = await club.game()
    variant = VARIANTS[game["variant"]]
    moves = [named_cell(variant, name) for name in game["moves"]]
    free = Position.start(variant, len(game["players"]), moves).legal_moves()
    return cell_name(variant, free[0]) if free else None


@pytest.fixture
def careless_computer(club, monkeypatch):
    async def choose(position, level, seed):
        return Choice(position.legal_moves()[-1 - len(position.moves)], None, ())

    monkeypatch.setattr(club.bot.engine, "choose", choose)


@pytest.mark.parametrize("options", ["qubic", "scorefour", "3t", "3t 3p", "qubic 3p", "3t-4d auto"])
async def test_a_whole_game_against_the_computer(club, options):
    told = await club.send(club.alice, f"!play {options} 3 second")
    while (await club.game())["status"] == "playing":
        cell = await first_free_cell(club)
        told += await club.send(club.alice, f"!move {cell}" if cell else "!done")
    game = await club.game()
    assert game["players"][:2] == ["computer:3", str(club.alice.id)]
    assert (game["status"], game["rated"]) == ("finished", False)
    if options == "3t":
        assert any("Computer (level 3)** claims the" in each.content for each in told)


async def test_in_a_direct_message(club):
    user = club.alice.user
    await user.send_dm("!challenge")
    assert "`!challenge world`" in user.dm_channel.last_message.content
    await user.send_dm("!play first")
    await user.send_dm("!move 1a1")
    assert user.dm_channel.last_message.attachments
    assert len((await club.game())["moves"]) == 2
    await user.send_dm("!resign")
    await club.bob.user.send_dm("!replay 1")
    assert "no game with that number" in club.bob.user.dm_channel.last_message.content


async def test_challenging_the_bot_as_one_of_three(club):
    await club.send(club.alice, f"!challenge {club.bot.user.mention} {club.bob.mention} first 2")
    await club.send(club.bob, "!accept")
    await club.send(club.alice, "!move 1a1")
    game = await club.game()
    assert (game["players"][1], len(game["moves"])) == ("computer:2", 2)


async def test_two_computers_do_not_play_on_alone(club):
    await club.send(club.alice, "!play 3p first")
    await club.send(club.alice, "!move 1a1")
    await club.send(club.alice, "!resign")
    assert (await club.game())["ranks"] == [3, 1, 1]


async def test_the_computer_agrees_to_undos_and_rematches_but_not_draws(club):
    await club.send(club.alice, "!play first")
    await club.send(club.alice, "!move 1a1")
    assert "does not accept draws" in await club.say(club.alice, "!draw")
    await club.send(club.alice, "!undo")
    assert (await club.game())["moves"] == []
    await club.send(club.alice, "!abort")
    await club.send(club.alice, "!rematch")
    game = await club.game()
    assert (game["players"][0], len(game["moves"])) == ("computer:1", 1)


async def test_an_undo_while_the_computer_thinks_discards_its_move(club):
    await club.send(club.alice, "!play 3 first")
    await club.together((club.alice, "!move 1a1"), (club.alice, "!undo"))
    assert (await club.game())["moves"] == []


@pytest.mark.parametrize("helped", [False, True])
async def test_a_level_counts_as_beaten_only_without_an_undo(club, careless_computer, helped):
    await club.send(club.alice, "!play 4 first noguide")
    for typed in ["!move 2a2", "!undo"] * helped + [f"!move 1a{row}" for row in "1234"]:
        await club.send(club.alice, typed)
    assert (await club.game())["ranks"] == [1, 2]
    (card,) = await club.send(club.alice, "!profile")
    assert ("Qubic 4" in card.attachments[0].description) != helped
    await club.send(club.alice, "!play first")
    assert (await club.game())["players"][1] == ("computer:1" if helped else "computer:4.6")


async def test_a_beaten_level_offers_the_next_on_the_same_terms(club, careless_computer):
    await club.send(club.alice, "!play scorefour 2 first 10min")
    for _ in range(4):
        await club.send(club.alice, "!move a1")
    ending, before = club.last, await club.game()
    assert "You beat level 2!" in ending.content
    assert (await club.tap(club.bob, ending, "Play level 2.6")).ephemeral
    await club.tap(club.alice, ending, "Play level 2.6")
    game = await club.game()
    assert set(game["players"]) == {str(club.alice.id), "computer:2.6"}
    assert (game["variant"], game["clock"]) == (before["variant"], before["clock"])


@pytest.mark.config("[limits]\ncommands_per_minute = 600")
async def test_the_next_level_does_not_keep_the_seat(club, careless_computer):
    for typed in ("!play 1 second", "!move 1a1", "!resign"):
        await club.send(club.alice, typed)
    ending = club.last
    for _ in range(8):
        await club.tap(club.alice, ending, "Play level 1")
        await club.send(club.alice, "!abort")
    assert {game["players"].index("computer:1") for game in (await club.games())[1:]} == {0, 1}


async def test_the_cost_of_an_undo_is_told_before_it_with_it_and_at_the_end(
    club, careless_computer
):
    await club.send(club.alice, "!play 4 first")
    assert "To beat level 4, win without hints, undos or the guide." in club.last.content
    await club.send(club.alice, "!move 2a2")
    assert "without hints, undos" in (await club.tap(club.alice, club.last, "More")).content
    await club.send(club.alice, "!undo")
    assert "does not beat level 4" in club.last.content
    for row in "1234":
        await club.send(club.alice, f"!move 1a{row}")
    assert "You used an undo, so this win does not beat level 4" in club.last.content
    assert "Play level 1" in labels_of(club.last)


async def test_a_level_in_tenths_by_slash(club, careless_computer):
    await club.alice.slash(club.channel, "play", level="2,5", seat="first")
    assert "Computer (level 2.5)" in club.last.content
    await club.restart()
    assert (await club.game())["players"][1] == "computer:2.5"
    refused = await club.bob.slash(club.channel, "play", level="2.55")
    assert "in tenths" in refused.response.content


async def test_the_guide_is_offered_off_after_three_wins_and_stays_off(club, careless_computer):
    await club.send(club.alice, "!play first")
    for level in ("1.6", "2.3", None):
        assert "with the guide" in club.last.content
        for row in "1234":
            await club.send(club.alice, f"!move 1a{row}")
        assert ("Play without the guide" in labels_of(club.last)) == (level is None)
        if level:
            await club.tap(club.alice, club.last, f"Play level {level}")
    assert "You used the guide, so this win does not beat level 2.3" in club.last.content
    await club.tap(club.alice, club.last, "Play without the guide")
    assert "computer:2.3" in (await club.game())["players"]
    await club.send(club.alice, "!abort")
    await club.send(club.alice, "!play scorefour first")
    assert "with the guide" not in club.last.content
    (card,) = await club.send(club.alice, "!profile")
    assert "Qubic: strength: 1 → 1.6 → 2.3 → 3.1" in card.attachments[0].description
    assert "Highest level beaten: Qubic 1.6" in card.attachments[0].description


async def test_a_restart_on_the_computers_turn_resumes_it(club, monkeypatch):
    await club.send(club.alice, "!play first")
    club.bot.computer.stop()
    await club.send(club.alice, "!move 1a1")
    assert (await club.game())["moves"] == ["1a1"]
    await club.restart()
    assert "Computer (level 1)** played" in club.last.content


@pytest.mark.config("[limits]\nengine_jobs = 1")
async def test_a_busy_engine_takes_no_new_game(club, monkeypatch):
    monkeypatch.setattr(club.bot.engine, "pending", 1)
    assert "busy" in await club.say(club.alice, "!play")
    assert await club.games() == []


@pytest.mark.config("[limits]\nengine_jobs = 1")
async def test_a_busy_engine_takes_no_rematch(club, monkeypatch):
    await club.send(club.alice, "!play 1 first")
    await club.send(club.alice, "!abort")
    monkeypatch.setattr(club.bot.engine, "pending", 1)
    assert "busy" in await club.say(club.alice, "!rematch")
    assert len(await club.games()) == 1


async def test_it_waits_rather_than_be_copied_into_a_rated_game_also_after_a_restart(club):
    alice, private = club.alice.user, club.alice.user.dm_channel
    await alice.send_dm("!play 1 second")
    await club.start()
    for _ in range(3):
        copied = (await club.games())[0]["moves"]
        reply = next(cell for cell in ("1b1", "2c1", "4a2", "3b4", "1d3") if cell not in copied)
        await club.send(club.alice, f"!move {copied[-1]}")
        await club.send(club.bob, f"!move {reply}")
        await alice.send_dm(f"!move {reply}")
    await club.restart()
    assert [len(game["moves"]) for game in await club.games()] == [6, 6]
    assert "waits: this position is too similar to game 2" in private.last_message.content
    await club.send(club.bob, "!resign")
    assert len((await club.games())[0]["moves"]) == 7
    assert "to move" in private.last_message.content
