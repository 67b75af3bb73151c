"""What both providers' SDKs leave to their caller: a limit on an answer's size, and checks of the key and address."""

from contextlib import closing
from urllib.parse import urlsplit

import httpx2

from domain.errors import InputError

TRY_AGAIN = "Run it again; the replies so far are kept."
SLOW_DOWN = "Wait, or lower WHEL_MODEL_CONCURRENCY, and run it again; the replies so far are kept."
TOP_UP = (
    "The account cannot pay for more. Add credit or raise its limit, and run it again; the replies so far are kept."
)
CUT_OFF = "The answer was cut off at the output limit. Raise WHEL_MODEL_OUTPUT_TOKENS."

_DETAIL_CHARS = 300
# These describe the body as it travelled, and no longer hold once it has been read and unpacked.
_TRANSFER_HEADERS = ("content-encoding", "content-length", "transfer-encoding")


def read_within(response: httpx2.Response, max_bytes: int, too_large: type[Exception]) -> httpx2.Response:
    """Read a streamed response whole. An SDK would read it however large it is, or unpacks to.

    `too_large` must be one of the SDK's own errors: it passes those on, and tries again after any other.
    """
    body = bytearray()
    with closing(response):
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > max_bytes:
                raise too_large
    headers = [(name, value) for name, value in response.headers.multi_items() if name not in _TRANSFER_HEADERS]
    return httpx2.Response(response.status_code, headers=headers, content=bytes(body), request=response.request)


def check_key(key: str, setting: str) -> None:
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{setting} holds characters that no key has. Copy it again.")


def check_address(address: str, setting: str) -> None:
    if urlsplit(address).scheme not in ("http", "https"):
        raise InputError(f"{setting} must start with https:// or http://.")


def without_key(text: str, key: str) -> str:
    """A server's words, fit to show and to store. Some servers repeat the key that they were sent."""
    shown = text.replace(key, "[key]") if key else text
    return shown[:_DETAIL_CHARS]
