"""The course of a crowd's game: moves, the computer's turns, the end, and all that comes due."""

from dataclasses import replace

from bot.game.clock import DAY, MINUTE
from bot.game.crowd import tally
from bot.game.outcome import Result
from bot.service.crowd.board import lane_of, post_board
from bot.service.delivery.places import ChannelGone, GuildLeft
from bot.service.due import DueJob
from bot.service.heartbeat import DownTime
from bot.service.people.privacy import UserLeaving
from bot.service.play.fair_play import game_helped_by
from bot.store.crowd import CROWD_DUE, CrowdEnding, CrowdGame, Crowds
from bot.store.delivery.posts import Errand, Manner
from bot.store.store import Listener, Store

LAPSES_AFTER = 3 * DAY
KEPT_AFTER_THE_END = DAY
ASK_AGAIN_AFTER = MINUTE
"""For a move of the computer's that was held back, or did not come."""
_DUE_AT_ONCE = 20


class ComputersTurn(Errand, frozen=True):
    topic = "crowd-computer"
    game: int


def lapses_at(game: CrowdGame) -> int:
    return game.turn_at + max(LAPSES_AFTER, game.vote_length or 0)


def begin_turn(store: Store, game: CrowdGame, manner: Manner, now: int) -> None:
    """Stores a game that waits for its next move, and shows it."""
    if game.level and game.opponent_to_move:
        _ask_computer(store, game, now)
    else:
        store.tables(Crowds).save(game, lapses_at(game), now)
    post_board(store, game, manner, now)


def play(store: Store, game: CrowdGame, cell: int, now: int) -> None:
    """Makes a move for either side."""
    game = replace(
        game,
        position=game.position.play(cell),
        turn_at=now,
        first_ballot_at=None,
        turn_shown=False,
        waits_for=None,
    )
    if game.position.turn is None:
        finish(store, game, CrowdEnding.PLAYED_OUT, now)
    elif game.crowd_to_move:
        begin_turn(store, game, Manner.UPDATE, now)
    elif game.level:  # Mostly the computer replies sooner than a refresh, and one edit shows both.
        begin_turn(store, game, Manner.REFRESH, now)
    else:  # Only a new message notifies a challenger who has gone away.
        begin_turn(store, game, Manner.POST, now)


def finish(store: Store, game: CrowdGame, ending: CrowdEnding, now: int) -> None:
    crowds, game = store.tables(Crowds), replace(game, ending=ending)
    crowds.save(game, now + KEPT_AFTER_THE_END, now)
    if game.level and ending is CrowdEnding.PLAYED_OUT:
        guild_id, variant = game.place.guild_id, game.position.variant
        results = {game.crowd_seat: Result.WIN, None: Result.DRAW}
        result = results.get(game.winner, Result.LOSS)
        strength = crowds.strength(guild_id, variant).after(result, game.level)
        crowds.save_strength(guild_id, variant, strength)
    quietly = ending in (CrowdEnding.LAPSED, CrowdEnding.STOPPED)
    post_board(store, game, Manner.CLOSE if quietly else Manner.UPDATE, now)


def awaiting_computer(store: Store, game_id: int) -> CrowdGame | None:
    game = store.tables(Crowds).get(game_id)
    return game if game and game.level and game.opponent_to_move else None


def computer_moves(store: Store, game_id: int, turn: int, cell: int, now: int) -> None:
    """Plays what the computer chose, unless meanwhile the game has moved on or must wait."""
    game = awaiting_computer(store, game_id)
    if game is None or game.turn != turn:
        return
    if _game_it_would_help(store, game):
        _ask_computer(store, game, now)
    else:
        play(store, game, cell, now)


def _game_it_would_help(store: Store, game: CrowdGame) -> int | None:
    members = [member.user_id for member in store.tables(Crowds).members(game.id)]
    return game_helped_by(store, members, [game.position])


def _ask_computer(store: Store, game: CrowdGame, now: int) -> None:
    waits_for = _game_it_would_help(store, game)
    store.tables(Crowds).save(replace(game, waits_for=waits_for), now + ASK_AGAIN_AFTER, now)
    if waits_for is None:
        store.posts.add_errand(ComputersTurn(game.place.guild_id, game.id), now, about=game.id)
    elif waits_for != game.waits_for:
        post_board(store, game, Manner.REFRESH, now)


def _close_vote(store: Store, game: CrowdGame, now: int) -> None:
    crowds = store.tables(Crowds)
    if votes := tally(ballot.cell for ballot in crowds.ballots(game.id, game.turn)):
        crowds.forget_earlier_votes(game)
        play(store, game, votes[0][0], now)
    else:  # Its voters have been erased.
        begin_turn(store, replace(game, first_ballot_at=None, turn_at=now), Manner.REFRESH, now)


def _run_due(store: Store, now: int) -> None:
    crowds = store.tables(Crowds)
    for game in crowds.due(now, _DUE_AT_ONCE):
        if game.ending:
            crowds.remove(game.id)
            store.messages.remove(lane_of(game))
        elif game.first_ballot_at is not None:
            _close_vote(store, game, now)
        elif game.turn_shown:
            finish(store, game, CrowdEnding.OUT_OF_TIME, now)
        elif (
            game.level and game.opponent_to_move and not (game.waits_for and now >= lapses_at(game))
        ):
            _ask_computer(store, game, now)
        else:
            finish(store, game, CrowdEnding.LAPSED, now)


def _give_back(store: Store, signal: DownTime) -> None:
    crowds = store.tables(Crowds)
    crowds.give_back(signal.since, signal.now)
    for game in crowds.with_open_vote():
        post_board(store, game, Manner.REFRESH, signal.now)


def _let_go(store: Store, signal: UserLeaving) -> None:
    """A challenger resigns. A voter's ballot goes with their other rows."""
    crowds = store.tables(Crowds)
    for game in crowds.running_with(signal.user_id):
        starter = crowds.starter(game.id)
        if not game.level and starter and starter.user_id == signal.user_id:
            ending = CrowdEnding.RESIGNED if others_have_voted(store, game) else CrowdEnding.STOPPED
            finish(store, game, ending, signal.now)
        else:
            post_board(store, game, Manner.REFRESH, signal.now)


def others_have_voted(store: Store, game: CrowdGame) -> bool:
    """Whether the game is more than its starter's own."""
    return not all(member.started for member in store.tables(Crowds).members(game.id))


def _channel_gone(store: Store, signal: ChannelGone) -> None:
    store.tables(Crowds).remove_under_channel(signal.channel_id)


def _guild_left(store: Store, signal: GuildLeft) -> None:
    store.tables(Crowds).remove_in_guild(signal.guild_id)


DUE = DueJob(CROWD_DUE, _run_due)
LISTENERS = (
    Listener(DownTime, _give_back),
    Listener(UserLeaving, _let_go),
    Listener(ChannelGone, _channel_gone),
    Listener(GuildLeft, _guild_left),
)
