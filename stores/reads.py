"""Reading all nodes or edges of one type from a snapshot's own Parquet files, whichever store serves its Cypher.

A snapshot from before a type existed has none of it, and one from before a property existed has null for it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from domain.errors import StorageError
from stores.parquet import END, START
from stores.snapshots import SnapshotFiles

Row = dict[str, Any]


@dataclass(frozen=True, slots=True)
class NodeRead:
    type: str
    properties: tuple[str, ...]

    def rows(self, snapshot: SnapshotFiles) -> Iterator[Row]:
        columns = {name: name for name in ("id", *self.properties)}
        for part in _parts(snapshot, self.type, columns):
            yield from _rows(part)


@dataclass(frozen=True, slots=True)
class EdgeRead:
    """Each row also has `from_id` and `to_id`."""

    type: str
    properties: tuple[str, ...] = ()

    def rows(self, snapshot: SnapshotFiles, ending_in: Sequence[str] | None = None) -> Iterator[Row]:
        for part in self.tables(snapshot, ending_in):
            yield from _rows(part)

    def columns(self, snapshot: SnapshotFiles) -> dict[str, list[Any]]:
        """The same values as `rows` gives, without the cost of a dict for each edge."""
        found: dict[str, list[Any]] = {name: [] for name in ("from_id", "to_id", *self.properties)}
        for part in self.tables(snapshot):
            for name, values in _columns(part).items():
                found[name] += values
        return found

    def exists_in(self, snapshot: SnapshotFiles) -> bool:
        return bool(_files(snapshot, self.type))

    def tables(self, snapshot: SnapshotFiles, ending_in: Sequence[str] | None = None) -> Iterator[pa.Table]:
        columns = {"from_id": START, "to_id": END} | {name: name for name in self.properties}
        return _parts(snapshot, self.type, columns, ending_in)


def _files(snapshot: SnapshotFiles, type_name: str) -> list[Path]:
    """Some types are read long after a snapshot is opened. One that was pruned since must not read as empty."""
    if not snapshot.graph_folder.is_dir():
        raise StorageError(f"Snapshot {snapshot.folder.name} was removed while in use. Open the graph again.")
    return sorted(snapshot.graph_folder.glob(f"{type_name}-part*.parquet"))


def _columns(table: pa.Table) -> dict[str, list[Any]]:
    """As `to_pydict`, but quicker, since many columns hold nothing but nulls."""
    nulls = [None] * len(table)
    return {
        name: nulls if column.null_count == len(table) else column.to_pylist()
        for name, column in zip(table.column_names, table.columns, strict=True)
    }


def _rows(table: pa.Table) -> Iterator[Row]:
    columns = _columns(table)
    return (dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True))


def _parts(
    snapshot: SnapshotFiles, type_name: str, columns: dict[str, str], ending_in: Sequence[str] | None = None
) -> Iterator[pa.Table]:
    """`columns` takes each name in a row to its column in the files."""
    for path in _files(snapshot, type_name):
        runs = None if ending_in is None else _runs_ending_in(path, ending_in)
        if runs == []:
            continue
        with pq.ParquetFile(path) as file:
            stored = set(file.schema_arrow.names)
            table = file.read([column for column in columns.values() if column in stored], use_threads=False)
        if runs:
            table = pa.concat_tables(table.slice(start, length) for start, length in runs)
        absent = pa.nulls(table.num_rows)
        yield pa.table({name: table[column] if column in stored else absent for name, column in columns.items()})


def _runs_ending_in(path: Path, node_ids: Sequence[str]) -> list[tuple[int, int]]:
    """The start and length of each run of edges that end in one of the nodes.

    Most parts of a large graph have none, and their other columns are then not read. pyarrow.compute could filter,
    but it is slow to import.
    """
    with pq.ParquetFile(path, read_dictionary=[END]) as file:
        chunks = file.read([END], use_threads=False)[END].chunks
    wanted = set(node_ids)
    if all(wanted.isdisjoint(chunk.dictionary.to_pylist()) for chunk in chunks):
        return []
    ends = []
    for chunk in chunks:
        distinct = chunk.dictionary.to_pylist()
        ends += [distinct[index] for index in chunk.indices.to_pylist()]
    runs = []
    start = 0
    for is_wanted, run in groupby(ends, key=wanted.__contains__):
        length = len(list(run))
        if is_wanted:
            runs.append((start, length))
        start += length
    return runs
