"""Writing files so that a crash leaves either the old or the new."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

_STAGING_PREFIX = ".whel-staging-"
_IN_USE = ".in-use.lock"


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def flush(path: Path) -> None:
    """Force a file, or a folder's entries, to disk."""
    if os.name != "posix":
        return
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def remembered_sha256(path: Path) -> str:
    """As `file_sha256`, but the file is only read again once it has changed."""
    status = path.stat()
    return _sha256_at(path, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


@lru_cache(maxsize=32)
def _sha256_at(path: Path, *_version: int) -> str:
    return file_sha256(path)


def move_into_place(finished: Path, destination: Path) -> None:
    for path in (*finished.rglob("*"), finished):
        flush(path)
    finished.replace(destination)
    flush(destination.parent)


@contextmanager
def staged(destination: Path) -> Iterator[Path]:
    """A path to write a file or a folder at. It becomes `destination` if the block ends well, and goes if not."""
    with staging_folder(destination.parent) as folder:
        draft = folder / destination.name
        yield draft
        if draft.is_dir() and destination.is_dir():  # a folder that holds files cannot be replaced in one step
            destination.replace(folder.with_name("replaced"))
        move_into_place(draft, destination)


@contextmanager
def staging_folder(parent: Path) -> Iterator[Path]:
    """An empty folder within `parent` that goes with the block. What killed writers left there is cleared first."""
    parent.mkdir(parents=True, exist_ok=True)
    for left in parent.glob(f"{_STAGING_PREFIX}*"):
        _remove_if_abandoned(left)
    with TemporaryDirectory(prefix=_STAGING_PREFIX, dir=parent) as name, FileLock(Path(name, _IN_USE)):
        folder = Path(name, "drafts")
        folder.mkdir()
        yield folder


def _remove_if_abandoned(folder: Path) -> None:
    """The system frees the lock of a killed process. A folder with no lock yet is a writer's that is just starting."""
    if not (folder / _IN_USE).exists():
        return
    with suppress(OSError), FileLock(folder / _IN_USE, timeout=0):  # a Timeout is an OSError
        shutil.rmtree(folder)
