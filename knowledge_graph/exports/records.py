"""A snapshot's nodes and edges, read from its own files so that an export is the same on either store."""

from collections.abc import Iterator
from typing import Any

import pyarrow.parquet as pq

from domain.graph import OWNER_PROPERTY, TypeSchema
from stores.parquet import END, START, parts
from stores.snapshots import Snapshot

Properties = dict[str, Any]


def nodes(snapshot: Snapshot) -> Iterator[tuple[TypeSchema, Properties]]:
    for kind in snapshot.manifest.schema.nodes:
        yield from ((kind, row) for row in _rows(snapshot, kind, ()))


def edges(snapshot: Snapshot) -> Iterator[tuple[TypeSchema, str, str, Properties]]:
    for kind in snapshot.manifest.schema.edges:
        yield from ((kind, row.pop(START), row.pop(END), row) for row in _rows(snapshot, kind, (START, END)))


def _rows(snapshot: Snapshot, kind: TypeSchema, ends: tuple[str, ...]) -> Iterator[Properties]:
    """Without the properties that are null."""
    columns = [*ends, *(name for name in kind.properties if name != OWNER_PROPERTY)]
    for part in parts(snapshot.graph_folder, kind):
        with pq.ParquetFile(part) as file:
            for batch in file.iter_batches(columns=columns):
                yield from ({name: v for name, v in row.items() if v is not None} for row in batch.to_pylist())
