"""The list of open challenges and running games."""

from collections.abc import Sequence

from bot.service.lobby.overview import ListedGame, Overview
from bot.service.play.games import Game
from bot.store.lobby.challenges import Challenge
from bot.store.play.games import Place
from bot.ui import words
from bot.ui.examples import example
from bot.ui.home import first_steps
from bot.ui.language import _
from bot.ui.paging import pager
from bot.ui.reply import Button, Reply, Tone, button, in_rows


def overview_reply(overview: Overview, other_games: Sequence[str] = ()) -> Reply:
    """`other_games` are lines that features have worded."""
    request = overview.request
    lines = [_running_game(listed, overview) for listed in overview.games] + list(other_games)
    title = _("Your games") if request.in_dm else _("Running games")
    if overview.challenges:
        heading = _("Open challenges")
        if lines:
            lines += ["", f"**{heading}**"]
        else:
            title = heading
        lines += [_challenge(challenge, overview) for challenge in overview.challenges]
    if overview.partial:
        lines.append(
            _("Use `/games` to see the ones in private channels too. Only you see that list.")
        )
    if not lines:
        start = example("play" if request.in_dm else "challenge")
        lines = [_("No game is running. Try {command}.", command=start)]
    watch = [
        button(_("Watch {number}", number=listed.game.id), "watch", listed.game.id)
        for listed in overview.games
    ]
    rows = (
        () if request.in_dm else tuple(map(_accept_button, overview.challenges)),
        *in_rows(watch),
        () if overview.games or overview.challenges else first_steps(),
        *pager(overview.page, overview.has_more, "games"),
    )
    return Reply("\n".join(lines), rows=tuple(filter(None, rows)), title=title)


def _accept_button(challenge: Challenge) -> Button:
    label = _("Accept: {player}", player=words.unformatted(challenge.invitations[0].name))
    return button(label, "take", challenge.id, tone=Tone.GOOD)


def _challenge(challenge: Challenge, overview: Overview) -> str:
    own = challenge.invitation_of(overview.request.user.id) if overview.request.in_dm else None
    names = [
        words.name(invitation) for invitation in challenge.invitations if not invitation.is_open
    ]
    place = challenge.place_of(own) if own else challenge.place
    heading = _heading(challenge.options.variant.id, words.versus(*names), place, overview)
    return f"{heading} · {words.challenge_terms(challenge)}"


def _running_game(listed: ListedGame, overview: Overview) -> str:
    game, (guild_id, channel_id, _parent) = listed.game, listed.place
    names = (words.name(game.seats[seat]) for seat in game.state.position.active_seats)
    heading = _heading(game.options.variant.id, words.versus(*names), listed.place, overview)
    number = f"`{game.id}`"
    if channel_id and overview.request.in_dm:
        path = "/".join(map(str, filter(None, (guild_id or "@me", channel_id, listed.board_id))))
        number = f"[{number}](https://discord.com/channels/{path})"
    return f"{number} {heading} · {_awaited(game, listed.own_turn, overview)}"


def _heading(variant_id: str, players: str, place: Place, overview: Overview) -> str:
    title = words.game_title(variant_id)
    if not place.in_server or place.channel_id == overview.request.place.channel_id:
        return _("{game}: {players}", game=title, players=players)
    channel = words.channel(place.channel_id)
    return _("{game}: {players} in {channel}", game=title, players=players, channel=channel)


def _awaited(game: Game, own_turn: bool, overview: Overview) -> str:
    turn, deadline = game.state.turn, game.deadline(overview.request.now)
    if turn is None:
        assert deadline is not None
        return _("last claims, time runs out {when}", when=words.moment(deadline))
    player = words.name(game.seats[turn])
    if deadline is None:
        return _("{player} to move", player=player)
    if own_turn and overview.request.in_dm:
        return _("**your move**, time runs out {when}", when=words.moment(deadline))
    return _("{player} to move, time runs out {when}", player=player, when=words.moment(deadline))
