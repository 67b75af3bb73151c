"""Gene-condition associations: the overall scores joined to their datatype scores."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from adapters.contract import Scope
from adapters.opentargets.association_rows import AssociationRows
from adapters.opentargets.datasets import Dataset, find_dataset
from domain.errors import InputError
from domain.graph import DATATYPES
from domain.rejections import Rejections

_KEYS = ["diseaseId", "targetId"]
_SCORE = "associationScore|score"
_DATATYPE = "aggregationValue|datatypeId"
_BATCHES_A_JOIN = 8
_RENAMED_DATATYPES = {"known_drug": "clinical"}


@dataclass(frozen=True, slots=True)
class Associations:
    kind: str
    overall: Dataset
    by_datatype: Dataset

    def disease_ids(self) -> set[str]:
        found = (pc.unique(batch["diseaseId"]).to_pylist() for batch in self.overall.batches(["diseaseId"]))
        return {disease_id.replace("_", ":", 1) for ids in found for disease_id in ids if disease_id}

    def read(self, scope: Scope) -> AssociationRows:
        """Where a pair is listed under an old id too, the current id's row stands; failing that, the best score."""
        diseases = sorted(scope.conditions)
        spelled = [curie.replace(":", "_", 1) for curie in diseases]
        table = self._joined(spelled, scope.rejections)
        nodes, targets = pa.array(sorted({*scope.conditions.values()})), pc.unique(table["targetId"]).sort()
        disease = _positions(table["diseaseId"], pa.array(spelled, pa.string()))
        node = _positions(pa.array([scope.conditions[curie] for curie in diseases]), nodes)[disease]
        is_old = np.array([curie.upper() != scope.conditions[curie].upper() for curie in diseases])[disease]
        pair = node * len(targets) + _positions(table["targetId"], targets)
        order = np.lexsort((disease, -table["score"].to_numpy(), is_old, pair))
        first = np.diff(pair[order], prepend=-1) != 0
        _reject(table.take(order[~first]), self.overall.origin.dataset, "pair is listed twice", scope.rejections)
        kept = order[first]
        table = table.drop_columns("diseaseId").take(kept).append_column("node", nodes.take(node[kept]))
        return AssociationRows(table, (self.overall.origin, self.by_datatype.origin))

    def _joined(self, diseases: list[str], rejections: Rejections) -> pa.Table:
        """Joined on numbers, a batch of datatype rows at a time: a join on millions of ids takes gigabytes."""
        table = pa.Table.from_batches(_scores(self.overall, [], diseases, rejections), _schema([])).combine_chunks()
        known_ids = [pc.unique(table[name]) for name in _KEYS]
        pairs, row_pair = np.unique(_pair_numbers(table, known_ids), return_inverse=True)
        best = np.full((len(DATATYPES), len(pairs)), np.nan)
        names = pa.array([*DATATYPES, *_RENAMED_DATATYPES])
        column_of = np.array([DATATYPES.index(_RENAMED_DATATYPES.get(name, name)) for name in names.to_pylist()])
        dataset, batches = self.by_datatype.origin.dataset, _scores(self.by_datatype, [_DATATYPE], diseases, rejections)
        while group := list(islice(batches, _BATCHES_A_JOIN)):
            rows = pa.Table.from_batches(group)
            numbers, datatype = _pair_numbers(rows, known_ids), _positions(rows["aggregationValue"], names)
            place = pairs.searchsorted(numbers)
            joined = np.append(pairs, -2)[place] == numbers
            _reject(rows.filter(~joined), dataset, "pair has no overall score", rejections)
            _reject(rows.filter(datatype < 0), dataset, "datatype is not known", rejections)
            kept = joined & (datatype >= 0)
            np.fmax.at(best, (column_of[datatype[kept]], place[kept]), rows["score"].to_numpy()[kept])
        for name, scores in zip(DATATYPES, best, strict=True):
            table = table.append_column(name, pa.array(scores[row_pair], from_pandas=True))
        return table


def find_associations(root: Path, release: str) -> Associations:
    """The indirect datasets where both are present, else the direct ones; the two kinds are never mixed."""
    for kind in ("indirect", "direct"):
        overall = find_dataset(root, release, f"association_overall_{kind}", f"association_by_overall_{kind}")
        by_datatype = find_dataset(root, release, f"association_by_datatype_{kind}")
        if overall and by_datatype:
            return Associations(kind, overall, by_datatype)
    raise InputError(
        f"{root} needs association_overall_direct and association_by_datatype_direct, or both of their _indirect "
        "forms, as folders of Parquet files. Download them from Open Targets, or run `whel fetch`."
    )


def _schema(extra: list[str]) -> pa.Schema:
    texts = [*_KEYS, *(name.split("|")[0] for name in extra)]
    return pa.schema([*((name, pa.string()) for name in texts), ("score", pa.float64())])


def _scores(
    dataset: Dataset, extra: list[str], diseases: list[str], rejections: Rejections
) -> Iterator[pa.RecordBatch]:
    schema = _schema(extra)
    for batch in dataset.batches([*_KEYS, *extra, _SCORE], where=("diseaseId", diseases)):
        try:
            rows = batch.select([*schema.names[:-1], "associationScore"]).rename_columns(schema.names).cast(schema)
        except pa.ArrowException as error:
            raise InputError(f"{dataset.folder} has a column of the wrong type ({error}). Download it again.") from None
        in_range = pc.and_(pc.greater_equal(rows["score"], 0), pc.less_equal(rows["score"], 1))
        usable = pc.and_(in_range, pc.is_valid(rows["targetId"])).fill_null(False)
        _reject(
            rows.filter(pc.invert(usable)), dataset.origin.dataset, "no target, or no score from 0 to 1", rejections
        )
        yield rows.filter(usable)


def _pair_numbers(rows: pa.Table, known_ids: list[pa.Array]) -> NDArray[np.int64]:
    """One number for each disease and target; -1 where either is not among the known ids."""
    diseases, targets = (_positions(rows[name], ids) for name, ids in zip(_KEYS, known_ids, strict=True))
    return np.where((diseases < 0) | (targets < 0), -1, diseases * len(known_ids[1]) + targets)


def _positions(values: pa.ChunkedArray, among: pa.Array) -> NDArray[np.int64]:
    return np.asarray(pc.index_in(values, among).fill_null(-1), np.int64)


def _reject(rows: pa.Table, dataset: str, reason: str, rejections: Rejections) -> None:
    for row in rows.select(_KEYS).to_pylist():
        rejections.add(dataset, reason, f"{row['targetId']} {row['diseaseId']}")
