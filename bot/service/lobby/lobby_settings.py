"""Whether a server plays the world, and which role its open challenges ping."""

from bot.service.lobby.waiting import end_in_server
from bot.service.request import Request
from bot.store.store import Store


def world(store: Store, request: Request) -> bool:
    return store.lobbies.get(request.place.guild_id).world


def set_world(store: Store, request: Request, on: bool) -> None:
    """Running games go on."""
    guild_id = request.place.guild_id
    store.lobbies.save(guild_id, store.lobbies.get(guild_id)._replace(world=on))
    if not on:
        challenges = [each for each in store.challenges.in_guild(guild_id) if each.world]
        end_in_server(store, guild_id, challenges, request.now)


def role(store: Store, request: Request) -> int | None:
    return store.lobbies.get(request.place.guild_id).role_id


def set_role(store: Store, request: Request, role_id: int | None) -> None:
    guild_id = request.place.guild_id
    store.lobbies.save(guild_id, store.lobbies.get(guild_id)._replace(role_id=role_id))


def role_gone(store: Store, guild_id: int, role_id: int) -> None:
    lobby = store.lobbies.get(guild_id)
    if lobby.role_id == role_id:
        store.lobbies.save(guild_id, lobby._replace(role_id=None))
