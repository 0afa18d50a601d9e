"""Playing a lost game with the computer again, from just before the mistake."""

from dataclasses import replace

from bot.game.errors import Refusal
from bot.service.coach.reviews import Lesson
from bot.service.lobby import challenges
from bot.service.play.games import Game, load
from bot.service.request import Person, Request
from bot.store.lobby.challenges import Challenge
from bot.store.store import Store


def beaten_seat(game: Game) -> int | None:
    """The seat of the one person in a game that the computer won, if they made a move."""
    outcome = game.state.outcome
    if not (game.row.is_solo and outcome and outcome.leaders):
        return None
    seats = (seat for seat in game.people if seat not in outcome.leaders)
    return next((seat for seat in seats if seat in game.state.moved), None)


def retry(store: Store, request: Request, lesson: Lesson, computer: Person) -> Game | Challenge:
    """On the same terms, except that the bot scores 3T: lines may stand there already."""
    game, seat = lesson.game, beaten_seat(lesson.game)
    if seat is None or seat != game.seat_of(request.user.id):
        raise Refusal("not_your_game")
    level = min(other.level for other in game.seats if other.level)
    terms = challenges.same_terms(store, request, game.id, level)
    terms = replace(terms, seat=seat, auto=game.options.variant.scored, opening=None)
    opening = lesson.positions[mistake_of(lesson, seat)].moves
    for game_id, _ in store.running.of_user(request.user.id):
        if (running := load(store, game_id)).set_up and running.opening == opening:  # A second tap.
            raise Refusal("you_are_playing", number=game_id)
    return challenges.challenge(store, request, [computer] * (len(game.seats) - 1), terms, opening)


def mistake_of(lesson: Lesson, seat: int) -> int:
    """The turning point, or else the seat's last marked move, or else its last move.

    A second loss from a hopeless position goes further back, where there is still a way out.
    """
    turns = [move for move, before in enumerate(lesson.positions[:-1]) if before.turn == seat]
    turning = lesson.found and lesson.found.turning
    if turning is None or turning.move not in turns:
        marked = [mark.move for mark in lesson.review.marks if mark.move in turns]
        return (marked or turns)[-1]
    if not (turning.hopeless and lesson.game.set_up):
        return turning.move
    assert lesson.found is not None
    earlier = [move for move in turns if move < turning.move] or [turning.move]
    avoidable = [mark.move for mark in lesson.found.marks if mark.lost and not mark.hopeless]
    return max(set(earlier).intersection(avoidable), default=earlier[-1])
