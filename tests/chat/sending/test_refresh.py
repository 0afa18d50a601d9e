import pytest

from bot.chat.handling.command import Action
from bot.chat.handling.feature import Feature
from bot.chat.sending.topic import Topic
from bot.store.delivery.posts import Manner, Payload, Posts, Priority
from bot.store.play.games import Place
from bot.ui.reply import Reply, button


class TallyPost(Payload, frozen=True):
    topic = "tally"


def vote(store, request):
    store.meta.put("votes", (store.meta.number("votes") or 0) + 1)
    store.posts.add(TallyPost(), request.place, request.now, subject="tally", manner=Manner.REFRESH)


@pytest.fixture
def worded(monkeypatch):
    """The tallies that a feature with a Vote button has put into words."""
    tallies = []

    def word(votes):
        tallies.append(votes)
        return Reply(f"{votes} votes", rows=((button("Vote", "tally"),),))

    async def tap(call):
        await call.act(vote)

    topic = Topic(TallyPost, lambda store, post, now: store.meta.number("votes") or 0, word)
    feature = Feature(topics=(topic,), actions=(Action("tally", tap),))
    monkeypatch.setattr("bot.app.FEATURES", (feature,))
    return tallies


async def test_refreshes_make_one_edit_in_five_seconds_and_none_is_lost(worded, club):
    place = Place(club.guild.id, club.channel.id)
    await club.bot.database.write(
        lambda store: store.posts.add(TallyPost(), place, 0, subject="tally", manner=Manner.POST)
    )
    await club.restart()
    tally = club.last
    for _ in range(3):
        await club.tap(club.alice, tally, "Vote")
        await club.env.advance_time(1)
    assert worded == [0]
    await club.env.advance_time(3)
    await club.tap(club.bob, tally, "Vote")
    assert worded == [0, 3]
    await club.restart()
    await club.env.advance_time(6)
    assert worded == [0, 3, 4]
    assert [(post.id, post.content) for post in club.posts()] == [(tally.id, "4 votes")]


def test_a_refresh_is_bulk_and_spares_one_that_may_be_on_its_way(desk):
    posts, place = Posts(desk.connection), Place(1, 2)
    posts.add(TallyPost(), place, 0, manner=Manner.REFRESH)
    assert posts.take_due(4999) == []
    (taken,) = posts.take_due(5000)
    assert taken.priority is Priority.BULK
    posts.add(TallyPost(), place, 5001, manner=Manner.REFRESH)
    assert posts.first_in(taken.lane) == taken
    assert len(posts.take_due(10_001)) == 1
    posts.add(TallyPost(), place, 10_002, manner=Manner.REFRESH)
    assert posts.count() == 2  # However long Discord fails.


def test_a_retry_is_not_bulk_for_having_a_refresh_behind_it(desk):
    posts, place = Posts(desk.connection), Place(1, 2)
    posts.add(TallyPost(), place, 0, manner=Manner.UPDATE)
    posts.add(TallyPost(), place, 0, manner=Manner.REFRESH)
    assert [post.priority for post in posts.take_due(5000)] == [Priority.ANSWER, Priority.BULK]
    assert posts.take_due(5001) == []
