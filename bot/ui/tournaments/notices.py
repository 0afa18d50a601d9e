"""What entrants and organisers are told."""

from bot.game.clock import MINUTE
from bot.game.tournaments.scoring import Format
from bot.service.tournaments.entering import is_too_late
from bot.service.tournaments.errands import WantedThread
from bot.service.tournaments.games import patience
from bot.service.tournaments.posts import Notice
from bot.service.tournaments.standings import NoticeNews
from bot.store.tournaments.tournaments import Stage, Tournament
from bot.ui import words
from bot.ui.examples import example
from bot.ui.language import N_, _, listing, ngettext, pgettext
from bot.ui.reply import Reply, Tone, button
from bot.ui.settings import question
from bot.ui.tournaments.managing import new_button, summary
from bot.ui.tournaments.standings import heading

_NOTICES = {
    # Translators: in these, {players} is one name or several, spoken to.
    Notice.SOON: N_("⏰ {players}: the tournament starts {when}."),
    Notice.BYE: N_("{players}: you have no opponent in this round, and get 2 points."),
    Notice.WALKOVER: N_("{players}: your opponent in this round has left, so you get 2 points."),
    Notice.ROLL_CALL: N_(
        "{players}: your opponent has not moved yet. Tap the button to show that you are here, or "
        "you may both lose. Your time for that ends {when}."
    ),
    Notice.IDLE_DRAW: N_(
        "{players}: that draw gives no points. An agreed draw scores only once for each pair, "
        "and only after a third of the board is filled."
    ),
    Notice.BUSY: N_(
        "{players}: finish your other game. If it is still running {when}, you lose your "
        "tournament game."
    ),
    Notice.OUT: N_(
        "{players}: you did not play, so you are out of the tournament. Tap Join to come back."
    ),
    Notice.CHANGED: N_("{players}: the tournament has changed."),
    Notice.CANCELLED: N_("{players}: the tournament is cancelled."),
}


def notice_reply(news: NoticeNews) -> Reply:
    tournament = news.tournament
    names = [words.address(entrant.seat, news.pingable) for entrant in news.entrants]
    if news.notice is Notice.PAIRED:
        return Reply(_paired(tournament, names), pings=news.pingable)
    when = words.moment(news.until or tournament.starts_at or 0)
    text = _(_NOTICES[news.notice], players=listing(names), when=when)
    if news.notice is Notice.ROLL_CALL:
        here = button(pgettext("button", "I am here"), "there", tournament.id, tone=Tone.GOOD)
        return Reply(text, rows=((here,),), pings=news.pingable)
    if news.notice is Notice.CHANGED:
        text = words.paragraphs(text, f"**{heading(tournament)}**", summary(tournament))
    if news.notice is not Notice.OUT:
        return Reply(text, pings=news.pingable)
    if is_too_late(tournament, news.now, returning=True):
        text = _(
            "{players}: you did not play, so you are out of the tournament.", players=listing(names)
        )
        return Reply(text, pings=news.pingable)
    back = button(pgettext("button", "Join"), "tback", tournament.id, tone=Tone.GOOD)
    return Reply(text, rows=((back,),), pings=news.pingable)


def _paired(tournament: Tournament, names: list[str]) -> str:
    lines = [words.versus(*names[at : at + 2]) for at in range(0, len(names), 2)]
    if tournament.format is Format.SWISS:
        first = _(
            "**Round {round} of {rounds}**: two games. Each player moves first once.",
            round=tournament.round,
            rounds=tournament.rounds,
        )
    else:
        first = _("**Your next arena game**")
    lines.insert(0, first)
    if (wait := patience(tournament)) < tournament.options.control.allowance:
        rule = ngettext(
            "Make your first move within {count} minute, or you are out of the tournament.",
            "Make your first move within {count} minutes, or you are out of the tournament.",
            wait // MINUTE,
        )
        lines.append(words.small(rule))
    return "\n".join(lines)


def thread_name(wanted: WantedThread) -> str:
    players = words.versus(*(words.unformatted(words.raw_name(e.seat)) for e in wanted.players))
    if wanted.tournament.format is Format.ARENA:
        return _("Arena: {players}", players=players)
    return _("Round {round}: {players}", round=wanted.tournament.round, players=players)


def joined(tournament: Tournament, name: str, elsewhere: bool) -> Reply:
    if tournament.stage is Stage.OPEN:
        message = N_("{player}, you have joined. You play when the tournament starts.")
    elif tournament.format is Format.SWISS:
        message = N_("{player}, you have joined. You play from the next round.")
    else:
        message = N_("{player}, you have joined. You play as soon as an opponent is free.")
    where = words.small(words.channel(tournament.place.channel_id)) if elsewhere else ""
    return Reply(words.paragraphs(_(message, player=words.bold(name)), where))


def left(name: str) -> Reply:
    return Reply(_("{player}, you have left the tournament.", player=words.bold(name)))


def paused(tournament: Tournament, name: str) -> Reply:
    if tournament.stage is Stage.OPEN:
        return left(name)
    text = _(
        "{player}, you get no new opponent until you join again: {command}.",
        player=words.bold(name),
        command=example("tournament", action="join"),
    )
    if tournament.round_robin:
        text = words.sentences(text, _("You lose both games of each round that starts meanwhile."))
    elif tournament.format is Format.SWISS:
        text = words.sentences(text, _("You get no points for a round that starts meanwhile."))
    return Reply(text)


def ask_there(tournament: Tournament) -> Reply:
    channel = words.channel(tournament.place.channel_id)
    return Reply(_("Not everybody here can see {channel}. Ask there.", channel=channel))


def leave_question(tournament_id: int, user_id: int) -> Reply:
    yes = button(_("Yes, leave"), "tleave", tournament_id, 1, tone=Tone.DANGER)
    return question(
        _("Leave the tournament? You lose the game that you are playing."), yes, user_id
    )


def cancelled(tournament: Tournament) -> Reply:
    channel = words.channel(tournament.place.channel_id)
    return Reply(_("The tournament in {channel} is cancelled.", channel=channel))


def started(tournament: Tournament) -> Reply:
    channel = words.channel(tournament.place.channel_id)
    return Reply(_("The tournament in {channel} has started.", channel=channel))


def zone_guessed() -> Reply:
    return Reply(
        _(
            "I read that time in UTC. To use your own time zone, set it like {command}. Then "
            "tap Manage, and edit the start.",
            command=example("settings", setting="timezone", value="Europe/Berlin"),
        )
    )


def none_yet(may_organise: bool) -> Reply:
    text = _(
        "There is no tournament yet. A server or event manager can make one, like {command}.",
        command=example("tournament", action="new", options="swiss 3 rounds 5+3 in 30m"),
    )
    return Reply(text, rows=((new_button(),),) if may_organise else ())
