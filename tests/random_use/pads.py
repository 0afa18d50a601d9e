"""A tap plays what its button shows, and a typed cell goes to the board that is looked at."""

from simcord.results import to_discord_message

from bot.game.notation import cell_name
from tests.random_use.evening import check, step


def _keys(message):
    """Each button with the parts of its id."""
    keys = (key for row in message.components for key in row["components"])
    return [(key, key["custom_id"].split(":")[1:]) for key in keys if "custom_id" in key]


def _planes(message, action):
    """The labels of the planes that are selected, a cube's first."""
    return [key["label"] for key, id_ in _keys(message) if id_[0] == action and key["style"] == 1]


def _board(evening, game, place):
    boards = [
        message
        for message in evening.messages(place.id)
        if message.visible_to(None) and ["more", str(game.id)] in (id_ for _, id_ in _keys(message))
    ]
    return boards[-1] if boards else None


async def _pick_plane(evening, person, place, message, action):
    """Returns its label."""
    planes = [key for key, id_ in _keys(message) if id_[0] == action and key["label"].isdigit()]
    key = evening.pick(planes)
    evening.note(f"[{key['custom_id']}]", person, place)
    tapped = to_discord_message(evening.club.env, message)
    await evening._acting(person, place).click(tapped, custom_id=key["custom_id"])
    return key["label"]


def _game_with_planes(evening):
    """One with time enough for a few taps."""
    games = [
        game
        for game in evening.running
        if game.state.turn in game.people
        and len(game.active_people) > 1
        and not (game.options.variant.gravity or game.is_pending)
        and game.deadline(evening.now) > evening.now + 5000
    ]
    return evening.pick(games) if games else None


def _seated(evening, game, to_move):
    seat = evening.pick(n for n in game.active_people if (n == game.state.turn) == to_move)
    return evening.person(game.people[seat]), evening.place_of(game, game.people[seat])


@step(3)
async def pick_a_plane_and_be_disturbed(evening, _):
    if game := _game_with_planes(evening):
        mover, place = _seated(evening, game, to_move=True)
        plane = await _pick_plane(evening, mover, place, _board(evening, game, place), "pad")
        if evening.chance.random() < 0.3:
            await evening.club.restart()
        other, their_place = _seated(evening, game, to_move=False)
        await evening.type(other, f"board {game.id}", their_place)
        assert _planes(_board(evening, game, place), "pad")[-1] == plane


@step(2)
async def tap_too_early(evening, _):
    if game := _game_with_planes(evening):
        early, place = _seated(evening, game, to_move=False)
        before = {message.id for message in evening.messages(place.id)}
        await _pick_plane(evening, early, place, _board(evening, game, place), "pad")
        (refusal,) = {message.id for message in evening.messages(place.id)} - before
        mover, their_place = _seated(evening, game, to_move=True)
        cell = cell_name(game.options.variant, evening.pick(game.state.position.legal_moves()))
        await evening.type(mover, f"move game {game.id} {cell}", their_place)
        assert refusal not in {message.id for message in evening.messages(place.id)}


@step(2)
async def type_a_cell_in_a_lesson_after_a_puzzle(evening, person):
    place = evening.pick(evening.channels)
    await evening.type(person, "puzzle 2", place)
    puzzle = evening.messages(place.id)[-1]
    if not _planes(puzzle, "plane"):  # The server keeps the bot to other channels.
        return
    plane = await _pick_plane(evening, person, place, puzzle, "plane")
    assert _planes(evening.messages(place.id)[-1], "plane") == [plane]
    assert evening.messages(place.id)[-1].id == puzzle.id
    await evening.type(person, "tutorial qubic", place)
    at_stake = ("solvers", "puzzle_attempts", "events WHERE kind = 'move'")
    before = [evening.query(f"SELECT * FROM {rows}") for rows in at_stake]
    await evening.type(person, evening.pick(("move 1 c2", "1c2")), place)
    assert "✅" in evening.messages(place.id)[-1].content
    assert [evening.query(f"SELECT * FROM {rows}") for rows in at_stake] == before


@check
def a_cells_button_names_the_cell_that_it_plays(evening):
    for game in evening.running:
        variant = game.options.variant
        for channel_id in set(evening.store.running.channels(game.id).values()):
            for message in evening.messages(channel_id)[-6:]:
                for key, id_ in _keys(message):
                    if id_[:2] == ["put", str(game.id)]:
                        name = cell_name(variant, int(id_[-1]))
                        assert key["label"].endswith(name[-2:] if variant.gravity else name)
