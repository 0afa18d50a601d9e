"""What organisers see: the Manage panel, its forms and its questions."""

from collections.abc import Iterable

from bot.game.clock import DAY, MINUTE, SECOND, TimeControl
from bot.game.options import OpeningKind
from bot.game.tournaments.scoring import Format
from bot.game.tournaments.typed_name import LONGEST_NAME
from bot.game.variants import VARIANTS
from bot.service.tournaments.editing import rounds_possible
from bot.service.tournaments.standings import Table
from bot.store.delivery.posts import Post
from bot.store.tournaments.entrants import Entrant
from bot.store.tournaments.tournaments import Stage, Tournament
from bot.ui import words
from bot.ui.forms import Form, Listed, Menu, Option, TextField
from bot.ui.language import _, ngettext, pgettext
from bot.ui.reply import Button, Reply, Tone, button, button_id
from bot.ui.settings import question
from bot.ui.tournaments.help import SWISS
from bot.ui.tournaments.standings import heading, starts, terms

MOST_IN_A_MENU = 25
_ROUNDS = (3, 4, 5, 7)
_MINUTES = (15, 30, 45, 60, 90, 120, 180)
CLOCKS = {
    "1+2": TimeControl(MINUTE, 2 * SECOND),
    "3+2": TimeControl(3 * MINUTE, 2 * SECOND),
    "5+3": TimeControl(5 * MINUTE, 3 * SECOND),
    "10+5": TimeControl(10 * MINUTE, 5 * SECOND),
    "1day per move": TimeControl(DAY),
    "2days per move": TimeControl(2 * DAY),
}


def new_button() -> Button:
    return button(_("New tournament"), "tform", tone=Tone.MAIN)


def offer_form() -> Reply:
    text = _(
        "Tap the button to fill in a form, or send it in words, like {command}.", command=SWISS
    )
    return Reply(text, rows=((new_button(),),))


def new_form(usual_game: str) -> Form:
    return Form(_("New tournament"), button_id("tmake"), (_name(""), *_terms(usual_game)))


def edit_form(table: Table) -> Form:
    """All but the name is empty, and what stays empty is not changed."""
    tournament = table.tournament
    fields: Iterable[TextField | Menu]
    if tournament.stage is Stage.OPEN:
        fields = _terms(None)
    elif tournament.format is Format.ARENA:
        fields = [Menu(_("Format"), "format", _arenas(), least=0)]
    else:
        rounds = rounds_possible(tournament, len(table.rows))
        fields = [Menu(_("Format"), "format", _swisses(rounds), least=0)]
    form_id = button_id("tchange", tournament.id)
    return Form(_("Fill in only what changes"), form_id, (_name(tournament.name), *fields))


def _name(name: str) -> TextField:
    return TextField(_("Name"), "name", name, longest=LONGEST_NAME)


def _terms(usual_game: str | None) -> tuple[TextField | Menu, ...]:
    """For a new tournament, which has a usual game, the usual answers are chosen."""
    is_new = usual_game is not None
    swiss = Option(_("Swiss: as many rounds as the players need"), "swiss", chosen=True)
    formats = (*[swiss] * is_new, *_swisses(_ROUNDS), *_arenas())
    games = tuple(Option(words.game_title(game), game, game == usual_game) for game in VARIANTS)
    clocks = tuple(
        Option(words.control(control), typed, is_new and typed == "5+3")
        for typed, control in CLOCKS.items()
    )
    return (
        Menu(_("Format"), "format", formats, least=int(is_new)),
        Menu(pgettext("form", "Game"), "game", games, least=int(is_new)),
        Menu(pgettext("form", "Clock"), "clock", clocks, least=int(is_new)),
        # Translators: two start times, in words that the bot can read.
        TextField(_("Start time"), "start", example=_("in 30 minutes · Friday 20:00")),
    )


def _swisses(rounds: Iterable[int]) -> tuple[Option, ...]:
    return tuple(
        Option(
            ngettext("Swiss: {count} round", "Swiss: {count} rounds", count),
            f"swiss {count} rounds",
        )
        for count in rounds
    )


def _arenas() -> tuple[Option, ...]:
    return tuple(
        Option(
            ngettext("Arena: {count} minute", "Arena: {count} minutes", count), f"arena {count}m"
        )
        for count in _MINUTES
    )


def panel(table: Table) -> Reply:
    tournament = table.tournament
    is_open = tournament.stage is Stage.OPEN
    onward = button(_("Finish now"), "tfinish", tournament.id, 0)
    if is_open:
        onward = button(pgettext("button", "Start"), "tstart", tournament.id)
    row = (
        button(pgettext("button", "Edit"), "tedit", tournament.id, tone=Tone.MAIN),
        onward,
        button(_("Cancel tournament"), "tcancel", tournament.id, 0, tone=Tone.DANGER),
    )
    menus = [_options(tournament)] if is_open else []
    players = tuple(
        Option(words.unformatted(entrant.name), str(entrant.user_id))
        for entrant in (row.entrant for row in table.rows)
        if entrant.user_id and not entrant.removed
    )
    if players:
        listed = players if len(players) <= MOST_IN_A_MENU else Listed.PEOPLE
        menus.append(Menu(_("Remove a player"), button_id("twho", tournament.id), listed))
    text = words.paragraphs(words.channel(tournament.place.channel_id), summary(tournament))
    return Reply(text, rows=(row,), title=heading(tournament), menus=tuple(menus))


def _options(tournament: Tournament) -> Menu:
    """Each says what it does, so that it does no more on a panel that is out of date."""
    options = [
        Option(_("Hold it only once"), "once")
        if tournament.weekly_from
        else Option(_("Repeat it every week"), "weekly"),
        Option(_("Make the games rated"), "rated")
        if tournament.options.casual
        else Option(_("Make the games casual"), "casual"),
        Option(_("Play in the channel"), "nothread")
        if tournament.threads
        else Option(_("Play in threads"), "thread"),
    ]
    if tournament.options.opening is OpeningKind.BALANCED:
        options.append(Option(_("Start from the empty board"), "empty"))
    elif tournament.options.allows_opening(OpeningKind.BALANCED):
        options.append(Option(_("Start from balanced openings"), "balanced"))
    return Menu(_("Change an option"), button_id("toption", tournament.id), tuple(options))


def summary(tournament: Tournament) -> str:
    return words.paragraphs(terms(tournament), starts(tournament))


def edited(tournament: Tournament) -> Reply:
    channel = words.channel(tournament.place.channel_id)
    return Reply(_("The tournament in {channel} is changed.", channel=channel))


def finished(tournament: Tournament) -> Reply:
    channel = words.channel(tournament.place.channel_id)
    return Reply(_("The tournament in {channel} is finished.", channel=channel))


def removed(entrant: Entrant) -> Reply:
    player = words.name(entrant.seat)
    return Reply(_("{player} is removed from the tournament for good.", player=player))


def remove_question(tournament_id: int, entrant: Entrant, user_id: int) -> Reply:
    text = _(
        "Remove {player}? They cannot join this tournament again, and get no medal.",
        player=words.name(entrant.seat),
    )
    yes = button(_("Yes, remove"), "tremove", tournament_id, entrant.user_id or 0, tone=Tone.DANGER)
    return question(text, yes, user_id)


def start_question(tournament: Tournament, user_id: int) -> Reply:
    yes = button(_("Yes, start now"), "tearly", tournament.id, 1, tone=Tone.DANGER)
    text = _("Start the tournament now, instead of at that time?")
    return question(words.paragraphs(starts(tournament), text), yes, user_id)


def finish_question(tournament: Tournament, user_id: int) -> Reply:
    text = _(
        "Finish the tournament in {channel} now? The standings decide the medals, and unfinished "
        "games do not count.",
        channel=words.channel(tournament.place.channel_id),
    )
    yes = button(_("Yes, finish it"), "tfinish", tournament.id, 1, tone=Tone.DANGER)
    return question(text, yes, user_id)


def cancel_question(tournament: Tournament, user_id: int) -> Reply:
    channel = words.channel(tournament.place.channel_id)
    text = words.sentences(
        _("Cancel the tournament in {channel} for everybody?", channel=channel),
        _("That also ends its weekly series.") if tournament.weekly_from else "",
    )
    yes = button(_("Yes, cancel it"), "tcancel", tournament.id, 1, tone=Tone.DANGER)
    return question(words.paragraphs(text, starts(tournament)), yes, user_id)


def starts_kept(_post: Post) -> Reply:
    return Reply(
        _(
            "Scheduled tournaments start at the same moment as before, and weekly ones keep the "
            "time that this is in the new zone. To move one, tap Manage on it."
        )
    )
