"""What comes of a request: a reply, or one of four kinds of failure."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from adapters.expansion import MAX_SEPARATORS
from domain.errors import NotFoundError, UnavailableError


class OutageError(UnavailableError):
    """The service gave no usable answer in any attempt."""


class RefusedError(UnavailableError):
    """The service turned the request down, or its answer is over a limit. Asking again will not help."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class RemoteNotFoundError(NotFoundError):
    """The service answered 404 or 410."""


class TransientError(Exception):
    """Raise this from a `parse` function to have the request sent again, as for an error under HTTP 200."""

    def __init__(self, cause: str, retry_after: float | None = None) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


@dataclass(frozen=True, slots=True)
class Reply:
    status: int
    headers: Mapping[str, str]
    content: bytes

    def __post_init__(self) -> None:
        if len(self.content) > MAX_SEPARATORS and sum(map(self.content.count, b",:[{")) > MAX_SEPARATORS:
            raise RefusedError(f"A service sent more than {MAX_SEPARATORS:,} values in one answer. Check its address.")

    @property
    def text(self) -> str:
        return self.content.decode(errors="replace")

    def json(self) -> Any:
        """Call this inside `parse`, where a body that is not JSON (a proxy's error page) counts as a failed attempt."""
        try:
            return json.loads(self.content)
        except (ValueError, RecursionError):
            raise TransientError("its answer is not JSON") from None
