"""Replies that have been paid for, and batches that are still out."""

import hashlib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict
from typing import Any, Protocol

from adapters.models.interface import Failure, Prompt, Usage
from adapters.models.provider import Completion
from domain.errors import StorageError

FORMAT = 1


class _Stored(Protocol):
    @property
    def value(self) -> Any: ...


class Store(Protocol):
    """JSON values by key, on disk when `put` returns: a workspace shelf."""

    def get(self, key: str) -> _Stored | None: ...

    def all(self) -> Mapping[str, _Stored]: ...

    def put(self, key: str, value: Any) -> None: ...

    def delete(self, key: str) -> None: ...


def request_key(identity: str, prompt: Prompt[Any]) -> str:
    """The output limit is left out, so that raising it repeats only the requests that it cut short."""
    parts = (identity, prompt.system, prompt.user, prompt.schema)
    return hashlib.sha256("".join(f"{len(part)}:{part}" for part in parts).encode(errors="replace")).hexdigest()


class ReplyCache:
    def __init__(self, replies: Store, batches: Store) -> None:
        self._replies = replies
        self._batches = batches

    def get(self, key: str, max_tokens: int) -> Completion | None:
        record = self._replies.get(key)
        if record is None:
            return None
        value = _readable(record)
        failure = Failure(value["failure"]) if value["failure"] else None
        if failure is Failure.TRUNCATION and value["max_tokens"] < max_tokens:
            return None
        return Completion(value["model"], value["text"], Usage(**value["usage"]), failure, value["detail"])

    def put(self, key: str, completion: Completion, max_tokens: int) -> None:
        if completion.failure is not Failure.NOT_PROCESSED:
            self._replies.put(key, {"format": FORMAT, "max_tokens": max_tokens} | asdict(completion))

    def open_batch(self, batch_id: str, keys: Iterable[str], max_tokens: int) -> None:
        self._batches.put(batch_id, {"format": FORMAT, "keys": list(keys), "max_tokens": max_tokens})

    def batches_holding(self, keys: Collection[str]) -> dict[str, int]:
        """The batches still out with any of these requests, and the output limit that each was sent with."""
        batches = {batch_id: _readable(record) for batch_id, record in self._batches.all().items()}
        return {
            batch_id: batch["max_tokens"]
            for batch_id, batch in batches.items()
            if any(key in keys for key in batch["keys"])
        }

    def close_batch(self, batch_id: str) -> None:
        self._batches.delete(batch_id)


def _readable(record: _Stored) -> Any:
    if record.value["format"] > FORMAT:
        raise StorageError("The workspace holds model replies cached by a newer Whel Graph. Upgrade Whel Graph.")
    return record.value
