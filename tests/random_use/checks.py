"""What must agree with the stored games, worked out afresh from them."""

import json
import re
from collections import Counter, defaultdict
from itertools import permutations

from bot.game.clock import UNHURRIED
from bot.service.due import Agenda
from tests.random_use.evening import LEFTWARDS, check, ids_of
from tests.registered import REGISTERED

START_MU = 25.0


def result(ranks, seat):
    """0 for a win, 1 for a draw and 2 for a loss, in the order of the columns."""
    return 2 if ranks[seat] > 1 else int(ranks.count(1) > 1)


def tallied(rows):
    """Rows that end in wins, draws and losses, as counts of (*key, result)."""
    return +Counter({(*row[:-3], index): n for row in rows for index, n in enumerate(row[-3:])})


def seats_of(game):
    return [(seat, user_id) for seat, user_id in enumerate(game["players"]) if user_id]


def pairs_in(game):
    """Each person, each other person, and their two ranks."""
    ranks = game["ranks"]
    return [(a, b, ranks[i], ranks[j]) for (i, a), (j, b) in permutations(seats_of(game), 2)]


@check
def rows_follow_from_events(evening):
    for game in evening.games:
        outcome = game.state.outcome
        ranks = outcome and outcome.ranks
        assert game.row.status == ("finished" if ranks else "aborted" if outcome else "playing")
        assert tuple(seat.rank for seat in game.seats) == (ranks or (None,) * len(game.seats))
        assert game.row.ending != "agreed" or game.state.everyone_moved or game.state.binding
    running = [(game.id,) for game in evening.running]
    assert evening.query("SELECT game_id FROM running ORDER BY 1") == running


@check
def the_alarm_is_set_for_every_deadline(evening):
    agenda = Agenda(REGISTERED.due)
    agenda.read(evening.store)
    if due := agenda.take_earliest(evening.now):
        assert evening.club.bot.scheduler._alarm._set_for <= max(due, evening.now)


@check
def totals(evening):
    own, met = Counter(), Counter()
    for game in evening.finished:
        scope, ranks = game["scope"], game["ranks"]
        for seat, user_id in seats_of(game):
            own[scope, user_id, (seat - game["given"]) % len(ranks), result(ranks, seat)] += 1
        met.update((scope, a, b, (i >= j) + (i > j)) for a, b, i, j in pairs_in(game))
    sql = "SELECT guild_id, user_id, {}, wins, draws, losses FROM {}"
    assert tallied(evening.query(sql.format("seat", "totals"))) == own
    assert tallied(evening.query(sql.format("other_id", "rivals"))) == met


@check
def ratings(evening):
    counted = [
        (game["id"], user_id, game["scope"], game["variant"], result(game["ranks"], seat))
        for game in evening.finished
        for seat, user_id in seats_of(game)
        if game["rated"] and (game["id"], user_id) not in evening.uncounted
    ]
    stored = evening.query("SELECT user_id, guild_id, variant, wins, draws, losses FROM ratings")
    assert tallied(stored) == Counter(each[1:] for each in counted)
    changes = evening.query("SELECT game_id, user_id FROM rating_changes")
    assert sorted(changes) == sorted(each[:2] for each in counted)
    for *ladder, mu in evening.query("SELECT guild_id, variant, user_id, mu FROM ratings"):
        sql = "SELECT mu_before, mu_after FROM rating_changes WHERE (guild_id, variant, user_id) = "
        before, after = zip(*evening.query(f"{sql}(?, ?, ?)", *ladder), strict=True)
        assert sorted([*before, mu]) == sorted([START_MU, *after]), "the chain is broken"


def _public(evening):
    """For each channel and button, as (action, *numbers), the public messages that have it."""
    found = defaultdict(list)
    for channel_id in evening.places:
        for message in evening.messages(channel_id):
            for custom_id in ids_of(message) if message.visible_to(None) else ():
                found[channel_id, *custom_id.split(":")[1:]].append(message)
    return found


def _boards(evening):
    """(game, channel). Where an erased player was, the store has forgotten."""
    existing = evening.places.keys()
    for game in evening.games:
        for channel_id in {game.seats[seat].place.channel_id for seat in game.people} & existing:
            yield game, channel_id


@check
def posts(evening):
    # A refresh waits a few seconds for others to join it.
    assert evening.query("SELECT topic FROM posts WHERE manner != 'refresh'") == []
    public = _public(evening)
    keeping = "SELECT 1 FROM settings WHERE name = 'boards' AND value = 'true'"
    evening.kept_boards |= bool(evening.query(keeping))
    for game, where in _boards(evening):
        state = game.state
        live, final = (public[where, action, str(game.id)] for action in ("more", "views"))
        if game.is_pending:
            assert not (live or final), f"game {game.id} is shown during its pause"
            continue
        lapsed_unseen = game.row.ending == "expired" and (
            evening.kept_boards or game.options.control == UNHURRIED
        )
        assert lapsed_unseen or bool(final) == bool(state.outcome), f"game {game.id}'s final board"
        if not evening.kept_boards:
            assert len(live) == (not state.outcome), f"game {game.id} has {len(live)} live boards"
        if state.turn is not None:
            pad = [each.split(":") for each in ids_of(live[-1])]
            turns = {int(each[3]) for each in pad if each[1] in ("pad", "put")}
            assert turns == {state.turn_id}, f"game {game.id} shows an old position"

    def offered(action):
        found = public.items()
        return sorted((key[0], int(key[-1])) for key, own in found if key[1] == action for _ in own)

    assert offered("decline") == evening.query(
        "SELECT channel_id, id FROM challenges UNION SELECT channel_id, challenge_id"
        " FROM invitations WHERE channel_id NOT NULL ORDER BY 1, 2"
    )
    assert offered("refuse") == evening.query(
        "SELECT channel_id, id FROM offers JOIN displays USING (game_id) ORDER BY 1, 2"
    )


@check
def a_name_that_runs_leftwards_is_isolated(evening):
    for place in evening.places.values():
        latest = evening.messages(place.id)[-3:]
        parts = [(each.content, each.embeds, each.components, each.attachments) for each in latest]
        text = json.dumps([place.name, parts], ensure_ascii=False)
        assert "\u202e" not in text, text
        assert LEFTWARDS not in re.sub("\u2068[^\u2069]*\u2069", "", text), text
