"""What people do with the core of the bot, and what befalls it."""

import re

from bot.game.notation import cell_name, cell_names
from tests.random_use.evening import step
from tests.registered import TOPICS

EXAMPLES = [str(each).strip("`!") for topic in TOPICS.values() for each in topic.examples]
TERMS = ("", "scorefour", "3t", "3t auto", "3t 3p", "3p", "casual", "thread", "3t 30s", "5+3")
TERMS += ("guide", "scorefour guide", "3t guide", "balanced", "odds", "scorefour odds bo2")
NEAR_MISSES = ("23b", "2 f 3", "b23", "2b", "2 2 3", "2b33", "move 23b")
MINUTE, HOUR, DAY = 60, 3600, 86_400


@step(14)
async def type_an_example(evening, person):
    text = re.sub(r"@\w+", lambda _: evening.pick(evening.people).mention, evening.pick(EXAMPLES))
    await evening.type(person, text)


@step(18)
async def tap_anything(evening, person):
    place = evening.somewhere(person)
    for _ in range(evening.pick((1, 1, 3))):
        await evening.tap(person, place)


@step(7)
async def challenge(evening, person):
    place, terms = evening.pick(evening.channels), evening.pick(TERMS)
    guests = evening.chance.sample(evening.others(person), 2 if "3p" in terms else 1)
    await evening.type(person, f"challenge {evening.pick((guests[0].mention, ''))} {terms}", place)
    for guest in guests if evening.chance.random() < 0.8 else ():
        await evening.tap(guest, place, ["accept"])


@step(1)
async def play_the_computer(evening, person):
    await evening.slash(
        person, "play", level=evening.pick(("1", "1,5")), options=evening.pick(TERMS)
    )


@step(22)
async def play_on(evening, _):
    """A few legal moves in one game, mostly those that make lines."""
    game_id = evening.running and evening.pick(evening.running).id
    for _ in range(evening.pick((1, 2, 4))):
        for game in [each for each in evening.running if each.id == game_id]:
            if game.level_to_move:  # The computer waits for a game that counts.
                return
            seat = evening.pick(game.state.awaited)
            person = evening.person(game.people[seat])
            text = "done" if game.state.closing else _good_move(evening, game, seat)
            await evening.type(person, text, evening.place_of(game, person.id))
        evening.look()


@step(3)
async def nearly_move(evening, _):
    """With no prefix. It is answered, and changes no game."""
    waiting = [game for game in evening.running if game.state.turn in game.people]
    for game in evening.chance.sample(waiting, bool(waiting)):
        person = evening.person(game.people[game.state.turn])
        place, text = evening.place_of(game, person.id), evening.pick(NEAR_MISSES)
        before = {message.id for message in evening.messages(place.id)}
        moves = [game.state.position.moves for game in evening.games]
        await evening.type(person, text, place, bare=True)
        evening.look()
        assert [game.state.position.moves for game in evening.games] == moves
        assert {message.id for message in evening.messages(place.id)} - before


def _good_move(evening, game, seat):
    position, variant = game.state.position, game.options.variant
    legal = position.legal_moves()
    cell = evening.pick([each for each in legal if position.lines_made(seat, each)] or legal)
    noticed = [line for line in position.lines_made(seat, cell) if evening.chance.random() < 0.7]
    claims = "; ".join(cell_names(variant, line) for line in noticed if game.options.has_claims)
    return f"move {cell_name(variant, cell)} {claims and 'claim'} {claims}"


@step(8)
async def offer_or_give_up(evening, _):
    for game in evening.chance.sample(evening.running, bool(evening.running)):
        seats = evening.chance.sample(game.active_people, len(game.active_people))
        first, *others = (evening.person(game.people[seat]) for seat in seats)
        places = {each.id: evening.place_of(game, each.id) for each in (first, *others)}
        command = evening.pick(("draw", "undo", "resign"))
        await evening.slash(first, command, places[first.id])
        if command == "resign":
            for each in (first, *others) if evening.chance.random() < 0.5 else ():
                await evening.type(each, "rematch", places[each.id])
        else:
            for each in others:
                await evening.type(
                    each, evening.pick(("accept", command, "decline")), places[each.id]
                )


@step(1)
async def unblock(evening, _):
    """Or else soon nobody could play anybody."""
    for (user_id,) in evening.query("SELECT user_id FROM blocks"):
        person, place = evening.person(user_id), evening.channels[0]
        await evening.slash(person, "block", place)
        await evening.tap(person, place, ["unblock"])


@step(1)
async def manage(evening, person):
    changes = ("reset", f"remove {person.mention}", "threads on", "threads off", "boards live")
    await evening.type(evening.manager, f"settings {evening.pick(changes)}", evening.channels[0])
    await evening.tap(evening.manager, evening.channels[0], ["reset", "remove"])


@step(0.5)
async def be_forgotten(evening, person):
    await evening.slash(person, "forgetme", evening.channels[0])
    await evening.tap(person, evening.channels[0], ["forget"])
    for row in evening.database.iterdump():
        traces = (f"'{person.name}'", person.id, person.user.dm_channel.id)
        assert '"blocks"' in row or not any(str(each) in row for each in traces), row


@step(3)
async def let_time_pass(evening, _):
    seconds = evening.pick((40, 3 * MINUTE, 6 * MINUTE, 20 * MINUTE))
    evening.note(f"{seconds} s pass")
    await evening.club.env.advance_time(seconds)


@step(3)
async def restart(evening, _):
    seconds = evening.pick((0, MINUTE, HOUR, 2 * DAY, 35 * DAY))
    evening.note(f"the bot is down for {seconds} s")
    with_time = {
        game.id
        for game in evening.running
        if game.state.deadline - game.timer.reading(evening.now) > 10_000
        and not game.row.source.official
    }
    await evening.club.restart(down_for=seconds)
    evening.look()
    assert with_time <= {game.id for game in evening.running}, "down time ended a game"
