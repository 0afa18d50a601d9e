"""Draws, undos and the guide's switch."""

from functools import partial

from bot.chat.handling.call import Call
from bot.chat.handling.command import Action, Command, number
from bot.chat.handling.feature import Feature
from bot.chat.receiving.interaction_call import InteractionCall
from bot.chat.sending.topic import Topic
from bot.game.events import EventKind
from bot.service.delivery.offers import ClosedOfferPost, OfferPost, read_closed_offer, read_offer
from bot.service.lobby import answers
from bot.service.play import offers
from bot.store.delivery.posts import Post
from bot.ui.lobby.closings import offer_fate
from bot.ui.play.offers import offer_reply
from bot.ui.reply import button_id


async def draw(call: Call) -> None:
    await call.act(offers.offer, EventKind.DRAW)


async def undo(call: Call) -> None:
    await call.act(offers.offer, EventKind.UNDO)


async def tap_offer(kind: EventKind, call: InteractionCall, game_id: int, turn_id: int) -> None:
    await call.act(offers.offer, kind, game_id, turn_id)
    await call.dismiss()


async def tap_guide(call: InteractionCall, game_id: int, on: int) -> None:
    await call.act(offers.switch_guide, game_id, bool(on))
    await call.dismiss()


async def tap_agree(call: InteractionCall, game_id: int, offer_id: int) -> None:
    await call.act(answers.accept_offer, game_id, offer_id)


async def tap_refuse(call: InteractionCall, game_id: int, offer_id: int) -> None:
    await call.act(answers.decline_offer, game_id, offer_id)


def _marks(post: Post[OfferPost]) -> list[str]:
    return [button_id("refuse", post.game_id or 0, post.payload.id)]


FEATURE = Feature(
    commands=(
        Command("draw", draw, anywhere=True, in_game=True),
        Command("undo", undo, anywhere=True, in_game=True),
    ),
    actions=(
        Action("draw", partial(tap_offer, EventKind.DRAW), (number, number)),
        Action("undo", partial(tap_offer, EventKind.UNDO), (number, number)),
        Action("guide", tap_guide, (number, number)),
        Action("agree", tap_agree, (number, number)),
        Action("refuse", tap_refuse, (number, number)),
    ),
    topics=(
        Topic(OfferPost, read_offer, offer_reply, _marks),
        Topic(ClosedOfferPost, read_closed_offer, offer_fate, _marks),
    ),
)
