"""Writing files so that a crash leaves either the old or the new."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory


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
    """A path to write a file or a folder at. It becomes `destination` if the block ends well, and goes if not.

    What a killed writer left beside the same destination is cleared first, so one writer at a time may use it.
    """
    destination.parent.mkdir(parents=True, exist_ok=True)
    prefix = f".{destination.name[:100]}.staging-"
    for left in destination.parent.iterdir():
        if left.name.startswith(prefix):
            shutil.rmtree(left, ignore_errors=True)
    with TemporaryDirectory(prefix=prefix, dir=destination.parent) as folder:
        draft = Path(folder, destination.name)
        yield draft
        move_into_place(draft, destination)
