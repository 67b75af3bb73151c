"""The server's log: one JSON object a line, or plain text on a terminal."""

import json
import logging
import os
import sys
import time
from contextvars import ContextVar
from typing import Any, Literal

from pydantic import Field

from adapters.settings import EnvironmentSettings

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

_SECRET_ENDINGS = ("_KEY", "_TOKEN", "_PASSWORD")
_SHORTEST_SECRET = 6


class LogSettings(EnvironmentSettings):
    log_format: Literal["json", "text"] | None = Field(
        default=None, description="`json` or `text`. If it is not set, a terminal gets text and anything else JSON."
    )
    log_level: Literal["debug", "info", "warning", "error"] = Field(
        default="info", description="`debug`, `info`, `warning` or `error`. `warning` leaves out the requests."
    )


def configure_logs() -> None:
    """Other libraries log only warnings: at lower levels, HTTP clients write URLs that can hold a key."""
    settings = LogSettings.load()
    handler = logging.StreamHandler()
    handler.setFormatter(
        _Formatter(as_json=settings.log_format == "json" if settings.log_format else not sys.stderr.isatty())
    )
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
    logging.getLogger("whel").setLevel(settings.log_level.upper())


class _Formatter(logging.Formatter):
    """A record's `fields` become keys of its line."""

    def __init__(self, *, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json
        given = (value for name, value in os.environ.items() if name.endswith(_SECRET_ENDINGS))
        self._secrets = [value for value in given if len(value) >= _SHORTEST_SECRET]

    def format(self, record: logging.LogRecord) -> str:
        message = self._hidden(record.getMessage())
        fields: dict[str, Any] = {"request_id": request_id.get(), **getattr(record, "fields", {})}
        trace = self._hidden(self.formatException(record.exc_info)) if record.exc_info else None
        if self._as_json:
            moment = f"{time.strftime('%Y-%m-%dT%H:%M:%S', time.gmtime(record.created))}.{int(record.msecs):03}Z"
            line = {"time": moment, "level": record.levelname.lower(), "message": message, **fields}
            return json.dumps(line | {"exception": trace} if trace else line)
        details = "".join(f" {name}={value}" for name, value in fields.items() if value is not None)
        return f"{record.levelname.lower()}: {message}{details}" + (f"\n{trace}" if trace else "")

    def _hidden(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "[secret]")
        return text
