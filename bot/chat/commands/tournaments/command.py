"""The `tournament` command and its buttons."""

import re
from dataclasses import replace
from difflib import get_close_matches
from typing import Annotated

import discord

from bot.chat.commands.tournaments.attendance import warn_of_blocked
from bot.chat.handling.arguments import Arguments
from bot.chat.handling.call import Call
from bot.chat.handling.command import Action, Command, Shortcuts, number
from bot.chat.handling.options import OneOf
from bot.chat.receiving.interaction_call import InteractionCall
from bot.game.errors import Refusal
from bot.game.tournaments.scoring import Format
from bot.game.typed_cells import fold
from bot.service.tournaments import entering, organising
from bot.ui.help import topic_reply
from bot.ui.notices import PERMISSION_NAMES
from bot.ui.reply import Reply
from bot.ui.tournaments import notices
from bot.ui.tournaments.help import TOURNAMENT_HELP
from bot.ui.tournaments.standings import live_reply, page_reply
from bot.ui.zones import start_in_words


def _may_organise(call: Call) -> bool:
    return call.has_permission("manage_guild") or call.has_permission("manage_events")


def _require_organiser(call: Call) -> None:
    if not call.place.guild_id:
        raise Refusal("servers_only")
    if not _may_organise(call):
        raise Refusal("not_an_organiser")


def _require_own(call: Call, arguments: Arguments) -> None:
    """An organiser who types `leave @somebody` must not lose their own game by it."""
    if any(each.id not in (call.user.id, call.the_bot.id) for each in arguments.people):
        raise Refusal("only_for_yourself")


async def new(call: Call, text: str) -> None:
    _require_organiser(call)
    if call.destination.outside:
        raise Refusal("outside_thread")
    if missing := call.destination.missing_to_post:
        raise Refusal("cannot_post", permission=PERMISSION_NAMES[missing])
    created = await call.act(organising.create, text, isinstance(call.channel, discord.TextChannel))
    if created.tournament.starts_at:
        await call.deliver()
        async with call.wording(private=True):
            said = [start_in_words(created.tournament.starts_at, created.zone)]
            said += [notices.zone_guessed().text] if created.guessed_zone else []
            await call.whisper(Reply("\n".join(said)))


async def join(call: Call, tournament_id: int | None = None) -> None:
    joined = await call.act(entering.join, tournament_id)
    async with call.wording(private=True):
        await call.whisper(notices.joined(joined, call.user.name))
    await warn_of_blocked(call, joined.id)


async def pause(call: Call, tournament_id: int | None = None) -> None:
    paused = await call.act(entering.pause, tournament_id)
    async with call.wording(private=True):
        await call.whisper(notices.paused(paused, call.user.name))


async def leave(call: Call) -> None:
    await call.act(entering.leave, None)
    async with call.wording(private=True):
        await call.whisper(notices.left(call.user.name))


async def start(call: Call, tournament_id: int | None = None) -> None:
    _require_organiser(call)
    started = await call.act(organising.start, tournament_id)
    if started.place.channel_id != call.place.channel_id:
        async with call.wording(private=False):
            await call.reply(notices.started(started))


async def cancel(call: Call) -> None:
    _require_organiser(call)
    cancelled = await call.act(organising.cancel, None)
    if cancelled.place.channel_id != call.place.channel_id:
        await call.reply(notices.cancelled(cancelled))


async def tap_leave(call: InteractionCall, tournament_id: int, sure: int) -> None:
    at_stake = await call.read(entering.game_at_stake, tournament_id)
    if at_stake and not sure:
        await call.whisper(notices.leave_question(tournament_id, call.user.id))
        return
    await call.act(entering.leave, tournament_id)
    await call.show(notices.left(call.user.name))


async def tap_cancel(call: InteractionCall, tournament_id: int, sure: int) -> None:
    _require_organiser(call)
    if sure:
        await call.show(notices.cancelled(await call.act(organising.cancel, tournament_id)))
    else:
        await call.read(organising.find_live, tournament_id)
        await call.whisper(notices.cancel_question(tournament_id, call.user.id))


async def show(call: Call, tournament_id: int | None = None, page: int | None = None) -> None:
    table = await call.read(organising.look, tournament_id)
    if table is None:
        await call.reply(notices.none_yet(_may_organise(call)))
    elif page is not None:
        await call.show(page_reply(table, page, call.user.id))
    elif table.tournament.live and table.tournament.place.channel_id == call.place.channel_id:
        await call.act(organising.bring_down, table.tournament.id)
    else:
        reply = live_reply(table)
        if not table.tournament.live and _may_organise(call):
            reply = replace(reply, rows=(*reply.rows, notices.new_buttons()))
        await call.reply(reply)
    if table and page in (None, 1):
        await warn_of_blocked(call, table.tournament.id)


_PLAIN = {"join": join, "leave": leave, "pause": pause, "start": start, "cancel": cancel}
_MEANINGS = {
    **{word: word for word in ("new", "help", *_PLAIN)},
    **dict.fromkeys(("create", "make"), "new"),
    **dict.fromkeys(("enter", "register", "signup", "resume", "rejoin"), "join"),
    **dict.fromkeys(("quit", "withdraw"), "leave"),
    "begin": "start",
    **dict.fromkeys(("standings", "status", "show", "info", "list", "page"), "show"),
    **dict.fromkeys(("players", "results", "leaderboard", "table", "pairings"), "show"),
}
_NAMED_ONLY = dict.fromkeys(("stop", "end", "abort", "delete"), "cancel")
"""Whoever types these may want it finished, with a podium, and not called off."""
_Action = Annotated[str | None, OneOf({name: name for name in ("new", *_PLAIN)})]


def _read_action(text: str) -> tuple[str, str]:
    """What the first word asks for, and the words that go with it."""
    text = re.sub(r"\bsign[\s-]up\b", "signup", fold(text))
    first = re.match(r"\W*([^\W\d]\w*)(.*)", text, re.DOTALL)
    if first is None:
        return "show", text
    word, rest = first.groups()
    if word in _MEANINGS:
        return _MEANINGS[word], rest
    if re.search(r"\b(?:swiss|arena)\b", text):
        return "new", text
    close = get_close_matches(word[:20], ["new", *_PLAIN], 1, 0.7)
    if guess := _NAMED_ONLY.get(word) or next(iter(close), None):
        raise Refusal("plan_guess", word=word, guess=guess)
    raise Refusal("tournament_word", word=word)


async def tournament(call: Call, action: _Action = None, options: str = "") -> None:
    if action is None:
        action, options = _read_action(options)
    if action == "new":
        await new(call, options)
        return
    arguments = Arguments(call, options)
    if action in ("join", "leave", "pause"):
        _require_own(call, arguments)
    page = arguments.number() if action == "show" else None
    arguments.word(("now",))
    arguments.finish()
    if action == "help":
        await call.reply(topic_reply("tournament", TOURNAMENT_HELP["tournament"]))
    elif action == "show":
        await show(call, page=page)
    else:
        await _PLAIN[action](call)


async def _typed(call: Call, text: str) -> None:
    await tournament(call, options=text)


COMMAND = Command(
    "tournament",
    tournament,
    typed=_typed,
    aliases=("tournaments", "tourney"),
    advisable=lambda now: not now.alone,
    shortcuts=Shortcuts(("join", "standings"), organising.is_here),
)
ACTIONS = (
    Action("tnew", new, (Format,), anywhere=False),
    Action("tjoin", join, (number,)),
    # Not `tjoin`, by which the live message is known.
    Action("tback", join, (number,)),
    Action("tpause", pause, (number,)),
    Action("tleave", tap_leave, (number, number)),
    Action("tstart", start, (number,)),
    Action("tcancel", tap_cancel, (number, number)),
    Action("ttable", show, (number, number)),
)
