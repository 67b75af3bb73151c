"""The embedded store: a cache of each snapshot for analysts' Cypher, which is made when it is first needed."""

from pathlib import Path
from typing import TYPE_CHECKING

from domain.errors import InputError
from stores.snapshots import Snapshot

if TYPE_CHECKING:
    from stores.cypher.caches import StoredGraph


class EmbeddedStore:
    name = "embedded"

    def __init__(self, home: Path) -> None:
        self._home = home

    def check(self) -> None:
        """It is always at hand."""

    def holds(self, snapshot: Snapshot) -> bool:
        """Always: a build need not wait for a cache that the first query can make."""
        return True

    def load(self, snapshot: Snapshot, *, replace_foreign: bool) -> None:
        from stores.cypher.caches import cached_file

        cached_file(self._home, stored_graph(snapshot))

    def adopt(self, snapshot: Snapshot) -> None:
        raise InputError("Only Neo4j takes a bulk import. Set WHEL_NEO4J_URI, or leave out --imported.")

    def forget(self, snapshot_id: str) -> None:
        from stores.cypher.caches import forget

        forget(self._home, snapshot_id)

    def close(self) -> None:
        """Nothing stays open between queries."""


def stored_graph(snapshot: Snapshot) -> "StoredGraph":
    from stores.cypher.caches import StoredGraph, StoredType
    from stores.cypher.dialect.catalog import Catalog

    manifest = snapshot.manifest
    files = sorted(path.rpartition("/")[2] for path in manifest.files)
    types = [
        StoredType(
            name=kind.name,
            start=kind.start,
            end=kind.end,
            properties=kind.properties,
            parts=[name for name in files if name.startswith(f"{kind.name}-part")],
        )
        for kind in (*manifest.schema.nodes, *manifest.schema.edges)
    ]
    counts = {entry.type: entry.count for entry in (*manifest.nodes, *manifest.edges)}
    return StoredGraph(snapshot.id, snapshot.graph_folder, types, Catalog(manifest.schema, counts))
