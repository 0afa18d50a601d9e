"""The stand-in's gateway: one session, which remembers its events so that it can be resumed."""

import asyncio
import json
import zlib
from collections import deque
from contextlib import contextmanager, suppress
from functools import partial

from aiohttp import WSMsgType, web
from discord import Intents

from tests.wire.clock import clock
from tests.wire.world import new_id

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11
BAD_TOKEN, TOO_MANY_FRAMES, DISALLOWED_INTENTS = 4004, 4008, 4014
FRAMES_PER_MINUTE = 120


def _packer(compression):
    if compression == "zstd-stream":  # What discord.py asks for from Python 3.14 on.
        from compression.zstd import ZstdCompressor

        return partial(ZstdCompressor().compress, mode=ZstdCompressor.FLUSH_BLOCK)
    compressor = zlib.compressobj(1)
    return lambda frame: compressor.compress(frame) + compressor.flush(zlib.Z_SYNC_FLUSH)


class _Link:
    """One socket. Frames are compressed as one stream, and sent in order."""

    def __init__(self, socket, transport, compression):
        self.socket, self.transport = socket, transport
        self.attached = False
        self.silent = False
        self.received_at = deque(maxlen=FRAMES_PER_MINUTE + 1)
        self._frames = asyncio.Queue()
        self._pack = _packer(compression)

    def send(self, op, data=None, **more):
        if not self.silent:
            self._frames.put_nowait(json.dumps({"op": op, "d": data, **more}).encode())

    async def pump(self):
        with suppress(ConnectionError):
            while True:
                await self.socket.send_bytes(self._pack(await self._frames.get()))


class Gateway:
    def __init__(self, discord):
        self._discord = discord
        self._link = None
        self._session_id = None
        self._sequence = 0
        self._events = deque(maxlen=5000)
        self._reachable = asyncio.Event()
        self._reachable.set()
        self.intents = Intents.none()
        self.identified = 0
        self.resumed = 0
        self.allows_message_content = True
        self.replays_extra = 0
        """How many events that the bot has had already a resume sends again."""

    @property
    def connected(self):
        return self._link is not None and self._link.attached

    def dispatch(self, name, data):
        self._sequence += 1
        self._events.append((self._sequence, name, data))
        if self.connected:
            self._link.send(DISPATCH, data, s=self._sequence, t=name)

    def drop(self):
        """Cuts the connection, with no goodbye."""
        if self._link:
            self._link.attached = False
            self._link.transport.abort()

    def go_silent(self):
        """The connection stays open, and nothing comes through it any more."""
        self._link.silent = True

    def forget_session(self):
        """The bot must identify again, and what it has missed is lost."""
        self._session_id = None
        self.drop()

    @contextmanager
    def lost_session(self):
        """Like `forget_session`, and the bot cannot come back before the block ends."""
        self._reachable.clear()
        self.forget_session()
        try:
            yield
        finally:
            self._reachable.set()

    async def serve(self, request):
        await self._reachable.wait()
        socket = web.WebSocketResponse(autoclose=False, compress=False)
        await socket.prepare(request)
        link = self._link = _Link(socket, request.transport, request.query.get("compress"))
        pump = asyncio.create_task(link.pump())
        link.send(HELLO, {"heartbeat_interval": 41_250})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT and (code := self._receive(link, frame.json())):
                    await socket.close(code=code)
            if link.silent:  # Not even a goodbye is answered.
                await asyncio.sleep(60)
        finally:
            link.attached = False
            pump.cancel()
            self._discord.changed()
        return socket

    def _receive(self, link, frame):
        """Returns a code if the connection is to be closed."""
        op, data = frame["op"], frame["d"]
        link.received_at.append(now := clock.now())
        if len(link.received_at) > FRAMES_PER_MINUTE and now - link.received_at[0] < 60:
            self._discord.violations.append("too many gateway frames")
            return TOO_MANY_FRAMES
        if op == HEARTBEAT:
            link.send(ACK)
        elif op in (IDENTIFY, RESUME) and data["token"] != self._discord.token:
            return BAD_TOKEN
        elif op == IDENTIFY:
            self.identified += 1
            self.intents = Intents._from_value(data["intents"])
            if self.intents.message_content and not self.allows_message_content:
                return DISALLOWED_INTENTS
            self._begin_session(link)
        elif op == RESUME:
            self._resume(link, data)
        self._discord.changed()
        return None

    def _begin_session(self, link):
        discord = self._discord
        self._session_id, self._sequence, link.attached = str(new_id()), 0, True
        self._events.clear()
        ready = {
            "v": 10,
            "user": discord.me.payload(),
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in discord.guilds],
            "session_id": self._session_id,
            "resume_gateway_url": discord.gateway_url,
            "shard": [0, 1],
            "application": {"id": str(discord.me.id), "flags": 0},
        }
        self.dispatch("READY", ready)
        for guild in discord.guilds:
            if guild.available:
                self.dispatch("GUILD_CREATE", guild.payload())
        self._events.clear()

    def _resume(self, link, data):
        if data["session_id"] != self._session_id:
            link.send(INVALID_SESSION, False)
            return
        link.attached = True
        for sequence, name, event in self._events:
            if sequence > data["seq"] - self.replays_extra:
                link.send(DISPATCH, event, s=sequence, t=name)
        self._sequence += 1
        link.send(DISPATCH, {}, s=self._sequence, t="RESUMED")
        self.resumed += 1
