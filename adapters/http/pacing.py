"""How long to wait: between requests, for an answer, and after a failure."""

import logging
import re
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from email.utils import parsedate_to_datetime


@dataclass(frozen=True, slots=True)
class HttpPolicy:
    """`wait_scale` multiplies every pause: rate limits, backoff and Retry-After."""

    timeout_seconds: float = 60.0
    attempts: int = 6
    max_wait_seconds: float = 120.0
    wait_scale: float = 1.0
    max_reply_bytes: int = 64 * 2**20
    notify: Callable[[str], None] = logging.getLogger(__name__).info


class Pace:
    """Spaces out the requests of every client and thread that talks to one service."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._next = 0.0

    def wait(self, interval: float) -> None:
        with self._lock:
            time.sleep(max(0.0, self._next - time.monotonic()))
            self._next = max(self._next, time.monotonic() + interval)

    def hold(self, seconds: float) -> None:
        self._next = max(self._next, time.monotonic() + seconds)


_PACES: dict[tuple[str, str], Pace] = {}


def pace_of(service: str, base_url: str) -> Pace:
    return _PACES.setdefault((service, base_url), Pace())


def retry_after(header: str) -> float | None:
    """Seconds to wait, from a number of seconds or a date."""
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", header.strip()):
        return float(header)
    try:
        return max(0.0, parsedate_to_datetime(header).timestamp() - time.time())
    except (ValueError, OverflowError):
        return None
