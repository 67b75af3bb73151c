"""Reading all nodes or edges of one type from a snapshot's own Parquet files, whichever store serves its Cypher.

A snapshot from before a type existed has none of it, and one from before a property existed has null for it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.parquet as pq

from stores.parquet import END, START
from stores.snapshots import Snapshot
from stores.store import Row


@dataclass(frozen=True, slots=True)
class NodeRead:
    type: str
    properties: tuple[str, ...]

    def rows(self, snapshot: Snapshot) -> Iterator[Row]:
        columns = {name: name for name in ("id", *self.properties)}
        for part in _parts(snapshot, self.type, columns):
            yield from part.to_pylist()


@dataclass(frozen=True, slots=True)
class EdgeRead:
    """Each row also has `from_id` and `to_id`."""

    type: str
    properties: tuple[str, ...] = ()

    def rows(self, snapshot: Snapshot, ending_in: Sequence[str] | None = None) -> Iterator[Row]:
        columns = {"from_id": START, "to_id": END} | {name: name for name in self.properties}
        for part in _parts(snapshot, self.type, columns):
            if ending_in is None:
                yield from part.to_pylist()
            else:
                yield from _ending_in(part, ending_in).to_pylist()


def _parts(snapshot: Snapshot, type_name: str, columns: dict[str, str]) -> Iterator[pa.Table]:
    """`columns` takes each name in a row to its column in the files."""
    for path in sorted(snapshot.graph_folder.glob(f"{type_name}-part*.parquet")):
        with pq.ParquetFile(path) as file:
            stored = set(file.schema_arrow.names)
            table = file.read([column for column in columns.values() if column in stored])
        absent = pa.nulls(table.num_rows)
        yield pa.table({name: table[column] if column in stored else absent for name, column in columns.items()})


def _ending_in(edges: pa.Table, node_ids: Sequence[str]) -> pa.Table:
    import pyarrow.compute as pc  # slow to import, and most reads need none of it

    return edges.filter(pc.is_in(edges["to_id"], value_set=pa.array(node_ids, pa.string())))
