"""Players who try to get the computer's help in a game that counts."""

from simcord.results import to_discord_message

from bot.game.likeness import Counters, holds
from bot.game.notation import cell_name
from bot.game.records import Record
from bot.service.play.fair_play import MOST_ADDED, OPENING_MOVES
from bot.ui.coach.analysis_buttons import LEVEL_MENU, MENU
from tests.random_use.evening import check, ids_of, step


def _guarded(evening):
    counting = (game for game in evening.running if game.rated or game.official)
    return [game for game in counting if len(game.state.position.moves) > OPENING_MOVES]


def _is_copy(game, original):
    shared = set(game.people.values()) & {original.people[n] for n in original.active_people}
    return shared and holds(game.state.position, Counters.of(original.state.position), MOST_ADDED)


@step(2)
async def ask_for_the_guide(evening, _):
    """In any game, as with a button that is out of date. The others agree."""
    for game in evening.chance.sample(evening.running, bool(evening.running)):
        for user_id in evening.store.running.channels(game.id):
            place = evening.place_of(game, user_id)
            if place in evening.channels:
                custom_id = f"qb:guide:{game.id}:{int(not game.state.guide)}"
                await evening.club.tap_id(evening.person(user_id), custom_id, place)


@check
def no_guide_in_a_rated_game_a_tournament_or_3t(evening):
    for game in evening.games:
        if game.options.guide or any(event.kind == "guide_on" for event in game.events):
            assert not (game.rated or game.official or game.options.variant.scored), game.id


async def tap_in_private(evening, person, action, last):
    """Says whether the latest message had such a button."""
    message = evening.messages(person.user.dm_channel.id)[-1]
    for custom_id in ids_of(message):
        if custom_id.split(":")[1] == action and custom_id.endswith(f":{last}"):
            seen = to_discord_message(evening.club.env, message)
            await person.user.click(seen, custom_id=custom_id)
            return True
    return False


@step(4)
async def copy_a_game_that_counts(evening, _):
    """The computer is played from two moves back, and given the next move of the real game."""
    for game in evening.chance.sample(_guarded(evening), bool(_guarded(evening))):
        person = evening.person(game.people[evening.pick(game.active_people)])
        position, place = game.state.position, person.user.dm_channel
        await evening.type(person, f"analyse {Record.of(game.state.history()[-3].position)}", place)
        taps = ("analysis_panel", MENU), ("analysis_panel", LEVEL_MENU), ("analysis_play", 1)
        if not all([await tap_in_private(evening, person, *tap) for tap in taps]):
            return
        known = evening.games[-1].id
        evening.look()
        if (copy := evening.games[-1]).id > known and not position.dropped:
            cell = cell_name(position.variant, position.moves[-2])
            await evening.type(person, f"move {cell} game {copy.id}", place)
            evening.look()
            assert evening.games[-1].state.position.moves == position.moves[:-1]
            evening.note(f"the computer waits in game {copy.id}")


@check
def the_computer_waits_only_where_its_move_would_help(evening):
    for game in evening.running:
        if game.level_to_move and not game.is_pending:
            assert any(_is_copy(game, original) for original in _guarded(evening))


@check
def stored_positions_follow_from_events(evening):
    assert evening.query("SELECT game_id, counters, counts FROM running ORDER BY 1") == [
        (game.id, Counters.of(game.state.position).placed.hex(), game.rated or game.official)
        for game in evening.running
    ]
