"""The private menu behind a board's More button, and the buttons that block an opponent."""

from bot.service.play.games import Game
from bot.service.play.slow_games import gifts_so_far
from bot.ui import words
from bot.ui.extra_buttons import Extras
from bot.ui.language import _, pgettext
from bot.ui.play.guide import VIEWS, guide_switch, view_with_guide
from bot.ui.play.levels import level_terms
from bot.ui.reply import Button, Reply, Tone, button
from renderers import View


def more_menu(game: Game, user_id: int, view: str, extras: Extras) -> Reply:
    """`view` is the one that the user prefers."""
    learning = (
        button(pgettext("button", "Rules"), "rules", game.options.variant.id),
        *extras.rules(game.options.variant),
    )
    text = _("More for game {number}:", number=game.id)
    blocking = block_buttons(game, user_id)
    if blocking:
        text = words.paragraphs(text, block_cost(game))
    if game.state.outcome or game.seat_of(user_id) not in game.active_people:
        looking = button(pgettext("button", "View"), "views", game.id), *learning
        return Reply(text, rows=tuple(filter(None, (looking, blocking))), aside=True)
    text = words.paragraphs(text, level_terms(game))
    resign = (button(pgettext("button", "Resign"), "resign", game.id, tone=Tone.DANGER),)
    rows = (
        _requests(game, user_id, extras),
        _views(game, view),
        _gift(game, user_id) + guide_switch(game) + learning,
        resign + blocking,
    )
    return Reply(text, rows=tuple(filter(None, rows)), aside=True)


def resign_question(game: Game) -> Reply:
    text = _("Resign game {number}?", number=game.id)
    aborts = not game.state.everyone_moved
    if aborts and not game.state.binding:
        text = words.sentences(text, _("Not everyone has moved, so this aborts the game, unrated."))
    # In this order, a second tap on Resign lands on the harmless one.
    row = (
        button(_("Keep playing"), "keep"),
        button(_("Yes, resign"), "quit", game.id, int(aborts), tone=Tone.DANGER),
    )
    return Reply(text, rows=(row,), aside=True)


def _views(game: Game, preferred: str) -> tuple[Button, ...]:
    shown = view_with_guide(preferred) if game.state.guide else preferred
    return tuple(
        button(
            words.look_title(view),
            "look",
            game.id,
            view,
            tone=Tone.MAIN if view == shown else Tone.PLAIN,
        )
        for view in (VIEWS if game.state.guide else View)
    )


def _gift(game: Game, user_id: int) -> tuple[Button, ...]:
    seat = game.seat_of(user_id)
    if seat is None or (gifts := gifts_so_far(game, seat)) is None:
        return ()
    # Translators: a button that gives an absent opponent more time for their move.
    return (button(_("Give time"), "give_time", game.id, game.state.turn_id, gifts),)


def _requests(game: Game, user_id: int, extras: Extras) -> tuple[Button, ...]:
    row, turn = [*extras.more_menu(game)], (game.id, game.state.turn_id)
    has_moved = game.seat_of(user_id) in game.state.moved
    if has_moved and not (game.options.has_claims or game.official):
        row.append(button(pgettext("button", "Undo"), "undo", *turn))
    if len(game.active_people) == len(game.state.position.active_seats):
        row.append(button(_("Offer a draw"), "draw", *turn))
    return tuple(row)


def block_buttons(game: Game, user_id: int) -> tuple[Button, ...]:
    """A Block button for each person whom the user plays against, and in the world Report."""
    if game.seat_of(user_id) is None:
        return ()
    return tuple(
        button(
            _("Block {name}", name=words.unformatted(words.raw_name(game.seats[seat]))),
            "block",
            game.id,
            seat,
        )
        for seat, other_id in game.people.items()
        if other_id != user_id
    ) + (block_doors(game.id)[1:] if game.row.is_world else ())


def block_doors(game_id: int) -> tuple[Button, Button]:
    """Block and Report, for a world game's public messages: there nobody can be mentioned."""
    # Translators: to block a person, not a line.
    block = button(pgettext("person", "Block"), "opponents", game_id)
    # Translators: to tell the bot's operator of an abusive opponent.
    return block, button(pgettext("person", "Report"), "report", game_id)


def block_cost(game: Game) -> str:
    """What a block would cost in this game, if anything; said beside its button."""
    more_to_come = game.row.round + 1 < game.options.best_of
    return _("A block gives up the rest of the match.") if more_to_come else ""
