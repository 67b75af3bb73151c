"""The reads that checks and reports make of one outside store."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import ladybug
from pydantic import TypeAdapter

from domain.errors import StorageError
from domain.outside_graphs import Edge, Manifest, Meaning, Node, NodeKind, Score
from stores.ladybug_files import rows

FORMAT_VERSION = 1

TREATING = (Meaning.INDICATION, Meaning.OFF_LABEL, Meaning.REPORTED_TREATMENT)

_MANIFEST = TypeAdapter(Manifest)
_EDGE = "a.id, b.id, r.relation, r.detail"
_INTO_DISEASE = {
    NodeKind.DRUG: (Meaning.CONTRAINDICATION, Meaning.SIDE_EFFECT, *TREATING, Meaning.RELATED),
    NodeKind.GENE: (Meaning.ASSOCIATED_WITH,),
}


class OutsideReader:
    def __init__(self, connection: ladybug.Connection, path: Path) -> None:
        self._connection = connection
        version, content = self._rows("MATCH (m:Manifest) RETURN m.format_version, m.content")[0]
        if version > FORMAT_VERSION:
            raise StorageError(
                f"{path} was written by a newer Whel Graph (format {version}; this one reads up to {FORMAT_VERSION}). "
                "Upgrade Whel Graph, or load the source again."
            )
        self.manifest = _MANIFEST.validate_json(content)

    def nodes(self, kind: NodeKind) -> list[Node]:
        found = self._rows(f"MATCH (n:{kind}) RETURN n.id, n.type, n.name, n.curies, n.scores")
        return [Node(kind, key, own, name, tuple(curies or ()), scores) for key, own, name, curies, scores in found]

    def edges_into(self, head: NodeKind, diseases: Sequence[str]) -> list[Edge]:
        """The edges from drugs, or from genes, to these diseases. Scores are not among them."""
        return [
            Edge(meaning, *row)
            for meaning in _INTO_DISEASE[head]
            for disease in diseases
            for row in sorted(
                self._rows(f"MATCH (a:{head})-[r:{meaning}]->(b:Disease {{id: $id}}) RETURN {_EDGE}", id=disease)
            )
        ]

    def drug_gene_edges(self) -> list[Edge]:
        """Those by which a drug acts on a gene, or may."""
        return [
            Edge(meaning, *row)
            for meaning in (Meaning.TARGETS, Meaning.UNLABELLED)
            for row in sorted(self._rows(f"MATCH (a:Drug)-[r:{meaning}]->(b:Gene) RETURN {_EDGE}"))
        ]

    def scores_of(self, disease: str) -> dict[str, list[tuple[Edge, Score]]]:
        """By drug."""
        scores = defaultdict(list)
        for row in self._rows(
            f"MATCH (a:Drug)-[r:SCORED]->(b:Disease {{id: $id}}) RETURN {_EDGE}, "
            "r.score, r.rank, r.rank_of, r.ranked_among, r.quantile_rank, r.known",
            id=disease,
        ):
            scores[row[0]].append((Edge(Meaning.SCORED, *row[:4]), Score(*row[4:])))
        return dict(scores)

    def neighbour_counts(self, meanings: Sequence[Meaning]) -> dict[str, int]:
        """For each disease that has any, its distinct neighbours over these relationships."""
        found = self._rows(
            f"MATCH (a)-[:{'|'.join(meanings)}]->(b:Disease) WITH DISTINCT a.id AS a, b.id AS b RETURN b, count(*)"
        )
        return {row[0]: row[1] for row in found}

    def _rows(self, query: str, **parameters: object) -> list[list[Any]]:
        return [list(row.values()) for row in rows(self._connection, query, parameters)]
