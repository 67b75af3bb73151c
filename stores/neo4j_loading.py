"""The statements that put a snapshot into Neo4j, in batches that are safe to retry.

Only nodes and edges with our owner property are touched. Nodes are updated in place, so that the relationships
and properties that analysts have attached to them outlive a reload.
"""

from collections.abc import Callable, Iterator
from typing import Any, Protocol

from domain.errors import ConflictError
from domain.graph import OWNER, OWNER_PROPERTY, GraphSchema, TypeSchema
from stores.snapshots import Snapshot
from stores.store import Row

MARKER = "(marker:WhelLoad {name: 'graph'})"

_OURS = f"{OWNER_PROPERTY}: '{OWNER}'"
_BATCH_ROWS = 5000


class Write(Protocol):
    def __call__(self, statement: str, **parameters: Any) -> int:
        """Run a statement that has no RETURN, and count the rows that reached its end."""


def index_statements(schema: GraphSchema) -> Iterator[str]:
    """The constraint includes the owner, so that other people's nodes may share our labels and ids."""
    yield "CREATE CONSTRAINT whel_load IF NOT EXISTS FOR (n:WhelLoad) REQUIRE n.name IS UNIQUE"
    for node in schema.nodes:
        label = f"(n:`{node.name}`)"
        key = f"(n.id, n.{OWNER_PROPERTY})"
        yield f"CREATE CONSTRAINT whel_{node.name} IF NOT EXISTS FOR {label} REQUIRE {key} IS UNIQUE"
        yield f"CREATE INDEX whel_{node.name}_id IF NOT EXISTS FOR {label} ON (n.id)"


def write_graph(write: Write, read: Callable[[str], Iterator[Row]], snapshot: Snapshot) -> None:
    schema = snapshot.manifest.schema
    for kind in schema.edges:
        while write(f"MATCH ()-[r:`{kind.name}` {{{_OURS}}}]->() WITH r LIMIT {_BATCH_ROWS} DELETE r"):
            pass
    for kind in schema.nodes:
        stale = {row["id"] for row in read(f"MATCH (n:`{kind.name}` {{{_OURS}}}) RETURN n.id AS id")}
        for rows in _batches(snapshot, kind):
            stale.difference_update(row["id"] for row in rows)
            # 0.1.0 stamped each node, and keys() would show that stamp on this store alone.
            write(
                f"UNWIND $rows AS row MERGE (n:`{kind.name}` {{id: row.id, {_OURS}}}) "
                "SET n += row REMOVE n.whel_snapshot",
                rows=rows,
            )
        _remove_stale(write, kind, list(stale))
    for kind in schema.edges:
        for rows in _batches(snapshot, kind):
            _write_edges(write, kind, rows)


def differences(read: Callable[[str], Iterator[Row]], snapshot: Snapshot) -> Iterator[str]:
    """The types whose records in Neo4j are not the snapshot's."""
    for kind in (*snapshot.manifest.schema.nodes, *snapshot.manifest.schema.edges):
        pattern = f"()-[x:`{kind.name}` {{{_OURS}}}]->()" if kind.start else f"(x:`{kind.name}` {{{_OURS}}})"
        held = read(f"MATCH {pattern} RETURN properties(x) AS properties")
        names = list(kind.properties)
        expected = (row for rows in _batches(snapshot, kind) for row in rows)
        if _fingerprint((row["properties"] for row in held), names) != _fingerprint(expected, names):
            yield f"its {kind.name} records differ from the snapshot's"


def _fingerprint(rows: Iterator[Row], names: list[str]) -> int:
    """The same for the same rows in any order. neo4j-admin leaves out empty text and lists."""
    return sum(hash(repr([row.get(name) or None for name in names])) for row in rows)


def _remove_stale(write: Write, kind: TypeSchema, node_ids: list[str]) -> None:
    stale = f"UNWIND $ids AS id MATCH (n:`{kind.name}` {{id: id, {_OURS}}})"
    for first in range(0, len(node_ids), _BATCH_ROWS):
        batch = node_ids[first : first + _BATCH_ROWS]
        write(f"{stale} WHERE NOT EXISTS {{ (n)--() }} DELETE n", ids=batch)
        # What is left has someone else's relationship on it, so it is handed over to them.
        write(f"{stale} REMOVE n.{OWNER_PROPERTY} SET n.whel_retired = true", ids=batch)


def _write_edges(write: Write, kind: TypeSchema, rows: list[Row]) -> None:
    written = write(
        "UNWIND $rows AS row "
        f"MATCH (a:`{kind.start}` {{id: row[0], {_OURS}}}) MATCH (b:`{kind.end}` {{id: row[1], {_OURS}}}) "
        f"MERGE (a)-[r:`{kind.name}` {{id: row[2].id, {_OURS}}}]->(b) SET r = row[2]",
        rows=[(row.pop(":START_ID"), row.pop(":END_ID"), row) for row in rows],
    )
    if written != len(rows):
        raise ConflictError("Nodes were deleted from Neo4j during the load. Run `whel load` again.")


def _batches(snapshot: Snapshot, kind: TypeSchema) -> Iterator[list[Row]]:
    import pyarrow.parquet as pq  # only a load needs it, and it is slow to import

    from stores.parquet import END, START, parts

    columns = [*([START, END] if kind.start else []), *kind.properties]
    for part in parts(snapshot.graph_folder, kind):
        with pq.ParquetFile(part) as file:
            for batch in file.iter_batches(_BATCH_ROWS, columns=columns):
                yield batch.to_pylist()
