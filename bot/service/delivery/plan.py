"""Whether a post is an edit, a new message or a deletion, and by which way it goes."""

from enum import Enum, auto
from typing import NamedTuple

from bot.store.delivery.posts import Manner


class Step(Enum):
    EDIT_TAPPED = auto()
    """As the answer to a tap, in the place of the tapped message."""
    EDIT_BY_EARLIER_TAP = auto()
    """A guest's only way to a message that was not just tapped."""
    ANSWER = auto()
    """A new message, as the answer to a tap or a slash command."""
    EDIT = auto()
    POST = auto()
    DELETE = auto()


class Old(NamedTuple):
    """The message that the post's channel has on its subject."""

    id: int
    in_sight: bool = True
    editable: bool = True
    """Not if it is too old for Discord's liking, or if a killed run has posted below it."""


class Interaction(NamedTuple):
    """A tap or a slash command in the post's channel. Answers escape Discord's rate limit."""

    is_tap: bool = False
    tapped_id: int | None = None
    """If the tapped message is public, and on the post's subject."""
    answered: bool = False


class Surface(NamedTuple):
    as_guest: bool = False
    may_post: bool = True
    """Whether the bot may send messages to the channel by itself. A guest never may."""
    interaction: Interaction | None = None


def plan(manner: Manner, old: Old | None, surface: Surface) -> tuple[Step, ...]:
    """The steps to try in turn, until one works.

    With an interaction, they are those that it can take; none leaves the post to the next
    interaction, and at last to the channel. Without one, none means that nothing can be done.
    """
    if manner is Manner.REMOVE:
        return (Step.DELETE,) if old and not (surface.as_guest or surface.interaction) else ()
    only_edits = manner in (Manner.CLOSE, Manner.REFRESH)
    stays = only_edits or (manner is Manner.UPDATE and (old is None or old.in_sight))
    interaction = surface.interaction
    if interaction is None:
        if not surface.may_post:
            return ()
        if only_edits:
            return (Step.EDIT,) if old else ()
        return (Step.EDIT, Step.POST) if old and stays and old.editable else (Step.POST,)

    if interaction.tapped_id and not interaction.answered:
        is_the_old = old is None or old.id == interaction.tapped_id
        if (stays and is_the_old) if surface.may_post else manner is not Manner.KEEP:
            return (Step.EDIT_TAPPED,)
    if only_edits:
        return ()
    if surface.as_guest and old and stays:
        return (Step.EDIT_BY_EARLIER_TAP, Step.ANSWER)
    # A tap's answer quotes the tapped message, which may be about to be deleted.
    channel_is_better = interaction.answered or (old and (stays or interaction.is_tap))
    return () if channel_is_better and surface.may_post else (Step.ANSWER,)
