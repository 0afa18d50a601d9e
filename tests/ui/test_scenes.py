import pytest

from bot.game.events import Event, EventKind
from bot.game.notation import named_cell
from bot.game.variants import QUBIC, THREE_T, VARIANTS
from bot.ui.scenes import game_picture, game_scene
from docs.gallery import game_of, random_game
from renderers import View, score_png
from tests.renderers.pixels import opened

RESIGN, TIMEOUT = EventKind.RESIGN, EventKind.TIMEOUT


def played(moves, *endings, players=2):
    cells = [named_cell(QUBIC, name) for name in moves.split()]
    events = [Event(EventKind.MOVE, n % players, (cell,)) for n, cell in enumerate(cells)]
    return game_of(QUBIC, players, events + [Event(*ending) for ending in endings])


def shown_view(picture):
    return picture.draw.args[1]


@pytest.mark.parametrize("view", ["grid", "row", "tower"])
def test_a_win_through_the_planes_gets_the_tower_unless_a_view_was_asked_for(view):
    climbing, flat = played("1a1 1b1 2a1 1c1 3a1 1d1 4a1"), played("1a1 2a1 1b1 2b1 1c1 2c1 1d1")
    assert shown_view(game_picture(climbing, view, "dark")) == View.TOWER
    assert shown_view(game_picture(climbing, view, "dark", asked=True)) == view
    assert shown_view(game_picture(flat, view, "dark")) == view
    scored = random_game(THREE_T, 2, seed=5)
    assert game_picture(scored, view, "dark").draw.func is score_png
    assert shown_view(game_picture(scored, view, "dark", asked=True)) == view
    assert game_picture(climbing, "text", "dark").text_only


@pytest.mark.parametrize("variant", VARIANTS.values())
def test_only_the_final_picture_has_a_heading(variant):
    live = game_picture(random_game(variant, 2, seed=1, moves=6), "grid", "dark")
    final = game_picture(random_game(variant, 2, seed=1), "grid", "dark", asked=True)
    width, height = opened(live.draw()).size
    assert height <= 1.05 * width
    assert opened(final.draw()).height > height + 100
    assert "game 12. Move 6." in live.alt


@pytest.mark.parametrize(
    ("ending", "caption", "standing"),
    [
        ((TIMEOUT, 0), "Won on time", "Black (out of time): 1a1. White (winner)"),
        ((RESIGN, 1), "Won by resignation", "Black (winner): 1a1. White (resigned)"),
        ((EventKind.DRAW,), "Draw by agreement", "Black: 1a1. White:"),
        ((EventKind.END,), "Ended by a moderator", "Black: 1a1. White:"),
        ((EventKind.ABORT, 0), "Aborted", "Black: 1a1. White:"),
    ],
)
def test_the_caption_and_alt_text_say_how_a_game_ended(ending, caption, standing):
    game = played("1a1 2b2", ending)
    assert game_scene(game).caption == caption
    alt = game_picture(game, "grid", "dark").alt
    assert f"{caption}." in alt
    assert standing in alt


def test_three_players_get_their_places():
    game = played("1a1 2b2 3c3", (RESIGN, 2), (TIMEOUT, 0), players=3)
    scene = game_scene(game)
    assert scene.caption == "Won on time"
    facts = [player.facts for player in scene.players]
    assert facts == [("2nd place", "out of time"), (), ("3rd place", "resigned")]
    earlier = game_scene(game, game.state.history()[1])
    assert (earlier.caption, {player.facts for player in earlier.players}) == ("Move 1", {()})
