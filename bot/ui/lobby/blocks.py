"""Blocking a person, and the list of those blocked."""

from collections.abc import Sequence

from bot.service.play.games import Game
from bot.store.lobby.blocks import Block
from bot.ui import words
from bot.ui.examples import SLASH, example
from bot.ui.help import Group, HelpTopic
from bot.ui.language import N_, _
from bot.ui.paging import pager
from bot.ui.play.more import block_buttons, block_cost, block_doors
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


def block_question(game: Game, user_id: int) -> Reply:
    text = _("If you block somebody, I start no new game between you. I do not tell them.")
    text = words.sentences(text, block_cost(game) or _(_CONCEDES))
    return Reply(text, rows=(block_buttons(game, user_id),), aside=True)


def blocked_reply(block: Block) -> Reply:
    text = _(
        "You have blocked {name}: I will start no new game between you, except in a tournament. I "
        "do not tell them. A running game continues.",
        name=words.bold(_name(block)),
    )
    text = words.sentences(text, _(_CONCEDES))
    return Reply(text, rows=((_unblock_button(block),),))


def reported_reply(game_id: int) -> Reply:
    text = _("I have told the operator of this bot. Your opponent does not learn of it.")
    return Reply(text, rows=(block_doors(game_id)[:1],), aside=True)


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
