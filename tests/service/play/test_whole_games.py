import pytest

from bot.service.play import turns
from tests.cases import GAMES, game_id, typed_move


def answer_to(desk, *request):
    desk.told.clear()
    desk.ask(*request)
    desk.wait(0)
    return [reply for _, reply in desk.told]


@pytest.mark.parametrize(("case", "auto"), GAMES, ids=game_id)
def test_whole_game(desk, case, auto):
    players = list(range(1, case["players"] + 1))
    desk.start(players, case["variant"] + " auto" * auto)
    desk.wait(0)
    for number, cell in enumerate(case["moves"]):
        player = players[number % len(players)]
        (answer,) = answer_to(desk, player, turns.move, typed_move(case, cell, not auto))
        assert f"played **{cell}**" in answer.text
        assert answer.has_files and len(answer.text) <= 2000
        for line in case.get("lines_by_move", {}).get(cell, ()):
            assert " ".join(line) in answer.text
    last = answer
    if "scores" in case and not auto:
        assert desk.game()["status"] == "playing"
        for player in players:
            *_, last = answer_to(desk, player, turns.done)
    game = desk.game()
    assert (game["status"], game["moves"]) == ("finished", case["moves"])
    assert (game["ranks"], game["scores"]) == (case["ranks"], case.get("scores"))
    for line in case.get("winning_lines", ()):
        assert " ".join(line) in answer.text
    assert ("draw" in last.text) == (case["ranks"].count(1) > 1)
    assert all(picture.draw().startswith(b"\x89PNG") for picture in last.pictures)
