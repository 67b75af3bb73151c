"""What a worker and its parent say to each other: a line of JSON each way.

The parent first sends a target. To each request the worker answers `STARTED`, then a `Table` or a `Failure`.
"""

import json
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple, Protocol

STARTED = b"started\n"
MAX_VALUE_NESTING = 50

Cause = Literal["query", "time", "memory", "store"]


class FileTarget(NamedTuple):
    """Its name holds its digest, so no other file ever takes its place."""

    path: str


class Neo4jTarget(NamedTuple):
    uri: str
    user: str | None
    password: str | None
    database: str | None

    def __repr__(self) -> str:
        return f"Neo4jTarget({self.uri})"


Target = FileTarget | Neo4jTarget


class Request(NamedTuple):
    query: str
    parameters: dict[str, Any]
    max_rows: int
    max_bytes: int
    seconds: float


class Table(NamedTuple):
    columns: list[str]
    rows: list[list[Any]]
    truncated_by: Literal["rows", "bytes"] | None


class Failure(Exception):
    def __init__(self, cause: Cause, detail: str = "") -> None:
        super().__init__(detail)
        self.cause = cause
        self.detail = detail


class Engine(Protocol):
    def run(self, request: Request) -> Table:
        """Raises Failure."""


def encode(message: object) -> bytes:
    return json.dumps(message, separators=(",", ":")).encode() + b"\n"


def capped(columns: Sequence[str], rows: Iterable[list[Any]], request: Request) -> Table:
    kept: list[list[Any]] = []
    size = 0
    for row in rows:
        if len(kept) == request.max_rows:
            return Table(list(columns), kept, "rows")
        size += len(encode(row))
        if size > request.max_bytes:
            return Table(list(columns), kept, "bytes")
        kept.append(row)
    return Table(list(columns), kept, None)


def deeper(depth: int) -> int:
    if depth > MAX_VALUE_NESTING:
        raise Failure("query", f"A value is nested over {MAX_VALUE_NESTING} levels deep. Return flatter values.")
    return depth + 1
