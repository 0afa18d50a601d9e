"""The stand-in's REST API, and the faults that it can be told to have."""

import asyncio
import json
import time
from collections import OrderedDict, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from aiohttp import web

from tests.wire.limits import CHANNEL_RATE, GLOBAL_RATE, Bucket, broken_limits
from tests.wire.world import Channel, Message, User, new_id

NONCE_SECONDS, ANSWER_SECONDS = 120, 3
NEW_MESSAGE, UPDATE_MESSAGE = 4, 7
DROP, DROP_ANSWER, HANG = "drop", "drop the answer", "hang"


@dataclass
class Fault:
    """Happens to the next messages that the bot sends to a channel."""

    what: int | str
    """A status, or DROP, DROP_ANSWER (the message is posted) or HANG."""
    times: float = 1


class Request(NamedTuple):
    method: str
    path: str
    status: int | None
    at: float

    @property
    def answers_interaction(self):
        return self.path.startswith(("/interactions", "/webhooks"))


class Refused(Exception):
    def __init__(self, status, code=0, **more):
        self.response = _json({"message": "refused", "code": code, **more}, status)


def _json(data, status=200, headers=()):
    # discord.py wants exactly this type, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in", **dict(headers)}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


class Rest:
    def __init__(self, discord):
        self._discord = discord
        self._nonces = OrderedDict()
        self._buckets = defaultdict(lambda: Bucket(*CHANNEL_RATE))
        self._global_bucket = Bucket(*GLOBAL_RATE)
        self.faults = defaultdict(list)
        """For each channel."""
        self.requests = []
        self.commands = []
        self.enforces_rates = False
        self.repeated_nonces = 0
        self.last_board = b""

    def application(self):
        app = web.Application(middlewares=[self._record], client_max_size=25 * 2**20)
        app.router.add_get("/users/@me", self._user)
        app.router.add_get("/oauth2/applications/@me", self._application)
        app.router.add_get("/gateway/bot", self._gateway)
        app.router.add_route("*", "/applications/{id}/commands", self._commands)
        app.router.add_post("/channels/{channel}/messages", self._send)
        app.router.add_post("/channels/{channel}/threads", self._open_thread)
        app.router.add_post("/interactions/{id}/{token}/callback", self._respond)
        app.router.add_post("/webhooks/{id}/{token}", self._follow_up)
        app.router.add_patch("/webhooks/{id}/{token}/messages/@original", self._follow_up)
        app.router.add_delete("/webhooks/{id}/{token}/messages/@original", self._dismiss)
        return app

    @web.middleware
    async def _record(self, request, handler):
        path = request.path.removeprefix("/api/v10")
        entry = Request(request.method, path, None, time.perf_counter())
        authorised = request.headers.get("Authorization") == f"Bot {self._discord.token}"
        try:
            if not (authorised or entry.answers_interaction):
                raise Refused(401)
            response = await handler(request)
        except Refused as refusal:
            response = refusal.response
        except ConnectionError:  # The bot was killed in mid-request.
            response = web.Response()
        except Exception as error:
            self._discord.violations.append(f"{request.method} {path}: {error!r}")
            raise
        self.requests.append(entry._replace(status=response.status if request.transport else None))
        self._discord.changed()
        return response

    async def _user(self, request):
        return _json(self._discord.me.payload())

    async def _application(self, request):
        about = {"id": str(self._discord.me.id), "name": "qubic", "description": "", "icon": None}
        rules = {"bot_public": True, "bot_require_code_grant": False, "verify_key": ""}
        return _json({**about, **rules, "owner": User("operator").payload()})

    async def _gateway(self, request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return _json({"url": self._discord.gateway_url, "shards": 1, "session_start_limit": limit})

    async def _commands(self, request):
        if request.method == "PUT":
            owner = {"application_id": request.match_info["id"]}
            self.commands = [{**c, **owner, "id": str(new_id())} for c in await request.json()]
        return _json(self.commands)

    async def _send(self, request):
        body, channel = await self._body(request), self._channel(request)
        headers = self._spend(channel)
        fault = self._next_fault(channel)
        if isinstance(fault, int):
            raise Refused(fault, retry_after=0.2)
        if fault in (DROP, HANG):
            return await self._cut(request, after=600 if fault == HANG else 0)
        may = channel.permissions
        if (
            not (may.send_messages_in_threads if channel.parent else may.send_messages)
            or (body.get("attachments") and not may.attach_files)
            or (body.get("embeds") and not may.embed_links)
            or (body.get("message_reference") and not may.read_message_history)
        ):
            raise Refused(403, 50013)
        message = self._post_once(channel, body)
        if fault == DROP_ANSWER:
            return await self._cut(request)
        return _json(message.payload(), headers=headers)

    def _post_once(self, channel, body):
        nonce = body.get("nonce") if body.get("enforce_nonce") else None
        long_ago = time.perf_counter() - NONCE_SECONDS
        while self._nonces and next(iter(self._nonces.values())).at < long_ago:
            self._nonces.popitem(last=False)
        if earlier := self._nonces.get(nonce):
            self.repeated_nonces += 1
            return earlier
        message = self._discord.post(Message(channel, self._discord.me, body))
        if nonce:
            self._nonces[nonce] = message
        return message

    async def _open_thread(self, request):
        parent = self._channel(request)
        if not parent.permissions.create_public_threads:
            raise Refused(403, 50013)
        return _json(self._discord.add_channel(parent.guild, parent).payload(self._discord.me))

    async def _respond(self, request):
        interaction = self._discord.interactions[request.match_info["token"]]
        body = await self._body(request)
        if interaction.acknowledged:
            raise Refused(400, 40060)
        if time.perf_counter() - interaction.at > ANSWER_SECONDS * self._discord.patience:
            raise Refused(404, 10062)
        interaction.acknowledged = True
        if body["type"] in (NEW_MESSAGE, UPDATE_MESSAGE):
            self._answer(interaction, body["data"], edits=body["type"] == UPDATE_MESSAGE)
        return _json({"interaction": {"id": str(interaction.id), "type": 2}})

    async def _follow_up(self, request):
        interaction = self._discord.interactions[request.match_info["token"]]
        body = await self._body(request)
        if not interaction.acknowledged:
            raise Refused(404, 10015)
        return _json(self._answer(interaction, body, edits=request.method == "PATCH").payload())

    async def _dismiss(self, request):
        interaction = self._discord.interactions[request.match_info["token"]]
        if not interaction.acknowledged:
            raise Refused(404, 10015)
        if interaction.tapped:
            interaction.answers.append(None)
        return web.Response(status=204)

    def _answer(self, interaction, body, edits):
        if edits and interaction.tapped:
            message = interaction.tapped
            message.body = {**message.body, **body}
        else:
            message = Message(interaction.channel, self._discord.me, body)
            if not message.private:
                self._discord.post(message)
        interaction.answers.append(message)
        return message

    async def _body(self, request):
        text, files = await request.read(), []
        if boundary := request.headers.get("Content-Type", "").partition("boundary=")[2]:
            # aiohttp's reader would take a good part of the machine from the bot under load.
            parts = text.split(f"--{boundary}".encode())[1:-1]
            text, *files = (part.partition(b"\r\n\r\n")[2].removesuffix(b"\r\n") for part in parts)
        body = json.loads(text)
        if broken := broken_limits(body.get("data") or body, files):
            self._discord.violations += broken
            raise Refused(400, 50035)
        self.last_board = files[0] if files else self.last_board
        return body

    def _channel(self, request) -> Channel:
        channel = self._discord.channels.get(int(request.match_info["channel"]))
        if channel is None:
            raise Refused(404, 10003)
        if channel.guild not in self._discord.guilds or not channel.permissions.view_channel:
            raise Refused(403, 50001)
        return channel

    def _spend(self, channel):
        if not self.enforces_rates:
            return {}
        for bucket in (self._global_bucket, self._buckets[channel]):
            if not bucket.take():
                scope = {"global": bucket is self._global_bucket}
                raise Refused(429, retry_after=bucket.reset_after, **scope)
        return bucket.headers()

    def _next_fault(self, channel):
        fault = next((fault for fault in self.faults[channel] if fault.times > 0), None)
        if fault is None:
            return None
        fault.times -= 1
        return fault.what

    async def _cut(self, request, after=0):
        self._discord.changed()
        await asyncio.sleep(after)
        if request.transport:
            request.transport.abort()
        await asyncio.sleep(0)
        return web.Response()
