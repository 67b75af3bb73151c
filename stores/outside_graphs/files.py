"""The outside sources in a workspace: a Ladybug file each, apart from the snapshots and from each other.

A store carries its manifest inside, so that one atomic rename replaces both.
"""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from itertools import combinations_with_replacement
from pathlib import Path

import ladybug
import pyarrow as pa
from filelock import FileLock
from pydantic_core import to_json

from domain.errors import NotFoundError, StorageError
from domain.outside_graphs import Contents, Manifest, Meaning, Node, NodeKind, Source
from stores.database import utc_now
from stores.files import file_sha256, move_into_place
from stores.ladybug_files import connect
from stores.outside_graphs.reader import FORMAT_VERSION, OutsideReader

_NODE = pa.schema(
    {"id": pa.string(), "name": pa.string(), "type": pa.string(), "curies": pa.list_(pa.string()), "scores": pa.int64()}
)
_NODE_COLUMNS = "id STRING PRIMARY KEY, name STRING, type STRING, curies STRING[], scores INT64"
_SCORE_COLUMNS = "score DOUBLE, rank INT64, rank_of INT64, ranked_among STRING, quantile_rank DOUBLE, known BOOLEAN"
_ENDS = {
    Meaning.TARGETS: [(NodeKind.DRUG, NodeKind.GENE)],
    Meaning.UNLABELLED: [(NodeKind.DRUG, NodeKind.GENE)],
    Meaning.ASSOCIATED_WITH: [(NodeKind.GENE, NodeKind.DISEASE)],
    Meaning.RELATED: list(combinations_with_replacement(NodeKind, 2)),
}


class OutsideStores:
    def __init__(self, home: Path) -> None:
        self.folder = home / "outside"

    def loaded(self) -> list[Source]:
        return [source for source in Source if self._file(source).exists()]

    def path(self, name: str) -> Path:
        """The Ladybug file of a loaded source. Open it read-only: the next load puts another in its place."""
        file = self.require(name)
        status = file.stat()
        # A damaged file can crash Ladybug, so only one whose digest a load has noted is ever opened.
        if not self._note(_digest(file, status.st_ino, status.st_mtime_ns, status.st_size)).exists():
            raise StorageError(f"{file} is damaged. Load the source again, or run `whel validation remove {name}`.")
        return file

    def stamp(self) -> tuple[tuple[str, int, int], ...]:
        """Changes whenever a source or a crosswalk is loaded or removed."""
        stamps = []
        for file in sorted([*self.folder.glob("*.lbug"), *self.folder.glob("crosswalks/*.parquet")]):
            try:
                status = file.stat()
            except FileNotFoundError:
                continue
            stamps.append((file.name, status.st_ino, status.st_mtime_ns))
        return tuple(stamps)

    @contextmanager
    def open(self, source: Source) -> Iterator[OutsideReader]:
        path = self.path(source)
        try:
            with connect(path) as connection:
                yield OutsideReader(connection, path)
        except RuntimeError as error:
            raise StorageError(
                f"{path} cannot be read: {error}. Load {source.label} again, or run `whel validation remove {source}`."
            ) from error

    def write(self, contents: Contents) -> Manifest:
        """Replace the source's store. Until that has succeeded the old one stays, and readers never wait."""
        manifest = replace(contents.manifest, loaded_at=utc_now())
        target = self._file(manifest.source)
        with staging(target) as file:
            try:
                with connect(file, read_only=False) as connection:
                    _fill(connection, contents, manifest)
            except RuntimeError as error:
                raise StorageError(f"{target} could not be written: {error}. Check the free disk space.") from error
            note = self._note(file_sha256(file))
            note.parent.mkdir(exist_ok=True)
            note.touch()
        return manifest

    def remove(self, source: Source) -> None:
        self.require(source).unlink()

    def require(self, name: str) -> Path:
        if name not in self.loaded():
            loaded = ", ".join(self.loaded()) or "none"
            raise NotFoundError(
                f"The source '{name[:40]}' is not loaded (loaded: {loaded}). See `whel validation load`."
            )
        return self._file(Source(name))

    def _note(self, digest: str) -> Path:
        return self.folder / "digests" / digest

    def _file(self, source: Source) -> Path:
        return self.folder / f"{source}.lbug"


@lru_cache(maxsize=16)
def _digest(file: Path, *_version: int) -> str:
    return file_sha256(file)


@contextmanager
def staging(target: Path) -> Iterator[Path]:
    """A file to write, which then takes the target's place. What a killed load left behind is cleared away first."""
    target.parent.mkdir(parents=True, exist_ok=True)
    folder = target.with_name(f".{target.name}.new")
    with FileLock(target.parent / ".lock"):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        try:
            yield folder / target.name
            move_into_place(folder / target.name, target)
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def _fill(connection: ladybug.Connection, contents: Contents, manifest: Manifest) -> None:
    """Every store has every table, so one query runs on any of them."""
    for kind in NodeKind:
        connection.execute(f"CREATE NODE TABLE {kind}({_NODE_COLUMNS})")
        if nodes := [_node_row(node) for node in contents.nodes if node.kind is kind]:
            connection.execute(f"COPY {kind} FROM $rows", {"rows": pa.Table.from_pylist(nodes, _NODE)})
    for meaning in Meaning:
        pairs = _ENDS.get(meaning, [(NodeKind.DRUG, NodeKind.DISEASE)])
        ends = ", ".join(f"FROM {head} TO {tail}" for head, tail in pairs)
        extra = f", {_SCORE_COLUMNS}" if meaning is Meaning.SCORED else ""
        connection.execute(f"CREATE REL TABLE {meaning}({ends}, relation STRING, detail STRING{extra})")
    for batch in contents.edges:
        if len(batch.table):
            copy = f"COPY {batch.meaning} FROM $rows (from='{batch.head}', to='{batch.tail}')"
            connection.execute(copy, {"rows": batch.table})
    connection.execute("CREATE MACRO type(r) AS label(r)")
    connection.execute("CREATE NODE TABLE Manifest(format_version INT64 PRIMARY KEY, content STRING)")
    row = pa.table({"format_version": [FORMAT_VERSION], "content": [to_json(manifest).decode()]})
    connection.execute("COPY Manifest FROM $rows", {"rows": row})


def _node_row(node: Node) -> dict[str, object]:
    return {name: getattr(node, name) for name in _NODE.names}
