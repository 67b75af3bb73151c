"""What the service asks of the store that answers analysts' Cypher."""

from typing import Any, Protocol

from stores.snapshots import Snapshot

Row = dict[str, Any]


class GraphStore(Protocol):
    name: str

    def check(self) -> None:
        """Fail now if the store cannot be reached."""

    def holds(self, snapshot: Snapshot) -> bool:
        """Whether the store can answer for the whole snapshot without a load."""

    def load(self, snapshot: Snapshot, *, replace_foreign: bool) -> None:
        """Make the store hold the snapshot. Another workspace's graph is only replaced when that is asked for."""

    def adopt(self, snapshot: Snapshot) -> None:
        """Take over a graph that was bulk-imported, after comparing it with the snapshot."""

    def close(self) -> None: ...
