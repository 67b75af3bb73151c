"""The envelope of every list."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar, get_args

T = TypeVar("T")

DEFAULT_LIMIT = 200
MAX_LIMIT = 1000


@dataclass(frozen=True)
class Page(Generic[T]):
    items: Sequence[T]
    total: int
    limit: int
    offset: int

    def __init_subclass__(cls) -> None:
        """Pydantic does not see what `T` stands for in a subclass of `Page[Item]`, so its items would have no type."""
        super().__init_subclass__()
        [item] = get_args(cls.__orig_bases__[0])  # type: ignore[attr-defined]
        cls.__annotations__ = {"items": Sequence[item], **cls.__annotations__}  # type: ignore[valid-type]


def page_of(items: Sequence[T], limit: int | None = None, offset: int = 0) -> Page[T]:
    """A slice of the items; all of them without a limit."""
    limit = len(items) if limit is None else limit
    return Page(items[offset : offset + limit], len(items), limit, offset)
