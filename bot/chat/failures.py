"""How a request to Discord can fail."""

from http import HTTPStatus

import aiohttp
import discord

SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
# aiohttp would wait five minutes for an answer, and a channel's later posts with it.
REQUEST_SECONDS = 15
# An interaction's token lasts fifteen minutes.
TOKEN_SECONDS = 14 * 60
UNKNOWN_CHANNEL, UNKNOWN_INTERACTION = 10003, 10062
MISSING_PERMISSIONS, LOCKED_THREAD = 50013, 160005
UPLOADS_LIMITED, QUOTE_REFUSED = 400001, 160002
NO_SHARED_SERVER, TOO_MANY_OLD_EDITS = 50278, 30046
_OF_THE_WAY = (
    TOO_MANY_OLD_EDITS,
    40060,  # The interaction has been answered.
    40094,  # It has had all its follow-ups.
    50001,  # The channel is hidden.
    50007,  # The user takes no direct messages.
    50083,  # The thread is archived.
    LOCKED_THREAD,
    NO_SHARED_SERVER,
)


def code_of(error: Exception) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def is_refusal(error: Exception) -> bool:
    """Asking again would change nothing, and would count towards a ban."""
    return code_of(error) == TOO_MANY_OLD_EDITS or (
        isinstance(error, discord.HTTPException)
        and error.status < HTTPStatus.INTERNAL_SERVER_ERROR
        and error.status not in (HTTPStatus.UNAUTHORIZED, HTTPStatus.TOO_MANY_REQUESTS)
    )


async def fail_capped_edit(_: object, __: object, request: aiohttp.TraceRequestEndParams) -> None:
    """For aiohttp to call after each request. Raises at the cap on edits of old messages.

    discord.py would sleep it out, perhaps for an hour, and other posts would wait behind the edit.
    """
    response = request.response
    if response.status == HTTPStatus.TOO_MANY_REQUESTS and "json" in response.content_type:
        error = discord.HTTPException(response, await response.json())
        if error.code == TOO_MANY_OLD_EDITS:
            raise error


def may_refuse_contents(error: discord.HTTPException) -> bool:
    """Whether a plainer message might be taken, where this one was not."""
    way_is_shut = error.status == HTTPStatus.NOT_FOUND or error.code in _OF_THE_WAY
    return is_refusal(error) and not way_is_shut
