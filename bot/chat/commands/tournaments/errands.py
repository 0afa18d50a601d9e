"""A tournament's threads, and its scheduled event."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial

import discord

from bot.chat.sending.errand import ErrandRunner, Tools
from bot.chat.wall_clock import current_time
from bot.game.clock import SECOND
from bot.service.tournaments import errands, posts
from bot.store.tournaments.tournaments import Stage, Tournament
from bot.ui.tournaments import standings
from bot.ui.tournaments.notices import thread_name

# Each brings a board to draw. Several at once would hold up the boards of other servers.
SECONDS_BETWEEN_THREADS = 0.2


async def _open_threads(tools: Tools, errand: posts.OpenThreads) -> None:
    read_wanted = partial(errands.threads_wanted, errand.id)
    while wanted := await tools.transactions.read(read_wanted):
        thread_id = await tools.open_thread(wanted[0].tournament.place, thread_name(wanted[0]))
        settled = wanted[:1] if thread_id else wanted  # The others would fare no better.
        opened = {each.fixture_id: thread_id for each in settled}
        await tools.transactions.write(partial(errands.note_threads, opened))
        if len(settled) < len(wanted):
            await asyncio.sleep(SECONDS_BETWEEN_THREADS)


async def _keep_event(tools: Tools, errand: posts.KeepEvent) -> None:
    """Discord starts and ends it on time, so it is only deleted, or made anew, after a change."""
    guild = tools.client.get_guild(errand.guild_id)
    may = guild.me.guild_permissions if guild and guild.me else discord.Permissions.none()
    if guild is None or not may.create_events:
        return
    tournament = await tools.transactions.read(partial(errands.tournament, errand.id))
    if tournament.event_id:
        with suppress(discord.NotFound):
            await (await guild.fetch_scheduled_event(tournament.event_id)).delete()
        await tools.transactions.write(partial(errands.note_event, tournament.id, None))
    if _is_ahead(tournament):
        event = await _create_event(guild, tournament)
        await tools.transactions.write(partial(errands.note_event, tournament.id, event.id))


def _is_ahead(tournament: Tournament) -> bool:
    return tournament.stage is Stage.OPEN and (tournament.starts_at or 0) > current_time()


async def _create_event(guild: discord.Guild, tournament: Tournament) -> discord.ScheduledEvent:
    start = datetime.fromtimestamp((tournament.starts_at or 0) // SECOND, UTC)
    location = f"https://discord.com/channels/{guild.id}/{tournament.place.channel_id}"
    # An earlier try may have made it, and lost the answer.
    for event in await guild.fetch_scheduled_events(with_counts=False):
        if (event.location, event.start_time) == (location, start):
            return event
    return await guild.create_scheduled_event(
        name=standings.title(tournament),
        description=f"{standings.terms(tournament)}\n{standings.how_to_join()}",
        start_time=start,
        end_time=start + timedelta(milliseconds=errands.likely_length(tournament)),
        entity_type=discord.EntityType.external,
        privacy_level=discord.PrivacyLevel.guild_only,
        location=location,
    )


ERRANDS = (
    ErrandRunner(posts.OpenThreads, _open_threads),
    ErrandRunner(posts.KeepEvent, _keep_event),
)
