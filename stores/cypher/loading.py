"""The process that writes a graph's kglite file. It reads its order, as JSON, from its standard input."""

import io
import json
import sys
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path

import kglite
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from filelock import FileLock

from stores.cypher.caches import DIGEST_LENGTH, StoredType, sound_file
from stores.cypher.stored_keys import ID, prefixed, quoted, stored_key
from stores.files import file_sha256, move_into_place, staged
from stores.parquet import END, START

_COLUMN_TYPES = {"str": "string", "int": "integer", "float": "float", "bool": "boolean", "str[]": "list"}
_BATCH_ROWS = 50_000


def main(stem: Path, location: Path, types: list[StoredType]) -> None:
    stem.parent.mkdir(exist_ok=True)
    with FileLock(stem.parent / "loading.lock"):
        if sound_file(stem):
            return
        graph = kglite.KnowledgeGraph()
        for kind in types:
            if kind.start is None:
                _add_nodes(graph, location, kind)
        for kind in types:
            if kind.start is not None:
                _add_relationships(graph, location, kind)
        pa.default_memory_pool().release_unused()
        unnamed = stem.with_suffix(".kgl")
        with staged(unnamed) as draft:
            graph.save(str(draft))
        move_into_place(unnamed, stem.with_name(f"{stem.name}-{file_sha256(unnamed)[:DIGEST_LENGTH]}.kgl"))
    for earlier_release in stem.parent.glob("*.lbug"):
        earlier_release.unlink(missing_ok=True)


def _add_nodes(graph: kglite.KnowledgeGraph, location: Path, kind: StoredType) -> None:
    for batch in _batches(location, kind, list(kind.properties)):
        graph.add_nodes(_frame(batch), kind.name, ID, column_types=_column_types(kind))


def _add_relationships(graph: kglite.KnowledgeGraph, location: Path, kind: StoredType) -> None:
    """kglite's bulk loader merges a relationship into another between the same nodes. So repeats go by CREATE."""
    assert kind.start and kind.end
    is_repeat = _repeated_pairs(location, kind)
    keys = ", ".join(f"{stored_key(key)}: row[{position}]" for position, key in enumerate(kind.properties, 2))
    create = (
        f"UNWIND $rows AS row MATCH (a:{quoted(kind.start)} {{id: row[0]}}) "
        f"MATCH (b:{quoted(kind.end)} {{id: row[1]}}) CREATE (a)-[:{quoted(kind.name)} {{{keys}}}]->(b)"
    )
    columns = [START, END, *kind.properties]
    repeats = []
    done = 0
    for batch in _batches(location, kind, columns):
        chosen = is_repeat[done : done + len(batch)]
        done += len(batch)
        repeats.append(batch.filter(chosen))
        if not chosen.all():
            graph.add_relationships(
                _frame(batch.filter(~chosen)),
                connection_type=kind.name,
                source_type=kind.start,
                source_id_field=prefixed(START),
                target_type=kind.end,
                target_id_field=prefixed(END),
                column_types=_column_types(kind),
            )
    while repeats:
        rows = list(map(list, zip(*repeats.pop().to_pydict().values(), strict=True)))
        if rows:
            graph.cypher(create, params={"rows": rows}, timeout_ms=0)


def _repeated_pairs(location: Path, kind: StoredType) -> np.ndarray:
    """For each row, whether an earlier one joins the same two nodes."""
    batches = list(_batches(location, kind, [START, END]))
    if not batches:
        return np.zeros(0, bool)
    ends = pa.Table.from_batches(batches)
    starts, targets = (pc.index_in(column, pc.unique(column)).to_numpy().astype(np.int64) for column in ends.columns)
    is_repeat = np.ones(len(ends), bool)
    is_repeat[np.unique(starts << 32 | targets, return_index=True)[1]] = False
    return is_repeat


def _batches(location: Path, kind: StoredType, columns: list[str]) -> Iterator[pa.RecordBatch]:
    for part in kind.parts:
        data = (location / part if location.is_dir() else zipfile.Path(location, part)).read_bytes()
        for batch in pq.ParquetFile(io.BytesIO(data)).iter_batches(_BATCH_ROWS, columns=columns, use_threads=False):
            yield batch.select(columns)


def _frame(batch: pa.RecordBatch) -> pd.DataFrame:
    """Of Python's own values, so that pandas makes no float of an integer and no NaN of a null."""
    columns = batch.to_pydict()
    return pd.DataFrame({prefixed(name): pd.Series(values, dtype=object) for name, values in columns.items()})


def _column_types(kind: StoredType) -> dict[str, str]:
    return {prefixed(key): _COLUMN_TYPES[declared] for key, declared in kind.properties.items()}


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    order = json.load(sys.stdin)
    main(Path(order["stem"]), Path(order["location"]), [StoredType(*kind) for kind in order["types"]])
