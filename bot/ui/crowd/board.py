"""The crowd's live board, and its ending."""

from collections.abc import Sequence
from dataclasses import replace

from bot.game.clock import TimeControl
from bot.game.crowd import tally
from bot.game.notation import cell_name
from bot.service.crowd.board import CrowdNews, challengers_time
from bot.store.crowd import Ballot, CrowdEnding
from bot.store.people.users import Preferences
from bot.store.play.games import Seat
from bot.ui import words
from bot.ui.examples import example
from bot.ui.language import _, listing, ngettext, pgettext
from bot.ui.reply import Button, Picture, Reply, Tone, board_picture, button, button_id
from bot.ui.scenes import marks_of, position_scene
from renderers import LineStyle, Stroke, View, seat_symbol

CELLS_LISTED = 3
LATEST_VOTERS = 8
LISTED = 5
"""Games, in `games`."""
CREDITED = 15
"""At 32 escaped characters each, so many names fit a message beside a board in text."""


def board_reply(news: CrowdNews) -> Reply:
    game = news.game
    title = words.game_title(game.position.variant.id)
    lines = [
        _("This channel has a crowd game already:") if news.running_already else "",
        f"**{title}** · {words.versus(_side(news, 0), _side(news, 1))}",
        *_last_moves(news),
        *(_ending(news) if game.ending else _next_move(news)),
    ]
    pinged = news.challenger if news.ping_challenger and game.opponent_to_move else None
    return Reply(
        words.paragraphs(*lines),
        pictures=(_picture(news),),
        rows=(_next_games(news) if game.ending else _actions(news),),
        pings=frozenset([pinged.user_id] if pinged else []),
        fleeting=not game.ending,
    )


def game_lines(games: Sequence[CrowdNews]) -> list[str]:
    return [
        _(
            "{game}: {players} in {channel}",
            game=words.game_title(news.game.position.variant.id),
            players=words.versus(_side(news, 0), _side(news, 1)),
            channel=words.channel(news.game.place.channel_id),
        )
        for news in games[:LISTED]
    ]


def board_marks(game_id: int) -> tuple[str, ...]:
    return (button_id("crowd-pad", game_id),)


def _picture(news: CrowdNews) -> Picture:
    position, usual = news.game.position, Preferences()
    votes = tally(ballot.cell for ballot in news.ballots)
    scene = replace(position_scene(position), votes=tuple(votes), headed=False)
    lines = () if position.winner is None else position.complete_lines(position.winner)
    if news.game.ending:
        strokes = tuple(Stroke(line, LineStyle.WIN, position.winner) for line in lines)
        scene = replace(scene, strokes=strokes, landings=())
    climbs = position.variant.geometry.any_climbs(lines)
    return board_picture(scene, View.TOWER if climbs else usual.view, usual.theme)


def _opponent(news: CrowdNews) -> Seat:
    if news.challenger:
        return Seat(news.challenger.user_id, name=news.challenger.name)
    return Seat(None, news.game.level)


def _side(news: CrowdNews, seat: int) -> str:
    symbol = seat_symbol(marks_of(news.game.position.variant, 2), seat)
    # Translators: all the members of a channel, who play as one by voting.
    crowd = words.bold(_("The crowd"))
    return f"{symbol} {crowd if seat == news.game.crowd_seat else words.name(_opponent(news))}"


def _last_moves(news: CrowdNews) -> list[str]:
    game, lines = news.game, []
    for turn, cell in list(enumerate(game.position.moves))[-2:]:
        name = cell_name(game.position.variant, cell)
        if turn % 2 != game.crowd_seat:
            player = words.name(_opponent(news))
            lines.append(_("{player} played **{cell}**.", player=player, cell=name))
        elif turn == game.turn - 1 or not game.ending:
            share = f"{len(_voters_for(cell, news.last_ballots))}/{len(news.last_ballots)}"
            # Translators: {share} is like 5/9.
            lines.append(_("The crowd played **{cell}** (votes: {share}).", cell=name, share=share))
    return [words.sentences(*lines)] if lines else []


def _voters_for(cell: int, ballots: Sequence[Ballot]) -> list[str]:
    return [ballot.name for ballot in ballots if ballot.cell == cell]


def _next_move(news: CrowdNews) -> list[str]:
    game, opponent = news.game, _opponent(news)
    if game.crowd_to_move:
        return _vote(news)
    if game.waits_for:
        waits = _(
            "{player} waits: this position is too similar to game {number}, so a move here could "
            "help there. This game continues when that one is different enough, or has ended.",
            player=words.name(opponent),
            number=game.waits_for,
        )
        return [waits]
    if game.level:
        return [_("{player} is thinking…", player=words.name(opponent))]
    player = words.address(opponent, frozenset([opponent.user_id or 0] * news.ping_challenger))
    clock = words.control(TimeControl(challengers_time(game)))
    # Translators: {clock} is like "1 day per move".
    return [_("{player}, it is your turn ({clock}).", player=player, clock=clock)]


def _vote(news: CrowdNews) -> list[str]:
    position = news.game.position
    cell = words.sample_cell(position.variant, position.legal_moves())
    how = _(
        "Tap Vote, or type {command}. If you are in another game here, add `crowd`.",
        command=example("move", cell=cell),
    )
    if news.closes_at is None:
        return [_("The crowd is to move, and anybody can vote."), words.small(how)]
    leading = tally(ballot.cell for ballot in news.ballots)[:CELLS_LISTED]
    cells = " · ".join(f"**{cell_name(position.variant, cell)}** {n}" for cell, n in leading)
    # Translators: {cells} are the cells with the most votes, and {when} is like "in 30 seconds".
    count = ngettext(
        "{count} vote: {cells}. Voting ends {when}.",
        "{count} votes: {cells}. Voting ends {when}.",
        len(news.ballots),
        cells=cells,
        when=words.moment(news.closes_at),
    )
    latest = listing(words.plain(ballot.name) for ballot in news.ballots[-LATEST_VOTERS:])
    return [count, words.small(_("Latest to vote: {players}", players=latest)), words.small(how)]


def _ending(news: CrowdNews) -> list[str]:
    game, player = news.game, words.name(_opponent(news))
    if game.ending is CrowdEnding.LAPSED:
        return [_("Nobody played on, so this game has ended without a result.")]
    if game.ending is CrowdEnding.STOPPED:
        return [_("This game was stopped. Nobody wins.")]
    if game.ending is CrowdEnding.RESIGNED:
        return [_("🏆 The crowd wins: {player} resigned.", player=player)]
    if game.ending is CrowdEnding.OUT_OF_TIME:
        return [_("🏆 The crowd wins: {player} ran out of time.", player=player)]
    if game.winner is None:
        return [_("It is a draw: nobody can make a line.")]
    if game.winner != game.crowd_seat:
        return [_("🏆 {player} beats the crowd!", player=player)]
    voters = [words.bold(name) for name in _voters_for(game.position.moves[-1], news.last_ballots)]
    credited = listing(voters)
    if (more := len(voters) - CREDITED) > 0:
        others = ngettext("and {count} more", "and {count} more", more)
        credited = f"{', '.join(voters[:CREDITED])} {others}"
    credit = _("The winning move came from {players}.", players=credited) if voters else ""
    return [_("🏆 The crowd wins!"), credit]


def _actions(news: CrowdNews) -> tuple[Button, ...]:
    game = news.game
    challengers_turn = game.opponent_to_move and not game.level
    # Translators: a verb: cast a vote.
    label = pgettext("button", "Move") if challengers_turn else pgettext("button", "Vote")
    return (
        button(label, "crowd-pad", game.id, tone=Tone.MAIN),
        button(_("End the game"), "crowd-end", game.id),
    )


def _next_games(news: CrowdNews) -> tuple[Button, ...]:
    terms = news.game.position.variant.id, news.game.vote_length or 0
    label = _("Next: level {level}", level=words.level(news.next_level))
    return (
        button(label, "crowd-next", *terms, str(news.next_level), tone=Tone.GOOD),
        button(_("Challenge the crowd"), "crowd-challenge", *terms),
    )
