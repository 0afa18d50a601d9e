"""An entry in a table of refusals, and the examples that depend on what was tried."""

from collections.abc import Callable
from typing import NamedTuple

from bot.game.errors import Refusal
from bot.game.variants import THREE_T, Variant
from bot.ui import words
from bot.ui.examples import Example, example
from bot.ui.language import Plural
from bot.ui.variants import PRESENTATIONS


class Tried(NamedTuple):
    command: str
    """Or the action of a button."""
    refusal: Refusal
    variant: Variant


Remedy = Callable[[Tried], Example]


class Wording(NamedTuple):
    cause: str | Plural
    """Untranslated. Its placeholders are the refusal's details."""
    example: Example | Remedy | None = None
    counted: str = "limit"
    """The detail that is the `{count}` of a plural."""
    after_slash: str | None = None
    """In place of a cause that tells what to type."""


class LineForm(Example):
    """Shows only the form: to try this very line could be a false claim."""


def right_cell(tried: Tried) -> Example:
    if tried.command == "claim":
        return right_line(tried)
    if tried.command == "solve":
        return example("solve", answer=words.sample_cell(tried.variant, tried.refusal.free))
    return any_move(tried)


def any_move(tried: Tried) -> Example:
    return example("move", cell=words.sample_cell(tried.variant, tried.refusal.free))


def peg_alone(tried: Tried) -> Example:
    return example("move", cell=str(tried.refusal.details["peg"]))


def right_line(tried: Tried) -> Example:
    # A claim may be mistyped where no game is known.
    own = PRESENTATIONS[tried.variant.id].sample_claims
    line, _second = own or PRESENTATIONS[THREE_T.id].sample_claims
    if tried.command == "solve":
        return LineForm("solve", {"answer": line})
    return LineForm("claim", {"line": line})


def two_lines(tried: Tried) -> Example:
    lines = PRESENTATIONS[tried.variant.id].sample_claims
    if tried.command != "claim" or not lines:
        return right_line(tried)
    return LineForm("claim", {"line": "; ".join(lines)})


def with_terms(**terms: str) -> Remedy:
    """An example of the tried command with these terms; for `settings`, with the clock alone."""

    def remedy(tried: Tried) -> Example:
        if tried.command == "settings":
            return example("settings", setting="clock", value=terms.get("clock", "5+3"))
        if tried.command == "play":
            return example("play", **terms)
        return example("challenge", opponent="@friend", **terms)

    return remedy


def with_guess(tried: Tried) -> Example:
    return with_terms(options=str(tried.refusal.details["guess"]))(tried)


def with_game(tried: Tried) -> Example:
    if tried.command == "settings":
        return example("settings", setting="game", value="3t")
    return example("leaderboard" if tried.command == "leaderboard" else "rules", game="3t")


def its_board(tried: Tried) -> Example:
    return example("board", id=str(tried.refusal.details["number"]))


def with_id(tried: Tried) -> Example:
    return example("end", id=str(tried.refusal.details["ids"]).partition(",")[0])


def with_player(tried: Tried) -> Example:
    return example("decline" if tried.command == "decline" else "accept", player="@player")


def for_players(usual: Example) -> Remedy:
    """The usual example; but for a moderator who ends a game, the list of running ones."""
    return lambda tried: example("games") if tried.command == "end" else usual


def for_setting(tried: Tried) -> Example:
    details = tried.refusal.details
    if "setting" not in details:
        return example("settings")
    return example("settings", setting=str(details["setting"]), value=str(details["example"]))
