"""The buttons that the other tours pass by, in the made-up language. None may be left out."""

import ast
from pathlib import Path

import pytest

from bot.game.notation import cell_name
from bot.store.coach.puzzles import Puzzles
from tests.club import ALICE_WINS, answer_of, buttons_of
from tests.registered import ACTIONS, TOPICS
from tests.ui.test_pseudo_features import with_button
from tests.ui.test_pseudo_language import button_for, play, send, tap

pytestmark = pytest.mark.config("[limits]\ncommands_per_minute = 600")


def test_the_tours_tap_every_button_and_give_every_command():
    tapped, typed = set(), set()
    for path in Path(__file__).parent.glob("test_pseudo_*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(
                    ast.Name("tap" | "tap_one" | "tap_by_id" | "fill" | "pick"), arguments
                ):
                    tapped |= {each.value for each in arguments if isinstance(each, ast.Constant)}
                case ast.Constant(str(text)) if text.startswith("!"):
                    typed.add(text[1:].partition(" ")[0])
    assert set(ACTIONS) - tapped == set()
    assert set(TOPICS) - typed == set()


async def tap_by_id(club, member, action, *arguments):
    """For a button that only an old message has, or that takes long to reach."""
    custom_id = ":".join(map(str, ("qb", action, *arguments)))
    return answer_of(await club.tap_id(member, custom_id))


async def test_challenges_and_offers_by_touch(club, pseudo):
    alice, bob, carol = club.players
    pseudo.typed.add("qubic")  # It heads the game's record.
    await tap(bob, await send(club, alice, f"!challenge {bob.mention}"), "decline")
    await club.env.advance_time(61)
    await tap(bob, await send(club, alice, f"!challenge {bob.mention} first casual"), "accept")
    await tap(alice, club.board, "pad")
    await club.env.advance_time(1)
    await tap(alice, club.board, "put")
    await send(club, bob, "!prefs confirm on")
    await tap(bob, club.board, "pad")
    await club.env.advance_time(1)
    await tap(bob, club.board, "put", "sure")
    await tap(alice, club.board, "more", "hint", "move")
    await tap(alice, with_button(club, "more"), "more", "undo")
    await tap(bob, with_button(club, "refuse"), "refuse")
    await tap(carol, await send(club, carol, "!games"), "watch")
    await tap_by_id(club, carol, "games", 1)
    await club.env.advance_time(61)
    await tap(alice, with_button(club, "more"), "more", "draw")
    await tap(bob, with_button(club, "agree"), "agree")
    board = with_button(club, "replay")
    await tap(bob, board, "replay", "record")
    await tap(carol, board, "challenge")
    await club.env.advance_time(61)
    await tap(alice, await send(club, alice, "!games"), "take")
    await tap(alice, club.board, "more", "resign", "quit")
    await tap(alice, board, "rematch")
    assert [game["ending"] for game in await club.games()] == ["agreed", "aborted"]
    assert not pseudo.bypassed(club)


async def test_claims_by_touch_and_blocks(club, pseudo):
    alice = club.alice
    await club.start("3t")
    await play(club, "1a1 1b2 3c3")
    question = await tap_by_id(club, alice, "aim", 1, 26, 0, 0)
    await tap(alice, question, "score")
    assert (await club.game())["scores"] == [1, 0]
    await tap_by_id(club, alice, "done", 1)
    await tap(alice, club.board, "more", "block")
    await tap(alice, await send(club, alice, "!block"), "blocks", "unblock")
    assert not pseudo.bypassed(club)


async def test_tables_and_a_game_in_a_thread(club, pseudo):
    alice, bob, admin = club.alice, club.bob, club.join("dave", manage_guild=True)
    await send(club, admin, "!settings world on")
    await club.start("thread")
    for number, cell in enumerate(ALICE_WINS.split()):
        await club.send(club.players[number % 2], cell, club.channel.threads[-1])
    table = await send(club, alice, "!leaderboard")
    await tap(alice, table, "world")
    await tap(alice, table, "solvers")
    await tap(alice, await send(club, alice, "!help"), "commands", "top")
    await tap(alice, await send(club, alice, "!profile"), "history")
    await tap(admin, await send(club, admin, "!settings reset"), "never")
    await tap(admin, await send(club, admin, f"!settings remove {bob.mention}"), "remove")
    assert (await club.game())["status"] == "finished"
    assert not pseudo.bypassed(club)


async def test_from_the_rules_to_the_computer(club, pseudo):
    alice = club.alice
    rules = await tap(alice, await send(club, alice, "!help"), "commands", "rules")
    await tap(alice, await send(club, alice, "!help"), "tutorial", "lesson", "lesson-answer")
    await tap(alice, rules, "play")
    await club.send(alice, "!resign", club.channel.threads[-1])
    await send(club, alice, "!play")
    await send(club, alice, "!resign")
    await tap_by_id(club, alice, "level", 2, 2)
    await send(club, alice, "!move 1a1", "!resign")
    await tap(alice, club.last, "retry")
    assert not pseudo.bypassed(club)


async def test_the_pages_of_a_review_and_an_analysis(club, pseudo):
    alice = club.alice
    pseudo.typed.add("qubic")  # It heads the record.
    await club.start()
    await tap(alice, await play(club, ALICE_WINS), "review", "details", "overview")
    study = await send(club, alice, "!analyse 1a1 2b1 3a4")
    (think,) = [each for each in buttons_of(study) if ":analysis_think:" in each.custom_id]
    await tap_by_id(club, alice, "analysis_think", *think.custom_id.split(":")[2:])
    menu = await tap(alice, study, "analysis_panel")
    await tap(alice, menu, "analysis_copy")
    await tap(alice, await tap_one(alice, menu, "analysis_panel", 0), "analysis_play")
    assert not pseudo.bypassed(club)


async def tap_one(member, message, action, index):
    ids = [each.custom_id for each in buttons_of(message) if f":{action}:" in each.custom_id]
    return answer_of(await member.click(message, custom_id=ids[index]))


async def test_puzzles_by_touch(club, pseudo):
    alice, admin = club.alice, club.join("dave", manage_guild=True)
    spot = await send(club, alice, "!puzzle spot")
    await tap(
        alice, await tap(alice, spot, "puzzle-hint", "solution", "forfeit", "puzzle"), "solve"
    )
    chain = await send(club, alice, "!puzzle scorefour forks")
    await tap_by_id(club, alice, "reveal", button_for(chain, "puzzle-hint").split(":")[2])
    await send(club, admin, f"!settings daily <#{club.channel.id}>")
    await send(club, alice, "!prefs confirm on")
    post = with_button(club, "daily-tier")
    hard = await tap(alice, post, "daily-tier", "puzzle-hint", "solution", "board", "plane")
    await tap(alice, hard, "solve", "answer")
    await send(club, alice, "!puzzle easy")
    attempt = await club.bot.database.read(lambda store: store.tables(Puzzles).at_hand(alice.id))
    verdict = await send(club, alice, f"!solve {cell_name(attempt.game, attempt.solution[0])}")
    solved = await tap(alice, verdict, "board")
    await tap(alice, post, "streaks", "daily")
    await tap(alice, solved, "share")
    reminding = await tap(alice, solved, "remind")
    await club.env.advance_time(25 * 3600)
    await tap(alice, reminding, "unremind")
    assert not pseudo.bypassed(club)


async def fill(member, message, opener, action, answers):
    form = await member.click(message, custom_id=button_for(message, opener))
    assert form.modal["custom_id"].split(":")[1] == action
    await member.submit_modal(form, answers)


async def pick(member, message, action, value):
    return answer_of(await member.select(message, [value], custom_id=button_for(message, action)))


async def test_a_tournament_by_touch(club, pseudo):
    organiser = club.join("dave", manage_events=True)
    terms = {"format": ["swiss"], "game": ["qubic"], "clock": ["5+3"], "start": "in 5h"}
    await fill(organiser, await send(club, organiser, "!tournament"), "tform", "tmake", terms)
    for member in club.players:
        await tap_by_id(club, member, "tback", 1)
    await tap_by_id(club, club.alice, "there", 1)
    await tap_by_id(club, club.alice, "tblocked", 1)
    panel = await tap(organiser, with_button(club, "tmanage"), "tmanage")
    await fill(organiser, panel, "tedit", "tchange", {"clock": ["3+2"]})
    await pick(organiser, panel, "toption", "weekly")
    await tap(organiser, await pick(organiser, panel, "twho", str(club.carol.id)), "tremove")
    await tap(organiser, with_button(club, "tstart"), "tstart", "tearly")
    await tap(organiser, with_button(club, "tmanage"), "tmanage", "tfinish", "tfinish")
    assert not pseudo.bypassed(club)
