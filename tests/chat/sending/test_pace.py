import asyncio

import pytest

from bot.chat.sending.pace import Turnstile
from bot.store.delivery.posts import Priority


async def passages(turnstile, priorities):
    """Who got through, by their place in `priorities`, and after how many seconds."""
    loop, passed = asyncio.get_running_loop(), []
    began = loop.time()

    async def wait(number, priority):
        await turnstile.wait(priority)
        passed.append((number, loop.time() - began))

    await asyncio.gather(*(wait(*waiter) for waiter in enumerate(priorities)))
    return passed


async def test_a_burst_goes_at_once_and_the_rest_by_priority_then_in_order():
    bulk, answer, clock = Priority.BULK, Priority.ANSWER, Priority.CLOCK
    passed = await passages(Turnstile(20, burst=2), [bulk] * 4 + [answer, clock, answer, clock])
    assert [number for number, _ in passed] == [0, 1, 5, 7, 4, 6, 2, 3]
    assert all(seconds >= (turn - 1) / 20 - 0.001 for turn, (_, seconds) in enumerate(passed))


async def test_a_cancelled_wait_holds_nobody_up():
    turnstile = Turnstile(5, burst=1)
    await turnstile.wait(Priority.ANSWER)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(turnstile.wait(Priority.CLOCK), 0.001)
    await asyncio.wait_for(turnstile.wait(Priority.BULK), 5)
