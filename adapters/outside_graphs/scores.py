"""TxGNN's and MATRIX's score tables as a graph of drugs and diseases."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from adapters.outside_graphs.files import InputFile
from adapters.outside_graphs.primekg import disease_curies
from adapters.outside_graphs.score_rows import ROW, matrix_rows, txgnn_rows
from domain.errors import InputError
from domain.outside_graphs import (
    Contents,
    EdgeBatch,
    LoadedFile,
    Manifest,
    Meaning,
    Node,
    NodeKind,
    Source,
    curie,
    name_key,
)
from domain.rejections import Rejections

KEEP_ALL_UP_TO = 2_000_000

_SHARD = re.compile(r"-([0-9]{5})-of-([0-9]{5})\.parquet$")
_FEWEST_ROWS_OF_MATRIX = 35_000_000
_EVEN_SHARE = 0.9


def read_scores(source: Source, files: Iterable[InputFile], wanted: Callable[[], Collection[str]]) -> Contents:
    """Of a table over `KEEP_ALL_UP_TO` rows, only the scores of diseases with a `wanted` key are kept."""
    table = _Table(wanted)
    records = []
    for file in files:
        batches = matrix_rows(file) if source is Source.MATRIX else txgnn_rows(file)
        records.append(file.record(sum(table.add(batch, file.path.name) for batch in batches)))
    if not table.drugs:
        raise InputError(f"The {source.label} files hold no score, so nothing was replaced. Check the files.")

    kept = pa.concat_tables(table.batches)
    rows = kept.group_by([name for name in ROW.names if "name" not in name], use_threads=False).aggregate([])
    counts = table.counts if table.keys is not None else _counts(rows)
    nodes = [Node(NodeKind.DRUG, key, "drug", name, _drug_keys(key)) for key, name in sorted(table.drugs.items())]
    nodes += [
        Node(NodeKind.DISEASE, key, type="disease", name=name, curies=_disease_keys(key), scores=counts[key])
        for key, name in sorted(table.diseases.items())
    ]
    manifest = Manifest(
        source,
        tuple(records),
        *_completeness(source, records),
        nodes={NodeKind.DRUG.value: len(table.drugs), NodeKind.DISEASE.value: len(table.diseases)},
        edges={Meaning.SCORED.value: len(rows)},
        repeated_rows=len(kept) - len(rows),
        rejections=table.rejections.summary(),
        rows_not_kept=table.rows - len(kept),
    )
    relations = pc.unique(rows["relation"]).to_pylist()
    parts = (rows.filter(pc.field("relation") == relation) for relation in relations)
    edges = (_edges(source, part, whole=table.keys is None) for part in parts)
    return Contents(
        manifest, nodes, (EdgeBatch(Meaning.SCORED, NodeKind.DRUG, NodeKind.DISEASE, part) for part in edges)
    )


class _Table:
    def __init__(self, wanted: Callable[[], Collection[str]]) -> None:
        self._wanted = wanted
        self._kept: dict[str, bool] = {}
        self.keys: Collection[str] | None = None
        self.batches: list[pa.Table] = []
        self.drugs: dict[str, str | None] = {}
        self.diseases: dict[str, str | None] = {}
        self.counts: Counter[str] = Counter()
        self.rejections = Rejections()
        self.rows = 0

    def add(self, batch: pa.Table, file_name: str) -> int:
        usable = pc.and_(*(pc.not_equal(pc.fill_null(batch[name], ""), "") for name in ("drug", "disease")))
        for row in batch.filter(pc.invert(usable)).to_pylist():
            self.rejections.add(file_name, "no drug or no disease", row["drug"] or row["disease"] or "")
        rows = batch.filter(usable)
        for column, names in (("drug", self.drugs), ("disease", self.diseases)):
            found = rows.group_by(column, use_threads=False).aggregate([(f"{column}_name", "min")]).to_pydict()
            for key, name in zip(found[column], found[f"{column}_name_min"], strict=True):
                names[key] = names.get(key) or name
        self.counts.update(_counts(rows))
        self.rows += len(rows)
        if self.keys is None and self.rows > KEEP_ALL_UP_TO:
            self.keys = self._wanted()
            self.batches = [self._narrowed(kept, self.keys) for kept in self.batches]
        self.batches.append(rows if self.keys is None else self._narrowed(rows, self.keys))
        return len(batch)

    def _narrowed(self, rows: pa.Table, keys: Collection[str]) -> pa.Table:
        for disease in self.diseases.keys() - self._kept.keys():
            self._kept[disease] = any(key in keys for key in _disease_keys(disease))
        kept = pa.array([disease for disease, keep in self._kept.items() if keep], pa.string())
        return rows.filter(pc.is_in(rows["disease"], kept))


def _counts(rows: pa.Table) -> Counter[str]:
    counted = pc.value_counts(rows["disease"].filter(pc.is_valid(rows["score"])))
    return Counter(dict(zip(counted.field("values").to_pylist(), counted.field("counts").to_pylist(), strict=True)))


def _drug_keys(drug: str) -> tuple[str, ...]:
    return (curie(drug) or name_key(drug),)


def _disease_keys(disease: str) -> tuple[str, ...]:
    return disease_curies(disease) or (name_key(disease),)


def _completeness(source: Source, files: Sequence[LoadedFile]) -> tuple[bool, str]:
    if source is Source.TXGNN:
        return False, "TxGNN publishes no table, so an export counts as partial"
    shards = {(int(match[1]), int(match[2])) for file in files if (match := _SHARD.search(file.name))}
    total = max((total for _, total in shards), default=0)
    rows = sum(file.rows for file in files)
    if total and shards == {(number, total) for number in range(total)} and rows >= _FEWEST_ROWS_OF_MATRIX:
        return True, f"all {total} shards of a release"
    return False, f"not all the shards of a release; {rows:,} of about 39.5 million rows"


def _edges(source: Source, rows: pa.Table, *, whole: bool) -> pa.Table:
    """MATRIX brings its own ranks; one made from a sample of it would only mislead."""
    count = len(rows)
    rank = rows["rank"]
    rank_of = pa.nulls(count, pa.int64())
    among = "all drugs for this disease"
    if source is Source.TXGNN and (axis := _ranking_axis(rows, whole)):
        rank, rank_of = _ranks(rows, axis)
        among = f"the {'drugs' if axis == 'disease' else 'diseases'} that the file lists for this {axis}"
    return pa.table(
        {
            "head": rows["drug"],
            "tail": rows["disease"],
            "relation": pa.repeat("transformed_treat_score" if source is Source.MATRIX else "txgnn_score", count),
            "detail": rows["relation"],
            "score": rows["score"],
            "rank": rank,
            "rank_of": rank_of,
            "ranked_among": pc.if_else(pc.is_valid(rank), among, None),
            "quantile_rank": rows["quantile_rank"],
            "known": rows["known"],
        }
    )


def _ranking_axis(rows: pa.Table, whole: bool) -> str | None:
    """The top 50 diseases of each drug cannot rank the drugs of a disease: only lists of even length can be ranked."""
    for axis in ("disease", "drug") if whole else ("disease",):
        lengths = Counter(pc.value_counts(rows[axis]).field("counts").to_pylist())
        length, lists = lengths.most_common(1)[0]
        if length > 1 and lists >= _EVEN_SHARE * lengths.total():
            return axis
    return None


def _ranks(rows: pa.Table, axis: str) -> tuple[pa.Array, pa.Array]:
    """Each score's rank in its list, ties sharing the best, and the list's length."""
    groups = rows[axis].combine_chunks().dictionary_encode().indices.to_numpy()
    scores = rows["score"].to_numpy()
    unscored = np.isnan(scores)
    order = np.lexsort((-scores, groups))
    positions = np.arange(len(order))
    new_group = np.diff(groups[order], prepend=-1) != 0
    new_score = new_group | (np.diff(scores[order], prepend=np.nan) != 0)
    ranks = np.empty_like(positions)
    ranks[order] = np.maximum.accumulate(positions * new_score) - np.maximum.accumulate(positions * new_group) + 1
    lengths = np.bincount(groups, ~unscored).astype(np.int64)[groups]
    return pa.array(ranks, mask=unscored), pa.array(lengths, mask=unscored)
