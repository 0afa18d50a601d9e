"""What a player is told when a request cannot be met."""

from collections.abc import Mapping

from bot.game.errors import Refusal
from bot.game.variants import Variant
from bot.service.situation import Situation
from bot.store.play.games import Seat
from bot.ui import words
from bot.ui.examples import SLASH, Example, command_name, example
from bot.ui.language import Plural, _, listing, ngettext, reader
from bot.ui.refusals.rules import RULE_REFUSALS
from bot.ui.refusals.wording import LineForm, Tried, Wording
from bot.ui.reply import Reply

_STARTING = ("play", "challenge", "rematch")
_IN_A_GAME = ("resign", "abort", "draw", "undo", "done", "claim")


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
    wordings: Mapping[str, Wording] = RULE_REFUSALS,
    situation: Situation | None = None,
) -> str:
    """The cause in words; and, given the command that was `tried`, an example that would work."""
    cause = _cause(wordings[refusal.code], refusal)
    shown = None if tried is None else advice_on(refusal, variant, tried, wordings, situation)
    if not shown:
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


def advice_on(
    refusal: Refusal,
    variant: Variant | None,
    tried: str,
    wordings: Mapping[str, Wording],
    situation: Situation | None,
) -> Example | None:
    shown = wordings[refusal.code].example
    if callable(shown):
        shown = shown(Tried(tried, refusal, variant or refusal.variant))
    return workable(shown, situation) if shown and situation else shown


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


def workable(advice: Example, situation: Situation) -> Example | None:
    """The advice, or the nearest thing to it that would not be refused in turn."""
    command, options = advice.command, advice.options
    if command == "rematch" and not situation.has_played:
        command, advice = "play", example("play")
    if command == "challenge" and situation.alone and options.get("options") != "world":
        terms = {key: value for key, value in options.items() if key not in ("opponent", "third")}
        advice = example("play", **terms)
    impossible = (
        command in situation.barred
        or (command in _STARTING and not situation.may_start)
        or (command in _IN_A_GAME and not situation.playing)
        or (command == "board" and not (options or situation.has_board))
        or (command in ("accept", "decline") and not (options or situation.may_answer))
        or (command == "accept" and not (options or situation.playing or situation.may_start))
        or (command == "replay" and not (options or situation.may_look_back))
        or (command == "leaderboard" and situation.alone)
        or (command == "cancel" and not situation.may_cancel)
    )
    return None if impossible else advice
