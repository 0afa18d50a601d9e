"""A month's table, its champion, and the settings for them."""

from datetime import datetime
from functools import partial

from babel.dates import format_skeleton

from bot.game.seasons import POINTS_PER_OPPONENT, month_after
from bot.service.seasons import ChampionNews, MonthTable, SeasonRow
from bot.store.play.games import Seat
from bot.ui import words
from bot.ui.examples import Choice, example
from bot.ui.home import form_button
from bot.ui.labels import labels
from bot.ui.language import N_, _, commas, locale, ngettext, pgettext
from bot.ui.paging import paged_title, pager, table_lines, tie_break_line
from bot.ui.refusals.wording import Wording
from bot.ui.reply import Button, Picture, Reply, button
from bot.ui.settings import switch_text
from bot.ui.standings.profile import ProfileSection
from renderers import Finisher, Podium, Theme, podium_png, podium_text

TITLES_SHOWN = 3
THIS_MONTH = "now"

MONTH_CHOICE = Choice("month", lambda: _("This month"))
SEASON_REFUSALS = {
    "month_to_come": Wording(
        N_("That month has not started."), example("leaderboard", game=MONTH_CHOICE)
    ),
    "bad_month": Wording(
        N_("Write a month like `2027-01`. Its leaderboard counts all games together."),
        example("leaderboard", game=MONTH_CHOICE),
    ),
    "role_not_for_giving": Wording(N_("I cannot give that role to anybody. Make a new one.")),
    "role_out_of_reach": Wording(
        N_("To give a role I need the Manage Roles permission, and my own role must be above it.")
    ),
    "role_above_you": Wording(
        N_("To choose that role you need the Manage Roles permission, and a role above it.")
    ),
}


def month_button() -> Button:
    return button(pgettext("button", "This month"), "month", THIS_MONTH, 1)


def month_name(month: str) -> str:
    return format_skeleton("yMMMM", datetime.strptime(month, "%Y-%m"), locale=locale())


def table_reply(table: MonthTable) -> Reply:
    lines = table_lines(table.rows, table.own, lambda row: _row(row, table))
    if not lines:
        lines = [_("No rated games in this month.")]
    if table.page == 1:
        lines += _tie_break(table.rows)
    if table.ends_at is not None:
        lines.append(_("The month ends {when}.", when=words.moment(table.ends_at)))
    rule = _(
        "You get up to {points} points for each opponent: your share of the rated games between "
        "you. You get half if they have played nobody else.",
        points=POINTS_PER_OPPONENT,
    )
    title = _("Leaderboard: {month}", month=month_name(table.month))
    title = paged_title(title, table.page, table.pages)
    near = [month_after(table.month, step) for step in ((-1,) if table.ends_at else (-1, 1))]
    months = tuple(button(month_name(month), "month", month, 1) for month in near)
    steps = pager(table.page, table.page < table.pages, "month", table.month)
    if table.ends_at and not table.rows:
        steps = ((form_button(),),)
    return Reply(words.paragraphs(*lines, words.small(rule)), rows=(*steps, months), title=title)


def _tie_break(rows: list[SeasonRow]) -> list[str]:
    """What decides the first place, if points do not."""
    if len(rows) < 2:
        return []
    best, second = rows[0].placing, rows[1].placing
    if best.rank != 1 or not best.points or best.points != second.points:
        return []
    if best.opponents != second.opponents:
        reason = _("more opponents")
    else:
        reason = _("the earlier last game, or else the older account")
    return [tie_break_line(words.bold(rows[0].name), words.bold(rows[1].name), reason)]


def _points(row: SeasonRow) -> str:
    return ngettext("{count} point", "{count} points", row.placing.points)


def _row(row: SeasonRow, table: MonthTable) -> str:
    rank, _user_id, points, opponents = row.placing
    crown = " 👑" if rank == 1 and points and table.ends_at is None else ""
    met = ngettext("{count} opponent", "{count} opponents", opponents)
    return f"`{rank}.` {words.bold(row.name)}{crown} · {_points(row)} · {met}"


def champion_reply(news: ChampionNews) -> Reply:
    best, month = news.podium[0], month_name(news.month)
    finishers = tuple(Finisher(row.placing.rank, row.name, _points(row)) for row in news.podium)
    podium = Podium(_("Champion of the month"), month, finishers, labels())
    picture = Picture("podium.png", partial(podium_png, podium, Theme.DARK), podium_text(podium))
    champion = words.address(Seat(best.placing.user_id, name=best.name), news.pingable)
    text = _("👑 {player} is the champion of {month}!", player=champion, month=month)
    text = words.paragraphs(text, *_tie_break(news.podium))
    table = button(pgettext("button", "Leaderboard"), "month", news.month, 1)
    return Reply(text, (picture,), ((table,),), news.pingable)


def titles_section(months: list[str]) -> ProfileSection:
    if not months:
        return ProfileSection()
    more = ["…"] if len(months) > TITLES_SHOWN else []
    named = commas([*map(month_name, months[:TITLES_SHOWN]), *more])
    count = ngettext("{count} month", "{count} months", len(months))
    return ProfileSection([(_("Champion"), count)], [_("👑 Champion: {months}", months=named)])


def channel_setting(channel_id: int | None) -> str:
    return words.channel(channel_id) if channel_id else switch_text(False)


def role_setting(role_id: int | None) -> str:
    return words.role(role_id) if role_id else switch_text(False)
