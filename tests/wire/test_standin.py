"""The stand-in and its launcher can be relied on."""

import pytest

from tests.wire import launcher
from tests.wire.limits import Bucket, broken_limits


@pytest.mark.parametrize("host", ["192.0.2.1", "example.invalid", "localhost", "0.0.0.0", None])
def test_the_launcher_refuses_what_is_not_loopback(host):
    for event, arguments in (
        ("socket.getaddrinfo", (host, 443)),
        ("socket.connect", (None, (host, 443))),
    ):
        with pytest.raises(PermissionError):
            launcher.audit(event, arguments)


@pytest.mark.parametrize(
    ("body", "broken"),
    [
        ({"content": "x" * 2000, "allowed_mentions": {"parse": []}}, []),
        ({"content": "x" * 2001, "allowed_mentions": {"parse": []}}, ["content"]),
        ({"content": "x", "allowed_mentions": {"parse": ["everyone"]}}, ["mentions"]),
        ({"nonce": "1" * 26}, ["nonce"]),
        ({"attachments": [{"description": "x" * 1025}]}, ["alt text", "files"]),
        ({"components": [{"components": [{"label": "", "custom_id": "a"}] * 2}]}, ["button ids"]),
    ],
)
def test_messages_are_held_to_discords_limits(body, broken):
    assert broken_limits(body, []) == broken


def test_a_bucket_runs_dry():
    bucket = Bucket(2, 3600)
    assert [bucket.take() for _ in range(3)] == [True, True, False]
