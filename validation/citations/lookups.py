"""Asking a registry once per id, with a cache for what was found."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from adapters.http import HttpClient
from adapters.literature.replies import batches
from domain.errors import UnavailableError
from domain.identifiers import content_id
from stores.records import Shelf

T = TypeVar("T")

_FORMAT = 1
_FAILURES_IN_A_ROW = 2
_PROGRESS_EVERY = 25


@dataclass(frozen=True, slots=True)
class RecordCache:
    """Records are kept only for `max_age`, since a paper can be retracted at any time."""

    shelf: Shelf
    max_age: timedelta


class Lookup(Generic[T]):
    """One kind of question to one service. Neither an outage nor a missing record is cached.

    After two failures in a row the service is left alone, and all that remains fails with the same cause.
    """

    def __init__(
        self,
        kind: type[T],
        http: HttpClient,
        fetch: Callable[[list[str]], Mapping[str, T | None]],
        batch_size: int,
        cache: RecordCache,
    ) -> None:
        self.service = http.service
        self._codec = TypeAdapter(kind)
        self._scope = f"{_FORMAT}:{http.service}:{kind.__name__}"
        self._http = http
        self._fetch = fetch
        self._batch_size = batch_size
        self._cache = cache
        self._answers: dict[str, T | None] = {}
        self._failed: dict[str, str] = {}
        self._streak: list[str] = []

    def get(self, key: str) -> T | None:
        """None if the service has no such record. Raises `UnavailableError` if it could not say."""
        self.load([key])
        if key in self._failed:
            raise UnavailableError(self._failed[key])
        return self._answers[key]

    def load(self, keys: Iterable[str]) -> None:
        """Fetch ahead of `get`, in batches."""
        new = (key for key in dict.fromkeys(keys) if key not in self._answers and key not in self._failed)
        wanted = [key for key in new if not self._recall(key)]
        for number, batch in enumerate(batches(wanted, self._batch_size)):
            if len(self._streak) >= _FAILURES_IN_A_ROW:
                self._failed |= dict.fromkeys(batch, self._streak[-1])
                continue
            if len(wanted) > 1 and (self._batch_size > 1 or number % _PROGRESS_EVERY == 0):
                done = number * self._batch_size
                self._http.policy.notify(f"{self._http.service}: {len(wanted) - done} to look up")
            self._ask(batch)

    def _ask(self, batch: list[str]) -> None:
        try:
            found = self._fetch(batch)
        except UnavailableError as error:
            self._streak.append(str(error))
            self._failed |= dict.fromkeys(batch, str(error))
            return
        self._streak.clear()
        for key in batch:
            record = self._answers[key] = found.get(key)
            if record and self._cache.max_age:
                self._cache.shelf.put(content_id(self._scope, key), self._codec.dump_python(record, mode="json"))

    def _recall(self, key: str) -> bool:
        stored = self._cache.shelf.get(content_id(self._scope, key))
        if stored is None or datetime.now(UTC) - datetime.fromisoformat(stored.stored_at) >= self._cache.max_age:
            return False
        try:
            self._answers[key] = self._codec.validate_python(stored.value)
        except ValidationError:
            return False
        return True
