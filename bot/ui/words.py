"""Names of things: players, games, views, clocks and ratings."""

import re
import unicodedata
from collections.abc import Collection
from functools import reduce

from babel.numbers import format_decimal

from bot.game.clock import DAY, HOUR, MINUTE, SECOND, TimeControl
from bot.game.notation import cell_name, move_name
from bot.game.options import OpeningKind, Options
from bot.game.state import State
from bot.game.variants import Variant
from bot.service.standings.ratings import points
from bot.store.lobby.challenges import Challenge, Invitation
from bot.store.play.games import Seat
from bot.store.standings.totals import WinsDrawsLosses
from bot.ui.language import N_, _, listing, locale, ngettext, pgettext
from bot.ui.variants import PRESENTATIONS

LONGEST_NAME = 32

_SEATS = (N_("{player} moves first"), N_("{player} moves second"), N_("{player} moves third"))
_MARKUP = re.compile(r"[\\*_~`|<>\[\]:]")
_GAP = "\N{ZERO WIDTH SPACE}"
# Emoji and Persian words are spelt with these.
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"
# Unicode's classes of direction. A character that is younger than this Python has none.
_RIGHT_TO_LEFT = {"R", "AL", "AN", ""}


def plain(text: str) -> str:
    """A user's text, made unable to format a message, link, ping or turn the line around."""
    escaped = _MARKUP.sub(r"\\\g<0>", unformatted(text))
    return escaped.replace("@", f"@{_GAP}").replace("/", f"{_GAP}/")


def unformatted(text: str) -> str:
    """A user's text made safe for where Discord reads no markup, such as a thread's name."""
    visible = "".join(
        char for char in text[:LONGEST_NAME] if char in _JOINERS or char.isprintable() or _new(char)
    )
    return _isolated(visible.strip() or "?", visible)


def _isolated(shown: str, name: str) -> str:
    """Keeps a name from reordering its neighbours. It can only if some text runs leftwards."""
    directions = set(map(unicodedata.bidirectional, name))
    if directions & _RIGHT_TO_LEFT or locale().text_direction == "rtl":
        return f"\N{FIRST STRONG ISOLATE}{shown}\N{POP DIRECTIONAL ISOLATE}"
    return shown


def _new(char: str) -> bool:
    """Whether this Python does not know the character, which may be a young emoji."""
    return unicodedata.category(char) == "Cn"


def bold(name: str) -> str:
    return f"**{plain(name)}**"


def level(level: float) -> str:
    """With the reader's decimal point or comma; `play` takes both."""
    return format_decimal(level, locale=locale())


def raw_name(seat: Seat | Invitation) -> str:
    if seat.level:
        return _("Computer (level {level})", level=level(seat.level))
    return seat.name if seat.user_id and seat.name else _("Anonymous")


def name(seat: Seat | Invitation) -> str:
    return bold(raw_name(seat))


def address(seat: Seat | Invitation, pingable: frozenset[int]) -> str:
    return _isolated(f"<@{seat.user_id}>", seat.name) if seat.user_id in pingable else name(seat)


def game_title(variant_id: str) -> str:
    return _(PRESENTATIONS[variant_id].title)


def ladder_title(variant_id: str, world: bool) -> str:
    title = game_title(variant_id)
    return _("{game} (world)", game=title) if world else title


def look_name(view_or_theme: str) -> str:
    return {
        "grid": pgettext("view", "grid"),
        "row": pgettext("view", "row"),
        "tower": pgettext("view", "tower"),
        "text": pgettext("view", "text"),
        "dark": pgettext("theme", "dark"),
        "light": pgettext("theme", "light"),
    }[view_or_theme]


def look_title(view_or_theme: str) -> str:
    """Its name as a button."""
    return {
        "grid": pgettext("view", "Grid"),
        "row": pgettext("view", "Row"),
        "tower": pgettext("view", "Tower"),
        "text": pgettext("view", "Text"),
        "dark": pgettext("theme", "Dark"),
        "light": pgettext("theme", "Light"),
    }[view_or_theme]


def sample_cell(variant: Variant, free: Collection[int] = ()) -> str:
    """A cell as a player would type it, which can be played if the free cells are given."""
    usual = PRESENTATIONS[variant.id].sample_cell
    names = (move_name(variant, cell) for cell in free)
    typed = [f"{name[:-2].replace('.', ' ')} {name[-2:]}".lstrip() for name in names]
    return usual if usual in typed or not typed else typed[0]


def versus(*players: str) -> str:
    if len(players) == 1:
        return players[0]
    first, second, *others = players
    if others:
        return _("{first} vs {second} vs {third}", first=first, second=second, third=others[0])
    return _("{first} vs {second}", first=first, second=second)


def sentences(*whole: str) -> str:
    """Joins sentences on one line. Empty ones are left out."""
    # Translators: two whole sentences. Drop the space if your script has none between them.
    return reduce(lambda a, b: _("{sentence} {next}", sentence=a, next=b), filter(None, whole))


def small(text: str) -> str:
    return f"-# {text}"


def paragraphs(*lines: str) -> str:
    return "\n".join(filter(None, lines))


def channel(channel_id: int) -> str:
    return f"<#{channel_id}>"


def role(role_id: int) -> str:
    return f"<@&{role_id}>"


def moment(at: int, style: str = "R") -> str:
    """A timestamp, which Discord shows in the reader's zone and, if relative, keeps live."""
    return f"<t:{at // SECOND}:{style}>"


def _per_move(length: int) -> str:
    if length % DAY == 0:
        return ngettext("{count} day per move", "{count} days per move", length // DAY)
    if length % HOUR == 0:
        return ngettext("{count} hour per move", "{count} hours per move", length // HOUR)
    if length % MINUTE == 0:
        return ngettext("{count} minute per move", "{count} minutes per move", length // MINUTE)
    return _seconds_a_move(length // SECOND)


def _seconds_a_move(seconds: int) -> str:
    return ngettext("{count} second per move", "{count} seconds per move", seconds)


def control(control: TimeControl) -> str:
    if control.increment is None:
        return _per_move(control.allowance)
    minutes, seconds = control.allowance // MINUTE, control.increment // SECOND
    clock = f"{minutes}+{seconds}"
    # Translators: {clock} is like 5+3, and {increment} like "3 seconds per move".
    return ngettext(
        "{clock} ({count} minute each, plus {increment})",
        "{clock} ({count} minutes each, plus {increment})",
        minutes,
        clock=clock,
        increment=_seconds_a_move(seconds),
    )


def terms(options: Options, rated: bool, world: bool = False, lapsed: bool = False) -> str:
    """`lapsed` is for a game that began as rated, and was forfeited, aborted or had an undo."""
    stake = pgettext("game", "rated") if rated else pgettext("game", "casual (unrated)")
    if lapsed:
        stake = pgettext("game", "unrated")
    parts = [stake, control(options.control)]
    if options.players == 3:
        parts.insert(0, _("three players"))
    if options.best_of > 1:
        # Translators: a match of at most so many games.
        parts.insert(0, _("best of {games}", games=options.best_of))
    if world:
        parts.insert(0, _("🌍 world"))
    if options.opening is OpeningKind.BALANCED:
        # Translators: an opening is a few counters that are on the board when a game starts.
        parts.append(_("balanced opening"))
    if options.opening is OpeningKind.ODDS:
        # Translators: odds are a head start for the weaker player, a handicap; never a bet.
        parts.append(_("with odds"))
    if options.guide:
        # Translators: the guide is an aid that points out every three in a line.
        parts.append(_("with the guide"))
    if options.auto:
        # Translators: "auto" is the option as it is typed.
        parts.append(_("auto: I score the lines"))
    return " · ".join(parts)


def challenge_terms(challenge: Challenge) -> str:
    rated = not (challenge.options.casual or any(guest.level for guest in challenge.invitations))
    parts = [terms(challenge.options, rated, challenge.world)]
    # A rematch fixes the seats, and then the opening decides who moves first.
    left_open = challenge.rematch_of and challenge.options.opening is not OpeningKind.EMPTY
    if challenge.challenger.seat is not None and not left_open:
        parts.append(_(_SEATS[challenge.challenger.seat], player=name(challenge.challenger)))
    return " · ".join(parts)


def undone_moves(state: State, seat: int) -> str:
    """This seat's last move, and all since."""
    moves = state.position.moves[len(state.undo_target(seat).position.moves) :]
    return listing(f"**{cell_name(state.options.variant, cell)}**" for cell in moves)


def rating(mu: float, established: bool) -> str:
    return f"{points(mu)}{'' if established else '?'}"


def rating_step(mu_before: float, mu_after: float) -> str:
    return f"{points(mu_after) - points(mu_before):+d}"


def record(record: WinsDrawsLosses) -> str:
    # Translators: wins, draws and losses, as short as in a league table.
    return _(
        "{wins}W {draws}D {losses}L", wins=record.wins, draws=record.draws, losses=record.losses
    )
