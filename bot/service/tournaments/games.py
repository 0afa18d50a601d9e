"""From a pairing to its result: threads, busy players, no-shows, and games that end."""

from collections import defaultdict
from collections.abc import Mapping

from bot.engine.openings import Opening
from bot.game.clock import HOUR, MINUTE, SECOND
from bot.game.events import Event, EventKind
from bot.game.outcome import Ending
from bot.game.tournaments.scoring import Format, Score
from bot.service.delivery.deadlines import TimeRanOut
from bot.service.play.changes import GameEnded, add_events
from bot.service.play.creation import create_game
from bot.service.play.games import Game, load
from bot.service.play.limits import would_be_second
from bot.service.play.openings import new_opening
from bot.service.tournaments.posts import Notice, check_members, notify
from bot.store.play.games import Place, Source
from bot.store.store import Store
from bot.store.tournaments.entrants import Entrant, Entrants, Presence
from bot.store.tournaments.fixtures import Fixture, Fixtures, FixtureStep, RollCall
from bot.store.tournaments.tournaments import Tournament, Tournaments

SOURCE = "tournament"
_PATIENCE = {Format.SWISS: 5 * MINUTE, Format.ARENA: 2 * MINUTE}
_SHORTEST_LOOK = 5 * SECOND
# While a first move is awaited, Discord is asked whether its player has left the server.
_FIRST_LOOK, _BETWEEN_LOOKS = MINUTE, HOUR
_RESULTS = {(1, 2): Score.FIRST_WINS, (2, 1): Score.SECOND_WINS, (1, 1): Score.DRAW}


def patience(tournament: Tournament) -> int:
    """How long it waits for a first move, or for a player who is busy."""
    control = tournament.options.control
    if control.is_fast or tournament.format is Format.ARENA:
        return _PATIENCE[tournament.format]
    return control.allowance


def yet_to_move(game: Game) -> list[int]:
    """The seats that have not made their first move."""
    return [seat for seat in game.order_of_play if seat not in game.state.moved]


def second_mover(fixture: Fixture, game: Game) -> int:
    """The entrant whom a roll call asks. After an opening, that may be either seat."""
    return fixture.players[game.order_of_play[1]]


def attend_to_fixtures(store: Store, tournament: Tournament, now: int) -> None:
    """Looks for no-shows in the games that have begun, and starts those that can begin."""
    fixtures = store.tables(Fixtures)
    for fixture in fixtures.unfinished(tournament.id):
        if fixture.step is FixtureStep.PLAYING and _is_due(fixture, now):
            _look_for_no_show(store, tournament, fixture, now)
    entrants = store.tables(Entrants).of(tournament.id)
    ready = []
    for fixture in fixtures.unfinished(tournament.id):
        # The first game of a pairing may just have been forfeited.
        current = fixtures.get(fixture.id) if fixture.step is FixtureStep.RETURN else fixture
        if current and _may_start(store, tournament, current, entrants, now):
            ready.append(current)
    _start(store, tournament, ready, entrants, now)


def _is_due(fixture: Fixture, now: int) -> bool:
    return fixture.due_at is not None and fixture.due_at <= now


def _look_for_no_show(store: Store, tournament: Tournament, fixture: Fixture, now: int) -> None:
    """Waits for the first moves, by the game's own clock, which runs only while it is shown."""
    assert fixture.game_id is not None
    game = load(store, fixture.game_id)
    assert game.timer is not None
    left = game.state.clock.turn_began + _wait_for_move(tournament) - game.timer.reading(now)
    if game.state.everyone_moved:
        store.tables(Fixtures).save(fixture._replace(due_at=None))
    elif left > 0:
        if fixture.roll_call is None and _needs_roll_call(fixture, game):
            if left > _time_to_answer(tournament):
                left -= _time_to_answer(tournament)
            else:
                fixture = fixture._replace(roll_call=RollCall.CALLED)
                second, thread_id = [second_mover(fixture, game)], fixture.thread_id
                notify(store, tournament, Notice.ROLL_CALL, second, now, thread_id, now + left)
        wait = min(max(left, _SHORTEST_LOOK), _BETWEEN_LOOKS)
        store.tables(Fixtures).save(fixture._replace(due_at=now + wait))
        check_members(store, tournament, [fixture.players[s] for s in yet_to_move(game)], now)
    elif not _abort_if_nobody_came(store, fixture, game, now):
        add_events(store, game, [Event(EventKind.TIMEOUT, game.state.turn)], now)


def _wait_for_move(tournament: Tournament) -> int:
    """How long a player has for their first move."""
    return min(patience(tournament), tournament.options.control.allowance)


def _time_to_answer(tournament: Tournament) -> int:
    """A roll call takes the second half of the first mover's time, or all of a short one."""
    wait = _wait_for_move(tournament)
    return min(wait, max(wait // 2, MINUTE))


def _needs_roll_call(fixture: Fixture, game: Game) -> bool:
    """Whether the second mover has had no turn in this pairing, and so may be absent too."""
    return fixture.leg == 1 and not game.state.moved


def time_ran_out(store: Store, ran_out: TimeRanOut) -> None:
    game, now = ran_out
    if game.row.source.name == SOURCE and (fixture := store.tables(Fixtures).of_game(game.id)):
        _abort_if_nobody_came(store, fixture, game, now)


def _abort_if_nobody_came(store: Store, fixture: Fixture, game: Game, now: int) -> bool:
    """Ends the game with no winner and puts both out, if its roll call went unanswered."""
    if fixture.roll_call is not RollCall.CALLED or not _needs_roll_call(fixture, game):
        return False
    if fixture.score is None:
        tournament = store.tables(Tournaments).get(fixture.tournament_id)
        for number in fixture.players:
            _put_out(store, tournament, number, fixture.thread_id, now)
        settle(store, fixture, Score.BOTH_FORFEIT, now)
    add_events(store, game, [Event(EventKind.ABORT)], now)
    return True


def _may_start(
    store: Store,
    tournament: Tournament,
    fixture: Fixture,
    entrants: Mapping[int, Entrant],
    now: int,
) -> bool:
    """Whether a fixture's game can begin now. If not, it is left waiting or is forfeited."""
    if fixture.step not in (FixtureStep.THREAD, FixtureStep.READY, FixtureStep.BUSY):
        return False
    players = [entrants[number] for number in fixture.players]
    in_arena = tournament.format is Format.ARENA
    if in_arena and any(each.presence is not Presence.IN for each in players):
        settle(store, fixture, Score.VOID, now)
        return False
    if any(gone := [each.presence is Presence.WITHDRAWN for each in players]):
        settle(store, fixture, Score.forfeit(*gone), now)
        return False
    if fixture.step is FixtureStep.THREAD and not _is_due(fixture, now):
        return False
    control = tournament.options.control
    busy = [each.number for each in players if would_be_second(store, each.user_id or 0, control)]
    if busy and fixture.step is FixtureStep.BUSY and _is_due(fixture, now):
        settle(store, fixture, Score.forfeit(*(each.number in busy for each in players)), now)
    elif busy and fixture.step is not FixtureStep.BUSY:
        until = now + patience(tournament)
        store.tables(Fixtures).save(fixture._replace(step=FixtureStep.BUSY, due_at=until))
        notify(store, tournament, Notice.BUSY, busy, now, until=until)
    return not busy


def _place(tournament: Tournament, fixture: Fixture) -> Place:
    guild_id, channel_id, _ = tournament.place
    return Place(guild_id, fixture.thread_id, channel_id) if fixture.thread_id else tournament.place


def _start(
    store: Store,
    tournament: Tournament,
    ready: list[Fixture],
    entrants: Mapping[int, Entrant],
    now: int,
) -> None:
    paired: defaultdict[int | None, list[int]] = defaultdict(list)
    for fixture in ready:
        if fixture.leg == 1 or fixture.step is FixtureStep.BUSY:
            paired[fixture.thread_id] += fixture.players
    for thread_id, numbers in paired.items():
        notify(store, tournament, Notice.PAIRED, numbers, now, thread_id)
    source = Source(SOURCE, tournament.id, official=True)
    until_roll_call = max(_wait_for_move(tournament) - _time_to_answer(tournament), _SHORTEST_LOOK)
    for fixture in ready:
        seats = [entrants[number].seat for number in fixture.players]
        place = _place(tournament, fixture)
        # The first board of a pairing need not ping again.
        seen_at = now if fixture.leg == 1 else 0
        opening = _opening(store, tournament, fixture)
        game = create_game(
            store, tournament.options, seats, place, source, now, seen_at=seen_at, opening=opening
        )
        due_at = now + min(until_roll_call, _FIRST_LOOK)
        store.tables(Fixtures).save(
            fixture._replace(step=FixtureStep.PLAYING, game_id=game.id, due_at=due_at)
        )


def _opening(store: Store, tournament: Tournament, fixture: Fixture) -> Opening:
    """Both games of a pairing have the same, so that each player has each side of it."""
    other = store.tables(Fixtures).other_leg(fixture)
    if other and other.game_id:
        return load(store, other.game_id).opening
    return new_opening(tournament.options)


def settle(store: Store, fixture: Fixture, score: Score, now: int) -> None:
    """Scores a fixture, frees its players, and lets its return game begin."""
    fixtures = store.tables(Fixtures)
    fixtures.save(fixture._replace(step=FixtureStep.OVER, due_at=None, score=score))
    for number in fixture.players:
        store.tables(Entrants).set_free(fixture.tournament_id, number, now)
    if (other := fixtures.other_leg(fixture)) and other.step is FixtureStep.RETURN:
        fixtures.save(other._replace(step=FixtureStep.READY, thread_id=fixture.thread_id))
    store.tables(Tournaments).wake(fixture.tournament_id, now)


def _put_out(
    store: Store, tournament: Tournament, number: int, thread_id: int | None, now: int
) -> None:
    entrants = store.tables(Entrants)
    if entrants.of(tournament.id)[number].presence in (Presence.IN, Presence.PAUSED):
        entrants.set_presence(tournament.id, number, Presence.WITHDRAWN)
        notify(store, tournament, Notice.OUT, [number], now, thread_id)


def game_ended(store: Store, ended: GameEnded) -> None:
    game, now = ended
    for user_id in game.people.values():  # A tournament may have been waiting for them.
        for tournament_id in store.tables(Entrants).tournaments_of(user_id):
            store.tables(Tournaments).wake(tournament_id, now, changed=False)
    if game.row.source.name == SOURCE:
        if any(game.seats[seat].place != game.row.place for seat in game.people):
            store.tables(Fixtures).lose_thread(game.row.place.channel_id)  # It had to leave.
        fixture = store.tables(Fixtures).of_game(game.id)
        if fixture and fixture.score is None:
            _count(store, store.tables(Tournaments).get(fixture.tournament_id), fixture, game, now)


def _is_idle_draw(store: Store, fixture: Fixture, game: Game) -> bool:
    """Agreed before the moves fill a third of the board, or by two who have scored by one."""
    if game.state.outcome is None or game.state.outcome.reason is not Ending.AGREED:
        return False
    played = len(game.state.position.moves) - game.state.given
    quick = 3 * played < game.options.variant.geometry.cell_count
    return quick or store.tables(Fixtures).agreed_draws(fixture) > 0


def _count(store: Store, tournament: Tournament, fixture: Fixture, game: Game, now: int) -> None:
    """Turns the ending of a game into its fixture's score."""
    outcome, (kind, seat, *_) = game.state.outcome, game.events[-1]
    assert outcome is not None
    if outcome.reason is Ending.FORFEIT and seat is not None:
        # In an arena they would be paired again at once, and could give points away for ever.
        if kind is EventKind.TIMEOUT or tournament.format is Format.ARENA:
            _put_out(store, tournament, fixture.players[seat], fixture.thread_id, now)
        settle(store, fixture, Score.forfeit(seat == 0, seat == 1), now)
    elif tournament.format is Format.ARENA and _is_idle_draw(store, fixture, game):
        settle(store, fixture, Score.IDLE_DRAW, now)
        notify(store, tournament, Notice.IDLE_DRAW, fixture.players, now, fixture.thread_id)
    elif outcome.ranks:
        settle(store, fixture, _RESULTS[outcome.ranks[0], outcome.ranks[1]], now)
    else:
        settle(store, fixture, Score.VOID, now)
