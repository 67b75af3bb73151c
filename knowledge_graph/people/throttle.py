"""Slowing down whoever keeps giving wrong passwords."""

import math
import threading
import time
from collections import OrderedDict
from dataclasses import dataclass

from domain.errors import WhelError
from domain.identifiers import fold
from domain.wording import counted

FREE_ATTEMPTS = 5
# One address may be a whole office, and one name may be tried by a stranger, so these are slowed later.
FREE_SHARED_ATTEMPTS = 25
FIRST_WAIT_SECONDS = 5
LONGEST_WAIT_SECONDS = 15 * 60
_FORGOTTEN_AFTER_SECONDS = 60 * 60
_MAX_REMEMBERED = 50_000

_Key = tuple[str | None, str | None]


class TooManyAttemptsError(WhelError):
    def __init__(self, wait_seconds: int) -> None:
        super().__init__(f"There have been too many wrong passwords. Try again in {counted(wait_seconds, 'second')}.")
        self.wait_seconds = wait_seconds


@dataclass(slots=True)
class _Attempts:
    count: int = 0
    latest: float = 0.0


class Throttle:
    """Attempts are counted for the name, for the address, and for the two together. The wait doubles with each."""

    def __init__(self) -> None:
        self._attempts: OrderedDict[_Key, _Attempts] = OrderedDict()
        self._lock = threading.Lock()

    def attempt(self, name: str, address: str) -> None:
        """Count an attempt before it is checked, so that many sent at once gain nothing."""
        name = fold(name)
        free_attempts: dict[_Key, int] = {
            (name, address): FREE_ATTEMPTS,
            (name, None): FREE_SHARED_ATTEMPTS,
            (None, address): FREE_SHARED_ATTEMPTS,
        }
        with self._lock:
            now = time.monotonic()
            self._forget_old(now)
            wait = max(self._wait_seconds(key, free, now) for key, free in free_attempts.items())
            if wait > 0:
                raise TooManyAttemptsError(math.ceil(wait))
            for key in free_attempts:
                attempts = self._attempts.setdefault(key, _Attempts())
                attempts.count += 1
                attempts.latest = now
                self._attempts.move_to_end(key)

    def succeeded(self, name: str, address: str) -> None:
        """The address keeps its count for other names, so that one's own account cannot be used to clear it."""
        name = fold(name)
        with self._lock:
            own = self._attempts.pop((name, address), _Attempts())
            for key in ((name, None), (None, address)):
                if key in self._attempts:
                    self._attempts[key].count -= own.count

    def _wait_seconds(self, key: _Key, free: int, now: float) -> float:
        attempts = self._attempts.get(key)
        if attempts is None or attempts.count < free:
            return 0
        wait: int = min(FIRST_WAIT_SECONDS * 2 ** (attempts.count - free), LONGEST_WAIT_SECONDS)
        return attempts.latest + wait - now

    def _forget_old(self, now: float) -> None:
        while self._attempts:
            oldest = next(iter(self._attempts.values()))
            if now - oldest.latest < _FORGOTTEN_AFTER_SECONDS and len(self._attempts) < _MAX_REMEMBERED:
                return
            self._attempts.popitem(last=False)
