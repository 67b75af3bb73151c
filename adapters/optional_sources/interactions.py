"""Open Targets' `interaction` dataset, as one INTERACTS_WITH edge for each pair of genes."""

from collections.abc import Collection, Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from adapters.contract import Adapter, Scope, SourceFolder
from adapters.edge_tables import EdgeTable
from adapters.opentargets.datasets import Dataset, dataset_in, positions
from domain.graph import Label, Node, Origin, Relation
from domain.identifiers import local_id
from domain.rejections import Rejections

# The cuts of Open Targets' own site. Reactome and SIGNOR are curated, and give no score.
LOWEST_SCORES = {"intact": 0.42, "string": 0.75}

_SCHEMA = pa.schema(
    {"targetA": pa.string(), "targetB": pa.string(), "sourceDatabase": pa.string(), "scoring": "double"}
)


def find(sources: SourceFolder) -> "InteractionsAdapter | None":
    dataset = dataset_in(sources, "interaction")
    return InteractionsAdapter(dataset) if dataset else None


class InteractionsAdapter(Adapter):
    def __init__(self, dataset: Dataset) -> None:
        self._dataset = dataset
        self._partner_counts: dict[str, int] = {}

    @property
    def inputs(self) -> dict[Origin, Collection[Path]]:
        return {self._dataset.origin: self._dataset.parts}

    def get_edge_tables(self, scope: Scope) -> list[EdgeTable]:
        """Rows come both ways round and from several databases. An edge runs from the lower id, with the best score."""
        gene_ids = sorted(scope.genes.symbols)
        targets = pa.array([local_id(gene_id) for gene_id in gene_ids], pa.string())
        numbers = [np.zeros(0, np.int64)]
        scores = [np.zeros(0)]
        for batch in self._dataset.batches(_SCHEMA.names):
            batch_numbers, batch_scores = self._usable(self._dataset.cast(batch, _SCHEMA), targets, scope.rejections)
            numbers.append(batch_numbers)
            scores.append(batch_scores)

        pairs, pair_of_row = np.unique(np.concatenate(numbers), return_inverse=True)
        best = np.full(len(pairs), np.nan)
        np.fmax.at(best, pair_of_row, np.concatenate(scores))
        first, second = np.divmod(pairs, len(gene_ids))
        counts = np.bincount(np.concatenate([first, second]), minlength=len(gene_ids)).tolist()
        self._partner_counts = {gene_id: count for gene_id, count in zip(gene_ids, counts, strict=True) if count}

        ids = pa.array(gene_ids, pa.string())
        table = pa.table({"start": ids.take(first), "end": ids.take(second), "score": pa.array(best, from_pandas=True)})
        return [EdgeTable(Relation.INTERACTS_WITH, table, (self._dataset.origin,))]

    def get_nodes(self, wanted: Collection[str]) -> Iterator[Node]:
        for gene_id, count in self._partner_counts.items():
            yield Node(gene_id, Label.GENE, {"interaction_count": count}, (self._dataset.origin,))

    def _usable(
        self, rows: pa.RecordBatch, targets: pa.Array, rejections: Rejections
    ) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """Of the rows that are kept, a number for each pair of genes, and its score."""
        first = positions(rows["targetA"], targets)
        second = positions(rows["targetB"], targets)
        scores = rows["scoring"].to_numpy(zero_copy_only=False)
        database = positions(pc.utf8_lower(rows["sourceDatabase"]), pa.array(list(LOWEST_SCORES)))
        lowest = np.array([*LOWEST_SCORES.values(), 0])[database]  # the last is for position -1, any other database
        # Scores may be stored in single precision, where 0.42 is a little less than that.
        is_weak = (database >= 0) & ~(np.round(scores, 6) >= lowest)
        is_no_pair = ~is_weak & ((first < 0) | (second < 0) | (first == second))
        self._reject(rows.filter(is_weak), "score is under its database's cut", rejections)
        self._reject(rows.filter(is_no_pair), "not a pair of two human genes", rejections)
        kept = ~(is_weak | is_no_pair)
        numbers = np.minimum(first, second) * len(targets) + np.maximum(first, second)
        return numbers[kept], np.round(scores[kept], 6)

    def _reject(self, rows: pa.RecordBatch, reason: str, rejections: Rejections) -> None:
        """Most of the dataset's millions of rows are weak, so they are counted together."""
        if len(rows):
            pairs = pc.binary_join_element_wise(rows["targetA"], rows["targetB"], " ", null_handling="replace")
            rejections.add(self._dataset.origin.dataset, reason, pc.min(pairs).as_py(), count=len(rows))
