from contextlib import ExitStack

from bot.chat.guard import UNANSWERED, Guard, Verdict
from bot.game.clock import SECOND

USER, CHANNEL = 1, 2


def crowd_the_channel(guard, stack):
    for _ in range(UNANSWERED):
        assert guard.admit(USER, 0, 1, CHANNEL) is Verdict.ALLOW
        stack.enter_context(guard.serving(USER, CHANNEL, 1))


def test_impatience_costs_only_a_few_seconds():
    guard = Guard(60)
    with ExitStack() as stack:
        crowd_the_channel(guard, stack)
        verdicts = [guard.admit(USER, now, 1, CHANNEL) for now in (0, 0, 20 * SECOND)]
    assert verdicts == [Verdict.WARN, Verdict.IGNORE, Verdict.IGNORE]
    assert guard.admit(USER, 22 * SECOND, 1, CHANNEL) is Verdict.ALLOW


def test_a_flood_stays_unanswered_after_its_queue_has_drained():
    guard = Guard(60)
    with ExitStack() as stack:
        crowd_the_channel(guard, stack)
        assert guard.admit(USER, 0, 1, CHANNEL) is Verdict.WARN
    times = range(0, 120 * SECOND, SECOND // 2)
    assert {guard.admit(USER, now, 1, CHANNEL) for now in times} == {Verdict.IGNORE}


def test_waiting_in_one_channel_is_no_flood_in_another():
    guard = Guard(60)
    with ExitStack() as stack:
        crowd_the_channel(guard, stack)
        assert guard.admit(USER, 0, 1, CHANNEL + 1) is Verdict.ALLOW
        assert guard.admit(USER + 1, 0, 1, CHANNEL) is Verdict.ALLOW
