"""What the service asks of a graph store."""

from collections.abc import Iterator
from typing import Any, Protocol

from stores.snapshots import Snapshot

Row = dict[str, Any]


class Reader(Protocol):
    def __call__(self, query: str, parameters: dict[str, Any]) -> Iterator[Row]:
        """Run one of our own queries, in the Cypher that both stores share."""


class GraphStore(Protocol):
    name: str

    def check(self) -> None:
        """Fail now if the store cannot be reached."""

    def check_at_once(self) -> None:
        """As `check`, without the retries that a build can afford."""

    def holds(self, snapshot: Snapshot) -> bool:
        """Whether the whole snapshot is there to be read."""

    def load(self, snapshot: Snapshot, *, replace_foreign: bool) -> None:
        """Make the store hold the snapshot. Another workspace's graph is only replaced when that is asked for."""

    def adopt(self, snapshot: Snapshot) -> None:
        """Take over a graph that was bulk-imported, after comparing it with the snapshot."""

    def close(self) -> None: ...
