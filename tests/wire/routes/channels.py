"""Messages, threads and direct messages, as the bot's token reaches them."""

from aiohttp import web

from tests.wire.clock import clock
from tests.wire.messages import Message
from tests.wire.routes import Refused, json_response, no_content, require
from tests.wire.world import PRIVATE_THREAD

NONCE_SECONDS, OLD_SECONDS = 120, 3600


class Channels:
    def __init__(self, discord, rest):
        self._discord, self._rest = discord, rest
        self._nonces = rest.nonces

    def routes(self):
        channel, message = "/channels/{channel}", "/channels/{channel}/messages/{message}"
        return [
            web.post("/users/@me/channels", self._open_dm),
            web.get(channel, self._fetch_channel),
            web.patch(channel, self._edit_thread),
            web.delete(channel, self._delete_channel),
            web.post(f"{channel}/messages", self._send),
            web.get(f"{channel}/messages", self._history),
            web.get(message, self._fetch),
            web.patch(message, self._edit),
            web.delete(message, self._delete),
            web.post(f"{channel}/threads", self._open_thread),
            web.post(f"{message}/threads", self._open_thread),
            web.put(channel + "/thread-members/{user}", self._add_to_thread),
        ]

    async def _send(self, request):
        body, channel = await self._rest.body(request), self._channel(request)
        self._rest.spend(request, channel)
        await self._rest.suffer(request, self._rest.faults[channel])
        if channel.guild:
            may = channel.permissions
            require(may.send_messages_in_threads if channel.parent else may.send_messages)
            if body.get("message_reference") and not may.read_message_history:
                raise Refused(403, 160002)
            _require_for_contents(channel, body)
        elif not all(user.accepts_dms for user in channel.members):
            raise Refused(403, 50007)
        elif not all(map(self._discord.shares_a_server, channel.members)):
            raise Refused(403, 50278)
        _require_unlocked(channel)
        return json_response(self._post_once(channel, body).payload())

    def _post_once(self, channel, body):
        nonce = body.get("nonce") if body.get("enforce_nonce") else None
        long_ago = clock.now() - NONCE_SECONDS
        while self._nonces and next(iter(self._nonces.values())).at < long_ago:
            self._nonces.popitem(last=False)
        if earlier := self._nonces.get(nonce):
            self._rest.repeated_nonces += 1
            return earlier
        message = self._discord.post(Message(channel, self._discord.me, body))
        if nonce:
            self._nonces[nonce] = message
        return message

    async def _history(self, request):
        """With `after`, the oldest that follow it; otherwise the latest."""
        channel, query = self._channel(request), request.query
        after, before = int(query.get("after", 0)), int(query.get("before", 2**63))
        messages = sorted([*channel.posts, *channel.chatter], key=lambda message: message.id)
        found, limit = [each for each in messages if after < each.id < before], int(query["limit"])
        page = found[:limit] if "after" in query else found[-limit:]
        return json_response([message.payload() for message in reversed(page)])

    async def _fetch(self, request):
        channel = self._channel(request)
        require(not channel.guild or channel.permissions.read_message_history)
        return json_response(_message(request, channel).payload())

    async def _edit(self, request):
        body, channel = await self._rest.body(request), self._channel(request)
        self._rest.spend(request, channel)
        await self._rest.suffer(request, self._rest.faults[channel])
        message = _message(request, channel)
        require_active(channel)
        _require_unlocked(channel)
        _require_for_contents(channel, body)
        if clock.now() - message.at > OLD_SECONDS:
            self._rest.spend_old_edit(channel)
        return json_response(self._discord.edit(message, body).payload())

    async def _delete(self, request):
        channel = self._channel(request)
        self._rest.spend(request, channel)
        await self._rest.suffer(request, self._rest.delete_faults[channel])
        self._discord.delete_message(_message(request, channel))
        return no_content()

    async def _open_dm(self, request):
        user = self._discord.users.get(int((await request.json())["recipient_id"]))
        if user is None:
            raise Refused(400, 50033)
        return json_response(self._discord.dm(user).payload())

    async def _fetch_channel(self, request):
        return json_response(self._channel(request).payload())

    async def _delete_channel(self, request):
        channel = self._channel(request)
        may = channel.permissions
        require(may.manage_threads if channel.parent else may.manage_channels)
        self._discord.delete_channel(channel)
        return json_response(channel.payload())

    async def _open_thread(self, request):
        body, parent = await request.json(), self._channel(request)
        await self._rest.suffer(request, self._rest.thread_faults[parent])
        if parent.parent or not parent.guild:
            raise Refused(400, 50024)
        if "message" in request.match_info:
            _message(request, parent)
        if not 1 <= len(body["name"]) <= 100:
            raise Refused(400, 50035)
        private, may = body.get("type") == PRIVATE_THREAD, parent.permissions
        require(may.create_private_threads if private else may.create_public_threads)
        thread = self._discord.add_thread(parent, private, joined=True, name=body["name"])
        return json_response(thread.payload())

    async def _edit_thread(self, request):
        body, thread = await request.json(), self._channel(request)
        require(thread.parent and (thread.permissions.manage_threads or not body.get("locked")))
        _require_unlocked(thread)
        if body.get("archived") is not False:
            require_active(thread)
        changes = {key: body[key] for key in ("name", "archived", "locked") if key in body}
        self._discord.change_thread(thread, **changes)
        return json_response(thread.payload())

    async def _add_to_thread(self, request):
        thread, who = self._channel(request), request.match_info["user"]
        require_active(thread)
        thread.members.append(self._discord.me if who == "@me" else self._discord.users[int(who)])
        return no_content()

    def _channel(self, request):
        channel = self._discord.channels.get(int(request.match_info["channel"]))
        if channel is None:
            raise Refused(404, 10003)
        if not channel.bot_sees:
            raise Refused(403, 50001)
        if channel.guild and not channel.guild.available:
            raise Refused(503)
        return channel


def _message(request, channel):
    wanted = int(request.match_info["message"])
    message = next((each for each in reversed(channel.posts) if each.id == wanted), None)
    if message is None:
        raise Refused(404, 10008)
    return message


def require_active(channel):
    if channel.archived:
        raise Refused(400, 50083)


def _require_unlocked(channel):
    if channel.locked and not channel.permissions.manage_threads:
        raise Refused(403, 160005)


def require_uploads(channel, body):
    if body.get("uploads") and channel.guild and channel.guild.limits_uploads:
        raise Refused(403, 400001)


def _require_for_contents(channel, body):
    require_uploads(channel, body)
    require(channel.permissions.attach_files or not body.get("uploads"))
    require(channel.permissions.embed_links or not body.get("embeds"))
