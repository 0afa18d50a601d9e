"""What a player is told when a request cannot be met."""

from collections.abc import Mapping

from bot.game.errors import Refusal
from bot.game.variants import Variant
from bot.service.situation import Situation
from bot.store.play.games import Seat
from bot.ui import words
from bot.ui.advice import workable
from bot.ui.core_refusals import CORE_REFUSALS
from bot.ui.examples import SLASH, command_name, example
from bot.ui.language import Plural, _, listing, ngettext, reader
from bot.ui.reply import Reply
from bot.ui.wording import LineForm, Tried, Wording


def not_saved() -> Reply:
    return Reply(
        _(
            "That was not saved: I cannot write to my database now. Nothing has changed, and the "
            "clocks are stopped. Please try again soon."
        )
    )


def flood() -> Reply:
    return Reply(
        _("You are sending commands too quickly. I will ignore them until you stop for 30 seconds.")
    )


def unexpected() -> Reply:
    return Reply(
        _(
            "Something went wrong on my side. {command} shows your game.",
            command=example("board"),
        )
    )


def explain(
    refusal: Refusal,
    variant: Variant | None = None,
    tried: str | None = None,
    wordings: Mapping[str, Wording] = CORE_REFUSALS,
    situation: Situation | None = None,
) -> str:
    """With `tried`, the name of the command that was refused, an example follows."""
    wording = wordings[refusal.code]
    cause, shown = _cause(wording, refusal), wording.example
    if tried is None or shown is None:
        return cause
    if callable(shown):
        shown = shown(Tried(tried, refusal, variant or refusal.variant))
    if situation and not (shown := workable(shown, situation)):
        return cause
    if isinstance(shown, LineForm):
        advice = _(
            "That cost you nothing. Name two cells of your own line, in the form {command}.",
            command=shown,
        )
    else:
        # Translators: here and everywhere, {command} is an example, such as `!move 2 b3`.
        advice = _("Try {command}.", command=shown)
    return words.sentences(cause, advice)


def _cause(wording: Wording, refusal: Refusal) -> str:
    details = {key: _worded(key, value) for key, value in refusal.details.items()}
    if isinstance(wording.cause, Plural):
        count = refusal.details[wording.counted]
        assert isinstance(count, int)
        return ngettext(wording.cause.one, wording.cause.many, count, **details)
    if wording.after_slash and reader().prefix == SLASH:
        return _(wording.after_slash, **details)
    return _(wording.cause, **details)


def _worded(key: str, value: object) -> object:
    match key, value:
        case _, Refusal() as cause:
            return explain(cause)
        case _, Seat() as seat:
            return words.name(seat)
        case "name", str(name):
            return words.bold(name)
        case "word" | "first" | "second", str(typed):
            return words.plain(typed)
        case "command", str(command):
            return command_name(command)
        case "permission", str(permission):
            return _(permission)
        case "until", int(moment):
            return words.moment(moment)
        case "channels", tuple(channel_ids):
            return listing(map(words.channel, channel_ids))
    return value
