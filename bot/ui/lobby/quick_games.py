"""The world's pools, and what is said to somebody who plays the computer."""

from collections.abc import Sequence

from bot.game.clock import MINUTE, SECOND, TimeControl
from bot.service.lobby.meanwhile import CallNews
from bot.service.lobby.quick_games import WorldPool
from bot.ui import words
from bot.ui.language import _
from bot.ui.play.pings import board_button
from bot.ui.reply import Button, Reply, Tone, button


def pools_reply(pools: Sequence[WorldPool]) -> Reply:
    game = words.game_title(pools[0].options.variant.id)
    lines = [
        _("Play rated **{game}** with anyone in the world. Choose a clock:", game=game),
        *(f"- {words.control(pool.options.control)}" for pool in pools),
        words.small(_("Your opponent sees your name. You can play the computer while you wait.")),
    ]
    return Reply("\n".join(lines), rows=tuple((_pool_button(pool),) for pool in pools), aside=True)


def _pool_button(pool: WorldPool) -> Button:
    control = pool.options.control
    # Translators: {clock} is like 5+3, and {number} counts the people who wait for an opponent.
    label = _("{clock} · waiting: {number}", clock=_short(control), number=pool.others)
    if pool.joined:
        label = _("{clock} · you are waiting", clock=_short(control))
    tone = Tone.GOOD if pool.others else Tone.PLAIN
    return button(label, "pool", control.allowance, tone=tone, disabled=pool.joined)


def _short(control: TimeControl) -> str:
    if control.increment is None:
        return words.control(control)
    return f"{control.allowance // MINUTE}+{control.increment // SECOND}"


def call_reply(news: CallNews) -> Reply:
    text = _(
        "{player}, an opponent has come: game {number} has started.",
        player=words.address(news.player, news.pingable),
        number=news.game_id,
    )
    return Reply(text, rows=((board_button(news.game_id),),), pings=news.pingable)


def computer_in_thread(thread_id: int) -> Reply:
    text = _("Your game with the computer is in {channel}.", channel=words.channel(thread_id))
    return Reply(text, aside=True)
