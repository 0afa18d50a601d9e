"""Limits that Discord enforces and simcord does not."""

from bot.chat.sending.outgoing import MAX_ALT_TEXT, MAX_LABEL, MAX_PANEL, MAX_TEXT, Composer


def check_limits(env):
    for request in env.http_requests:
        if isinstance(request.json, dict):
            _check_body(request.json.get("data") or request.json)
    for messages in env.backend.messages.values():
        for message in messages.values():
            assert len(message.attachments) <= 1 or not _has_picture(message), "clients crop two"
            for attachment in message.attachments:
                assert attachment["size"] <= 10 * 2**20


def _has_picture(message):
    return any(each["filename"].endswith((".png", ".gif")) for each in message.attachments)


def _check_body(body):
    assert len(body.get("choices", ())) <= 25
    assert len(body.get("nonce") or "") <= 25
    if body.get("content") or body.get("embeds"):
        assert body["allowed_mentions"]["parse"] == []
    for attachment in body.get("attachments", ()):
        assert 0 < len(attachment["description"]) <= 1024
    rows = [row.get("components") or [row["component"]] for row in body.get("components") or ()]
    ids = [each["custom_id"] for row in rows for each in row]
    assert len(ids) == len(set(ids))
    assert all(len(custom_id) <= 100 for custom_id in ids)


def too_long(monkeypatch):
    """Collects the texts that the bot has to cut short from now on, and the limit of each."""
    found, compose = [], Composer.compose

    async def checking(composer, reply, to):
        # A board is also sent as text, where pictures are not allowed.
        boards = [each.as_text() for each in reply.pictures if each.as_text and each.is_board]
        texts = [("\n".join([reply.text, *boards]), MAX_PANEL if reply.title else MAX_TEXT)]
        texts += [(reply.title or "", 256)]
        texts += [(each.alt, MAX_ALT_TEXT) for each in reply.pictures]
        texts += [(each.label, MAX_LABEL) for row in reply.rows for each in row]
        found.extend((text, limit) for text, limit in texts if len(text) > limit)
        return await compose(composer, reply, to)

    monkeypatch.setattr(Composer, "compose", checking)
    return found


def slash_size(command):
    """Discord counts names, descriptions and values, each in the language where it is longest."""
    size = len(str(command.get("value", "")))
    for field in ("name", "description"):
        localised = command.get(f"{field}_localizations") or {}
        size += max(map(len, [command.get(field, ""), *localised.values()]))
    return size + sum(map(slash_size, [*command.get("options", ()), *command.get("choices", ())]))
