from bot.cli.stats import report
from bot.game.clock import DAY
from tests.desk import COMPUTER


def test_players_games_and_returns_are_counted(desk):
    desk.now = 10 * DAY
    desk.beat(1, 2)
    desk.beat(2, 3)
    desk.now = 12 * DAY
    desk.challenge(1, [COMPUTER], "3t")
    desk.now = 30 * DAY
    desk.beat(3, 4)
    lines = desk.run(lambda store: [" ".join(line.split()) for line in report(store, desk.now)])
    assert {
        "Servers: 1",
        "1970-01-30 0",
        "1970-01-31 2",
        "1970-01-11 to 1970-01-17 3",
        "qubic people 3 1 0",
        "3t computer 1 0 1",
        "1970-01-11 to 1970-01-17 1 of 3 (33%)",
        "1970-01-25 to 1970-01-31 0 of 1 (0%) so far",
    } <= set(lines)


def test_it_changes_nothing(cli, database):
    before = database.read_bytes()
    status, said = cli("stats")
    assert status == 0 and f"Database: {len(before) / 1e6:.1f} MB" in said
    assert database.read_bytes() == before
