"""The case tables, through the bot."""

import re

import pytest

from bot.game.clock import DAY, MINUTE, SECOND
from tests.cases import GAMES, game_id, table, typed_move

CAUSES = {
    "no cell given": "cell is missing",
    "the plane is missing": "plane is missing",
    "that counter would land on plane 1": "would land on plane 1",
    "a line needs two cells": "needs two cells",
    "off the board": "Planes go from 1 to 3",
    "four dimensions (3t-4d) or four days (4days)?": "(`3t-4d`) or four days (`4days`)",
    "the game, or three days (3days)?": "or three days (`3days`)",
    "they conflict": "do not go together",
    "either number could be the plane": "which number is the plane",
    "unclear where one line ends": "`;` between the lines",
    "30 seconds at least": "shortest clock is 30 seconds",
    "auto belongs to 3T": "is only for 3T",
}
TERMS = {
    "3T": ("3t", 2, DAY, None),
    "3t 4d": ("3t-4d", 2, DAY, None),
    "3t-4d 2days": ("3t-4d", 2, 2 * DAY, None),
    "score four": ("scorefour", 2, DAY, None),
    "Score4": ("scorefour", 2, DAY, None),
    "casual 5+3 first": ("qubic", 2, 5 * MINUTE, 3 * SECOND),
    "10 min": ("qubic", 2, 10 * MINUTE, None),
    "1d": ("qubic", 2, DAY, None),
    "3p 3t auto": ("3t", 3, DAY, None),
}


def check_refusal(answer, result):
    cause = result.partition(": ")[2]
    assert CAUSES.get(cause, cause.replace(" run from ", " go from ")).lower() in answer.lower()
    assert re.search(r"(Try|in the form) `!\w+ .+`", answer)


@pytest.mark.parametrize(("game", "typed", "result"), table("typed-moves.tsv"))
async def test_typed_move(club, game, typed, result):
    await club.start(game)
    answer = await club.say(club.alice, typed)
    if result.startswith("refused"):
        check_refusal(answer, result)
        assert (await club.game())["moves"] == []
        example = re.search(r"Try `(.+)`", answer)[1]
        assert "played" in await club.say(club.alice, example)
    else:
        assert f"played **{result}**" in answer
        assert (await club.game())["moves"] == [result]


@pytest.mark.parametrize(("typed", "result"), table("typed-claims.tsv"))
async def test_typed_claim(club, typed, result):
    await club.start("3t")
    await club.play("3c3 2a1 1b1 2a2 1c1 3a2 1a1")
    answer = await club.say(club.alice, f"!claim {typed}")
    events = (await club.game())["events"]
    claimed = [" ".join(event["cells"]) for event in events if event["kind"] == "claim"]
    if result.startswith("refused"):
        check_refusal(answer, result)
        assert "claims the" in await club.say(club.alice, "!claim 1a1 3c3")
    elif result.startswith("a false claim"):
        assert "false claim: these cells are not on one line" in answer
        assert claimed == []
        assert "made a false claim" in await club.say(club.alice, "!claim 1a1 3c3")
    else:
        assert claimed == result.split("; ")
        assert all(line in answer for line in claimed)


@pytest.mark.parametrize(("typed", "result"), table("typed-options.tsv"))
async def test_typed_options(club, typed, result):
    answer = await club.say(club.alice, f"!challenge {typed}")
    if result.startswith("refused"):
        check_refusal(answer, result)
        assert "no challenge" in await club.say(club.bob, "!accept")
        return
    for member in club.players[1 : TERMS[typed][1]]:
        await club.send(member, "!accept")
    game = await club.game()
    assert (game["variant"], len(game["players"]), *game["clock"].values()) == TERMS[typed]
    assert game["rated"] == ("unrated" not in result)
    assert game["auto"] == ("scored by the bot" in result)
    if "challenger starts" in result:
        assert game["players"][0] == str(club.alice.id)


# One of each way to type a move. tests/service/play/test_whole_games.py plays them all.
SHORT_GAMES = [(case, auto) for case, auto in GAMES if len(case["moves"]) < 40]


@pytest.mark.parametrize(("case", "auto"), SHORT_GAMES, ids=game_id)
async def test_whole_game(club, case, auto):
    players = case["players"]
    await club.start(case["variant"] + " auto" * auto, players)
    for number, cell in enumerate(case["moves"]):
        (answer,) = await club.send(
            club.players[number % players], f"!move {typed_move(case, cell, not auto)}"
        )
        assert f"played **{cell}**" in answer.content
        assert answer.attachments
        for line in case.get("lines_by_move", {}).get(cell, ()):
            assert " ".join(line) in answer.content
    if "scores" in case and not auto:
        assert (await club.game())["status"] == "playing"
        for member in club.players[:players]:
            await club.send(member, "!done")
    game = await club.game()
    assert (game["status"], game["moves"]) == ("finished", case["moves"])
    assert (game["ranks"], game["scores"]) == (case["ranks"], case.get("scores"))
    for line in case.get("winning_lines", ()):
        assert " ".join(line) in answer.content
    assert ("draw" in club.last.content) == (case["ranks"].count(1) > 1)
