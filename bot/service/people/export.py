"""Games as JSON. The fields are public: add to them, but never change or remove one."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any

from bot.game.events import EventKind
from bot.game.notation import cell_name
from bot.service.play.games import Game, load
from bot.store.play.games import Seat
from bot.store.store import Store

_PUBLIC_KINDS = {EventKind.GIVEN: EventKind.MOVE, EventKind.BINDING_START: EventKind.START}


def all_games(store: Store) -> Iterator[dict[str, Any]]:
    sources = store.games.exported_sources()
    return (exported(load(store, game_id), sources) for game_id in store.games.all_ids())


def exported(game: Game, sources: Iterable[str]) -> dict[str, Any]:
    """Each of `sources` is a field: the id of the game's source, if it is of that kind."""
    row, state, options = game.row, game.state, game.options

    def names(cells: tuple[int, ...]) -> list[str]:
        return [cell_name(options.variant, cell) for cell in cells]

    ranks = state.outcome.ranks if state.outcome else None
    return {
        "id": row.id,
        "variant": options.variant.id,
        "players": [_player(seat) for seat in row.seats],
        "moves": names(state.position.moves),
        "given": state.given,
        "opening": "chosen" if game.set_up else options.opening.value,
        "status": row.status,
        "ranks": list(ranks) if ranks else None,
        "scores": list(state.scores) if state.scores else None,
        "ending": row.ending,
        "rated": game.rated and row.status != "aborted",
        "auto": options.auto,
        "guided": state.guided,
        "clock": {
            "allowance_ms": options.control.allowance,
            "increment_ms": options.control.increment,
        },
        "server": str(row.place.guild_id) if row.place.in_server else None,
        "world": row.is_world,
        "best_of": options.best_of,
        "started": timestamp(row.started_at),
        "ended": None if row.ended_at is None else timestamp(row.ended_at),
        "ruleset": row.ruleset,
        **{name: row.source.id if row.source.name == name else None for name in sources},
        "events": [
            {
                "kind": _PUBLIC_KINDS.get(kind, kind).value,
                "seat": seat,
                "cells": names(cells),
                "at_ms": at,
            }
            for kind, seat, cells, at in game.events
        ],
    }


def _player(seat: Seat) -> str | None:
    if seat.level:
        return f"computer:{seat.level}"
    return None if seat.user_id is None else str(seat.user_id)


def timestamp(moment: int) -> str:
    return datetime.fromtimestamp(moment // 1000, UTC).isoformat()
