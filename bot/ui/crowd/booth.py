"""What one member of the crowd is told: their pad, a question, help or a refusal."""

from bot.game.notation import cell_name
from bot.service.crowd.voting import CROWD_PAD, Booth
from bot.store.crowd import CrowdEnding
from bot.ui import words
from bot.ui.examples import example
from bot.ui.help import CORE_HELP
from bot.ui.language import N_, _, pgettext
from bot.ui.pads import NOTHING, PadIds, how_to_tap, layer_of, pad
from bot.ui.refusals.wording import Wording
from bot.ui.reply import Reply, Rows, Tone, button, button_id

CROWD_IDS = PadIds(CROWD_PAD, plane="crowd-plane", cell="crowd-cell")

_PLAY_CROWD = example("play", options="crowd")
_HOW_IT_GOES = N_(
    "With `crowd`, everybody in this channel votes on one side's moves. A vote closes 30 seconds "
    "to 2 minutes after its first ballot, or after the time that you name."
)
CROWD_HELP = {
    name: topic._replace(
        examples=(*topic.examples, example(name, options="crowd")),
        more=(*topic.more, _HOW_IT_GOES),
        subjects=(*topic.subjects, "crowd", "vote") if name == "play" else topic.subjects,
    )
    for name, topic in CORE_HELP.items()
    if name in ("play", "challenge")
}
"""In place of the core's topics on these two commands."""

CROWD_REFUSALS = {
    "crowd_needs_server": Wording(
        N_("A crowd game needs a channel in a server that has added me."), example("play")
    ),
    "crowd_terms": Wording(
        N_(
            "A crowd game is one unrated game of Qubic or Score Four, in this channel. You can "
            "add `first` or `second`, the time for each vote, and the computer's level."
        ),
        example("play", level="2", clock="10min", options="crowd"),
    ),
    "too_many_crowds": Wording(N_("You have started too many crowd games. Finish one first.")),
    "crowd_game_over": Wording(N_("That crowd game is over."), _PLAY_CROWD),
    "vote_closed": Wording(
        N_("That vote has closed, and late votes do not count. Look at the board again.")
    ),
    "challenger_has_no_vote": Wording(N_("The crowd is to move, and its opponent has no vote.")),
    "crowd_would_help": Wording(
        N_("This position is too similar to your game {number}, so you cannot take part now.")
    ),
    "vote_or_move": Wording(
        N_(
            "Is that cell for the crowd's game, or for game {number}? I did nothing. Add `crowd` "
            "or `game {number}` to your command, or use the buttons."
        )
    ),
    "vote_or_pad": Wording(
        N_(
            "Is that cell for the crowd's game, or for the board that you used last? I did "
            "nothing. Add `crowd` to vote, or use the buttons."
        )
    ),
    "crowd_not_yours_to_end": Wording(
        N_("This game belongs to everybody who votes, so only a moderator can stop it.")
    ),
    "crowd_has_begun": Wording(N_("The game has changed since I asked, so I did nothing.")),
}


def booth_rows(booth: Booth, layer: int) -> Rows:
    """The pad, with the member's own vote in green."""
    game, ballot = booth.game, booth.ballot
    if layer == NOTHING and ballot is not None:
        layer = layer_of(game.position.variant, ballot)
    chosen = button_id(CROWD_IDS.cell, game.id, game.turn, str(ballot))
    return tuple(
        tuple(key._replace(tone=Tone.GOOD) if key.id == chosen else key for key in row)
        for row in pad(game.position, CROWD_IDS, (game.id, game.turn), layer)
    )


def booth_reply(booth: Booth, layer: int = NOTHING, too_late: bool = False) -> Reply:
    """A private pad. It has no picture, so that hundreds of them keep no board waiting."""
    variant = booth.game.position.variant
    if booth.ballot is not None:
        cell = cell_name(variant, booth.ballot)
        text = _("Your vote: **{cell}**. To change it, tap another cell.", cell=cell)
    elif booth.may_choose:
        text = how_to_tap(variant)
    else:
        text = _("The other side is to move.")
    if too_late:
        text = words.paragraphs(_("The game has moved on, so that tap did not count."), text)
    return Reply(text, rows=booth_rows(booth, layer), aside=True)


def end_question(game_id: int, ending: CrowdEnding) -> Reply:
    if ending is CrowdEnding.RESIGNED:
        question, label = _("Resign, so that the crowd wins?"), pgettext("button", "Resign")
    else:
        question, label = _("Stop this game without a result?"), _("End the game")
    yes = button(label, "crowd-ended", game_id, ending, tone=Tone.DANGER)
    return Reply(question, rows=((yes, button(pgettext("button", "No"), "keep")),), aside=True)
