"""Gene-condition associations: the overall scores joined to their datatype scores."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from adapters.contract import Scope, SourceFolder
from adapters.edge_tables import EdgeTable
from adapters.opentargets.datasets import Dataset, curie_of, dataset_in, positions, spelling_of
from domain.errors import InputError
from domain.graph import DATATYPES, Relation
from domain.identifiers import gene_curie
from domain.rejections import Rejections

_KEYS = ["diseaseId", "targetId"]
_SCORE = "associationScore|score"
_DATATYPE = "aggregationValue|datatypeId"
_BATCHES_A_JOIN = 8
_RENAMED_DATATYPES = {"known_drug": "clinical"}

# Open Targets' own weights for the datatypes that it trusts less. Clinical evidence only restates the trialled drugs.
_WEIGHTS = dict.fromkeys(DATATYPES, 1.0) | {
    "literature": 0.2,
    "rna_expression": 0.2,
    "animal_model": 0.2,
    "clinical": 0,
}
_LOWEST_GENE_SCORE = 0.1
_GENES_A_DISEASE = 100


@dataclass(frozen=True, slots=True)
class Associations:
    """`kind` is direct or indirect. `notes` says why the other kind, if it is present too, was passed over."""

    kind: str
    overall: Dataset
    by_datatype: Dataset
    notes: tuple[str, ...] = ()

    @property
    def replaces_extract(self) -> bool:
        """Whether these are bulk files, taken in place of the few diseases' rows that `whel fetch` wrote."""
        return self.kind == "direct" and bool(self.notes)

    def disease_ids(self) -> set[str]:
        found = (pc.unique(batch["diseaseId"]).to_pylist() for batch in self.overall.batches(["diseaseId"]))
        return {curie_of(disease_id) for ids in found for disease_id in ids if disease_id}

    def read(self, scope: Scope) -> EdgeTable:
        """Where a pair is listed under an old id too, the current id's row stands; failing that, the best score."""
        disease_ids = sorted(scope.conditions)
        spelled = [spelling_of(disease_id) for disease_id in disease_ids]
        table = self._joined(spelled, scope.rejections)
        nodes = pa.array(sorted({*scope.conditions.values()}))
        targets = pc.unique(table["targetId"]).sort()

        # Each row's disease, node and target, as positions in those three lists.
        disease = positions(table["diseaseId"], pa.array(spelled, pa.string()))
        node = positions(pa.array([scope.conditions[disease_id] for disease_id in disease_ids]), nodes)[disease]
        target = positions(table["targetId"], targets)

        is_old = np.array([disease_id.upper() != scope.conditions[disease_id].upper() for disease_id in disease_ids])
        pair = node * len(targets) + target
        order = np.lexsort((disease, -table["score"].to_numpy(), is_old[disease], pair))
        is_first = np.diff(pair[order], prepend=-1) != 0
        _reject(table.take(order[~is_first]), self.overall, "pair is listed twice", scope.rejections)

        kept = order[is_first]
        gene_ids = pa.array([gene_curie(target_id) for target_id in targets.to_pylist()], pa.string())
        table = table.drop_columns(_KEYS).take(kept)
        table = table.append_column("start", gene_ids.take(target[kept])).append_column("end", nodes.take(node[kept]))
        return EdgeTable(Relation.ASSOCIATED_WITH, table, (self.overall.origin, self.by_datatype.origin))

    def best_genes(self, diseases: Mapping[str, str]) -> dict[str, dict[str, float]]:
        """Each disease's best genes, scored by their best weighted datatype other than the clinical one.

        `diseases` takes each id that the files may use to the id to file it under.
        """
        names = pa.array(list(_WEIGHTS))
        weights = np.array([*_WEIGHTS.values(), 0])  # the last is for position -1, an unknown datatype
        spelled = [spelling_of(disease_id) for disease_id in diseases]
        found: defaultdict[str, dict[str, float]] = defaultdict(dict)
        for rows in _scores(self.by_datatype, spelled, Rejections(), with_datatype=True):
            scores = rows["score"].to_numpy() * weights[positions(rows["aggregationValue"], names)]
            kept = scores >= _LOWEST_GENE_SCORE
            disease_ids, target_ids = (rows[key].filter(kept).to_pylist() for key in _KEYS)
            for disease_id, target_id, score in zip(disease_ids, target_ids, scores[kept].tolist(), strict=True):
                genes = found[diseases[curie_of(disease_id)]]
                genes[target_id] = max(score, genes.get(target_id, 0))
        return {disease_id: _best(found[disease_id]) for disease_id in sorted(found)}

    def _joined(self, diseases: list[str], rejections: Rejections) -> pa.Table:
        """Joined on numbers, a batch of datatype rows at a time: a join on millions of ids takes gigabytes."""
        overall = _scores(self.overall, diseases, rejections, with_datatype=False)
        table = pa.Table.from_batches(overall, _schema(with_datatype=False)).combine_chunks()
        known_ids = [pc.unique(table[name]) for name in _KEYS]
        pairs, pair_of_row = np.unique(_pair_numbers(table, known_ids), return_inverse=True)
        best = np.full((len(DATATYPES), len(pairs)), np.nan)
        names = pa.array([*DATATYPES, *_RENAMED_DATATYPES])
        column_of = np.array([DATATYPES.index(_RENAMED_DATATYPES.get(name, name)) for name in names.to_pylist()])
        batches = _scores(self.by_datatype, diseases, rejections, with_datatype=True)
        while group := list(islice(batches, _BATCHES_A_JOIN)):
            rows = pa.Table.from_batches(group)
            numbers = _pair_numbers(rows, known_ids)
            datatype = positions(rows["aggregationValue"], names)
            place = pairs.searchsorted(numbers)
            joined = np.append(pairs, -2)[place] == numbers  # a place past the end must match nothing
            _reject(rows.filter(~joined), self.by_datatype, "pair has no overall score", rejections)
            _reject(rows.filter(datatype < 0), self.by_datatype, "datatype is not known", rejections)
            kept = joined & (datatype >= 0)
            np.fmax.at(best, (column_of[datatype[kept]], place[kept]), rows["score"].to_numpy()[kept])
        for name, scores in zip(DATATYPES, best, strict=True):
            table = table.append_column(name, pa.array(scores[pair_of_row], from_pandas=True))
        return table


def find_associations(sources: SourceFolder, *, all_diseases: bool) -> Associations:
    """The two kinds are never mixed, as their scores differ. Where both are present, the indirect one is read.

    A build of all diseases takes the direct one if it covers more: `whel fetch` writes only a few diseases' rows.
    """
    direct = _of_kind(sources, "direct")
    indirect = _of_kind(sources, "indirect")
    if direct and indirect:
        if all_diseases and len(direct.disease_ids()) > len(indirect.disease_ids()):
            note = (
                "The _direct associations were read, as they cover more diseases than the _indirect ones. "
                "They leave out the evidence on a condition's subtypes, so scores can be lower than in other builds."
            )
            return replace(direct, notes=(note,))
        return replace(indirect, notes=("The _indirect associations were read, and the _direct ones were not.",))
    if found := direct or indirect:
        return found
    raise InputError(
        f"{sources.path / 'opentargets'} needs association_overall_direct and association_by_datatype_direct, or both "
        "of their _indirect forms, as folders of Parquet files. Download them from Open Targets, or run `whel fetch`."
    )


def _of_kind(sources: SourceFolder, kind: str) -> Associations | None:
    overall = dataset_in(sources, f"association_overall_{kind}", f"association_by_overall_{kind}")
    by_datatype = dataset_in(sources, f"association_by_datatype_{kind}")
    return Associations(kind, overall, by_datatype) if overall and by_datatype else None


def _best(scores: Mapping[str, float]) -> dict[str, float]:
    target_ids = sorted(scores, key=lambda target_id: (-scores[target_id], target_id))[:_GENES_A_DISEASE]
    return {gene_curie(target_id): round(scores[target_id], 3) for target_id in target_ids}


def _schema(*, with_datatype: bool) -> pa.Schema:
    texts = [*_KEYS, "aggregationValue"] if with_datatype else _KEYS
    return pa.schema([*((name, pa.string()) for name in texts), ("score", pa.float64())])


def _scores(
    dataset: Dataset, diseases: Sequence[str], rejections: Rejections, *, with_datatype: bool
) -> Iterator[pa.RecordBatch]:
    schema = _schema(with_datatype=with_datatype)
    columns = [*_KEYS, _DATATYPE, _SCORE] if with_datatype else [*_KEYS, _SCORE]
    for batch in dataset.batches(columns, where=("diseaseId", diseases)):
        rows = dataset.cast(batch.rename_columns({"associationScore": "score"}), schema)
        in_range = pc.and_(pc.greater_equal(rows["score"], 0), pc.less_equal(rows["score"], 1))
        usable = pc.and_(in_range, pc.is_valid(rows["targetId"])).fill_null(False)
        _reject(rows.filter(pc.invert(usable)), dataset, "no target, or no score from 0 to 1", rejections)
        yield rows.filter(usable)


def _pair_numbers(rows: pa.Table, known_ids: list[pa.Array]) -> NDArray[np.int64]:
    """One number for each disease and target; -1 where either is not among the known ids."""
    known_diseases, known_targets = known_ids
    disease = positions(rows["diseaseId"], known_diseases)
    target = positions(rows["targetId"], known_targets)
    return np.where((disease < 0) | (target < 0), -1, disease * len(known_targets) + target)


def _reject(rows: pa.Table, dataset: Dataset, reason: str, rejections: Rejections) -> None:
    for row in rows.select(_KEYS).to_pylist():
        rejections.add(dataset.origin.dataset, reason, f"{row['targetId']} {row['diseaseId']}")
