import json

import pytest

from bot.game.events import EventKind
from bot.service import settings
from bot.service.delivery import places
from bot.service.lobby import answers, rematches
from bot.service.people import own_data, privacy
from bot.service.play import offers, turns
from bot.service.play.games import ended_game
from bot.service.standings import leaderboards
from bot.store.play.games import WORLD
from bot.store.settings import Settings
from bot.ui import words
from tests.desk import person
from tests.registered import REGISTERED

ANNA, BEN = person(1)._replace(id=7001), person(2)._replace(id=7002)
HOME = {ANNA: (8001, 9001), BEN: (8002, 9002)}


def ask(desk, who, *what):
    return desk.at(*HOME[who]).ask(who, *what)


@pytest.fixture(autouse=True)
def begun(desk):
    for who, seat in ((ANNA, "first"), (BEN, "")):
        ask(desk, who, settings.change, Settings.world, True)
        desk.challenge(who, [], f"world 10+5 {seat}")
    for who, cell in ((ANNA, "1a1"), (BEN, "1a2")):
        ask(desk, who, turns.move, cell)
        desk.wait(200)


def test_only_a_name_crosses(desk):
    ask(desk, ANNA, offers.offer, EventKind.DRAW)
    desk.wait(1)
    ask(desk, BEN, offers.offer, EventKind.DRAW)
    ask(desk, BEN, rematches.rematch)
    desk.wait(1)
    ask(desk, ANNA, rematches.rematch)
    desk.wait(200)
    ask(desk, ANNA, offers.offer, EventKind.DRAW)
    ask(desk, ANNA, answers.cancel)
    assert [game["players"] for game in desk.games()] == [["7001", "7002"], ["7002", "7001"]]
    for who, other in ((ANNA, BEN), (BEN, ANNA)):
        seen = [reply for post, reply in desk.told if post.channel_id == HOME[who][1]]
        tables, game_ids = ask(desk, who, own_data.contents)
        rows = [(t, row) for t in tables for row in ask(desk, who, own_data.rows, t, 99, 0)]
        data = [
            own_data.shown_row(table, own_data.CORE_VIEWS + REGISTERED.row_views, row)
            for table, row in rows
        ]
        data += map(own_data.shown_game, ask(desk, who, own_data.games, game_ids))
        told = repr([(each.text, each.rows, each.pings) for each in seen])
        assert other.name in told
        assert f"<@{who.id}>" in told
        assert not any(str(id_) in told + json.dumps(data) for id_ in (other.id, *HOME[other]))


def test_it_is_rated_in_the_world_and_seen_only_where_it_was_played(desk):
    ask(desk, BEN, turns.resign)
    assert (desk.game()["world"], desk.game()["server"]) == (True, None)
    assert ask(desk, ANNA, leaderboards.leaderboard, None, 1).rows == []
    rows = ask(desk, ANNA, leaderboards.leaderboard, None, 1, True).rows
    assert [row.name for row in rows] == [ANNA.name, BEN.name]
    assert ask(desk, ANNA, ended_game, None).id == 1
    assert "no game with that number" in desk.at(5, 5).refusal(desk.ask, ANNA, ended_game, 1)
    assert WORLD not in desk.run(lambda store: store.guilds.present())


@pytest.mark.parametrize("how", ["channel", "server", "moderator"])
def test_shutting_the_bot_out_is_no_way_out_of_a_loss(desk, how):
    """The desk opens no direct messages, as if they were closed."""
    if how == "moderator":
        ask(desk, ANNA, turns.end, 1)
    else:
        gone, id_ = (places.channel_gone, 9001) if how == "channel" else (places.guild_left, 8001)
        desk.run(lambda store: gone(store, id_, desk.now))
    desk.wait(590)
    assert desk.game()["status"] == "playing"
    desk.wait(20)
    assert (desk.game()["ranks"], desk.game()["rated"]) == ([2, 1], True)


@pytest.mark.parametrize("erased", ["server", "user"])
def test_erasure_leaves_the_opponents_record_whole(desk, erased):
    ask(desk, ANNA, turns.resign)
    before = ask(desk, BEN, leaderboards.profile, BEN)
    if erased == "user":
        ask(desk, ANNA, privacy.forget)
    else:
        desk.run(lambda store: store.erasure.erase_guild(8001, 10))
    assert ask(desk, BEN, leaderboards.profile, BEN) == before
    (past,) = ask(desk, BEN, leaderboards.history, BEN, 1).games
    assert past.change
    assert [seat.place[:2] for seat in past.row.seats] == [(0, 0), HOME[BEN]]
    assert "no longer here" in desk.refusal(ask, desk, BEN, rematches.rematch)


def names(desk, game_id):
    return [words.raw_name(seat) for seat in desk.run(lambda store: store.games.get(game_id)).seats]


def test_a_game_keeps_its_names_until_one_is_hidden(desk):
    desk.at(*HOME[BEN]).challenge(BEN._replace(name="an insult"), [], "world")
    assert names(desk, 1) == [ANNA.name, BEN.name]
    desk.ask(BEN, privacy.forget)
    assert names(desk, 1) == [ANNA.name, "Anonymous"]


def test_so_does_a_match(desk):
    ask(desk, BEN, turns.resign)
    for who, seat in ((ANNA, "first"), (BEN, "")):
        desk.at(*HOME[who]).challenge(who, [], f"world bo3 {seat}")
    desk.wait(60)
    for who, cell in ((ANNA, "1a1"), (BEN, "1a2")):
        ask(desk, who, turns.move, cell)
    desk.challenge(BEN._replace(name="an insult"), [], "world 3t")
    ask(desk, BEN, turns.resign)
    assert names(desk, 3) == [BEN.name, ANNA.name]
