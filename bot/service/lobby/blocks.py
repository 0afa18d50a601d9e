"""Blocking somebody, which stops their challenges, rematches and pairings with you."""

from bot.game.errors import Refusal
from bot.service.lobby import challenges, waiting
from bot.service.play import matches
from bot.service.play.games import Game
from bot.service.request import Person, Request
from bot.store.lobby.blocks import Block
from bot.store.store import Store

MOST_BLOCKS = 500


def block(store: Store, request: Request, person: Person) -> Block:
    user_id = request.user.id
    if person.is_bot or person.id == user_id:
        raise Refusal("cannot_block")
    made = store.blocks.add(user_id, person.id, person.name)
    if len(store.blocks.made_by(user_id)) > MOST_BLOCKS:
        raise Refusal("too_many_blocks", limit=MOST_BLOCKS)
    for challenge in store.challenges.involving(user_id):
        if challenge.invitation_of(person.id):
            waiting.leave(store, challenge, user_id, request.now)
    matches.concede_to(store, user_id, person.id, request.now)
    return made


def game_with_opponents(store: Store, request: Request, game_id: int) -> Game:
    game, _ = challenges.played_game(store, request, game_id)
    if len(game.people) == 1:
        raise Refusal("opponent_erased")
    return game


def block_opponent(store: Store, request: Request, game_id: int, seat: int) -> Block:
    game = game_with_opponents(store, request, game_id)
    if seat not in game.people:
        raise Refusal("opponent_erased")
    return block(store, request, Person(game.people[seat], game.seats[seat].name))


def unblock(store: Store, request: Request, block_id: int) -> Block:
    for made in blocked(store, request):
        if made.id == block_id:
            store.blocks.remove(block_id)
            return made
    raise Refusal("not_blocked")


def blocked(store: Store, request: Request) -> list[Block]:
    return store.blocks.made_by(request.user.id)
