"""A player's card."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from babel.numbers import format_percent, get_decimal_symbol

from bot.game.variants import VARIANTS
from bot.service.standings.leaderboards import GameRating, Profile
from bot.service.standings.ratings import points
from bot.store.play.games import WORLD
from bot.store.standings.totals import WinsDrawsLosses
from bot.ui import words
from bot.ui.labels import labels
from bot.ui.language import N_, _, commas, locale, ngettext, pgettext
from bot.ui.reply import Button, Picture, Reply, button
from renderers import Card, CardRating, CardStrength, Theme, card_png, card_text

_LISTED, _ON_CARD, _STRENGTHS_ON_CARD = 12, 4, 2
_SEATS = (N_("As first player"), N_("As second player"), N_("As third player"))


class ProfileSection(NamedTuple):
    """What a feature adds: to the card, to the text, and to the buttons."""

    facts: Sequence[tuple[str, str]] = ()
    lines: Sequence[str] = ()
    buttons: Sequence[Button] = ()


def profile_reply(
    profile: Profile,
    sections: Sequence[ProfileSection],
    theme: str,
    servers: Mapping[int, str] | None = None,
) -> Reply:
    """`servers` has their names, where the ratings are from several."""
    card = profile_card(profile, sections)
    described = card_text(card)
    picture = Picture(
        "profile.png", partial(card_png, card, Theme(theme)), described, lambda: described
    )
    lines = [f"{words.bold(card.name)} · {card.subtitle}"]
    for ladder in profile.ratings[:_LISTED]:
        shown = words.rating(ladder.rating.mu, ladder.rating.established)
        line = _("{game}: {rating}", game=_title(ladder), rating=shown)
        server = (servers or {}).get(ladder.scope)
        lines.append(f"{line} · {words.plain(server)}" if server else line)
    if strengths := _strengths(profile):
        levels = (f"{words.game_title(key)} {words.level(past[-1])}" for key, past in strengths)
        lines.append(_("Strength against the computer: {levels}", levels=commas(levels)))
    if profile.against_caller is not None:
        record = words.record(profile.against_caller)
        lines.append(_("Your results against this player: {record}", record=record))
    lines += [line for section in sections for line in section.lines]
    # Translators: a list of past games.
    history = button(pgettext("button", "History"), "history", profile.person.id, 1)
    row = (history, *(extra for section in sections for extra in section.buttons))
    return Reply("\n".join(lines), (picture,), (row,))


def _title(rating: GameRating) -> str:
    return words.ladder_title(rating.variant.id, rating.scope == WORLD)


def _strengths(profile: Profile) -> list[tuple[str, list[float]]]:
    """The most played first."""
    return sorted(profile.strengths.items(), key=lambda strength: -len(strength[1]))


def profile_card(profile: Profile, sections: Sequence[ProfileSection]) -> Card:
    career = profile.career
    overall = WinsDrawsLosses(*map(sum, zip(*career.by_seat.values(), strict=True)))
    ratings = tuple(
        CardRating(
            _title(ladder),
            points(ladder.rating.mu),
            not ladder.rating.established,
            ladder.rating.wins,
            ladder.rating.draws,
            ladder.rating.losses,
            ladder.history,
        )
        for ladder in profile.ratings[:_ON_CARD]
    )
    # Translators: wins in a row: now, and the most ever.
    streak = ngettext(
        "{count} win (best {best})",
        "{count} wins (best {best})",
        career.streak,
        best=career.best_streak,
    )
    facts = [(pgettext("wins in a row", "Streak"), streak)]
    facts += [(_(_SEATS[seat]), words.record(record)) for seat, record in career.by_seat.items()]
    if any(career.matches):
        facts.append((_("Matches"), words.record(career.matches)))
    if made := career.lines_claimed + career.lines_missed:
        share = format_percent(career.lines_claimed / made, locale=locale())
        facts.append((_("3T lines claimed"), _("{percent} of {total}", percent=share, total=made)))
    if profile.levels_beaten:
        beaten = (
            f"{words.game_title(variant_id)} {words.level(profile.levels_beaten[variant_id])}"
            for variant_id in VARIANTS
            if variant_id in profile.levels_beaten
        )
        facts.append((_("Highest level beaten"), commas(beaten)))
    facts += [fact for section in sections for fact in section.facts]
    if profile.against_caller is not None:
        facts.append((_("You against them"), words.record(profile.against_caller)))
    if career.uncounted:
        # Translators: how many of a player's games were aborted, or began from a chosen position.
        facts.append((_("Not counted"), str(career.uncounted)))
    games = ngettext("{count} game", "{count} games", sum(overall) + career.uncounted)
    subtitle = f"{games} · {words.record(overall)}"
    strengths = tuple(
        CardStrength(
            # Translators: above the level of the computer at which the player wins half the time.
            _("{game}: strength", game=words.game_title(variant_id)),
            tuple(history),
            get_decimal_symbol(locale()),
        )
        for variant_id, history in _strengths(profile)[:_STRENGTHS_ON_CARD]
    )
    return Card(profile.person.name, subtitle, ratings, tuple(facts), labels(), strengths)
