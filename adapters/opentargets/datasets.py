"""Finding and scanning one dataset's Parquet parts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from domain.errors import InputError
from domain.graph import Origin

_BATCH_ROWS = 16_384
# A filter hashes its values anew for each batch, and filtered datasets have few, small columns.
_FILTERED_BATCH_ROWS = 131_072


@dataclass(frozen=True, slots=True)
class Dataset:
    folder: Path
    parts: tuple[Path, ...]
    origin: Origin

    def batches(
        self, required: Sequence[str], optional: Sequence[str] = (), where: tuple[str, Sequence[str]] | None = None
    ) -> Iterator[pa.RecordBatch]:
        """Stream the columns, keeping the rows whose `where` column holds one of its values.

        "new|old" asks for a column by either name and yields it under the first.
        """
        wanted = pa.array(where[1] if where else (), pa.string())
        for part in self.parts:
            try:
                with pq.ParquetFile(part) as file:
                    names = _column_names(part, file.schema_arrow.names, required, optional)
                    for batch in file.iter_batches(_FILTERED_BATCH_ROWS if where else _BATCH_ROWS, columns=list(names)):
                        batch = batch.rename_columns([names[name] for name in batch.schema.names])
                        if where:
                            keys = batch[where[0]].cast(pa.string())
                            batch = batch.filter(pc.is_in(keys, wanted))
                        yield batch
            except (pa.ArrowException, OSError) as error:
                raise InputError(f"{part} cannot be read as Parquet ({error}). Download it again.") from error

    def rows(
        self, required: Sequence[str], optional: Sequence[str] = (), where: tuple[str, Sequence[str]] | None = None
    ) -> Iterator[dict[str, Any]]:
        """As `batches`, a row at a time. No list holds a null."""
        for batch in self.batches(required, optional, where):
            lists = [field.name for field in batch.schema if field.type.num_fields == 1]
            for row in batch.to_pylist():
                for name in lists:
                    if isinstance(items := row[name], list) and None in items:
                        row[name] = [item for item in items if item is not None]
                yield row


def find_dataset(root: Path, release: str, *names: str) -> Dataset | None:
    """The first of the named datasets that has any parts. Part names change between releases, so they are listed."""
    for name in names:
        parts = tuple(sorted(p for p in (root / name).rglob("*.parquet") if p.is_file() and p.name[0] not in "._"))
        if parts:
            return Dataset(root / name, parts, Origin("Open Targets", release, "CC0 1.0", f"opentargets/{name}"))
    return None


def _column_names(
    part: Path, present: Sequence[str], required: Sequence[str], optional: Sequence[str]
) -> dict[str, str]:
    names = {}
    for wanted in (*required, *optional):
        spellings = wanted.split("|")
        if found := next((name for name in spellings if name in present), None):
            names[found] = spellings[0]
        elif wanted in required:
            raise InputError(
                f"{part} has no column {' or '.join(spellings)}; it has {', '.join(present)}. "
                "Use this dataset from Open Targets 25.03 or later, or run `whel fetch`."
            )
    return names
