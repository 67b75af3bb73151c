"""Gene-condition associations: the overall scores joined to their datatype scores."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from adapters.contract import Scope
from adapters.opentargets.datasets import Dataset, find_dataset
from domain.errors import InputError
from domain.graph import DATATYPES, Edge, Origin, Relation, edge_id
from domain.identifiers import gene_curie
from domain.rejections import Rejections

_KEYS = ["diseaseId", "targetId"]
_SCORE = "associationScore|score"
_DATATYPE = "aggregationValue|datatypeId"
_RENAMED_DATATYPES = {"known_drug": "clinical"}


@dataclass(frozen=True, slots=True)
class AssociationRows:
    """The rows in scope, kept in Arrow because there may be millions."""

    table: pa.Table
    origins: tuple[Origin, Origin]
    rejections: Rejections

    @property
    def gene_ids(self) -> set[str]:
        return {gene_curie(target) for target in pc.unique(self.table["targetId"]).to_pylist()}

    @property
    def condition_ids(self) -> set[str]:
        return set(pc.unique(self.table["node"]).to_pylist())

    def edges(self) -> Iterator[Edge]:
        previous = None
        for batch in self.table.to_batches(16_384):
            for row in batch.to_pylist():
                pair = (gene_curie(row.pop("targetId")), row.pop("node"))
                if pair == previous:
                    self.rejections.add(self.origins[0].dataset, "pair is listed twice", " ".join(pair))
                else:
                    yield Edge(
                        edge_id(Relation.ASSOCIATED_WITH, *pair), *pair, Relation.ASSOCIATED_WITH, row, self.origins
                    )
                previous = pair


@dataclass(frozen=True, slots=True)
class Associations:
    kind: str
    overall: Dataset
    by_datatype: Dataset

    def disease_ids(self) -> set[str]:
        found = (pc.unique(batch["diseaseId"]).to_pylist() for batch in self.overall.batches(["diseaseId"]))
        return {disease_id.replace("_", ":", 1) for ids in found for disease_id in ids if disease_id}

    def read(self, scope: Scope) -> AssociationRows:
        """Sorted so that, where a pair is listed under an old id too, the current id's row comes first and stands."""
        node_of = {curie.replace(":", "_", 1): node for curie, node in scope.conditions.items()}
        table = self._joined(list(node_of), scope.rejections)
        position = pc.index_in(table["diseaseId"], pa.array(list(node_of), pa.string()))
        is_old = pa.array([curie.upper() != node for curie, node in scope.conditions.items()], pa.bool_())
        table = table.append_column("node", pa.array(list(node_of.values()), pa.string()).take(position))
        table = table.append_column("is_old", is_old.take(position))
        order = [("node", "ascending"), ("targetId", "ascending"), ("is_old", "ascending"), ("score", "descending")]
        table = table.sort_by([*order, ("diseaseId", "ascending")]).drop_columns(["diseaseId", "is_old"])
        return AssociationRows(table, (self.overall.origin, self.by_datatype.origin), scope.rejections)

    def _joined(self, diseases: list[str], rejections: Rejections) -> pa.Table:
        table = _scores(self.overall, [], diseases, rejections)
        scores = _scores(self.by_datatype, [_DATATYPE], diseases, rejections)
        dataset = self.by_datatype.origin.dataset
        _reject(
            scores.join(table.select(_KEYS), _KEYS, join_type="left anti"),
            dataset,
            "pair has no overall score",
            rejections,
        )
        known = pc.is_in(scores["aggregationValue"], pa.array([*DATATYPES, *_RENAMED_DATATYPES]))
        _reject(scores.filter(pc.invert(known)), dataset, "datatype is not known", rejections)
        for datatype in DATATYPES:
            names = [datatype, *(old for old, new in _RENAMED_DATATYPES.items() if new == datatype)]
            rows = scores.filter(pc.is_in(scores["aggregationValue"], pa.array(names)))
            best = rows.group_by(_KEYS).aggregate([("score", "max")]).rename_columns({"score_max": datatype})
            table = table.join(best, _KEYS, join_type="left outer")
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


def _scores(dataset: Dataset, extra: list[str], diseases: list[str], rejections: Rejections) -> pa.Table:
    texts = [*_KEYS, *(name.split("|")[0] for name in extra)]
    schema = pa.schema([*((name, pa.string()) for name in texts), ("score", pa.float64())])
    try:
        batches = [
            batch.select([*texts, "associationScore"]).rename_columns(schema.names).cast(schema)
            for batch in dataset.batches([*_KEYS, *extra, _SCORE], where=("diseaseId", diseases))
        ]
    except pa.ArrowException as error:
        raise InputError(f"{dataset.folder} has a column of the wrong type ({error}). Download it again.") from error
    table = pa.Table.from_batches(batches, schema)
    in_range = pc.and_(pc.greater_equal(table["score"], 0), pc.less_equal(table["score"], 1))
    usable = pc.and_(in_range, pc.is_valid(table["targetId"])).fill_null(False)
    _reject(table.filter(pc.invert(usable)), dataset.origin.dataset, "no target, or no score from 0 to 1", rejections)
    return table.filter(usable)


def _reject(rows: pa.Table, dataset: str, reason: str, rejections: Rejections) -> None:
    for row in rows.select(_KEYS).to_pylist():
        rejections.add(dataset, reason, f"{row['targetId']} {row['diseaseId']}")
