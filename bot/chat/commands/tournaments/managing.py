"""What organisers do: by words, from the Manage button, or in a form."""

import re

import discord

from bot.chat.commands.tournaments.access import organised, require_organiser
from bot.chat.handling.arguments import Arguments
from bot.chat.handling.call import Call
from bot.chat.handling.command import Action, number
from bot.chat.receiving.interaction_call import InteractionCall
from bot.chat.wall_clock import current_time
from bot.game.clock import HOUR
from bot.game.errors import Refusal
from bot.game.tournaments.typed_name import quoted
from bot.service.tournaments import editing, entering, organising
from bot.store.tournaments.tournaments import Stage, Tournament
from bot.ui.notices import PERMISSION_NAMES
from bot.ui.reply import Reply
from bot.ui.settings import start_in_words
from bot.ui.tournaments import managing, notices

_MENTION = re.compile(r"<@!?([0-9]{1,18}|[0-8][0-9]{18})>")


async def new(call: Call, text: str) -> None:
    require_organiser(call)
    if call.destination.outside:
        raise Refusal("outside_thread")
    if missing := call.destination.missing_to_post:
        raise Refusal("cannot_post", permission=PERMISSION_NAMES[missing])
    if text.strip():
        in_text_channel = isinstance(call.channel, discord.TextChannel)
        await _repeat_start(call, await call.act(organising.create, text, in_text_channel))
    elif isinstance(call, InteractionCall):
        settings = await call.settings()
        async with call.wording(private=True):
            await call.open_form(managing.new_form(settings.variant.id))
    else:
        await call.reply(managing.offer_form())


async def tap_form(call: InteractionCall) -> None:
    await new(call, "")


async def send_new(call: InteractionCall) -> None:
    await new(call, await _words_of_form(call))


async def manage(call: Call, tournament_id: int | None = None) -> None:
    tournament = await organised(call, tournament_id)
    await _answer(call, managing.panel(await call.read(organising.table, tournament.id)))


async def edit(call: Call, text: str) -> None:
    if not text.strip():
        await manage(call)
        return
    tournament = await organised(call, None)
    await call.read(organising.check_is_alone, tournament)
    edited = await call.act(editing.edit, tournament.id, text)
    await call.reply(managing.edited(edited.tournament))
    await _repeat_start(call, edited)


async def tap_edit(call: InteractionCall, tournament_id: int) -> None:
    await organised(call, tournament_id)
    await call.open_form(managing.edit_form(await call.read(organising.table, tournament_id)))


async def send_edit(call: InteractionCall, tournament_id: int) -> None:
    await _edit_from_panel(call, tournament_id, await _words_of_form(call))


async def choose_option(call: InteractionCall, tournament_id: int) -> None:
    await _edit_from_panel(call, tournament_id, " ".join(call.chosen))


async def _edit_from_panel(call: InteractionCall, tournament_id: int, text: str) -> None:
    await organised(call, tournament_id)
    edited = await call.act(editing.edit, tournament_id, text)
    await manage(call, tournament_id)
    await _repeat_start(call, edited)


async def _words_of_form(call: InteractionCall) -> str:
    """A form's answers are the words that could have been typed."""
    filled = call.filled
    if filled.get("start"):
        await call.read(organising.check_is_start, filled["start"])
    return " ".join([quoted(filled.pop("name", "")), *filled.values()])


async def _repeat_start(call: Call, planned: organising.Planned) -> None:
    """Repeats a start that the words named, so that a misreading shows."""
    if planned.zone and planned.tournament.starts_at:
        await call.deliver()
        async with call.wording(private=True):
            said = [start_in_words(planned.tournament.starts_at, planned.zone)]
            said += [notices.zone_guessed().text] if planned.guessed_zone else []
            await call.whisper(Reply("\n".join(said)))


async def remove(call: Call, text: str) -> None:
    tournament = await organised(call, None)
    user_ids = set(_MENTION.findall(text))
    Arguments(call, _MENTION.sub(" ", text)).finish()
    if len(user_ids) != 1:
        raise Refusal("remove_whom")
    await call.read(organising.check_is_alone, tournament)
    removed = await call.act(entering.remove, tournament.id, int(user_ids.pop()))
    await call.reply(managing.removed(removed))


async def choose_entrant(call: InteractionCall, tournament_id: int) -> None:
    await organised(call, tournament_id)
    entrant = await call.read(entering.removable, tournament_id, number(call.chosen[0]))
    await call.show(managing.remove_question(tournament_id, entrant, call.user.id))


async def tap_remove(call: InteractionCall, tournament_id: int, user_id: int) -> None:
    await organised(call, tournament_id)
    removed = await call.act(entering.remove, tournament_id, user_id)
    await manage(call, tournament_id)
    async with call.wording(private=False):
        await call.reply(managing.removed(removed))


async def start(call: Call, tournament_id: int | None = None, sure: int = 0) -> None:
    tournament = await organised(call, tournament_id)
    if not sure and _is_far_off(tournament):
        await _answer(call, managing.start_question(tournament, call.user.id))
        return
    started = await call.act(organising.start, tournament.id)
    if sure or (isinstance(call, InteractionCall) and call.tapped_privately):
        await _answer(call, notices.started(started))
    elif started.place.channel_id != call.place.channel_id:
        async with call.wording(private=False):
            await call.reply(notices.started(started))


def _is_far_off(tournament: Tournament) -> bool:
    """Its entrants are not expected yet, or it is one of a series."""
    if tournament.stage is not Stage.OPEN or tournament.starts_at is None:
        return False
    return tournament.weekly_from is not None or tournament.starts_at > current_time() + HOUR


async def finish(call: Call, tournament_id: int | None = None, sure: int = 0) -> None:
    tournament = await organised(call, tournament_id)
    if sure:
        await _answer(call, managing.finished(await call.act(organising.finish, tournament.id)))
    else:
        await call.read(organising.find_running, tournament.id)
        await _answer(call, managing.finish_question(tournament, call.user.id))


async def cancel(call: Call, tournament_id: int | None = None, sure: int = 0) -> None:
    tournament = await organised(call, tournament_id)
    if sure:
        await _answer(call, notices.cancelled(await call.act(organising.cancel, tournament.id)))
    else:
        await _answer(call, managing.cancel_question(tournament, call.user.id))


async def _answer(call: Call, reply: Reply) -> None:
    await (call.show(reply) if call.is_tap else call.whisper(reply))


ACTIONS = (
    Action("tform", tap_form, anywhere=False),
    Action("tmake", send_new, anywhere=False),
    Action("tmanage", manage, (number,)),
    Action("tedit", tap_edit, (number,)),
    Action("tchange", send_edit, (number,)),
    Action("toption", choose_option, (number,)),
    Action("twho", choose_entrant, (number,)),
    Action("tremove", tap_remove, (number, number)),
    Action("tstart", start, (number,)),
    Action("tearly", start, (number, number)),
    Action("tfinish", finish, (number, number)),
    Action("tcancel", cancel, (number, number)),
)
