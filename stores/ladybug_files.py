"""The embedded store: a Ladybug file for each snapshot, which can always be made again from the snapshot."""

import math
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ladybug

from domain.errors import InputError, StorageError, UnavailableError
from domain.graph import TypeSchema
from stores.files import file_sha256, move_into_place, remembered_sha256
from stores.snapshots import Snapshot
from stores.store import Reader, Row

_COLUMN_TYPES = {"str": "STRING", "int": "INT64", "float": "DOUBLE", "bool": "BOOLEAN", "str[]": "STRING[]"}
# Ladybug's defaults reserve 8 TB of address space and 80% of memory for each database.
_MAX_FILE_BYTES = 1 << 35
_POOL_BYTES = 1 << 30
# A COPY must fit in the pool, and rewrites what is there already. So a large table takes three, in a pool that grows.
_COPIES, _PARTS_A_COPY = 3, 13
_LOADING_POOL_BYTES, _POOL_BYTES_AN_EDGE = 768 << 20, 420


@contextmanager
def connect(
    path: Path, *, read_only: bool = True, pool_bytes: int = _POOL_BYTES, max_file_bytes: int = _MAX_FILE_BYTES
) -> Iterator[ladybug.Connection]:
    database = ladybug.Database(path, read_only=read_only, buffer_pool_size=pool_bytes, max_db_size=max_file_bytes)
    with closing(database), closing(ladybug.Connection(database)) as connection:
        yield connection


def rows(connection: ladybug.Connection, query: str, parameters: dict[str, Any] | None = None) -> Iterator[Row]:
    result: Any = connection.execute(query, parameters)
    with closing(result):
        columns = result.get_column_names()
        while result.has_next():
            yield dict(zip(columns, result.get_next(), strict=True))


class LadybugFiles:
    name = "embedded"

    def __init__(self, home: Path) -> None:
        self._folder = home / "embedded"

    def file(self, snapshot: Snapshot) -> Path | None:
        """The snapshot's file, if it is sound. Its name holds its digest, since a damaged one can crash Ladybug."""
        found = self._folder.glob(f"{snapshot.id}-{ladybug.__version__}-*.lbug")
        return next((path for path in found if remembered_sha256(path).startswith(path.stem.rpartition("-")[2])), None)

    def require(self, snapshot: Snapshot) -> Path:
        if (path := self.file(snapshot)) is None:
            raise UnavailableError(f"The embedded store does not hold snapshot {snapshot.id}. Run `whel load`.")
        return path

    def check(self) -> None:
        """It is always at hand."""

    def check_at_once(self) -> None:
        """It is always at hand."""

    def holds(self, snapshot: Snapshot) -> bool:
        return self.file(snapshot) is not None

    def load(self, snapshot: Snapshot, *, replace_foreign: bool) -> None:
        staging = self._folder / "staging"
        shutil.rmtree(staging, ignore_errors=True)
        staging.mkdir(parents=True)
        pool_bytes = max(_LOADING_POOL_BYTES, _POOL_BYTES_AN_EDGE * max(each.count for each in snapshot.manifest.edges))
        try:
            # Ladybug reads a file name as a pattern, so the rows go by a folder whose name no user chose.
            with (
                connect(staging / "graph", read_only=False, pool_bytes=pool_bytes) as connection,
                TemporaryDirectory() as scratch,
            ):
                connection.execute("CREATE MACRO type(r) AS label(r)")
                for kind in (*snapshot.manifest.schema.nodes, *snapshot.manifest.schema.edges):
                    _copy(connection, snapshot, kind, Path(scratch))
            self.forget(snapshot.id)
            name = f"{snapshot.id}-{ladybug.__version__}-{file_sha256(staging / 'graph')[:16]}.lbug"
            move_into_place(staging / "graph", self._folder / name)
        except RuntimeError as error:
            raise StorageError(
                f"The embedded store cannot be written in {self._folder}: {error}. Check free memory and disk space."
            ) from error
        finally:
            shutil.rmtree(staging, ignore_errors=True)

    def adopt(self, snapshot: Snapshot) -> None:
        raise InputError("Only Neo4j takes a bulk import. Set WHEL_NEO4J_URI, or leave out --imported.")

    def forget(self, snapshot_id: str) -> None:
        for path in self._folder.glob(f"{snapshot_id}-*"):
            path.unlink()

    @contextmanager
    def reading(self, snapshot: Snapshot) -> Iterator[Reader]:
        with connect(self.require(snapshot)) as connection:
            yield lambda query, parameters: rows(connection, query, parameters)

    def close(self) -> None:
        """Nothing stays open between reads."""


def _copy(connection: ladybug.Connection, snapshot: Snapshot, kind: TypeSchema, scratch: Path) -> None:
    from stores.parquet import END, START, join_parts, parts  # only a load needs pyarrow, which is slow to import

    columns = ", ".join(f"`{name}` {_COLUMN_TYPES[declared]}" for name, declared in kind.properties.items())
    if kind.start is None:
        connection.execute(f"CREATE NODE TABLE `{kind.name}` ({columns}, PRIMARY KEY (id))")
    else:
        connection.execute(f"CREATE REL TABLE `{kind.name}` (FROM `{kind.start}` TO `{kind.end}`, {columns})")
    order, files = [*([START, END] if kind.start else []), *kind.properties], parts(snapshot.graph_folder, kind)
    quoted = (scratch / "rows.parquet").as_posix().replace("'", "\\'")
    step = max(_PARTS_A_COPY, math.ceil(len(files) / _COPIES))
    for start in range(0, len(files), step):
        join_parts(files[start : start + step], order, scratch / "rows.parquet")
        connection.execute(f"COPY `{kind.name}` FROM '{quoted}'")
