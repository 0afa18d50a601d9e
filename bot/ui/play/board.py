"""The message that goes with a board: what happened, and whose turn it is."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from bot.game.claims import ClaimFlaw, flaw_in
from bot.game.clock import SECOND
from bot.game.events import EventKind
from bot.game.notation import cell_name, cell_names
from bot.game.options import OpeningKind
from bot.game.state import OwnedLine, State
from bot.service.delivery.news import GameNews
from bot.service.play.games import Game
from bot.service.standings.strengths import level_met
from bot.ui import words
from bot.ui.examples import example
from bot.ui.extra_buttons import NO_EXTRAS, Extras
from bot.ui.help import challenge_button, leaderboard_button
from bot.ui.language import N_, _, listing, pgettext, reader
from bot.ui.line_names import named_lines
from bot.ui.pads import board_rows, how_to_tap
from bot.ui.play import ending
from bot.ui.play.guide import guide_lines, guide_picture, view_with_guide
from bot.ui.play.levels import first_turn_terms, guide_offer, level_cost, next_game_buttons
from bot.ui.play.more import block_doors
from bot.ui.play.results import match_score
from bot.ui.refusals import explain
from bot.ui.reply import Button, Picture, Reply, Rows, Tone, button, button_id, first_in_colour
from bot.ui.scenes import final_lines, game_picture, heading, lineup, player, symbol
from bot.ui.variants import PRESENTATIONS
from renderers import View

_FALSE_CLAIMS = {
    ClaimFlaw.NO_LINE: N_("{player}, `{cells}` is a false claim: these cells are not on one line."),
    ClaimFlaw.NOT_LAST: N_(
        "{player}, `{cells}` is a false claim: that line does not pass through your last counter."
    ),
    ClaimFlaw.NOT_YOURS: N_("{player}, `{cells}` is a false claim: that line is not all yours."),
}
_DEEDS = {
    EventKind.DONE: N_("{player} is done claiming."),
    **ending.DEPARTURES,
    EventKind.ABORT: N_("{player} aborted the game."),
    EventKind.GIVE_TIME: N_("{player} gave the opponent more time."),
    EventKind.GUIDE_ON: N_("The guide is on."),
    EventKind.GUIDE_OFF: N_("The guide is off."),
}


def board_marks(game_id: int) -> tuple[str, ...]:
    """The buttons by which a game's board is known: no other public message has them."""
    return tuple(button_id(action, game_id) for action in ("more", "rematch", "replay"))


def board_reply(news: GameNews, extras: Extras = NO_EXTRAS, has_pad: bool = True) -> Reply:
    game, state = news.game, news.game.state
    seqs = range(len(game.events) if news.first is None else news.first, len(game.events))
    told = _told(game, seqs)
    lines = told
    if not seqs:
        lines = _heading(news) + _recap(game)
    elif news.live or not told:  # A channel holds many games.
        lines = _heading(news) + _dropped_out(game, seqs.start) + told
    if news.moved and not game.state.outcome:
        lines.append(_("This game cannot continue where it was, so it continues here."))
    if news.refused:
        lines.append(explain(news.refused, game.options.variant, "claim"))
    if state.outcome:
        lines += [*ending.summary(news), guide_offer(news.next_game)]
    else:
        if _has_score(game):
            lines.append(_("Score: {scores}", scores=ending.score_line(game)))
        lines += _summons(news) + _status(news, news.pingable, has_pad)
        if state.guide:
            lines += guide_lines(news)
    picture = guide_picture(news) if state.guide and not state.outcome else _picture(news)
    text, rows = words.paragraphs(*lines), _buttons(news, extras)
    return Reply(text, (picture,), rows, news.pingable, fleeting=news.live and not state.outcome)


def _picture(news: GameNews) -> Picture:
    game = news.game
    fresh = range(len(game.events) if news.fresh is None else news.fresh, len(game.events))
    claimed = [line for seq in fresh for line in _scored_by(game, seq)]
    view = news.view or news.preferences.view
    if game.state.guide and not news.view:  # The last board looks like those before it.
        view = view_with_guide(view)
    return game_picture(game, view, news.preferences.theme, claimed, asked=bool(news.view))


def copy_reply(news: GameNews) -> Reply:
    """A running game's board away from where it is played. It is never updated, so has no pad."""
    # Translators: a noun: how the board is drawn.
    view = button(pgettext("button", "View"), "views", news.game.id)
    return replace(board_reply(news, has_pad=False), rows=((view,),))


def view_reply(news: GameNews) -> Reply:
    """The board for one reader, with a choice of views."""
    game_id, shown = news.game.id, news.view or news.preferences.view
    views = tuple(
        button(words.look_title(view), "view", game_id, view, disabled=view == shown)
        for view in View
    )
    keep = button(
        # Translators: {view} is grid, row, tower or text.
        _("Always use {view}", view=words.look_name(shown)),
        "pref",
        "view",
        shown,
        tone=Tone.MAIN,
    )
    return replace(board_reply(news, has_pad=False), rows=(views, (keep,)))


def _scored_by(game: Game, seq: int) -> list[OwnedLine]:
    kind, seat, cells, _at = game.events[seq]
    if kind is EventKind.CLAIM and seat is not None:
        return [OwnedLine(seat, cells)]
    if kind is not EventKind.MOVE or not game.options.auto:
        return []
    # A line is scored by the last of its counters to be placed.
    order = {cell: number for number, cell in enumerate(game.state.position.moves)}
    claims = game.state.claims
    return [
        own for own in claims if max(own.line, key=lambda cell: order.get(cell, -1)) == cells[0]
    ]


def _told(game: Game, seqs: range) -> list[str]:
    told: list[str] = []
    # One counter in 4D can make many lines, so a player's claims in a row share a sentence.
    for _same, run in groupby(seqs, lambda seq: game.events[seq][:2]):
        scored: list[OwnedLine] = []
        for seq in run:
            told += filter(None, _happening(game, seq))
            scored += _scored_by(game, seq)
        if scored:
            told.append(_scored(game, scored))
    return told


def _happening(game: Game, seq: int) -> list[str]:
    (kind, seat, cells, _at), variant = game.events[seq], game.options.variant
    if seat is None or game.was_given(seq):
        return []
    if kind is EventKind.DONE and (game.seats[seat].level or game.state.outcome):
        return []
    who = player(game, seat)
    if kind is EventKind.MOVE:
        cell = cell_name(variant, cells[0])
        return [_("{player} played **{cell}**.", player=who, cell=cell)]
    if kind is EventKind.UNDO:
        undone = words.undone_moves(State.replay(game.options, game.events[:seq]), seat)
        cost = level_cost(game) or words.small(_("The game is unrated."))
        # Translators: these moves were taken back.
        return [_("Undone: {cells}.", cells=undone), cost]
    if kind is EventKind.FALSE_CLAIM:
        flaw = flaw_in(State.replay(game.options, game.events[:seq]).position, seat, cells)
        assert flaw is not None
        false = _(_FALSE_CLAIMS[flaw], player=who, cells=cell_names(variant, cells))
        return [words.sentences(false, _("You can claim no more lines with this counter."))]
    return [_(_DEEDS[kind], player=who)] if kind in _DEEDS else []


def _scored(game: Game, owned: list[OwnedLine]) -> str:
    scorer = player(game, owned[0].seat)
    line = named_lines(game.options.variant, [claim.line for claim in owned])
    if game.options.auto:
        # Translators: {line} reads like "the pillar `1a1 2a1 3a1`", and is never declined.
        return _("{player} scores {line}!", player=scorer, line=line)
    # Translators: to claim a line is to point it out, which scores it.
    return _("{player} claims {line}!", player=scorer, line=line)


def _has_score(game: Game) -> bool:
    state = game.state
    aborted = state.outcome and state.outcome.ranks is None
    return bool(state.scores and state.position.moves and not aborted)


def _heading(news: GameNews) -> list[str]:
    game, variant_id = news.game, news.game.options.variant.id
    score = [match_score(game, news.match)] if news.match and not game.state.outcome else []
    players = [] if _has_score(game) else [lineup(game)]  # The score names them too.
    if news.first and news.live:  # The terms were told at the start; now the room is needed.
        return [heading(game), *players, *score]
    rated = game.rated and game.row.status != "aborted"
    by_choice = game.options.casual or any(seat.level for seat in game.seats)
    terms = words.terms(game.options, rated, game.row.is_world, lapsed=not (rated or by_choice))
    lines = [f"{heading(game)} · {terms}", *players, *score]
    if opening := _about_opening(game):
        lines.append(words.small(opening))
    if news.series and news.first == 0 and not game.state.outcome:
        lines.append(ending.series_line(news))
    if news.newcomer and not game.state.outcome:
        # Against the computer there is time for the tutorial, which tells the goal.
        # That of 3T speaks of claims, so it is left out where the bot scores.
        goal = PRESENTATIONS[variant_id].goal
        goal = "" if level_met(game) or game.options.auto else _(goal)
        lines.append(words.small(words.sentences(goal, _("New here? Tap More, then Tutorial."))))
    return lines


def _about_opening(game: Game) -> str:
    if game.set_up:
        return _("This game starts from a chosen position, so a win does not beat the level.")
    if game.state.everyone_moved or game.options.opening is OpeningKind.EMPTY:
        return ""
    if game.options.opening is OpeningKind.BALANCED:
        return _("I placed the first counters, so that both sides have the same chances.")
    if not game.opening:
        return _("The players are about equally strong, so this game needs no odds.")
    favoured = player(game, game.order_of_play[0])
    return _("I placed the first counters, to give {player} a head start.", player=favoured)


def _dropped_out(game: Game, before: int) -> list[str]:
    return ending.who_left(game, before) if game.state.position.dropped else []


def _recap(game: Game) -> list[str]:
    position = game.state.position
    lines = _dropped_out(game, len(game.events))
    for cell in position.moves[-1:] if game.state.moved or game.set_up else ():
        seat = position.owner(cell)
        assert seat is not None
        lines.append(
            _(
                "Last move: {symbol} **{cell}**.",
                symbol=symbol(game, seat),
                cell=cell_name(position.variant, cell),
            )
        )
    return lines


def _summons(news: GameNews) -> list[str]:
    """Mentions those who are pinged although the game does not wait for them."""
    others = news.pingable.difference(news.awaited)
    names = [words.address(seat, others) for seat in news.game.seats if seat.user_id in others]
    # Translators: {players} is one name or several, spoken to.
    return [_("{players}: your game is here.", players=listing(names))] if names else []


def _status(news: GameNews, pings: frozenset[int], has_pad: bool) -> list[str]:
    game, state, variant = news.game, news.game.state, news.game.options.variant
    deadline = game.deadline(news.now)
    if state.turn is None:
        assert deadline is not None
        # Translators: here and everywhere, {when} reads like "in 10 minutes".
        end = _("The game ends {when}.", when=words.moment(deadline))
        return [words.sentences(_("All counters are placed."), *_last_tasks(game, pings), end)]
    mover = f"{symbol(game, state.turn)} {words.address(game.seats[state.turn], pings)}"
    if news.computer_waits_for:
        waits = _(
            "{player} waits: this position is too similar to game {number}, so a move here could "
            "help there. This game continues when that one is different enough, or has ended.",
            player=mover,
            number=news.computer_waits_for,
        )
        return [waits]
    if deadline is None:
        return [_("{player} is thinking…", player=mover)]
    lines = [
        _("{player} to move. Time runs out {when}.", player=mover, when=words.moment(deadline))
    ]
    if game.options.control.increment is not None:
        left = dict(enumerate(state.clock.banks)) | {state.turn: max(0, deadline - news.now)}
        banks = (f"{symbol(game, n)} {_minutes(left[n])}" for n in game.active_people)
        lines.append(_("Clocks: {clocks}", clocks=" · ".join(banks)))
    if state.turn not in state.moved:
        free = state.position.legal_moves()
        move = example("move", cell=words.sample_cell(variant, free))
        typing = "" if reader().taps_only else _("Or type a cell, like {command}.", command=move)
        if variant.centre is not None:
            lines.append(words.small(_("The centre counts for everybody.")))
        if has_pad:
            lines.append(words.small(words.sentences(how_to_tap(variant), typing)))
        lines.append(first_turn_terms(game))
    elif _is_new_to_claims(game, state.turn):
        tip = _("See a line through your last counter? Claim it before you move again.")
        lines.append(words.small(tip))
    return lines


def _is_new_to_claims(game: Game, seat: int) -> bool:
    state = game.state
    has_claimed = any(claim.seat == seat for claim in state.claims)
    return game.options.has_claims and seat not in state.barred and not has_claimed


def _last_tasks(game: Game, pings: frozenset[int]) -> Iterator[str]:
    state = game.state
    waited_for = {seat: words.address(game.seats[seat], pings) for seat in state.still_claiming}
    if free := [name for seat, name in waited_for.items() if seat not in state.barred]:
        # Translators: {players} is one name or several, spoken to.
        yield _(
            "{players}: claim any lines through your last counter, then tap Done.",
            players=listing(free),
        )
    if barred := [name for seat, name in waited_for.items() if seat in state.barred]:
        yield _("{players}: tap Done.", players=listing(barred))


def _minutes(length: int) -> str:
    minutes, seconds = divmod(length // SECOND, 60)
    return f"{minutes}:{seconds:02}"


def _buttons(news: GameNews, extras: Extras) -> Rows:
    game, state = news.game, news.game.state
    if not state.outcome:
        return board_rows(game, news.layer)
    row = []
    if state.moved:
        row += [
            *extras.final_board(game),
            # Translators: a button that shows the finished game again, as an animation.
            button(pgettext("button", "Replay"), "replay", game.id),
        ]
    if final_lines(state):
        # Translators: a button that shows the lines of an ended game of 3T, one at a time.
        row.append(button(pgettext("button", "Lines"), "lines", game.id, 0, "open"))
    row.append(button(pgettext("button", "View"), "views", game.id))
    if news.match and news.match.goes_on:
        return (tuple(row),)
    # In a tournament the next game comes by itself, and a retry is not worth changing sides in.
    if not (game.official or game.set_up):
        row.insert(0, button(pgettext("button", "Rematch"), "rematch", game.id))
    next_games = extras.next_step(game) + next_game_buttons(game, news.next_game)
    return first_in_colour(next_games, row, extras.advice(news.advice), _last_row(game))


def _last_row(game: Game) -> tuple[Button, ...]:
    if game.row.is_world:
        return block_doors(game.id)
    if game.official or game.row.is_solo or not game.row.place.in_server:
        return ()
    return challenge_button(game.options.variant.id), leaderboard_button(game.options.variant.id)
