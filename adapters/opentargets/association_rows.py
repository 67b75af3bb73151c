"""The associations in scope, kept in Arrow because there may be millions."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

import pyarrow as pa
import pyarrow.compute as pc

from domain.graph import Edge, Origin, Relation, edge_id
from domain.identifiers import gene_curie, local_id
from domain.rejections import Rejections


@dataclass(frozen=True, slots=True)
class AssociationRows:
    """A row for each pair of `targetId` and condition `node`, with its scores."""

    table: pa.Table
    origins: tuple[Origin, Origin]

    def __len__(self) -> int:
        return len(self.table)

    def __iter__(self) -> Iterator[Edge]:
        relation = Relation.ASSOCIATED_WITH
        for batch in self.table.to_batches(16_384):
            for row in batch.to_pylist():
                gene, condition = gene_curie(row.pop("targetId")), row.pop("node")
                yield Edge(edge_id(relation, gene, condition), gene, condition, relation, row, self.origins)

    @property
    def gene_ids(self) -> set[str]:
        return {gene_curie(target) for target in pc.unique(self.table["targetId"]).to_pylist()}

    @property
    def condition_ids(self) -> set[str]:
        return set(pc.unique(self.table["node"]).to_pylist())

    def attached(self, node_ids: Collection[str], rejections: Rejections) -> "AssociationRows":
        """Without the rows that lack a node at either end."""
        genes = pa.array([local_id(gene) for gene in self.gene_ids if gene not in node_ids], pa.string())
        conditions = pa.array([each for each in self.condition_ids if each not in node_ids], pa.string())
        dangling = pc.or_(pc.is_in(self.table["targetId"], genes), pc.is_in(self.table["node"], conditions))
        for edge in replace(self, table=self.table.filter(dangling)):
            rejections.add_dangling(edge, node_ids)
        return replace(self, table=self.table.filter(pc.invert(dangling))) if genes or conditions else self

    def split(self, count: int) -> tuple["AssociationRows", "AssociationRows"]:
        """The first rows, copied so that they can be sent to another process alone, and the rest."""
        head = pa.Table.from_arrays(
            [pa.concat_arrays(c.chunks) for c in self.table[:count].columns], schema=self.table.schema
        )
        return replace(self, table=head), replace(self, table=self.table[count:])
