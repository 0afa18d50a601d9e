"""Games by one tap: with the computer, and in the world's pools."""

from bot.chat.handling.command import Action, game_or_default
from bot.chat.handling.feature import Feature
from bot.chat.handling.starting import start
from bot.chat.receiving.interaction_call import InteractionCall
from bot.chat.sending.topic import Topic
from bot.game.clock import TimeControl
from bot.game.variants import Variant
from bot.service.lobby import meanwhile, quick_games
from bot.ui.lobby.quick_games import call_reply, pools_reply

_CLOCKS = {str(control.allowance): control for control in quick_games.POOL_CLOCKS}


async def tap_play(call: InteractionCall, game: Variant | None) -> None:
    call.backend.computer.check_has_room()
    variant = game or (await call.settings()).variant
    await start(
        call,
        lambda store, request: quick_games.play_computer(store, request, call.the_bot, variant),
    )


async def tap_pools(call: InteractionCall) -> None:
    await call.whisper(pools_reply(await call.read(quick_games.world_pools)))


async def tap_pool(call: InteractionCall, control: TimeControl) -> None:
    await start(call, lambda store, request: quick_games.join_pool(store, request, control))


FEATURE = Feature(
    actions=(
        Action("play", tap_play, (game_or_default,), anywhere=False),
        Action("pools", tap_pools, anywhere=False),
        Action("pool", tap_pool, (_CLOCKS.__getitem__,), anywhere=False),
    ),
    topics=(Topic(meanwhile.CallPost, meanwhile.read_call, call_reply),),
)
