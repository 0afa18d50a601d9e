"""The message of an offer: a draw, an undo, or a switch of the guide."""

from bot.game.events import EventKind
from bot.service.delivery.offers import OfferNews
from bot.ui import words
from bot.ui.examples import example
from bot.ui.language import N_, _, listing, pgettext, reader
from bot.ui.play.more import block_doors
from bot.ui.reply import Reply, Tone, button

_OFFERS = {
    EventKind.DRAW: N_("{player} offers a draw."),
    EventKind.GUIDE_ON: N_("{player} asks for the guide, which marks every three in a line."),
    EventKind.GUIDE_OFF: N_("{player} asks to turn the guide off."),
}


def offer_reply(news: OfferNews) -> Reply:
    game, offer = news.game, news.offer
    waiting = [game.seats[seat] for seat in game.active_people if seat not in offer.agreed]
    fresh = news.latest_seat == offer.seat
    pings = news.pingable.intersection(seat.user_id for seat in waiting if fresh)
    maker = words.name(game.seats[offer.seat])
    if offer.kind is EventKind.UNDO:
        cells = words.undone_moves(game.state, offer.seat)
        told = [_("{player} asks to undo {cells}.", player=maker, cells=cells)]
        answer = example("undo")
    else:
        told = [_(_OFFERS[offer.kind], player=maker)]
        answer = example("draw" if offer.kind is EventKind.DRAW else "accept")
    if news.among_several:
        told.append(_("This is about game {number}.", number=game.id))
    if not fresh:
        told.append(_("{player} agrees.", player=words.name(game.seats[news.latest_seat])))
    if offer.kind is EventKind.UNDO and game.rated:
        told.append(_("An undo makes the game unrated."))
    if offer.kind is EventKind.DRAW and not (game.state.everyone_moved or game.state.binding):
        told.append(_("Not everyone has moved, so this aborts the game, unrated."))
    asked = listing(words.address(seat, pings) for seat in waiting)
    if not news.may_accept:
        text = words.sentences(*told, _("Waiting for {players}.", players=asked))
        withdraw = button(pgettext("button", "Cancel"), "refuse", game.id, offer.id)
        return Reply(text, rows=((withdraw,),))
    how = _("{players}: tap Accept, or type {command}.", players=asked, command=answer)
    if reader().taps_only or news.among_several:
        how = _("Waiting for {players}.", players=asked)
    text = words.paragraphs(words.sentences(*told), how)
    row = (
        button(pgettext("button", "Accept"), "agree", game.id, offer.id, tone=Tone.GOOD),
        button(pgettext("button", "Decline"), "refuse", game.id, offer.id),
    )
    blocking = block_doors(game.id) if game.row.is_world else ()
    return Reply(text, rows=(row + blocking,), pings=pings)
