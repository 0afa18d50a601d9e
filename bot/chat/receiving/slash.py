"""Slash commands and taps, and telling Discord about the commands."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Mapping
from functools import wraps
from http import HTTPStatus
from itertools import islice
from typing import Any

import discord
from discord import app_commands

from bot.chat.client import Client
from bot.chat.failures import SEND_ERRORS
from bot.chat.handling.call import person_of
from bot.chat.handling.command import Command, Suggest
from bot.chat.receiving.dispatch import Dispatcher
from bot.chat.receiving.interaction_call import InteractionCall
from bot.chat.receiving.translator import Translator
from bot.game.errors import Refusal
from bot.store.database import Database
from bot.store.errors import StoreUnavailable
from bot.ui.catalogues import catalogue, translated
from bot.ui.help import OPTION_HELP, HelpTopic

log = logging.getLogger(__name__)

MAX_SUGGESTIONS = 25
_TAPS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_SYNCED = "slash_commands"


def install(client: Client, dispatcher: Dispatcher, topics: Mapping[str, HelpTopic]) -> None:
    async def on_interaction(interaction: discord.Interaction) -> None:
        if interaction.type in _TAPS:
            custom_id = str(dict(interaction.data or {}).get("custom_id"))
            await dispatcher.tap(InteractionCall(dispatcher.backend, interaction), custom_id)

    client.add_listener(on_interaction)
    for command in dispatcher.commands:
        client.tree.add_command(_registered(dispatcher, command, topics[command.name]))
    for command in dispatcher.member_commands:
        client.tree.add_command(_in_member_menu(dispatcher, command))


def _availability(command: Command) -> dict[str, Any]:
    """Left out, these would follow the application's settings, which allow a user's install."""
    return {
        "allowed_installs": app_commands.AppInstallationType(
            guild=True, user=command.works_without_bot
        ),
        "allowed_contexts": app_commands.AppCommandContext(
            guild=True, dm_channel=not command.permission, private_channel=command.works_without_bot
        ),
    }


def _in_member_menu(dispatcher: Dispatcher, command: Command) -> app_commands.ContextMenu:
    async def callback(interaction: discord.Interaction, user: discord.User) -> None:
        call = InteractionCall(dispatcher.backend, interaction)
        person = person_of(user, interaction.client)
        await dispatcher.run(call, command, lambda: command.handler(call, person))

    return app_commands.ContextMenu(name=command.name, callback=callback, **_availability(command))


def _registered(
    dispatcher: Dispatcher, command: Command, topic: HelpTopic
) -> app_commands.Command[Any, ..., Any]:
    @wraps(command.handler, assigned=())  # The handler's own parameters are the options.
    async def callback(interaction: discord.Interaction, **values: Any) -> None:
        call = InteractionCall(dispatcher.backend, interaction)
        await dispatcher.run(call, command, lambda: command.handler(call, **values))

    registered: app_commands.Command[Any, ..., Any] = app_commands.Command(
        name=command.name,
        description=topic.summary,
        callback=callback,
        **_availability(command),
    )
    if command.permission:
        registered.default_permissions = discord.Permissions(**{command.permission: True})
    described = {**OPTION_HELP, **topic.options}
    options = {
        option.name: app_commands.locale_str(described[option.name])
        for option in registered.parameters
    }
    app_commands.describe(**options)(registered)
    for name, suggest in command.suggestions.items():
        registered.autocomplete(name)(_suggester(dispatcher, suggest))
    return registered


def _suggester(dispatcher: Dispatcher, suggest: Suggest) -> Any:
    async def suggester(interaction: discord.Interaction, typed: str) -> Any:
        try:
            found = await suggest(InteractionCall(dispatcher.backend, interaction), typed)
        except (Refusal, StoreUnavailable):
            return []
        return [
            app_commands.Choice(name=each, value=each) for each in islice(found, MAX_SUGGESTIONS)
        ]

    return suggester


async def sync_if_changed(tree: app_commands.CommandTree[Any], database: Database) -> None:
    """Discord allows it only so often."""
    for language in translated():
        await asyncio.to_thread(catalogue, language)
    translator = Translator()
    await tree.set_translator(translator)
    payload = [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]
    digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
    try:
        if await database.read(lambda store: store.meta.text(_SYNCED)) == digest:
            # The database may have moved to another application since.
            known = {command.name for command in await tree.fetch_commands()}
            if known == {command["name"] for command in payload}:
                return
        try:
            await tree.sync()
        except discord.HTTPException as error:
            if error.status != HTTPStatus.BAD_REQUEST:
                raise
            await _sync_for_servers_only(tree)
            return  # Unnoted, so that the next start tries them all again.
        await database.write(lambda store: store.meta.put(_SYNCED, digest))
    except (*SEND_ERRORS, StoreUnavailable) as error:
        log.warning("Could not update the slash commands; the next start tries again: %s", error)
        return
    log.info("Updated %d slash commands", len(payload))


async def _sync_for_servers_only(tree: app_commands.CommandTree[Any]) -> None:
    for command in tree.get_commands():
        assert command.allowed_installs and command.allowed_contexts
        command.allowed_installs.user = command.allowed_contexts.private_channel = False
    await tree.sync()
    log.warning(
        "Discord took the slash commands only without the user install, so nobody can play in"
        " chats that the bot is not in. To allow that, tick User Install under Installation in"
        " the Developer Portal, and restart the bot."
    )
