"""The folder that a fetch replaces, and the work in progress beside it.

DIR/                    untouched until the new folder is whole
.DIR.whel-fetch/cache   downloads and pages, by source and release; what lets a fetch resume
.DIR.whel-fetch/new     the new folder, put together afresh by each run
"""

import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from pydantic import BaseModel, ConfigDict, ValidationError

from domain.errors import ConflictError, InputError
from stores.files import file_sha256, move_into_place, staged

FORMAT = 1
RELEASES = "releases.json"
# The outside graphs run to gigabytes and resume by themselves, so their folder is moved over as it is.
GRAPHS = "graphs"

_REPLACED = "replaced"
_DESKTOP_LITTER = frozenset({".DS_Store", "Thumbs.db", "desktop.ini"})


class _Record(BaseModel):
    """releases.json. `files` has the SHA-256 of all that the fetch wrote; the extra keys hold the releases."""

    model_config = ConfigDict(extra="allow")

    format: int = FORMAT
    files: dict[str, str]


class Staging:
    def __init__(self, out: Path, work: Path) -> None:
        self.out = out
        self.new = work / "new"
        self._work = work
        self._replaced = work / _REPLACED
        self._old = self._own_record()
        for leftover in (self.new, self._replaced):
            shutil.rmtree(leftover, ignore_errors=True)
        self.new.mkdir()

    def cache(self, source: str, release: str) -> Path:
        """Where to keep one release's downloads. It starts with the old folder's files if they are of that release."""
        folder = self._work / "cache" / f"{source}-{release}"
        if not folder.exists() and getattr(self._old, source, None) == release and (self.out / source).is_dir():
            with staged(folder) as seed:
                shutil.copytree(self.out / source, seed)
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def discard_cache(self, source: str) -> None:
        for folder in (self._work / "cache").glob(f"{source}-*"):
            shutil.rmtree(folder)

    def publish(self, facts: Mapping[str, Any]) -> None:
        """Record `facts` in releases.json, and put the new folder in the old one's place."""
        files = {name: file_sha256(self.new / name) for name in _files(self.new)}
        (self.new / RELEASES).write_text(json.dumps({"format": FORMAT, **facts, "files": files}, indent=2) + "\n")
        self._own_record()  # someone may have put a file there while the fetch ran
        if self.out.exists():  # it is set aside where `_mend_swap` finds it, since it may hold the outside graphs
            self.out.rename(self._replaced)
        try:
            move_into_place(self.new, self.out)
        finally:
            _mend_swap(self.out, self._replaced)

    def _own_record(self) -> _Record | None:
        """The old folder's releases.json, once it is sure that replacing the folder loses nobody's work."""
        try:
            record = _Record.model_validate_json((self.out / RELEASES).read_bytes())
        except (OSError, ValidationError):
            record = None
        if record and record.format > FORMAT:
            raise InputError(f"{self.out} was fetched by a newer Whel Graph. Update it, or name another folder.")
        written = record.files if record else {}
        foreign = [
            name
            for name in _files(self.out)
            if not (record and name == RELEASES)
            and name.partition("/")[0] != GRAPHS
            and (name not in written or (self.out / name).is_symlink() or file_sha256(self.out / name) != written[name])
        ]
        if foreign:
            more = f" and {len(foreign) - 3:,} more" if len(foreign) > 3 else ""
            raise InputError(
                f"{self.out} holds files that `whel fetch` did not write, or that have changed since "
                f"({', '.join(foreign[:3])}{more}), so it is not replaced. Move them away, or name a new folder."
            )
        return record


@contextmanager
def replacing(out: Path) -> Iterator[Staging]:
    """Work towards replacing `out`. What was downloaded stays if the block fails, for the next run to use."""
    out = out.resolve()
    if Path.cwd().is_relative_to(out) or os.path.ismount(out):
        raise InputError(f"{out} is in use as the current folder or a mount point. Name a new folder inside it.")
    with exclusive(out) as work:
        yield Staging(out, work)
        for folder in ("cache", _REPLACED):
            shutil.rmtree(work / folder, ignore_errors=True)


@contextmanager
def exclusive(out: Path) -> Iterator[Path]:
    """Keep other fetches away from `out`, and give the folder for work in progress."""
    out = out.resolve()
    if (out.exists() and not out.is_dir()) or not out.name:
        raise InputError(f"{out} cannot be a source folder. Give --out a folder, or a name that is not taken.")
    work = out.with_name(f".{out.name}.whel-fetch")
    try:
        work.mkdir(parents=True, exist_ok=True)
        lock = FileLock(work / "lock").acquire(timeout=0)
    except Timeout:
        raise ConflictError(f"Another `whel fetch` is writing {out}. Wait for it, or name another folder.") from None
    except OSError as error:
        raise InputError(f"Nothing can be written in {out.parent}: {error.strerror}. Name another folder.") from None
    with lock:
        _mend_swap(out, work / _REPLACED)
        try:
            yield work
        finally:
            if not (any(path.is_file() for path in work.glob("cache/**/*")) or (work / _REPLACED).exists()):
                shutil.rmtree(work, ignore_errors=True)


def _mend_swap(out: Path, replaced: Path) -> None:
    """Finish or undo the renames of `publish`, wherever they stopped."""
    if replaced.exists() and not out.exists():
        replaced.rename(out)
    if os.path.lexists(replaced / GRAPHS):
        (replaced / GRAPHS).rename(out / GRAPHS)


def _files(folder: Path) -> list[str]:
    paths = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return sorted(path.relative_to(folder).as_posix() for path in paths if path.name not in _DESKTOP_LITTER)
