"""What an entrant is told privately of a roll call, and of those whom they have blocked."""

from dataclasses import replace

from bot.store.tournaments.entrants import Entrant
from bot.ui import words
from bot.ui.language import N_, _, commas, pgettext
from bot.ui.refusals.wording import Wording
from bot.ui.reply import Reply, button

BLOCKED_NAMED = 10

ATTENDANCE_REFUSALS = {
    "no_roll_call": Wording(N_("I am not waiting for an answer from you.")),
}


def roll_call_answered() -> Reply:
    return Reply(_("Thank you. If your opponent does not come, you win."))


def with_block_check(reply: Reply, tournament_id: int) -> Reply:
    """Adds a button to an answer that everybody reads, and so must be the same for everybody."""
    note = words.small(_("Blocks do not count in a tournament."))
    # Translators: the people whom the reader has blocked.
    check = button(_("Check my blocks"), "tblocked", tournament_id)
    return replace(reply, text=words.paragraphs(reply.text, note), rows=(*reply.rows, (check,)))


def nobody_blocked() -> Reply:
    return Reply(_("You have blocked none of your possible opponents here."))


def blocked_warning(tournament_id: int, blocked: list[Entrant]) -> Reply:
    names = [words.name(entrant.seat) for entrant in blocked[:BLOCKED_NAMED]]
    text = _(
        "Blocks do not count in a tournament, so you may have to play {players}. You can leave "
        "it. Only you see this.",
        players=commas(names + ["…"] * (len(blocked) > BLOCKED_NAMED)),
    )
    return Reply(text, rows=((button(pgettext("button", "Leave"), "tleave", tournament_id, 0),),))
