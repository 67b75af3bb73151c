"""GraphQL over the shared HTTP layer, for a service whose schema is being replaced at the same address."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from pydantic import ValidationError

from adapters.http.client import HttpClient
from adapters.http.replies import RefusedError, Reply, TransientError

T = TypeVar("T")

_BAD_QUERY_STATUSES = (400, 422)
_WRONG_ADDRESS_STATUSES = (404, 410)
# How Sangria, async-graphql and graphql-js word a query that does not fit their schema.
_DOES_NOT_FIT = re.compile(r"cannot query field|unknown (?:field|argument|type)|invalid value for arg", re.IGNORECASE)
_OVER_A_LIMIT = re.compile(r"too (?:expensive|complex|deep)|pagination error", re.IGNORECASE)


class QueryRejectedError(RefusedError):
    """The query does not fit the service's schema or its limits. Asking again will not help."""


@dataclass(frozen=True)
class Dialect(Generic[T]):
    """One wording of a question. `read` takes the answer's `data`; `variables` are added to the question's own."""

    query: str
    read: Callable[[dict[str, Any]], T]
    variables: Mapping[str, object] = field(default_factory=dict)


class GraphQl:
    def __init__(self, http: HttpClient) -> None:
        self._http = http
        self._last_accepted = 0

    def ask(self, dialects: Sequence[Dialect[T]], variables: Mapping[str, object] | None = None) -> T:
        """The answer in the first dialect that the service accepts.

        List every question's dialects in one order: the position that was last accepted is tried first.
        Raises `QueryRejectedError` if all are rejected, and `OutageError` if the service keeps failing.
        """
        rejections = []
        for position in sorted(range(len(dialects)), key=lambda position: position != self._last_accepted):
            try:
                answer = self._send(dialects[position], variables or {})
            except QueryRejectedError as rejection:
                rejections.append(str(rejection))
            else:
                self._last_accepted = position
                return answer
        raise QueryRejectedError(
            f"{self._http.service} refused the query: {' / '.join(dict.fromkeys(rejections))} "
            "Its API or its limits have changed; update Whel Graph."
        )

    def _send(self, dialect: Dialect[T], variables: Mapping[str, object]) -> T:
        def parse(reply: Reply) -> T:
            try:
                return dialect.read(self._data(reply))
            except ValidationError:
                raise TransientError("its answer is not in the expected format") from None

        body = {"query": dialect.query, "variables": {**variables, **dialect.variables}}
        return self._http.request("POST", "", parse, json=body, accept=_BAD_QUERY_STATUSES + _WRONG_ADDRESS_STATUSES)

    def _data(self, reply: Reply) -> dict[str, Any]:
        """Data that comes with errors can lack anything, and a gap must not read as "there is none"."""
        if reply.status in _WRONG_ADDRESS_STATUSES:
            raise RefusedError(f"{self._http.service} has no API there (HTTP {reply.status}). Check its address.")
        try:
            body = reply.json()
        except TransientError:
            if reply.status in _BAD_QUERY_STATUSES:
                raise QueryRejectedError(f"HTTP {reply.status}.") from None
            raise
        body = body if isinstance(body, dict) else {}
        if body.get("errors") or reply.status in _BAD_QUERY_STATUSES:
            raise self._failure(body, reply.status)
        if not isinstance(body.get("data"), dict) or not body["data"]:
            raise TransientError("its answer has neither data nor errors")
        return dict(body["data"])

    def _failure(self, body: dict[str, Any], status: int) -> Exception:
        errors = body.get("errors") or body.get("syntaxError") or f"HTTP {status}."
        first = errors[0] if isinstance(errors, list) else errors
        error = first if isinstance(first, dict) else {"message": first}
        message = self._http.redact(str(error.get("message")))
        # An error met while running names the path of its field. One that points only into the query came before that.
        never_ran = bool(error.get("locations")) and not error.get("path") and not body.get("data")
        if status in _BAD_QUERY_STATUSES or never_ran or _DOES_NOT_FIT.search(message) or _OVER_A_LIMIT.search(message):
            return QueryRejectedError(message)
        return TransientError(f"it reports: {message}")
