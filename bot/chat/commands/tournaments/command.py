"""The `tournament` command and its buttons."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from difflib import get_close_matches
from typing import Annotated

from bot.chat.commands.tournaments import access, managing
from bot.chat.commands.tournaments.attendance import warn_of_blocked
from bot.chat.handling.arguments import Arguments
from bot.chat.handling.call import Call
from bot.chat.handling.command import Action, Command, Shortcuts, number
from bot.chat.handling.options import OneOf
from bot.chat.receiving.interaction_call import InteractionCall
from bot.game.errors import Refusal
from bot.game.typed.cells import fold
from bot.service.tournaments import entering, organising
from bot.ui.help import topic_reply
from bot.ui.tournaments import notices
from bot.ui.tournaments.attendance import with_block_check
from bot.ui.tournaments.help import TOURNAMENT_HELP
from bot.ui.tournaments.managing import new_button
from bot.ui.tournaments.standings import live_reply, page_reply, reply_elsewhere


def _require_own(call: Call, arguments: Arguments) -> None:
    """An organiser who types `leave @somebody` must not lose their own game by it."""
    if any(each.id not in (call.user.id, call.the_bot.id) for each in arguments.people):
        raise Refusal("only_for_yourself")


async def join(call: Call, tournament_id: int | None = None) -> None:
    joined = await call.act(entering.join, (await access.meant(call, tournament_id)).id)
    async with call.wording(private=True):
        reply = notices.joined(joined, call.user.name, joined.place != call.place)
        await call.whisper(reply if call.can_whisper else with_block_check(reply, joined.id))
    await warn_of_blocked(call, joined.id)


async def pause(call: Call, tournament_id: int | None = None) -> None:
    paused = await call.act(entering.pause, tournament_id or (await access.meant(call, None)).id)
    async with call.wording(private=True):
        await call.whisper(notices.paused(paused, call.user.name))


async def leave(call: Call) -> None:
    await call.act(entering.leave, (await access.meant(call, None)).id)
    async with call.wording(private=True):
        await call.whisper(notices.left(call.user.name))


async def tap_leave(call: InteractionCall, tournament_id: int, sure: int) -> None:
    at_stake = await call.read(entering.game_at_stake, tournament_id)
    if at_stake and not sure:
        await call.whisper(notices.leave_question(tournament_id, call.user.id))
        return
    await call.act(entering.leave, tournament_id)
    await call.show(notices.left(call.user.name))


async def show(call: Call, tournament_id: int | None = None, page: int | None = None) -> None:
    table = await call.read(organising.look, tournament_id, await access.visible_channels(call))
    if table is None:
        await call.reply(notices.none_yet(access.may_organise(call)))
    elif not (call.is_tap or access.is_public_here(call, table.tournament)):
        await call.whisper(notices.ask_there(table.tournament))
    elif page is not None:
        await call.show(page_reply(table, page, call.user.id))
    elif table.tournament.live and table.tournament.place.channel_id == call.place.channel_id:
        await call.act(organising.bring_down, table.tournament.id)
    else:
        reply = (
            live_reply(table) if table.tournament.place == call.place else reply_elsewhere(table)
        )
        if not table.tournament.live and access.may_organise(call):
            reply = replace(reply, rows=(*reply.rows, (new_button(),)))
        await call.reply(reply)
    if table and page in (None, 1):
        await warn_of_blocked(call, table.tournament.id)


_PLAIN: dict[str, Callable[[Call], Awaitable[None]]] = {
    "join": join,
    "leave": leave,
    "pause": pause,
    "start": managing.start,
    "finish": managing.finish,
    "cancel": managing.cancel,
    "manage": managing.manage,
}
_WITH_WORDS = {"new": managing.new, "edit": managing.edit, "remove": managing.remove}
_MEANINGS = {
    **{word: word for word in ("help", *_WITH_WORDS, *_PLAIN)},
    **dict.fromkeys(("create", "make"), "new"),
    **dict.fromkeys(("enter", "register", "signup", "resume", "rejoin"), "join"),
    **dict.fromkeys(("quit", "withdraw"), "leave"),
    **dict.fromkeys(("change", "reschedule", "rename"), "edit"),
    **dict.fromkeys(("kick", "ban", "disqualify"), "remove"),
    "begin": "start",
    **dict.fromkeys(("standings", "status", "show", "info", "list", "page"), "show"),
    **dict.fromkeys(("players", "results", "leaderboard", "table", "pairings"), "show"),
}
_NAMED_ONLY = {"stop": "finish", "end": "finish", "abort": "cancel", "delete": "cancel"}
_Action = Annotated[str | None, OneOf({name: name for name in (*_WITH_WORDS, *_PLAIN)})]


def _read_action(text: str) -> tuple[str, str]:
    """What the first word asks for, and the words that go with it."""
    text = re.sub(r"\bsign[\s-]up\b", "signup", text, flags=re.IGNORECASE)
    first = re.match(r"\W*([^\W\d]\w*)(.*)", text, re.DOTALL)
    if first is None:
        return "show", text
    word, rest = fold(first[1]), first[2]  # A name stays as it was typed.
    if word in _MEANINGS:
        return _MEANINGS[word], rest
    if re.search(r"\b(?:swiss|arena)\b", fold(text)):
        return "new", text
    close = get_close_matches(word[:20], [*_WITH_WORDS, *_PLAIN], 1, 0.7)
    if guess := _NAMED_ONLY.get(word) or next(iter(close), None):
        raise Refusal("plan_guess", word=word, guess=guess)
    raise Refusal("tournament_word", word=word)


async def tournament(call: Call, action: _Action = None, options: str = "") -> None:
    if action is None:
        action, options = _read_action(options)
    if action in _WITH_WORDS:
        await _WITH_WORDS[action](call, options)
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
    *managing.ACTIONS,
    Action("tjoin", join, (number,)),
    # Not `tjoin`, by which the live message is known.
    Action("tback", join, (number,)),
    Action("tpause", pause, (number,)),
    Action("tleave", tap_leave, (number, number)),
    Action("ttable", show, (number, number)),
)
