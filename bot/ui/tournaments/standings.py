"""A tournament's live message, its pages of standings, and its podium."""

from dataclasses import replace
from functools import partial
from itertools import pairwise

from babel.dates import format_date

from bot.game.clock import MINUTE
from bot.game.tournaments.scoring import Format, TieBreak, decided_by
from bot.service.standings.leaderboards import page_count
from bot.service.tournaments.entering import is_full, is_too_late
from bot.service.tournaments.stages import MOST_EMPTY_WEEKS, with_rounds
from bot.service.tournaments.standings import StandingsRow, Table
from bot.store.tournaments.entrants import Presence
from bot.store.tournaments.tournaments import Stage, Tournament
from bot.ui import words
from bot.ui.examples import example
from bot.ui.labels import labels
from bot.ui.language import N_, Plural, _, commas, locale, ngettext, pgettext
from bot.ui.paging import pager, table_lines, tie_break_line
from bot.ui.reply import Button, Picture, Reply, Rows, Tone, button, button_id
from bot.ui.standings.profile import ProfileSection
from renderers import Finisher, Podium, Theme, podium_png, podium_text

PAGE = 16
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_METALS = {
    # Translators: these three count trophies.
    1: Plural("{count} gold", "{count} gold"),
    2: Plural("{count} silver", "{count} silver"),
    3: Plural("{count} bronze", "{count} bronze"),
}
_TIE_BREAKS = {
    # Translators: these five are what decided a tie.
    TieBreak.BUCHHOLZ: N_("the opponents' points"),
    TieBreak.SONNEBORN_BERGER: N_("the beaten opponents' points"),
    TieBreak.WINS_AS_SECOND: N_("more wins as second player"),
    TieBreak.WINS: N_("more wins"),
    TieBreak.FEWER_GAMES: N_("fewer games"),
}
# A tie can put any number on a step.
MEDALS_NAMED = 10


def title(tournament: Tournament) -> str:
    """For where Discord reads no markup: a picture, or an event."""
    return words.unformatted(tournament.name) if tournament.name else _kind(tournament)


def heading(tournament: Tournament) -> str:
    return words.plain(tournament.name) if tournament.name else _kind(tournament)


def _kind(tournament: Tournament) -> str:
    game = words.game_title(tournament.options.variant.id)
    if tournament.format is Format.ARENA:
        # Translators: a tournament in which people are paired again as soon as they are free.
        return _("{game} arena", game=game)
    if tournament.round_robin:
        return _("{game} round robin", game=game)
    return _("{game} Swiss tournament", game=game)


def terms(tournament: Tournament) -> str:
    parts = [words.terms(tournament.options, not tournament.options.casual)]
    if tournament.length:
        minutes = round(tournament.length / MINUTE)
        parts.insert(0, ngettext("{count} minute", "{count} minutes", minutes))
    elif rounds := tournament.rounds or tournament.rounds_asked:
        parts.insert(0, ngettext("{count} round", "{count} rounds", rounds))
    if tournament.name:
        parts.insert(0, _kind(tournament))
    if tournament.weekly_from is not None:
        parts.append(_("every week"))
    return " · ".join(parts)


def scoring(tournament: Tournament) -> str:
    if tournament.format is Format.ARENA:
        return _(
            "A win is 2 points, a draw 1. After two wins in a row 🔥, points are doubled. A quick "
            "or repeated agreed draw is 0."
        )
    return _("Each round is two games: each player moves first once. A win is 1 point, a draw ½.")


def how_to_join() -> str:
    return _(
        "To play, send {command} in its channel.", command=example("tournament", action="join")
    )


def marks(tournament_id: int) -> tuple[str, ...]:
    return button_id("tleave", tournament_id, 0), button_id("ttable", tournament_id, 1)


def reply_elsewhere(table: Table) -> Reply:
    """For another channel than its own, which it names."""
    reply, channel = live_reply(table), words.channel(table.tournament.place.channel_id)
    return replace(reply, text=words.paragraphs(channel, reply.text))


def live_reply(table: Table) -> Reply:
    tournament = table.tournament
    if tournament.stage is Stage.CANCELLED:
        return Reply(_("This tournament is cancelled."), title=heading(tournament))
    if tournament.stage is Stage.FINISHED:
        return podium_reply(table)
    lines = [_progress(table), terms(tournament), ""]
    if tournament.stage is Stage.OPEN:
        lines.append(words.paragraphs(_field(table), _round_robin_ahead(table)))
    else:
        lines += [_row(table, row) for row in table.rows[:PAGE]]
        if (more := len(table.rows) - PAGE) > 0:
            lines.append(ngettext("…and {count} more.", "…and {count} more.", more))
    lines.append(words.small(scoring(tournament)))
    return Reply("\n".join(lines), rows=_buttons(table), title=heading(tournament))


def starts(tournament: Tournament) -> str:
    """Empty unless a start lies ahead."""
    if tournament.stage is not Stage.OPEN or tournament.starts_at is None:
        return ""
    date, when = words.moment(tournament.starts_at, "F"), words.moment(tournament.starts_at)
    # Translators: {when} reads like "in 2 hours", and {date} is the day and time.
    return _("Starts {when}: {date}.", when=when, date=date)


def _round_robin_ahead(table: Table) -> str:
    if table.tournament.format is not Format.SWISS or len(table.rows) < 2:
        return ""
    if not (planned := with_rounds(table.tournament, len(table.rows))).round_robin:
        return ""
    return ngettext(
        "With these players, it will be a round robin of {count} round: all meet each other.",
        "With these players, it will be a round robin of {count} rounds: all meet each other.",
        planned.rounds,
    )


def _progress(table: Table) -> str:
    tournament = table.tournament
    if tournament.stage is Stage.OPEN:
        return starts(tournament) or _("Join now. A server or event manager starts it.")
    if tournament.ends_at is None:
        return _("Round {round} of {rounds}", round=tournament.round, rounds=tournament.rounds)
    if table.now >= tournament.ends_at:
        return _("Time is up. The last games still count.")
    return _("Ends {when}. You can join at any time.", when=words.moment(tournament.ends_at))


def _field(table: Table) -> str:
    if not table.rows:
        return _("Nobody has joined yet.")
    names = [words.name(row.entrant.seat) for row in table.rows[-PAGE:]]
    shown = commas(["…", *names] if len(table.rows) > PAGE else names)
    return ngettext(
        "{count} player: {players}", "{count} players: {players}", len(table.rows), players=shown
    )


def _buttons(table: Table) -> Rows:
    tournament, id_ = table.tournament, table.tournament.id
    join = [button(pgettext("button", "Join"), "tjoin", id_, tone=Tone.GOOD)]
    entrants = (row.entrant for row in table.rows)
    if is_too_late(tournament, table.now, returning=False) or is_full(entrants):
        join = []
    # Translators: leave the tournament.
    out = button(pgettext("button", "Leave"), "tleave", id_, 0)
    manage = button(pgettext("button", "Manage"), "tmanage", id_)
    if tournament.stage is Stage.OPEN:
        return ((*join, out, button(pgettext("button", "Start"), "tstart", id_), manage),)
    if tournament.format is Format.ARENA:
        out = button(pgettext("button", "Pause"), "tpause", id_)
    return ((*join, out, _standings_button(tournament), manage),)


def _standings_button(tournament: Tournament) -> Button:
    return button(pgettext("button", "Standings"), "ttable", tournament.id, 1)


def _points(tournament: Tournament, points: int) -> str:
    shown, count = str(points), points
    if tournament.format is Format.SWISS:
        whole, half = divmod(points, 2)
        shown, count = f"{whole or ''}½" if half else str(whole), whole + half
    return ngettext("{points} point", "{points} points", count, points=shown)


def _row(table: Table, row: StandingsRow) -> str:
    tournament, (entrant, tally, playing_in) = table.tournament, row
    parts = [f"`{tally.rank}.` {words.name(entrant.seat)}", _points(tournament, tally.points)]
    if tally.dropped:
        parts[-1] = _("missed most games, so none count")
    elif tournament.live:
        if tournament.format is Format.ARENA and tally.on_streak:
            parts[-1] += " 🔥"
        if playing_in == tournament.place.channel_id:
            parts.append(pgettext("entrant", "playing"))
        elif playing_in:
            parts.append(words.channel(playing_in))
        elif entrant.presence is Presence.PAUSED:
            parts.append(pgettext("entrant", "paused"))
        elif entrant.presence is Presence.WITHDRAWN and not entrant.removed:
            # Translators: the player has left the tournament, or did not play.
            parts.append(pgettext("entrant", "out"))
    if entrant.removed:
        parts.append(pgettext("entrant", "removed"))
    return " · ".join(parts)


def page_reply(table: Table, page: int, user_id: int) -> Reply:
    tournament, pages = table.tournament, page_count(len(table.rows), page, PAGE)
    rows = table.rows[(page - 1) * PAGE : page * PAGE]
    own = next((row for row in table.rows if row.entrant.user_id == user_id), None)
    lines = table_lines(rows, own, partial(_row, table))
    text = words.paragraphs(*lines or [_("Nobody has joined yet.")], _ties(tournament))
    steps = pager(page, page < pages, "ttable", tournament.id)
    return Reply(text, rows=steps, title=heading(tournament))


def _ties(tournament: Tournament) -> str:
    if tournament.format is Format.ARENA:
        return words.small(_("With equal points, more wins decide, then fewer games."))
    return words.small(
        _(
            "With equal points, the opponents' points decide, then the beaten opponents' points, "
            "then wins as second player."
        )
    )


def _tie_breaks(table: Table) -> list[str]:
    """A line for each medal that a tie-break decided."""
    contenders = [row for row in table.rows if row.tally.games and not row.entrant.removed]
    return [
        tie_break_line(words.name(a.entrant.seat), words.name(b.entrant.seat), _(_TIE_BREAKS[why]))
        for a, b in pairwise(contenders)
        if a.entrant.trophy and (why := decided_by(table.tournament.format, a.tally, b.tally))
    ]


def podium_reply(table: Table) -> Reply:
    tournament = table.tournament
    winners = [row for row in table.rows if row.entrant.trophy]
    if not winners:
        text = _("The tournament is over: too few people played.")
        if tournament.weekly_from is not None and tournament.empty_weeks >= MOST_EMPTY_WEEKS:
            ended = _("Nobody has played for four weeks, so its weekly series ends.")
            text = words.sentences(text, ended)
        return Reply(text, title=heading(tournament))
    finishers = tuple(
        Finisher(
            entrant.trophy or 0, words.raw_name(entrant.seat), _points(tournament, tally.points)
        )
        for entrant, tally, _place in winners
    )
    field = ngettext("{count} player", "{count} players", len(table.rows))
    subtitle = f"{format_date(table.day, 'long', locale())} · {field}"
    podium = Podium(title(tournament), subtitle, finishers, labels())
    named = winners[:MEDALS_NAMED]
    lines = [
        f"{MEDALS[entrant.trophy or 0]} {words.address(entrant.seat, table.pingable)}"
        f" · {_points(tournament, tally.points)}"
        for entrant, tally, _place in named
    ]
    lines += _tie_breaks(table)
    return Reply(
        words.paragraphs(
            _("**{tournament}**: the winners", tournament=heading(tournament)), *lines
        ),
        (Picture("podium.png", partial(podium_png, podium, Theme.DARK), podium_text(podium)),),
        ((_standings_button(tournament),),),
        table.pingable.intersection(row.entrant.user_id for row in named),
    )


def trophies_section(trophies: dict[int, int]) -> ProfileSection:
    if not trophies:
        return ProfileSection()
    medals = " ".join(f"{MEDALS[place]}×{count}" for place, count in trophies.items())
    shown = commas(ngettext(*_METALS[place], count) for place, count in trophies.items())
    return ProfileSection([(_("Trophies"), shown)], [_("🏆 Trophies: {medals}", medals=medals)])
