"""The envelope of every list."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")

DEFAULT_LIMIT = 200
MAX_LIMIT = 1000


@dataclass(frozen=True)
class Page(Generic[T]):
    items: Sequence[T]
    total: int
    limit: int
    offset: int


def page_of(items: Sequence[T], limit: int | None = None, offset: int = 0) -> Page[T]:
    """A slice of the items; all of them without a limit."""
    limit = len(items) if limit is None else limit
    return Page(items[offset : offset + limit], len(items), limit, offset)
