"""What the literature clients share in reading a reply."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from pydantic import ValidationError

from adapters.http import Reply, TransientError
from domain.errors import InputError

T = TypeVar("T")

# Ask for these statuses where an unknown id is never a 404, so that a wrong address cannot read as "no such record".
MISSING = (404, 410)


def checked(parse: Callable[[Reply], T]) -> Callable[[Reply], T]:
    """`parse`, with a reply that it cannot read counted as a failed attempt."""

    def read(reply: Reply) -> T:
        try:
            return parse(reply)
        except (InputError, ValidationError):
            status = "" if reply.status == 200 else f", HTTP {reply.status}"
            raise TransientError(f"its answer is not in the expected format{status}") from None

    return read


def batches(ids: Iterable[T], size: int) -> Iterator[list[T]]:
    distinct = list(dict.fromkeys(ids))
    return (distinct[start : start + size] for start in range(0, len(distinct), size))
