"""Logging to standard error, with secrets taken out."""

import logging
import re
import time

HIDDEN = "[hidden]"
# An error about an interaction can quote its address, which holds a short-lived token.
_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[\w.-]+")


class _Formatter(logging.Formatter):
    def __init__(self, token: str | None) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%dT%H:%M:%SZ")
        self.converter = time.gmtime
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = _INTERACTION_TOKEN.sub(rf"\1{HIDDEN}", super().format(record))
        return text.replace(self._token, HIDDEN) if self._token else text


def start_logging(level: int, token: str | None = None) -> None:
    """Logs to standard error. Never below INFO: at DEBUG, discord.py logs what people write."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(token))
    logging.basicConfig(level=level, handlers=[handler])
    logging.captureWarnings(True)
    logging.getLogger("discord.client").addFilter(_is_not_about_voice)


def _is_not_about_voice(record: logging.LogRecord) -> bool:
    return "voice will NOT be supported" not in str(record.msg)
