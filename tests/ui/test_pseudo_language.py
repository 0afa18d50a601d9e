"""All that players read comes from the catalogue."""

from dataclasses import replace
from functools import partial

import pytest

from bot.chat.commands import guide
from bot.chat.receiving.interaction_call import InteractionCall
from bot.game.errors import Refusal
from bot.game.geometry import LineKind
from bot.game.notation import cell_name
from bot.game.variants import SCORE_FOUR, THREE_T, THREE_T_4D
from bot.ui.help import topic_reply
from bot.ui.language import _
from bot.ui.notices import PERMISSION_NAMES
from bot.ui.refusals import explain
from bot.ui.reply import Picture, Reply, button
from bot.ui.rules import sample_scene
from renderers import Theme, View, board_png
from tests.club import answer_of, buttons_of
from tests.registered import REFUSALS, TOPICS

pytestmark = pytest.mark.config("[limits]\ncommands_per_minute = 600")

FORK = "1a1 4a2 1b1 3d2 1d2 2a3 1d3 3b4 1d1 1c1 1d4"


def button_for(message, action):
    enabled = [each for each in buttons_of(message) if not each.disabled]
    return [each.custom_id for each in enabled if each.custom_id.split(":")[1] == action][-1]


async def tap(member, message, *actions):
    """Follows buttons by their actions, as their labels cannot be read."""
    for action in actions:
        message = answer_of(await member.click(message, custom_id=button_for(message, action)))
    return message


async def tap_one(member, message, action):
    """Chooses the first option of a message's first menu."""
    menu = message.components[0].children[0]
    assert menu.custom_id.split(":")[1] == action
    return answer_of(
        await member.select(message, [menu.options[0].value], custom_id=menu.custom_id)
    )


async def send(club, member, *texts):
    for text in texts:
        answers = await club.send(member, text)
        assert answers, text
    return answers[-1]


async def play(club, moves, players=2, first=0):
    for number, cell in enumerate(moves.split(), first):
        board = await send(club, club.players[number % players], f"!move {cell}")
        assert cell in (await club.game())["moves"], board.content
    return board


async def test_qubic_from_the_challenge_to_the_rematch(club, pseudo):
    alice, bob = club.alice, club.bob
    pseudo.typed.add("qubic")  # It heads the game's record.
    await send(club, alice, "!games", "!top", "!history", "!challenge", "!cancel")
    await club.env.advance_time(61)  # Or the new terms are asked about again.
    board = await club.start("5+3")
    await tap(alice, board, "pad")
    await tap(alice, board, "more", "resign", "keep")
    await tap(alice, board, "more")
    await tap(club.join("onlooker"), board, "more", "views", "view")
    await send(club, alice, "!move 9z9", "!games", "!board text", "!board row")
    board = await play(club, FORK)
    await tap(bob, board, "replay", "step", "step")
    await tap(bob, board, "review", "threat", "threat")
    await tap(bob, board, "review", "details", "mark")
    study = await tap(bob, board, "review", "analyse", "analysis", "analysis_best", "analysis")
    await tap(bob, study, "analysis_move", "analysis_panel")
    await send(club, bob, "!analyse 3p 111")
    await send(club, alice, "!top", "!history", f"!profile {bob.mention}", "!rematch")
    await send(club, bob, "!decline", "!rematch")
    await send(club, alice, "!accept", "!abort", "!history")
    assert not pseudo.bypassed(club)


async def test_score_four_with_offers_and_clocks(club, pseudo):
    alice, bob = club.alice, club.bob
    pseudo.typed.add("scorefour")  # It heads the game's record.
    await tap(alice, await club.start("scorefour 1day"), "more")
    await tap(alice, await play(club, "1a1 2a1 3a1 4a1"), "more")
    await send(club, alice, "!draw", "!cancel", "!undo")
    await send(club, bob, "!accept", "!block")
    await club.env.advance_time(5)
    await send(club, bob, "!accept", "!draw")
    await send(club, alice, "!decline", "!hint", "!hint", "!board text", "!challenge")
    await club.env.advance_time(23 * 3600)
    await club.env.advance_time(2 * 3600)
    assert (await club.game())["events"][-1]["kind"] == "timeout"
    await send(club, bob, "!review", "!replay")
    assert not pseudo.bypassed(club)


@pytest.mark.parametrize("players", [2, 3])
async def test_3t_with_claims_to_the_last_counter(club, pseudo, players):
    alice = club.alice
    await club.start("3t", players)
    opening = {2: "1a1 1b2 3c3", 3: "1a1 1b2 1c2 3c3"}[players]
    board = await play(club, opening, players)
    await tap(alice, board, "claim", "aim")
    await send(club, alice, "!claim 1a1 3c3", "!claim 1a1 3c3", "!claim 3a1 3c1", "!board text")
    cells = [cell_name(THREE_T, cell) for cell in range(27) if cell != THREE_T.centre]
    rest = [cell for cell in cells if cell not in opening][: {2: 23, 3: 20}[players]]
    await play(club, " ".join(rest), players, first=len(opening.split()))
    await send(club, alice, "!games")
    for member in club.players[:players]:
        board = await send(club, member, "!done")
    await tap(alice, board, "review")
    await send(club, alice, "!board text", "!profile", "!history")
    assert not pseudo.bypassed(club)


async def test_four_dimensions_with_more_lines_than_fit(club, pseudo):
    await tap(club.alice, await club.start("3t-4d auto"), "pad")
    moves = (cell_name(THREE_T_4D, cell) for own in range(12) for cell in (own, 54 + own))
    await play(club, " ".join(moves))
    await tap(club.bob, await send(club, club.alice, "!resign"), "lines")
    await send(club, club.alice, "!board text", "!review")
    assert not pseudo.bypassed(club)


async def test_three_players_at_qubic_and_the_computer(club, pseudo):
    alice, bob, carol = club.players
    await send(club, alice, "!challenge 3p first")
    await send(club, bob, "!accept", "!decline")
    await send(club, alice, "!cancel")
    await club.start(players=3)
    await play(club, "1a1 2a1 3a1", players=3)
    await send(club, carol, "!resign", "!board")
    await send(club, alice, "!draw")
    await send(club, bob, "!accept")
    await send(club, alice, "!play 1 first", "!move 1a1", "!hint", "!resign", "!play 1 thread")
    assert not pseudo.bypassed(club)


async def test_help_rules_settings_and_privacy(club, pseudo):
    alice, admin = club.alice, club.join("dave", manage_guild=True, manage_messages=True)
    pseudo.typed |= {"play", "puzzle"}
    await send(club, alice, "!help", "!help play", "!settings", club.bot.user.mention)
    await send(club, alice, "!rules qubic", "!rules scorefour", "!rules 3t", "!rules 3t-4d")
    await tap(alice, await send(club, alice, "!prefs"), "pref")
    await tap(alice, await send(club, alice, "!mydata"), "mydata")
    await send(club, admin, "!settings", f"!settings daily <#{club.channel.id}>")
    await tap(admin, await send(club, admin, "!settings reset"), "reset")
    await tap_one(admin, await send(club, admin, "!settings timezone Brazil"), "zone")
    await club.start()
    await send(club, admin, f"!end {alice.mention}")
    await tap(alice, await send(club, alice, "!forgetme"), "forget")
    await send(club, club.bob, "!history")
    await club.bob.slash(club.channel, "help", command="puzzle")
    await club.env.advance_time(24 * 3600)
    assert not pseudo.bypassed(club)


async def test_puzzles(club, pseudo):
    alice = club.alice
    for task in ("", "2", "defence", "spot", "staircase"):
        await send(club, alice, f"!puzzle {task}", "!solve 1a1", "!puzzle solution")
    await tap(alice, await send(club, alice, "!puzzle daily"), "plane")
    await tap(alice, await send(club, alice, "!puzzle solution"), "forfeit")
    await send(club, alice, "!top puzzles", "!profile")
    assert not pseudo.bypassed(club)


def test_every_refusal_and_every_topic_of_help(pseudo):
    names = "last cell peg plane channel player name line word guess first second ids names sign"
    details = dict.fromkeys([*names.split(), "time"], 1) | {
        "limit": 2,
        "until": 0,
        "channels": (1, 2),
    }
    details |= {"least": 1, "most": 2}
    details |= {"move": 1, "number": 1, "cause": Refusal("no_cell"), "command": "move"}
    details["permission"] = PERMISSION_NAMES["manage_guild"]
    texts = [
        explain(Refusal(code, **details), tried="move", wordings=REFUSALS) for code in REFUSALS
    ]
    texts += [topic_reply(name, TOPICS[name]).text for name in TOPICS]
    assert [text for text in texts if pseudo.latin_words(text)] == []


def picture(caption, alt):
    scene = replace(sample_scene(SCORE_FOUR), caption=caption)
    return (Picture("board.png", partial(board_png, scene, View.GRID, Theme.DARK), alt),)


@pytest.mark.parametrize(
    ("leak", "word"),
    [
        (lambda: Reply("Content"), "Content"),
        (lambda: Reply("Panel", title="1"), "Panel"),
        (lambda: Reply("1", title="Title"), "Title"),
        (lambda: Reply("```\nBlock\n```"), "Block"),
        (lambda: Reply("1", rows=((button("Label", "keep"),),)), "Label"),
        (lambda: Reply("1", picture("1", "Described")), "Described"),
        (lambda: Reply("1", picture("Drawn", "1")), "Drawn"),
        (lambda: Reply(_("Try {command}.", command=LineKind.PILLAR)), "pillar"),
        (lambda: Reply(_("{side} to move", side="Black")), "Black"),
        (lambda: Reply(_("Unextracted")), "Unextracted"),
    ],
)
async def test_text_that_bypasses_the_catalogue_is_noticed(club, pseudo, monkeypatch, leak, word):
    monkeypatch.setattr(guide, "home_card", lambda *_: leak())
    await send(club, club.alice, "!help")
    assert list(pseudo.bypassed(club).values()) == [[word]]


async def test_text_that_is_too_long_is_noticed(club, pseudo, monkeypatch):
    reply = Reply("1\n" * 1001, picture("1", "1" * 1025), ((button("1" * 81, "keep"),),))
    monkeypatch.setattr(guide, "home_card", lambda *_: reply)
    await send(club, club.alice, "!help")
    assert [limit for _, limit in pseudo.too_long] == [2000, 1024, 80]
    pseudo.too_long.clear()


async def test_an_answer_for_the_wrong_reader_is_noticed(club, pseudo, monkeypatch):
    monkeypatch.setattr(InteractionCall, "show", InteractionCall.reply)
    await tap(club.alice, await send(club, club.alice, "!help commands"), "rules")
    assert pseudo.misdirected.pop() == "rules needs `call.wording(private=False)`"
