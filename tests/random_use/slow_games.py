"""Steps and checks for slow games, and for playing the computer while waiting."""

from bot.game.clock import MOST_GIFTS
from bot.game.events import EventKind
from tests.random_use.evening import check, step


@step(3)
async def move_from_the_list(evening, person):
    place = person.user.dm_channel
    await evening.type(person, "games", place)
    for actions in (["watch"], ["own_pad"], ["own_put"], ["own_sure", "next"], ["own_put"]):
        await evening.tap(person, place, actions)


@step(3)
async def give_time_or_try_moves(evening, _):
    waiting = [
        (game, user_id)
        for game in evening.running
        for seat, user_id in game.people.items()
        if seat in game.active_people and seat != game.state.turn and not game.is_pending
    ]
    if waiting:
        game, user_id = evening.pick(waiting)
        person, place = evening.person(user_id), evening.place_of(game, user_id)
        await evening.type(person, f"board {game.id}", place)
        for action in (
            "more",
            evening.pick(("give_time", "give_time", "analyse")),
            "analysis_move",
        ):
            await evening.tap(person, place, [action])


@step(2)
async def join_a_pool_and_play_meanwhile(evening, person):
    place = evening.pick((evening.channels[0], person.user.dm_channel))
    await evening.type(person, "help", place)
    for action in ("pools", "pool", "play"):
        await evening.tap(person, place, [action])


@check
def time_is_given_only_where_it_may_be(evening):
    for game in evening.games:
        assert max(game.state.clock.gifts) <= MOST_GIFTS
        if any(event.kind is EventKind.GIVE_TIME for event in game.events):
            assert not (game.official or game.row.is_solo or game.options.control.is_fast)
