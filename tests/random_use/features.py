"""Each feature's own steps and checks."""

from collections import Counter
from datetime import datetime

from bot.game.notation import cell_name
from bot.game.tournaments.scoring import Score
from bot.game.variants import QUBIC
from tests.random_use.checks import pairs_in
from tests.random_use.evening import check, step


@step(2)
async def guess_at_a_puzzle(evening, person):
    place = evening.pick(evening.channels)
    await evening.type(
        person, f"puzzle {evening.pick(('', '2', 'hard', 'spot', 'forks', 'scorefour'))}", place
    )
    for _ in range(3):
        await evening.tap(person, place, ["plane", "solve", "answer", "puzzle-hint", "solution"])


@step(2)
async def solve_the_easy_daily(evening, person):
    place = evening.pick(evening.channels)
    await evening.type(evening.manager, "settings daily here", place)
    await evening.type(person, "puzzle easy", place)
    sql = f"SELECT solution FROM puzzle_attempts WHERE user_id = {person.id} AND deck = 'easy'"
    for (solution,) in evening.query(f"{sql} AND at_hand"):
        await evening.type(person, f"solve {cell_name(QUBIC, int(solution, 16))}", place)
    for actions in (["board"], ["share", "remind", "unremind", "daily-tier"]):
        await evening.tap(person, place, actions)


@check
def a_listed_solver_has_had_a_streak(evening):
    assert not evening.query(
        "SELECT 1 FROM daily_solvers LEFT JOIN solvers USING (user_id)"
        " WHERE coalesce(solvers.last_day, 0) < day OR NOT best_streak"
    )


@step(1)
async def take_a_lesson(evening, person):
    place = evening.pick(evening.channels)
    await evening.slash(person, "tutorial", place)
    for _ in range(3):
        await evening.tap(person, place, ["lesson", "lesson-plane", "lesson-cell", "tutorial"])


@step(2)
async def hold_a_tournament(evening, person):
    place = evening.pick(evening.channels)
    plan = "swiss 2 rounds 3t 5+3", "arena 10m 3+2", "swiss balanced", "arena 10m balanced"
    await evening.type(evening.manager, f"tournament new {evening.pick(plan)}", place)
    for each in evening.others(person):
        await evening.tap(each, place, ["tjoin"])
    await evening.type(evening.manager, "tournament start", place)


@check
def tournaments_count_each_game_as_it_ended(evening):
    scores = {(1, 2): "first", (2, 1): "second", (1, 1): "draw"}
    counted = dict(evening.query("SELECT game_id, score FROM fixtures"))
    for game in evening.games:
        outcome = game.state.outcome
        if game.row.source.name == "tournament":
            if game.row.ending == "forfeit":
                loser = ("second", "first")[outcome.leaders[0]]
                assert counted[game.id] == f"{loser}_forfeits"
                continue
            assert (counted[game.id] is None) == (outcome is None)
            if outcome and outcome.ranks:
                idle = game.row.ending == "agreed" and counted[game.id] == Score.IDLE_DRAW
                assert idle or counted[game.id] == scores[outcome.ranks]


@check
def no_swiss_pair_or_bye_comes_twice(evening):
    assert not evening.query(
        "SELECT 1 FROM fixtures JOIN tournaments ON tournaments.id = tournament_id"
        " WHERE format = 'swiss' GROUP BY tournament_id, first, second HAVING count(*) > 1"
    )


@check
def no_tournament_is_left_with_nothing_to_wait_for(evening):
    assert not evening.query(
        "SELECT 1 FROM tournaments WHERE stage = 'running' AND due_at IS NULL AND NOT EXISTS"
        " (SELECT 1 FROM fixtures JOIN running USING (game_id)"
        " WHERE tournament_id = tournaments.id)"
    )


@check
def the_open_season_has_its_rated_games(evening):
    seasons = set(evening.query("SELECT guild_id, month FROM open_seasons"))
    months = evening.remembered.setdefault("months", {})  # By the zone of the time.
    halves = Counter()
    for game in evening.finished:
        zone = evening.store.guilds.settings(game["scope"]).zone
        ended = datetime.fromisoformat(game["ended"]).astimezone(zone)
        month = months.setdefault(game["id"], f"{ended:%Y-%m}")
        for a, b, own, other in pairs_in(game) if game["rated"] else ():
            counts = game["scope"] > 0 and (game["id"], a) not in evening.uncounted
            if (game["scope"], month) in seasons and counts:
                halves[game["scope"], a, b % (2**31 - 1)] += (own < other) + (own <= other)
    stored = evening.query("SELECT guild_id, user_id, opponent, halves FROM season_meetings")
    # The games against somebody who has been erased stay, and the export no longer names them.
    kept = Counter({row[:3]: row[3] for row in stored})
    assert kept >= halves
    assert kept == halves or any(None in game["players"] for game in evening.finished)


@check
def no_game_starts_between_the_blocked(evening):
    blocked = {frozenset(pair) for pair in evening.query("SELECT user_id, blocked_id FROM blocks")}
    before, known = evening.remembered.get("blocks", (set(), 0))
    for game in evening.games:
        if game.id > known and game.row.source.name != "tournament":
            assert not any(pair <= set(game.people.values()) for pair in blocked & before)
    evening.remembered["blocks"] = blocked, max((game.id for game in evening.games), default=known)
