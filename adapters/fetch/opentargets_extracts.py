"""The rows and columns that a build reads of Open Targets' large datasets."""

from collections.abc import Collection, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

_EVIDENCE_COLUMNS = ("targetId", "diseaseId", "directionOnTarget", "variantEffect", "directionOnTrait", "score")
_INTERACTION_COLUMNS = ("targetA", "targetB", "sourceDatabase", "scoring")


def write_evidence(parts: Sequence[Path], folder: Path, *, disease_ids: Collection[str]) -> int:
    """The API gives evidence only for named genes, so the whole dataset is downloaded and then cut down."""
    wanted = pc.field("diseaseId").isin(pa.array(sorted(disease_ids), pa.string()))
    return _write(parts, folder, _EVIDENCE_COLUMNS, wanted)


def write_interactions(parts: Sequence[Path], folder: Path) -> int:
    """Weak rows stay, so that the build counts them and its cuts can change without a new fetch."""
    return _write(parts, folder, _INTERACTION_COLUMNS, None)


def _write(parts: Sequence[Path], folder: Path, columns: Sequence[str], wanted: pc.Expression | None) -> int:
    folder.mkdir(parents=True)
    rows = 0
    for number, part in enumerate(parts):
        present = [name for name in columns if name in pq.read_schema(part).names]
        table = pq.read_table(part, columns=present, filters=wanted)
        pq.write_table(table, folder / f"{number:08}.parquet", compression="zstd")
        rows += table.num_rows
    return rows
