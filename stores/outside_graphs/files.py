"""The outside sources in a workspace: a file each, apart from the snapshots and from each other.

A file carries its manifest inside, so that one atomic rename replaces both.
"""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import pyarrow as pa
from filelock import FileLock

from domain.errors import NotFoundError, StorageError
from domain.outside_graphs import Contents, Manifest, Source
from stores.cypher import caches
from stores.cypher.dialect.catalog import Catalog
from stores.database import utc_now
from stores.files import remembered_sha256, staged
from stores.outside_graphs.archive import DESCRIPTION, folder_of, write_archive
from stores.outside_graphs.reader import OutsideReader
from stores.outside_graphs.schema import SCHEMA


class OutsideStores:
    def __init__(self, home: Path) -> None:
        self._home = home
        self.folder = home / "outside"

    def loaded(self) -> list[Source]:
        return [source for source in Source if self._file(source).exists() or self._ladybug_file(source).exists()]

    def stamp(self) -> tuple[tuple[str, int, int], ...]:
        """Changes whenever a source or a crosswalk is loaded or removed."""
        stamps = []
        for pattern in ("*.zip", "*.lbug", "crosswalks/*.parquet"):
            for file in sorted(self.folder.glob(pattern)):
                with suppress(FileNotFoundError):
                    status = file.stat()
                    stamps.append((file.name, status.st_ino, status.st_mtime_ns))
        return tuple(stamps)

    @contextmanager
    def open(self, source: Source) -> Iterator[OutsideReader]:
        self.require(source)
        self._convert_if_released(source)
        with _reading(self._file(source), source) as reader:
            yield reader

    def stored_graph(self, name: str) -> caches.StoredGraph:
        """What the embedded store needs to answer Cypher on a source."""
        source = self.require(name)
        with self.open(source) as reader:
            types = [
                caches.StoredType(
                    name=kind.name,
                    start=kind.start,
                    end=kind.end,
                    properties=kind.properties,
                    parts=reader.parts(folder_of(kind.name, kind.start, kind.end)),
                )
                for kind in (*SCHEMA.nodes, *SCHEMA.edges)
            ]
            catalog = Catalog(SCHEMA, reader.manifest.nodes | reader.manifest.edges)
        digest = remembered_sha256(self._file(source))[: caches.DIGEST_LENGTH]
        return caches.StoredGraph(f"{source}-{digest}", self._file(source), types, catalog)

    def write(self, contents: Contents) -> Manifest:
        """Replace the source's file. Until that has succeeded the old one stays, and readers never wait."""
        manifest = replace(contents.manifest, loaded_at=utc_now())
        self._write(replace(contents, manifest=manifest))
        self._ladybug_file(manifest.source).unlink(missing_ok=True)
        return manifest

    def remove(self, source: Source) -> None:
        self.require(source)
        self._ladybug_file(source).unlink(missing_ok=True)
        self._file(source).unlink(missing_ok=True)
        caches.forget(self._home, source)

    def require(self, name: str) -> Source:
        if name not in self.loaded():
            loaded = ", ".join(self.loaded()) or "none"
            raise NotFoundError(
                f"The source '{name[:40]}' is not loaded (loaded: {loaded}). See `whel validation load`."
            )
        return Source(name)

    def _write(self, contents: Contents, converted_from: str | None = None) -> None:
        target = self._file(contents.manifest.source)
        try:
            with writing(target) as draft:
                write_archive(draft, contents, converted_from=converted_from)
        except OSError as error:
            raise StorageError(f"{target} could not be written: {error}. Check the free disk space.") from error
        caches.forget(self._home, contents.manifest.source)

    def _convert_if_released(self, source: Source) -> None:
        """The Ladybug file stays, so that 0.1.0 can still read the workspace."""
        released = self._ladybug_file(source)
        if not released.exists():
            return
        digest = remembered_sha256(released)
        # A damaged file can crash Ladybug, so only one whose digest 0.1.0 noted is ever opened.
        is_sound = (self.folder / "digests" / digest).exists()
        with suppress(StorageError), _reading(self._file(source), source) as reader:
            if reader.converted_from in (digest, None) or not is_sound:
                return
        if not is_sound:
            raise StorageError(f"{released} is damaged. {_remedy(source)}")
        from stores.outside_graphs.ladybug_files import contents_of

        try:
            with contents_of(released) as contents:
                self._write(contents, converted_from=digest)
        except RuntimeError as error:
            raise StorageError(f"{released} cannot be read: {error}. {_remedy(source)}") from error

    def _file(self, source: Source) -> Path:
        return self.folder / f"{source}.zip"

    def _ladybug_file(self, source: Source) -> Path:
        return self.folder / f"{source}.lbug"


@contextmanager
def writing(target: Path) -> Iterator[Path]:
    """As `staged`, for one writer at a time."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(target.parent / ".lock"), staged(target) as draft:
        yield draft


@contextmanager
def _reading(path: Path, source: Source) -> Iterator[OutsideReader]:
    try:
        _check_every_part(path, remembered_sha256(path))
        with zipfile.ZipFile(path) as archive:
            yield OutsideReader(archive, path)
    except (zipfile.BadZipFile, pa.ArrowException, OSError, EOFError, NotImplementedError) as error:
        raise StorageError(f"{path} is damaged. {_remedy(source)}") from error


@lru_cache(maxsize=16)
def _check_every_part(path: Path, _digest: str) -> None:
    with zipfile.ZipFile(path) as archive:
        if archive.testzip() or DESCRIPTION not in archive.namelist():
            raise zipfile.BadZipFile


def _remedy(source: Source) -> str:
    return f"Load the source again, or run `whel validation remove {source}`."
