"""A player's card."""

from functools import partial

from bot.service.ratings import points
from bot.service.standings import Profile
from bot.store.totals import Record
from bot.ui import words
from bot.ui.reply import Picture, Reply, button
from renderers import Card, CardRating, Theme, card_png, card_text

_SEATS = ("As first player", "As second player", "As third player")


def profile_reply(profile: Profile, theme: str) -> Reply:
    card = profile_card(profile)
    described = card_text(card)
    picture = Picture(
        "profile.png", partial(card_png, card, Theme(theme)), described, lambda: described
    )
    lines = [f"{words.bold(card.name)} · {card.subtitle}"]
    lines += [
        f"{words.GAME_TITLES[each.variant.id]}: "
        f"{words.rating(each.rating.mu, each.rating.established)}"
        for each in profile.ratings
    ]
    if profile.against_caller is not None:
        lines.append(f"Head to head, your results: {words.record(profile.against_caller)}")
    return Reply(
        "\n".join(lines), (picture,), ((button("History", "history", profile.person.id, 1),),)
    )


def profile_card(profile: Profile) -> Card:
    career = profile.career
    overall = Record(*map(sum, zip(*career.by_seat.values(), strict=True)))
    ratings = tuple(
        CardRating(
            words.GAME_TITLES[variant.id],
            points(rating.mu),
            not rating.established,
            rating.wins,
            rating.draws,
            rating.losses,
            history,
        )
        for variant, rating, history in profile.ratings
    )
    facts = [("Streak", f"{words.count(career.streak, 'win')} (best {career.best_streak})")]
    facts += [(_SEATS[seat], words.record(record)) for seat, record in career.by_seat.items()]
    if made := career.lines_claimed + career.lines_missed:
        facts.append(("3T lines noticed", f"{career.lines_claimed / made:.0%} of {made}"))
    if profile.levels_beaten:
        beaten = (
            f"{title} {profile.levels_beaten[variant_id]}"
            for variant_id, title in words.GAME_TITLES.items()
            if variant_id in profile.levels_beaten
        )
        facts.append(("Highest level beaten", ", ".join(beaten)))
    if profile.against_caller is not None:
        facts.append(("You against them", words.record(profile.against_caller)))
    subtitle = f"{words.count(sum(overall), 'game')} · {words.record(overall)}"
    return Card(profile.person.name, subtitle, ratings, tuple(facts))
