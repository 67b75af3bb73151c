"""What a process remembers of the reviews that it has read, so that a page does not read 20,000 records again."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, TypeVar, cast

T = TypeVar("T")

_MOST_RECORDS = 100_000
_LEAST_COUNTED = 200  # an empty review takes some room too


class Memory:
    """One review's values by name, each with the version that it was computed for. The values are never changed."""

    def __init__(self) -> None:
        self.record_count = 0
        self._values: dict[str, tuple[Hashable, Any]] = {}

    def get(self, name: str, version: Hashable, compute: Callable[[], T]) -> T:
        held = self._values.get(name)
        if held is None or held[0] != version:
            held = (version, compute())
            self._values[name] = held
        return cast(T, held[1])

    def latest(self, name: str) -> Any:
        """The value of whatever version, to build the next one on. None if there is none."""
        held = self._values.get(name)
        return held[1] if held else None


_memories: OrderedDict[tuple[Path, str], Memory] = OrderedDict()
_lock = threading.Lock()


def memory_of(database: Path, study_id: str) -> Memory:
    """The reviews that were used longest ago are forgotten first."""
    key = (database, study_id)
    with _lock:
        memory = _memories.setdefault(key, Memory())
        _memories.move_to_end(key)
        while sum(max(held.record_count, _LEAST_COUNTED) for held in _memories.values()) > _MOST_RECORDS:
            _memories.popitem(last=False)
        return memory
