"""The analysis board: a player moves for both sides, and the coach says what it has proved."""

import json
from typing import NamedTuple

from bot.engine.coach.values import Analysis, can_analyse
from bot.game.errors import Refusal
from bot.game.notation import cell_name, check_on_board
from bot.game.position import Position
from bot.game.records import OUT, OUT_WORD, Record
from bot.game.typed.records import game_number, is_digit_cell, means_last_game, parse_record
from bot.game.variants import VARIANTS, Variant
from bot.game.variations import Variations
from bot.service.coach import stored
from bot.service.coach.embargo import Embargo, check_may_play_from, embargo_on
from bot.service.delivery.boards import note_looking
from bot.service.people.own_data import Row, RowView
from bot.service.play.games import Game, ended_game, load, own_game, visible_game
from bot.service.request import Request
from bot.store.coach.analyses import Analyses, AnalysisBoard
from bot.store.people.users import Preferences
from bot.store.store import Store

MOST_BRANCHES = 100


class BoardNode(NamedTuple):
    """A position on a board, as its buttons name it."""

    board_id: int
    branch: int
    ply: int


class Study(NamedTuple):
    board: AnalysisBoard
    node: BoardNode
    position: Position
    preferences: Preferences
    embargo: Embargo | None
    found: Analysis | None
    """None until the position has been searched, and under an embargo."""

    @property
    def record(self) -> Record:
        """The whole branch, also past this position."""
        board = self.board
        return Record(board.variant, board.players, board.variations.branches[self.node.branch])

    @property
    def is_bare(self) -> bool:
        """Whether it is for trying moves in a running game, and so for its owner's eyes alone."""
        return self.embargo is Embargo.TRYING

    @property
    def searchable(self) -> bool:
        position = self.position
        return not self.embargo and position.turn is not None and can_analyse(position)

    @property
    def playable(self) -> bool:
        """Against the computer."""
        return not (self.embargo or self.position.dropped) and self.position.turn is not None


def open_text(store: Store, request: Request, text: str, variant: Variant | None = None) -> Study:
    """A game's number, or a record. With neither, the caller's slow game with a person here."""
    if variant is None and means_last_game(text):
        return open_game(store, request, None)
    if not (variant or text.strip()) and (game_id := _slow_game_here(store, request)):
        return open_game(store, request, game_id)
    number = None if variant else game_number(text)
    if number is not None and (not is_digit_cell(text) or _is_a_game(store, request, number)):
        return open_game(store, request, number)
    record = parse_record(text, variant)
    if variant not in (None, record.variant):
        raise Refusal("record_two_games")
    return _open(store, request, record, None, len(record.steps))


def open_game(
    store: Store, request: Request, game_id: int | None, moves: int | None = None
) -> Study:
    """After so many moves, or at the end if that is none. No id means the caller's latest game."""
    if game_id is not None and store.running.timer(game_id):
        game = _game_to_try(store, request, game_id)
    else:
        game = ended_game(store, request, game_id)
    record = Record.of(game.state.position)
    plies = (ply for ply, each in enumerate(record.positions()) if 0 < len(each.moves) == moves)
    return _open(store, request, record, game.id, max(plies, default=len(record.steps)))


def may_try_moves(game: Game) -> bool:
    """Not with claims: a line could be looked for on the board while it can still be claimed."""
    return not (game.options.control.is_fast or game.options.has_claims)


def look(store: Store, request: Request, node: BoardNode) -> Study:
    analyses = store.tables(Analyses)
    board = analyses.get(node.board_id, request.place.guild_id)
    if board is None:
        raise Refusal("analysis_gone")
    is_bare = board.game_id is not None and store.running.timer(board.game_id)
    if is_bare and board.user_id != request.user.id:
        raise Refusal("analysis_gone")
    branches = dict(enumerate(board.variations.branches))
    if node.branch not in branches or not 0 <= node.ply <= len(branches[node.branch]):
        raise Refusal("stale_button")
    steps = branches[node.branch][: node.ply]
    position = Record(board.variant, board.players, steps).positions()[-1]
    preferences = store.people.preferences(request.user.id)
    embargo = Embargo.TRYING if is_bare else embargo_on(store, request, position)
    study = Study(board, node, position, preferences, embargo, None)
    if study.searchable and (findings := analyses.evaluation(position)):
        return study._replace(found=stored.analysis_from(findings))
    return study


def copy(store: Store, request: Request, node: BoardNode) -> Study:
    """For somebody who taps another player's board."""
    board = look(store, request, node).board._replace(user_id=request.user.id)
    board = _add(store, request, board)
    return look(store, request, node._replace(board_id=board.id))


def play(store: Store, request: Request, node: BoardNode, cell: int) -> Study:
    study = look(store, request, node)
    if study.board.user_id != request.user.id:
        study = copy(store, request, node)
    board = study.board
    check_on_board(board.variant, cell)
    study.position.play(cell)
    variations, branch = board.variations.play(node.branch, node.ply, cell)
    if len(variations.branches) > MOST_BRANCHES:
        raise Refusal("too_many_branches")
    store.tables(Analyses).save(board._replace(variations=variations), request.now)
    return look(store, request, BoardNode(board.id, branch, node.ply + 1))


def keep(store: Store, request: Request, searched: Study, found: Analysis) -> Study:
    """The board is read again, since a game may have started during the search."""
    analyses = store.tables(Analyses)
    if earlier := analyses.evaluation(searched.position):
        found = found.with_earlier(stored.analysis_from(earlier))
    analyses.keep_evaluation(searched.position, stored.named_analysis(found))
    return look(store, request, searched.node)


def position_to_play(store: Store, request: Request, node: BoardNode) -> Position:
    study = look(store, request, node)
    if not study.playable:
        raise Refusal("cannot_play_from_here")
    check_may_play_from(store, request, study.position)
    return study.position


def _game_to_try(store: Store, request: Request, game_id: int) -> Game:
    if visible_game(store, request, game_id).seat_of(request.user.id) is None:
        raise Refusal("still_running")
    game, _ = own_game(store, request, game_id)
    if not may_try_moves(game):
        raise Refusal("no_trying")
    note_looking(store, request, game_id)
    return game


def _slow_game_here(store: Store, request: Request) -> int | None:
    here = store.running.here(request.place.channel_id, request.user.id)
    games = (load(store, playing.game_id) for playing in here)
    return next((game.id for game in games if may_try_moves(game) and not game.row.is_solo), None)


def _open(store: Store, request: Request, record: Record, game_id: int | None, ply: int) -> Study:
    variations = Variations((record.steps,))
    board = AnalysisBoard(0, request.user.id, record.variant, record.players, game_id, variations)
    return look(store, request, BoardNode(_add(store, request, board).id, 0, ply))


def _add(store: Store, request: Request, board: AnalysisBoard) -> AnalysisBoard:
    if request.place.in_server:
        store.guilds.mark_present(request.place.guild_id)
    return store.tables(Analyses).add(board, request.place.guild_id, request.now)


def _is_a_game(store: Store, request: Request, game_id: int) -> bool:
    try:
        visible_game(store, request, game_id)
    except Refusal:
        return False
    return True


def _in_own_data(row: Row) -> Row:
    variant = VARIANTS[row["variant"]]
    branches = [
        " ".join(OUT_WORD if step == OUT else cell_name(variant, step) for step in steps)
        for steps in json.loads(row["branches"])
    ]
    return row | {"branches": branches}


ROW_VIEW = RowView("analyses", _in_own_data)
