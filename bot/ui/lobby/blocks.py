"""Blocks, and the refusals that keep challenges and offers fair."""

from collections.abc import Sequence

from bot.service.play.games import Game
from bot.store.lobby.blocks import Block
from bot.ui import words
from bot.ui.examples import SLASH, example
from bot.ui.help import Group, HelpTopic
from bot.ui.language import N_, Plural, _, pgettext
from bot.ui.paging import pager
from bot.ui.refusals.wording import Wording
from bot.ui.reply import Button, Reply, button, in_rows

PER_PAGE, PER_ROW = 8, 2
_CONCEDES = N_("If you are playing a match, you lose its remaining games.")

BLOCK_HELP = {
    "block": HelpTopic(
        Group.YOU,
        N_("Stop all challenges and new games with a person. I do not tell them."),
        (example("block", player="@player"), example("block")),
        (N_("With no name, it shows who you blocked. You can unblock them there."), _CONCEDES),
        options={"player": N_("The person to block. Leave it empty to see your list and unblock.")},
    )
}

FAIR_PLAY_REFUSALS = {
    "cannot_meet": Wording(N_("I cannot start a game between you and {name}.")),
    "not_a_member": Wording(N_("{name} is not in this server."), example("challenge")),
    "asked_too_often": Wording(
        # Translators: {until} reads like "in 10 minutes".
        N_("{name} did not accept your last offers. You can ask again {until}.")
    ),
    "changed_to_draw": Wording(
        N_("The offer has just changed: {name} now offers a **draw**. If you agree, tap Accept.")
    ),
    "changed_to_undo": Wording(
        N_("The offer has just changed: {name} now asks for an **undo**. If you agree, tap Accept.")
    ),
    "changed_to_challenge": Wording(
        N_("The challenge from {name} has just changed. Read it again. If you agree, tap Accept.")
    ),
    "cannot_block": Wording(
        N_("You can block only another person."), example("block", player="@player")
    ),
    "too_many_blocks": Wording(
        Plural(
            "You can block up to {count} person. Unblock somebody first.",
            "You can block up to {count} people. Unblock somebody first.",
        ),
        example("block"),
    ),
    "not_blocked": Wording(N_("You have already unblocked that person."), example("block")),
}


def block_buttons(game: Game, user_id: int) -> tuple[Button, ...]:
    """One for each person whom the user plays against."""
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
    )


def block_door(game_id: int) -> Button:
    """For public messages of the world, where an opponent cannot be mentioned."""
    # Translators: to block a person, not a line.
    return button(pgettext("person", "Block"), "opponents", game_id)


def block_question(game: Game, user_id: int) -> Reply:
    text = _("If you block somebody, I start no new game between you. I do not tell them.")
    text = words.sentences(text, _(_CONCEDES))
    text = words.sentences(text, block_cost(game))
    return Reply(text, rows=(block_buttons(game, user_id),), aside=True)


def block_cost(game: Game) -> str:
    """Said beside a Block button, before it is tapped."""
    more_to_come = game.row.round + 1 < game.options.best_of
    return _("A block gives up the rest of the match.") if more_to_come else ""


def blocked_reply(block: Block) -> Reply:
    text = _(
        "You have blocked {name}: I will start no new game between you, except in a tournament. I "
        "do not tell them. A running game continues.",
        name=words.bold(_name(block)),
    )
    text = words.sentences(text, _(_CONCEDES))
    return Reply(text, rows=((_unblock_button(block),),))


def unblocked_reply(block: Block, others: Sequence[Block]) -> Reply:
    text = _("You have unblocked {name}.", name=words.bold(_name(block)))
    return Reply(text, rows=((_list_button(),),) if others else ())


def list_reply(blocks: Sequence[Block], page: int) -> Reply:
    if not blocks:
        how = example("block", player="@player")
        return Reply(_("You have blocked nobody. To block somebody: {command}", command=how))
    pages = [blocks[start : start + PER_PAGE] for start in range(0, len(blocks), PER_PAGE)]
    page = max(1, min(page, len(pages)))
    buttons = tuple(map(_unblock_button, pages[page - 1]))
    rows = in_rows(buttons, PER_ROW)
    steps = pager(page, page < len(pages), "blocks")
    return Reply(_("You have blocked these people:"), rows=(*rows, *steps))


def blocks_pointer(done: bool) -> Reply:
    """The answer to a typed command, which the whole channel reads. So it names nobody."""
    text = _("Tap to see the people that you blocked. Only you will see the list.")
    if done:
        slash = f"`{SLASH}block`"
        tip = _("With {command}, nobody sees that you block somebody.", command=slash)
        text = words.paragraphs(words.sentences(_("Done."), _(_CONCEDES)), words.small(tip))
    return Reply(text, rows=((_list_button(),),))


def _list_button() -> Button:
    return button(_("Show blocked people"), "blocks", 1)


def _unblock_button(block: Block) -> Button:
    return button(_("Unblock {name}", name=words.unformatted(_name(block))), "unblock", block.id)


def _name(block: Block) -> str:
    return block.name or _("Anonymous")
