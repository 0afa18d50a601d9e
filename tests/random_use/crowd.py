"""A channel that plays by vote, beside its other games."""

from bot.game.notation import cell_name
from bot.store.crowd import Crowds
from tests.random_use.evening import check, step

_MOVES = "SELECT count(*) FROM events JOIN seats USING (game_id, seat) WHERE user_id = ?"


@step(2)
async def vote_with_the_crowd(evening, person):
    place, crowds = evening.pick(evening.channels), evening.store.tables(Crowds)
    terms = evening.pick(("", "scorefour", "second", "first 1min"))
    await evening.type(person, f"{evening.pick(('play', 'challenge'))} crowd {terms}", place)
    await evening.club.env.advance_time(3)
    for voter in evening.chance.sample(evening.people, 3):
        if (game := crowds.running_in(place.id)) is None:
            return
        cell = cell_name(game.position.variant, evening.pick(game.position.legal_moves()))
        own_moves = evening.query(f"{_MOVES} AND kind = 'move'", voter.id)
        if await evening.tap(voter, place, ["crowd-pad"]):
            await evening.tap(voter, place, ["crowd-plane", "crowd-cell"])
        if evening.query(
            "SELECT 1 FROM pads WHERE user_id = ? AND channel_id = ? AND kind = 'crowd'"
            " AND in_sight",
            voter.id,
            place.id,
        ):
            await evening.type(voter, f"move {cell} {evening.pick(('', 'crowd'))}", place)
        assert evening.query(f"{_MOVES} AND kind = 'move'", voter.id) == own_moves


@check
def a_crowds_ballots_are_for_free_cells_and_its_vote_closes(evening):
    crowds = evening.store.tables(Crowds)
    for (game_id,) in evening.query("SELECT id FROM crowd_games WHERE ending IS NULL"):
        game = crowds.get(game_id)
        assert crowds.due_at(game_id) >= evening.now - 1000
        if cells := {ballot.cell for ballot in crowds.ballots(game_id, game.turn)}:
            assert game.crowd_to_move
            assert game.first_ballot_at is not None
            assert cells <= set(game.position.legal_moves())


@check
def a_challenger_has_no_vote(evening):
    assert not evening.query(
        "SELECT 1 FROM crowd_votes JOIN crowd_members USING (crowd_game, user_id)"
        " JOIN crowd_games ON id = crowd_game WHERE started AND tenths IS NULL"
    )
