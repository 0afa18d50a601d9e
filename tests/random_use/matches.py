"""Players who try to get out of a match, and games that start from given moves."""

from bot.game.events import EventKind
from bot.game.notation import cell_name
from bot.ui.coach.analysis_buttons import LEVEL_MENU, MENU
from tests.random_use.checks import result
from tests.random_use.evening import check, step
from tests.random_use.fair_play import tap_in_private


@step(4)
async def wriggle_out_of_a_match(evening, person):
    other, place = evening.pick(evening.others(person)), evening.pick(evening.channels)
    known = evening.games[-1].id if evening.games else 0
    await evening.type(person, f"challenge {other.mention} bo5 first", place)
    await evening.tap(other, place, ["accept"])
    evening.look()
    for game in [each for each in evening.running if each.id > known and each.options.best_of == 5]:
        if set(game.people.values()) != {person.id, other.id}:
            continue  # The challenge was refused, and an older one has been accepted.
        place = evening.place_of(game, person.id)
        for who, cell in ((person, 0), (other, 1)):
            await evening.type(
                who, f"move {cell_name(game.options.variant, cell)} game {game.id}", place
            )
        await evening.type(other, f"resign game {game.id}", place)
        await evening.type(other, f"move a3 game {game.id + 1}", place)
        await evening.club.env.advance_time(evening.pick((0, 9, 9)))
        way = evening.pick(("abort", "resign", "draw", "block"))
        text = f"block {person.mention}" if way == "block" else f"{way} game {game.id + 1}"
        await evening.type(other, text, place)
        if way == "draw":
            await evening.type(person, text, place)


@step(1.5)
async def play_from_a_position(evening, person):
    place = person.user.dm_channel
    await evening.type(person, "analyse 1a1 4d3 2b1", place)
    taps = ("analysis_panel", MENU), ("analysis_panel", LEVEL_MENU), ("analysis_play", 1)
    if all([await tap_in_private(evening, person, *tap) for tap in taps]):
        for text in ("move 3c4", "undo", "undo", "resign", "rematch"):
            await evening.type(person, text, place)


@check
def given_moves_stand_and_pass_to_the_next_game(evening):
    drawn = {}
    for game in evening.games:
        assert game.state.position.moves[: len(game.opening)] == game.opening
        kind, series = game.options.opening, game.row.series_id or game.id
        if kind == "odds":
            assert game.options.casual and not game.official
        else:
            pair = game.row.round // 2 if kind == "balanced" else 0
            assert game.opening == drawn.setdefault((series, pair), game.opening)
            assert bool(game.opening) == (kind == "balanced") or game.set_up


@check
def a_later_game_of_a_match_waits_and_is_never_called_off_by_its_players(evening):
    for game in evening.games:
        if game.row.source.name == "match":
            assert game.row.ending != "aborted"
            assert not game.is_pending or game.events[-1].kind in (
                EventKind.BINDING_START,
                EventKind.GIVEN,
            )
            assert not game.is_pending or evening.now <= game.row.pending_until


@check
def a_match_goes_on_until_it_has_a_result(evening):
    lasts = {
        game.row.series_id or game.id: game for game in evening.games if game.options.best_of > 1
    }
    decided = {game.id for game in lasts.values() if game.row.status == "finished" and game.people}
    stored = evening.query("SELECT DISTINCT game_id FROM seats WHERE match_result NOT NULL")
    assert {game_id for (game_id,) in stored} == decided


@check
def a_profile_counts_what_history_lists(evening):
    games = {game.id: game for game in evening.games}
    for person in evening.people:
        for guild_id in (evening.club.guild.id, None):
            listed = [games[id_] for id_ in evening.store.games.past_ids(guild_id, person.id, -1)]
            results = [
                result(game.state.outcome.ranks, game.seat_of(person.id))
                for game in listed
                if game.state.outcome.ranks and not game.set_up
            ]
            career = evening.store.totals.career(guild_id, person.id)
            record = [sum(seat[column] for seat in career.by_seat.values()) for column in range(3)]
            assert record == [results.count(column) for column in range(3)]
            assert career.uncounted == len(listed) - len(results)
