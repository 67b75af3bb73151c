"""The reads that checks and reports make of one outside source."""

import io
import json
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from pydantic import TypeAdapter

from domain.errors import StorageError
from domain.outside_graphs import Edge, Manifest, Meaning, Node, NodeKind, Score
from stores.outside_graphs.archive import DESCRIPTION, FORMAT_VERSION, folder_of
from stores.outside_graphs.schema import ends
from stores.parquet import END, START

TREATING = (Meaning.INDICATION, Meaning.OFF_LABEL, Meaning.REPORTED_TREATMENT)

_MANIFEST = TypeAdapter(Manifest)
_INTO_DISEASE = {
    NodeKind.DRUG: (Meaning.CONTRAINDICATION, Meaning.SIDE_EFFECT, *TREATING, Meaning.RELATED),
    NodeKind.GENE: (Meaning.ASSOCIATED_WITH,),
}


class OutsideReader:
    def __init__(self, archive: zipfile.ZipFile, path: Path) -> None:
        self._archive = archive
        description = json.loads(archive.read(DESCRIPTION))
        if description["format"] > FORMAT_VERSION:
            raise StorageError(
                f"{path} was written by a newer Whel Graph (format {description['format']}; this one reads up to "
                f"{FORMAT_VERSION}). Upgrade Whel Graph, or load the source again."
            )
        self.manifest = _MANIFEST.validate_python(description["manifest"])
        self.converted_from: str | None = description["converted_from"]
        self._tables: dict[str, pa.Table | None] = {}

    def parts(self, folder: str) -> list[str]:
        return [name for name in self._archive.namelist() if name.startswith(folder)]

    def nodes(self, kind: NodeKind) -> list[Node]:
        table = self._table(folder_of(kind))
        rows = table.to_pylist() if table else []
        return [Node(kind, **row | {"curies": tuple(row["curies"] or ())}) for row in rows]

    def edges_into(self, head: NodeKind, diseases: Sequence[str]) -> list[Edge]:
        """The edges from drugs, or from genes, to these diseases. Scores are not among them."""
        return [
            Edge(meaning, *row)
            for meaning in _INTO_DISEASE[head]
            for disease in diseases
            for row in sorted(self._rows(folder_of(meaning, head, NodeKind.DISEASE), ending_in=disease))
        ]

    def drug_gene_edges(self) -> list[Edge]:
        """Those by which a drug acts on a gene, or may."""
        return [
            Edge(meaning, *row)
            for meaning in (Meaning.TARGETS, Meaning.UNLABELLED)
            for row in sorted(self._rows(folder_of(meaning, NodeKind.DRUG, NodeKind.GENE)))
        ]

    def scores_of(self, disease: str) -> dict[str, list[tuple[Edge, Score]]]:
        """By drug."""
        scores = defaultdict(list)
        for row in self._rows(folder_of(Meaning.SCORED, NodeKind.DRUG, NodeKind.DISEASE), ending_in=disease):
            scores[row[0]].append((Edge(Meaning.SCORED, *row[:4]), Score(*row[4:])))
        return dict(scores)

    def neighbour_counts(self, meanings: Sequence[Meaning]) -> dict[str, int]:
        """For each disease that has any, its distinct neighbours over these relationships."""
        found = (
            self._table(folder_of(meaning, head, tail))
            for meaning in meanings
            for head, tail in ends(meaning)
            if tail is NodeKind.DISEASE
        )
        pairs = [table.select([START, END]) for table in found if table]
        if not pairs:
            return {}
        counts = pa.concat_tables(pairs).group_by(END, use_threads=False).aggregate([(START, "count_distinct")])
        return dict(zip(counts[END].to_pylist(), counts[f"{START}_count_distinct"].to_pylist(), strict=True))

    def _rows(self, folder: str, ending_in: str | None = None) -> Iterator[tuple[Any, ...]]:
        table = self._table(folder)
        if table:
            if ending_in is not None:
                table = table.filter(pc.equal(table[END], ending_in))
            yield from zip(*table.to_pydict().values(), strict=True)

    def _table(self, folder: str) -> pa.Table | None:
        if folder not in self._tables:
            parts = [pq.ParquetFile(io.BytesIO(self._archive.read(name))).read() for name in self.parts(folder)]
            self._tables[folder] = pa.concat_tables(parts) if parts else None
        return self._tables[folder]
