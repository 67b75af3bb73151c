"""Edges of one type, kept in Arrow because there may be millions."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

import pyarrow as pa
import pyarrow.compute as pc

from domain.graph import Edge, Origin, edge_id
from domain.rejections import Rejections

_BATCH_ROWS = 16_384


@dataclass(frozen=True, slots=True)
class EdgeTable:
    """The columns `start` and `end` hold node ids, and every other column is a property."""

    relation: str
    table: pa.Table
    origins: tuple[Origin, ...]

    def __len__(self) -> int:
        return len(self.table)

    def __iter__(self) -> Iterator[Edge]:
        for batch in self.table.to_batches(_BATCH_ROWS):
            for row in batch.to_pylist():
                start = row.pop("start")
                end = row.pop("end")
                yield Edge(edge_id(self.relation, start, end), start, end, self.relation, row, origins=self.origins)

    @property
    def node_ids(self) -> set[str]:
        return {node_id for column in ("start", "end") for node_id in pc.unique(self.table[column]).to_pylist()}

    def attached(self, node_ids: Collection[str], rejections: Rejections) -> "EdgeTable":
        """Without the rows that lack a node at either end."""
        missing = pa.array([node_id for node_id in self.node_ids if node_id not in node_ids], pa.string())
        if not missing:
            return self
        dangling = pc.or_(pc.is_in(self.table["start"], missing), pc.is_in(self.table["end"], missing))
        for edge in replace(self, table=self.table.filter(dangling)):
            rejections.add_dangling(edge, node_ids)
        return replace(self, table=self.table.filter(pc.invert(dangling)))

    def halves(self) -> tuple["EdgeTable", "EdgeTable"]:
        """The second half is a copy, so that it can be sent to another process without the first."""
        middle = (len(self) + 1) // 2
        rest = self.table[middle:].columns
        columns = [pa.concat_arrays(column.chunks or [column.combine_chunks()]) for column in rest]
        second = pa.Table.from_arrays(columns, schema=self.table.schema)
        return replace(self, table=self.table[:middle]), replace(self, table=second)
