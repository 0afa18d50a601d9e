"""The stand-in's REST API: what all routes go through, and the faults that it can be given."""

import asyncio
import json
import re
from bisect import bisect_left
from collections import OrderedDict, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from aiohttp import web

from tests.wire.clock import clock
from tests.wire.limits import CHANNEL_RATE, GLOBAL_RATE, OLD_EDIT_RATE, Bucket, broken_limits
from tests.wire.messages import USER_INSTALL
from tests.wire.routes import Refused, json_response
from tests.wire.routes.channels import Channels
from tests.wire.routes.guilds import Guilds
from tests.wire.routes.interactions import Interactions
from tests.wire.world import User, new_id

DROP, DROP_ANSWER, HANG = "drop", "drop the answer", "hang"
_HEADERS, _DROPS_ANSWER = web.RequestKey("headers", dict), web.RequestKey("drops answer", bool)


@dataclass
class Fault:
    """Happens to the next requests of some kind."""

    what: int | str
    """A status, or DROP, DROP_ANSWER (the request takes effect) or HANG."""
    times: float = 1
    code: int = 0
    retry_after: float = 0.2


class Request(NamedTuple):
    method: str
    path: str
    status: int | None
    at: float
    code: int = 0

    @property
    def answers_interaction(self):
        return self.path.startswith(("/interactions", "/webhooks"))


class _Cut(Exception):
    pass


class Rest:
    def __init__(self, discord):
        self._discord = discord
        self._buckets = defaultdict(lambda: Bucket(*CHANNEL_RATE))
        self._old_edits = defaultdict(lambda: Bucket(*self.old_edit_rate))
        self._global_bucket = Bucket(*GLOBAL_RATE)
        self.faults = defaultdict(list)
        """For a channel: of sending and editing. For a server: of members, roles and events."""
        self.delete_faults = defaultdict(list)
        self.thread_faults = defaultdict(list)
        """For each channel: of deleting a message, and of creating a thread."""
        self.answer_faults = []
        self.upload_seconds = 0
        """How long a request with a file takes to arrive."""
        self.old_edit_rate = OLD_EDIT_RATE
        self.enforces_rates = False
        self.requests = []
        self.commands = []
        self.allows_user_install = True
        """The tick in the application's settings."""
        self.deprecated = []
        self.nonces = OrderedDict()
        """Each with its message, oldest first. Discord soon forgets them."""
        self.repeated_nonces = 0
        self.last_board = b""

    @property
    def counted(self):
        """The requests that count against the bot's 50 a second."""
        return [each for each in self.requests if not each.answers_interaction]

    @property
    def busiest_second(self):
        """The most counted requests in any one second."""
        times = sorted(each.at for each in self.counted)
        return max((bisect_left(times, at + 1) - n for n, at in enumerate(times)), default=0)

    @property
    def invalid(self):
        """The requests that count towards a ban."""
        return [each for each in self.requests if each.status in (401, 403, 429)]

    def application(self):
        app = web.Application(middlewares=[self._record])
        app.router.add_get("/users/@me", self._user)
        app.router.add_get("/oauth2/applications/@me", self._application)
        app.router.add_get("/gateway/bot", self._gateway)
        app.router.add_route("*", "/applications/{id}/commands", self._commands)
        for part in (Channels, Interactions, Guilds):
            app.router.add_routes(part(self._discord, self).routes())
        return app

    @web.middleware
    async def _record(self, request, handler):
        path, code = request.path.removeprefix("/api/v10"), 0
        entry = Request(request.method, path, None, clock.now())
        try:
            if not entry.answers_interaction:
                self._admit(request)
            response = await handler(request)
            response.headers.update(request.get(_HEADERS, {}))
            if request.get(_DROPS_ANSWER):
                raise _Cut
        except Refused as refusal:
            response, code = refusal.response, refusal.code
        except (_Cut, ConnectionError):  # Or the bot was killed in mid-request.
            if request.transport:
                request.transport.abort()
            await asyncio.sleep(0)
            response = web.Response()
        except Exception as error:
            self._discord.violations.append(f"{request.method} {path}: {error!r}")
            raise
        status = response.status if request.transport else None
        self.requests.append(entry._replace(status=status, code=code))
        self._discord.changed()
        return response

    def _admit(self, request):
        if request.headers.get("Authorization") != f"Bot {self._discord.token}":
            raise Refused(401)
        if self.enforces_rates and not self._global_bucket.take():
            raise Refused(429, retry_after=self._global_bucket.reset_after, **{"global": True})

    async def _user(self, request):
        return json_response(self._discord.me.payload())

    async def _application(self, request):
        about = {"id": str(self._discord.me.id), "name": "qubic", "description": "", "icon": None}
        rules = {"bot_public": True, "bot_require_code_grant": False, "verify_key": ""}
        return json_response({**about, **rules, "owner": User("operator").payload()})

    async def _gateway(self, request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        url = self._discord.gateway_url
        return json_response({"url": url, "shards": 1, "session_start_limit": limit})

    async def _commands(self, request):
        if request.method == "PUT":
            installs = (command.get("integration_types") or () for command in await request.json())
            if not self.allows_user_install and any(USER_INSTALL in kinds for kinds in installs):
                raise Refused(400, 50035)
            owner = {"application_id": request.match_info["id"], "description": ""}
            self.commands = [{**owner, **c, "id": str(new_id())} for c in await request.json()]
        return json_response(self.commands)

    async def body(self, request):
        """The JSON. The files that came with it are the message's `uploads`."""
        text, parts = await request.read(), []
        if boundary := request.headers.get("Content-Type", "").partition("boundary=")[2]:
            # aiohttp's reader would take a good part of the machine from the bot under load.
            raw = text.split(f"--{boundary}".encode())[1:-1]
            (_, _, text), *parts = (p.removesuffix(b"\r\n").partition(b"\r\n\r\n") for p in raw)
        whole, files = json.loads(text), [data for _, _, data in parts]
        message = whole.get("data") or whole
        if broken := broken_limits(message, files):
            self._discord.violations += broken
            raise Refused(400, 50035)
        if files:
            names = (re.search(rb'filename="(.*?)"', head)[1].decode() for head, _, _ in parts)
            message["uploads"], self.last_board = list(zip(names, files, strict=True)), files[0]
            if self.upload_seconds:
                await clock.sleep(self.upload_seconds)
        return whole

    def spend(self, request, channel):
        """Sending, editing and deleting each have a rate in each channel."""
        if self.enforces_rates:
            bucket = self._buckets[request.method, channel]
            if not bucket.take():
                raise Refused(429, retry_after=bucket.reset_after, **{"global": False})
            request[_HEADERS] = bucket.headers(request.method)

    def spend_old_edit(self, channel):
        if not self._old_edits[channel].take():
            raise Refused(429, 30046, retry_after=self._old_edits[channel].reset_after)

    async def suffer(self, request, faults):
        fault = next((fault for fault in faults if fault.times > 0), None)
        if fault is None:
            return
        fault.times -= 1
        self._discord.changed()
        if isinstance(fault.what, int):
            raise Refused(fault.what, fault.code, retry_after=fault.retry_after)
        if fault.what == DROP_ANSWER:
            request[_DROPS_ANSWER] = True
            return
        if fault.what == HANG:
            await asyncio.sleep(600)
        raise _Cut
