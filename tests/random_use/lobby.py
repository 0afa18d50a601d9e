"""Steps and checks for pairing, the world and matches."""

from itertools import combinations

from tests.random_use.evening import check, step

TERMS = ("", "", "3t", "5+3", "bo2", "3t auto bo3", "3p", "thread", "balanced bo3", "odds")


@step(5)
async def wait_for_anyone(evening, _):
    terms = evening.pick(TERMS)
    for person in evening.chance.sample(evening.people, evening.pick((1, 2, 3))):
        await evening.type(person, f"challenge {terms}", evening.pick(evening.channels))


@step(5)
async def meet_the_world(evening, _):
    terms, channels = evening.pick(TERMS), (evening.channels[0], evening.far_channel)
    for channel in channels:
        switch = evening.pick(("on",) * 7 + ("off",))
        await evening.type(evening.manager, f"settings world {switch}", channel)
    for person in evening.chance.sample(evening.people, evening.pick((1, 2, 3))):
        place = evening.pick((*channels, person.user.dm_channel))
        await evening.type(person, f"challenge world {terms}", place)


@step(2)
async def take_from_the_list(evening, person):
    place = evening.pick(evening.channels)
    await evening.type(person, "games", place)
    await evening.tap(person, place, ["take", "watch"])


@step(1)
async def send_a_world_game_away(evening, _):
    ids = [game.id for game in evening.running if game.row.is_world]
    if ids:
        game_id = evening.pick(ids)
        await evening.type(evening.manager, f"end {game_id}", evening.channels[0])
        assert evening.store.games.get(game_id).ending != "moderator"


@check
def those_who_could_play_do_not_wait_in_one_server(evening):
    """Unless a look is planned: a block may have been lifted."""
    sql = "SELECT challenge_id, scope, terms FROM pool WHERE scope > 0 AND look_at IS NULL"
    for (one, *terms), (other, *others) in combinations(evening.query(f"{sql} AND seat < 0"), 2):
        first, second = map(evening.store.challenges.get, (one, other))
        assert terms != others or first.user_ids & second.user_ids


@check
def a_match_rotates_its_seats_and_keeps_to_its_length(evening):
    latest = {}
    for game in evening.games:
        if game.options.best_of > 1:
            assert game.row.round < game.options.best_of
            players = [(seat.user_id, seat.level) for seat in game.seats]
            if before := latest.get(game.row.series_id):
                assert players == before[1:] + before[:1]
            latest[game.row.series_id or game.id] = players


@check
def no_id_crosses_in_the_world(evening):
    for person in evening.people:
        seen = repr([each.content for each in evening.messages(person.user.dm_channel.id)[-3:]])
        assert not any(other.mention in seen for other in evening.others(person))
