"""Limits that Discord enforces and simcord does not."""


def check_limits(env):
    for request in env.http_requests:
        if isinstance(request.json, dict):
            _check_body(request.json.get("data") or request.json)
    for messages in env.backend.messages.values():
        for message in messages.values():
            for attachment in message.attachments:
                assert attachment["size"] <= 10 * 2**20


def _check_body(body):
    assert len(body.get("choices", ())) <= 25
    assert len(body.get("nonce") or "") <= 25
    if body.get("content") or body.get("embeds"):
        assert body["allowed_mentions"]["parse"] == []
    for attachment in body.get("attachments", ()):
        assert 0 < len(attachment["description"]) <= 1024
    ids = [each["custom_id"] for row in body.get("components") or () for each in row["components"]]
    assert len(ids) == len(set(ids))
    assert all(len(custom_id) <= 100 for custom_id in ids)
