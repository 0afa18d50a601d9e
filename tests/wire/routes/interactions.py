"""Answers to interactions, which need the interaction's token and not the bot's."""

from aiohttp import web

from tests.wire.clock import clock
from tests.wire.messages import EPHEMERAL, LOADING, SERVER_INSTALL, Message
from tests.wire.routes import Refused, json_response, no_content
from tests.wire.routes.channels import require_active, require_uploads

ANSWER_SECONDS, TOKEN_SECONDS, FOLLOW_UPS_WITHOUT_BOT = 3, 15 * 60, 5
NEW_MESSAGE, DEFERRED_MESSAGE, DEFERRED_UPDATE, UPDATE_MESSAGE, SUGGESTIONS = 4, 5, 6, 7, 8


class Interactions:
    def __init__(self, discord, rest):
        self._discord, self._rest = discord, rest

    def routes(self):
        message = "/webhooks/{id}/{token}/messages/{message}"
        return [
            web.post("/interactions/{id}/{token}/callback", self._respond),
            web.post("/webhooks/{id}/{token}", self._follow_up),
            web.get(message, self._fetch),
            web.patch(message, self._edit),
            web.delete(message, self._delete),
        ]

    async def _respond(self, request):
        interaction = self._discord.interactions[request.match_info["token"]]
        whole = await self._rest.body(request)
        kind, body = whole["type"], whole.get("data") or {}
        await self._rest.suffer(request, self._rest.answer_faults)
        if interaction.response_type:
            raise Refused(400, 40060)
        if clock.now() - interaction.at > ANSWER_SECONDS * self._discord.patience * clock.speed:
            raise Refused(404, 10062)
        if kind in (DEFERRED_UPDATE, UPDATE_MESSAGE) and not interaction.tapped:
            raise Refused(400, 50035)
        if kind == NEW_MESSAGE:
            interaction.original = self._send(interaction, body)
        elif kind == DEFERRED_MESSAGE:
            flags = body.get("flags", 0) | LOADING
            interaction.original = self._new_message(interaction, {"flags": flags})
        elif kind == UPDATE_MESSAGE:
            interaction.original = self._change(interaction, interaction.tapped, body)
        elif kind == DEFERRED_UPDATE:
            interaction.original = interaction.tapped
        else:
            assert kind == SUGGESTIONS, f"the stand-in knows no answer of type {kind}"
            interaction.answers.append({each["name"]: each["value"] for each in body["choices"]})
        interaction.response_type = kind
        if request.query.get("with_response", "").lower() not in ("1", "true"):
            return no_content()
        return json_response(_callback_payload(interaction))

    async def _follow_up(self, request):
        body, interaction = await self._rest.body(request), await self._answered(request)
        if interaction.original and interaction.original.loading:
            self._rest.deprecated.append("a follow-up in the place of a deferral")
            return json_response(self._change(interaction, interaction.original, body).payload())
        capped = SERVER_INSTALL not in interaction.installs
        if capped and len(interaction.follow_ups) >= FOLLOW_UPS_WITHOUT_BOT:
            raise Refused(400, 40094)
        interaction.follow_ups.append(message := self._send(interaction, body))
        return json_response(message.payload())

    async def _fetch(self, request):
        return json_response(_message(request, await self._answered(request)).payload())

    async def _edit(self, request):
        body, interaction = await self._rest.body(request), await self._answered(request)
        message = self._change(interaction, _message(request, interaction), body)
        return json_response(message.payload())

    async def _delete(self, request):
        interaction = await self._answered(request)
        message = _message(request, interaction)
        if not message.loading:
            interaction.answers.append(None)
        self._discord.delete_message(message)
        return no_content()

    async def _answered(self, request):
        interaction = self._discord.interactions[request.match_info["token"]]
        await self._rest.suffer(request, self._rest.answer_faults)
        if not interaction.response_type:
            raise Refused(404, 10015)
        if clock.now() - interaction.at > TOKEN_SECONDS:
            raise Refused(401, 50027)
        return interaction

    def _new_message(self, interaction, body):
        flags = body.get("flags", 0) | (EPHEMERAL if interaction.forced_private else 0)
        return Message(interaction.channel, self._discord.me, {**body, "flags": flags})

    def _send(self, interaction, body):
        require_uploads(interaction.channel, body)
        interaction.answers.append(message := self._new_message(interaction, body))
        return self._discord.post(message)

    def _change(self, interaction, message, body):
        if message.deleted:
            raise Refused(404, 10008)
        require_uploads(message.channel, body)
        if not (message.private or message.loading):
            require_active(message.channel)
        interaction.answers.append(message)
        return self._discord.edit(message, body)


def _message(request, interaction):
    wanted = request.match_info["message"]
    known = {str(each.id): each for each in (interaction.original, *interaction.follow_ups) if each}
    message = interaction.original if wanted == "@original" else known.get(wanted)
    if message is None or message.deleted:
        raise Refused(404, 10008)
    return message


def _callback_payload(interaction):
    about = {"id": str(interaction.id), "type": interaction.kind}
    resource = {"type": interaction.response_type}
    if message := interaction.original:
        about["response_message_id"] = str(message.id)
        about["response_message_loading"] = message.loading
        about["response_message_ephemeral"] = message.private
    if interaction.response_type in (NEW_MESSAGE, UPDATE_MESSAGE):
        resource["message"] = message.payload()
    return {"interaction": about, "resource": resource}
