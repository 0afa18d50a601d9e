"""Steps and checks for ways out of a loss, and for what a stranger can do in the world."""

from collections import Counter

from discord import Permissions
from simcord.backend.models import Overwrite

from bot.game.notation import cell_name
from bot.service.standings.ratings import WORLD_CLOCKS
from tests.random_use.evening import check, step


def _counts(game):
    at_stake = game.rated or game.official or game.options.best_of > 1 or game.row.is_world
    return at_stake and not game.row.is_solo and game.row.place.guild_id != 0


def _deny_the_bot(evening, channel_id, **permissions):
    backend = evening.club.env.backend
    denied = Overwrite(backend.bot_user.id, 1, 0, Permissions(**permissions).value)
    backend.edit_channel(channel_id, {}, overwrites=[denied] if permissions else [])


@step(4)
async def take_a_games_place_away(evening, _):
    """From the player to move. The game must go on from its position."""
    games = [g for g in evening.running if _counts(g) and g.state.turn in g.people]
    games = [game for game in games if game.place_of(game.people[game.state.turn]).guild_id]
    if not games:
        return
    game, backend = evening.pick(games), evening.club.env.backend
    mover = evening.person(game.people[game.state.turn])
    _, channel_id, parent_id = game.place_of(mover.id)
    # Whatever else a move would change in a silenced channel could not be told there.
    is_quiet = len(game.state.position.moves) < 4 and not evening.store.offers.in_game(game.id)
    ways = ["delete", "lock"] if parent_id else ["hide"]
    way = evening.pick(ways + ["silence"] * (is_quiet and not (parent_id or game.is_pending)))
    evening.note(f"{way} the place of game {game.id}")
    if way == "delete":
        backend.delete_channel(channel_id)
    elif way == "lock":
        backend.edit_channel(channel_id, {}, thread_metadata={"locked": True})
        await evening.club.env.settle()
        backend.edit_channel(channel_id, {}, thread_metadata={"locked": False})
    else:
        permission = "view_channel" if way == "hide" else "send_messages"
        _deny_the_bot(evening, channel_id, **{permission: True})
        await evening.club.env.settle()
        if way == "silence":
            cell = cell_name(game.options.variant, game.state.position.legal_moves()[0])
            await evening.type(mover, f"move {cell} game {game.id}", evening.places[channel_id])
        _deny_the_bot(evening, channel_id)
    await evening.club.env.settle()
    evening.look()
    (after,) = [each for each in evening.running if each.id == game.id]
    assert after.events[: len(game.events)] == game.events
    assert after.place_of(mover.id).channel_id not in (0, channel_id)


@step(2)
async def take_a_new_name_to_the_world(evening, person):
    nick = f"renamed {evening.chance.randrange(100)}"
    if person.name != "noa":
        evening.club.env.backend.edit_member(evening.club.guild.id, person.id, {"nick": nick})
        await evening.club.env.settle()
        terms = evening.pick(("", "3+2", "137+61"))
        await evening.type(person, f"challenge world {terms}", evening.channels[0])


@check
def no_game_that_counts_ends_with_its_place(evening):
    assert not [g.id for g in evening.games if _counts(g) and g.row.ending == "unreachable"]


@check
def nobody_has_two_fast_clocks(evening):
    fast = [g for g in evening.running if g.options.control.is_fast and not g.row.is_solo]
    clocks = Counter(game.people[seat] for game in fast for seat in game.active_people)
    assert max(clocks.values(), default=0) <= 1


@check
def a_game_keeps_its_names_until_an_erasure(evening):
    first_seen = evening.remembered.setdefault("names", {})
    for game in evening.games:
        for number, seat in enumerate(game.seats):
            name = first_seen.setdefault((game.id, number), seat.name)
            assert seat.name == (name if seat.user_id else "")
            assert seat.name or not seat.user_id


@check
def the_world_rates_only_its_standard_clocks(evening):
    rated = (game for game in evening.games if game.row.is_world and game.rated)
    assert all(game.options.control in WORLD_CLOCKS for game in rated)
