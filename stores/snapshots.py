"""Immutable snapshots, named by their content, and the one pointer that says which is live."""

import gzip
import hashlib
import json
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Generic, TypeVar

from filelock import FileLock, Timeout
from pydantic import TypeAdapter

from domain.biology import AllIndications, FiledIndication, Named
from domain.conditions import Term
from domain.drugs import Drug
from domain.errors import ConflictError, StorageError
from domain.manifest import FORMAT, Manifest
from domain.resolution import Resolution
from stores.files import file_sha256, move_into_place, staged

T = TypeVar("T")

GRAPH_FOLDER = "graph"
IMPORT_CALL = "neo4j-admin-import-call.sh"
_MANIFEST = "manifest.json"
_ID_LENGTH = 16
_ID = re.compile(f"[0-9a-f]{{{_ID_LENGTH}}}")
_TIME = "%Y-%m-%dT%H:%M:%SZ"
# A line of HISTORY. Lines of another form are passed over, which leaves room for later ones.
_WENT_LIVE = re.compile(rf"^([0-9:T-]+Z) live ({_ID.pattern})$", re.MULTILINE)


@dataclass(frozen=True)
class Part(Generic[T]):
    """A typed JSON file that a snapshot holds beside its graph."""

    name: str
    shape: type[T]

    def write(self, folder: Path, value: T) -> None:
        written = TypeAdapter(self.shape).dump_json(value)
        (folder / self.name).write_bytes(gzip.compress(written, compresslevel=6, mtime=0))

    def read(self, folder: Path) -> T:
        return TypeAdapter(self.shape).validate_json(gzip.decompress((folder / self.name).read_bytes()))


DRUGS = Part("drugs.json.gz", list[Drug])
TERMS = Part("terms.json.gz", list[Term])
CONFIGURATION = Part("configuration.json.gz", dict[str, str])
DECISIONS = Part("decisions.json.gz", dict[str, Any])
RESOLUTIONS = Part("resolutions.json.gz", dict[str, Resolution])
FORMS = Part("forms.json.gz", dict[str, tuple[Named, ...]])
ALL_INDICATIONS = Part("all_indications.json.gz", AllIndications)
FILED_INDICATIONS = Part("filed_indications.json.gz", dict[str, dict[str, tuple[FiledIndication, ...]]])


class SnapshotFiles:
    """The files of a snapshot, which may still be being written."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @property
    def graph_folder(self) -> Path:
        return self.folder / GRAPH_FOLDER

    def read(self, part: Part[T]) -> T:
        return part.read(self.folder)

    def has(self, part: Part[T]) -> bool:
        """A snapshot from before a part existed lacks it. One that is gone does not, so that reading it fails."""
        return (self.folder / part.name).exists() or not self.folder.exists()


@dataclass(frozen=True)
class Snapshot(SnapshotFiles):
    id: str
    folder: Path
    manifest: Manifest


class Snapshots:
    def __init__(self, home: Path) -> None:
        self._home = home
        self._folder = home / "snapshots"
        self._pointer = home / "CURRENT"
        self._history = home / "HISTORY"
        self._staging = home / "staging"
        self._lock = FileLock(home / "build.lock")

    def current_id(self) -> str | None:
        try:
            return self._pointer.read_text(errors="replace").strip()
        except FileNotFoundError:
            return None

    def holds(self, snapshot_id: str) -> bool:
        return bool(_ID.fullmatch(snapshot_id)) and (self._folder / snapshot_id).is_dir()

    def refuse_newer(self) -> None:
        """A snapshot that is merely damaged passes, so that a build can replace it."""
        with suppress(OSError, ValueError, KeyError, TypeError):
            if (live := self.current_id()) and self.holds(live):
                _check_format(live, (self._folder / live / _MANIFEST).read_bytes())

    def last_live(self) -> dict[str, str | None]:
        """Each stored snapshot and when it last went live, if that is known: the live one, then from the latest."""
        times: dict[str, str | None] = {}
        with suppress(FileNotFoundError):
            for time, snapshot_id in reversed(_WENT_LIVE.findall(self._history.read_text(errors="replace"))):
                times.setdefault(snapshot_id, time)
        folders = sorted(self._folder.glob("*"), key=lambda folder: folder.stat().st_mtime, reverse=True)
        order = (self.current_id() or "", *times, *(folder.name for folder in folders))
        return {snapshot_id: times.get(snapshot_id) for snapshot_id in order if self.holds(snapshot_id)}

    def size_bytes(self, snapshot_id: str) -> int:
        return sum(path.stat().st_size for path in (self._folder / snapshot_id).rglob("*") if path.is_file())

    def remove(self, snapshot_id: str) -> None:
        """It is moved aside first, so that no half-deleted snapshot is ever listed. The caller holds the lock."""
        shutil.rmtree(self._staging, ignore_errors=True)
        (self._folder / snapshot_id).rename(self._staging)
        shutil.rmtree(self._staging)

    def open(self, snapshot_id: str) -> Snapshot:
        """Check every file against its digest first: a wrong answer is worse than none."""
        folder = self._folder / snapshot_id
        try:
            if not _ID.fullmatch(snapshot_id):
                raise ValueError("that is no snapshot id")
            written = (folder / _MANIFEST).read_bytes()
            _check_format(snapshot_id, written)
            if _id_of(written) != snapshot_id:
                raise ValueError(f"{_MANIFEST} was altered")
            manifest = TypeAdapter(Manifest).validate_json(written)
            if altered := sorted(manifest.files.items() ^ digests(folder).items()):
                raise ValueError(f"{altered[0][0]} is missing, added or altered")
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise StorageError(f"Snapshot {snapshot_id!r} is damaged: {error}. Run `whel build` again.") from error
        return Snapshot(snapshot_id, folder, manifest)

    @contextmanager
    def locked(self, wait_seconds: float = 0) -> Iterator[None]:
        """One writer at a time. The system frees the lock of a killed process."""
        self._home.mkdir(parents=True, exist_ok=True)
        try:
            self._lock.acquire(wait_seconds)
        except Timeout:
            raise ConflictError(f"Another build or load is running in {self._home}. Wait for it to end.") from None
        try:
            yield
        finally:
            self._lock.release()

    def add(self, write: Callable[[Path], Manifest]) -> Snapshot:
        """Have `write` fill an empty folder, then store it under its id. The caller holds the lock."""
        shutil.rmtree(self._staging, ignore_errors=True)
        self._staging.mkdir()
        try:
            written = TypeAdapter(Manifest).dump_json(write(self._staging), indent=2)
            (self._staging / _MANIFEST).write_bytes(written)
            snapshot_id = _id_of(written)
            try:
                return self.open(snapshot_id)
            except StorageError:  # it is new, or a damaged copy that this one replaces
                self._folder.mkdir(exist_ok=True)
                shutil.rmtree(self._folder / snapshot_id, ignore_errors=True)
                move_into_place(self._staging, self._folder / snapshot_id)
                return self.open(snapshot_id)
        finally:
            shutil.rmtree(self._staging, ignore_errors=True)

    def activate(self, snapshot: Snapshot) -> None:
        """The one atomic switch. The caller holds the lock."""
        if self.current_id() != snapshot.id:
            with self._history.open("a") as history:
                history.write(f"{datetime.now(UTC):{_TIME}} live {snapshot.id}\n")
        with staged(self._pointer) as pending:
            pending.write_text(snapshot.id + "\n")


def data_files(folder: Path) -> list[Path]:
    """All but the manifest and the import call, which follow from these."""
    files = (*folder.glob("*.json.gz"), *folder.glob(f"{GRAPH_FOLDER}/*.parquet"))
    return sorted(path for path in files if path.name[0] != ".")


def digests(folder: Path) -> dict[str, str]:
    return {path.relative_to(folder).as_posix(): file_sha256(path) for path in data_files(folder)}


def _check_format(snapshot_id: str, manifest: bytes) -> None:
    if (version := json.loads(manifest)["format"]) > FORMAT:
        raise StorageError(
            f"Snapshot {snapshot_id} was written by a newer Whel Graph (format {version}; this one reads up to "
            f"{FORMAT}). It was left untouched. Upgrade Whel Graph."
        )


def _id_of(manifest: bytes) -> str:
    return hashlib.sha256(manifest).hexdigest()[:_ID_LENGTH]
