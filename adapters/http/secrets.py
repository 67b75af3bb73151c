"""Keys, kept out of messages, logs and other hosts' hands."""

import logging
from collections.abc import Mapping
from urllib.parse import quote, quote_plus

import httpx2

from domain.errors import InputError


class Secrets:
    def __init__(self, service: str, headers: Mapping[str, str], params: Mapping[str, str]) -> None:
        self.headers = {name: value.strip() for name, value in headers.items()}
        self.params = dict(params)
        if not all(value.isascii() and value.isprintable() for value in self.headers.values()):
            raise InputError(f"The key for {service} holds characters that no key has. Copy it again.")

    def hidden_in(self, text: str) -> str:
        for secret in filter(None, [*self.params.values(), *(value.split(" ")[-1] for value in self.headers.values())]):
            for spelling in (secret, quote(secret, safe=""), quote_plus(secret)):
                text = text.replace(spelling, "[hidden]")
        return text

    def remove_from(self, request: httpx2.Request) -> None:
        for name in self.headers:
            request.headers.pop(name, None)
        for name in self.params.keys() & request.url.params.keys():
            request.url = request.url.copy_remove_param(name)


def _without_query(record: logging.LogRecord) -> bool:
    """httpx2 logs each URL, and some services take their key in the query string."""
    if isinstance(record.args, tuple):
        record.args = tuple(
            part.copy_with(query=None, userinfo=b"") if isinstance(part, httpx2.URL) else part for part in record.args
        )
    return True


logging.getLogger("httpx2").addFilter(_without_query)
