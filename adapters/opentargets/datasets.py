"""Finding and scanning one dataset's Parquet parts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

from adapters.contract import SourceFolder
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
                    if isinstance(row[name], list) and None in row[name]:
                        row[name] = [item for item in row[name] if item is not None]
                yield row

    def cast(self, batch: pa.RecordBatch, schema: pa.Schema) -> pa.RecordBatch:
        try:
            return batch.select(schema.names).cast(schema)
        except pa.ArrowException as error:
            raise InputError(f"{self.folder} has a column of the wrong type ({error}). Download it again.") from None


def curie_of(disease_id: str) -> str:
    """`MONDO_0005133` is `MONDO:0005133`."""
    return disease_id.replace("_", ":", 1)


def spelling_of(curie: str) -> str:
    return curie.replace(":", "_", 1)


def positions(values: pa.Array | pa.ChunkedArray, among: pa.Array) -> NDArray[np.int64]:
    """Where each value stands in `among`; -1 where it does not."""
    return np.asarray(pc.index_in(values, among).fill_null(-1), np.int64)


def dataset_in(sources: SourceFolder, *names: str) -> Dataset | None:
    return find_dataset(sources.path / "opentargets", sources.release("opentargets"), *names)


def find_dataset(root: Path, release: str, *names: str) -> Dataset | None:
    """The first of the named datasets that has any parts. Part names change between releases, so they are listed."""
    for name in names:
        files = (root / name).rglob("*.parquet")
        parts = tuple(sorted(path for path in files if path.is_file() and path.name[0] not in "._"))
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
