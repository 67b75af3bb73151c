"""The folder that a fetch replaces, and the work in progress beside it.

DIR/                    untouched until the new folder is whole
.DIR.whel-fetch/cache   downloads and pages, by source and release; what lets a fetch resume
.DIR.whel-fetch/new     the new folder, put together afresh by each run
"""

import hashlib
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

FORMAT = 1
RELEASES = "releases.json"
# The outside graphs run to gigabytes and resume by themselves, so their folder is moved over as it is.
GRAPHS = "graphs"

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
        self._replaced = work / "replaced"
        if self._replaced.exists() and not out.exists():  # the last run died between its two renames
            self._replaced.rename(out)
        self._carry_graphs()
        self._old = self._own_record()
        for leftover in (self.new, self._replaced):
            shutil.rmtree(leftover, ignore_errors=True)
        self.new.mkdir()

    def cache(self, source: str, release: str) -> Path:
        """Where to keep one release's downloads. It starts with the old folder's files if they are of that release."""
        folder = self._work / "cache" / f"{source}-{release}"
        if not folder.exists() and getattr(self._old, source, None) == release and (self.out / source).is_dir():
            seed = self._work / "seed"
            shutil.rmtree(seed, ignore_errors=True)
            shutil.copytree(self.out / source, seed)
            folder.parent.mkdir(exist_ok=True)
            seed.rename(folder)
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def discard_cache(self, source: str) -> None:
        for folder in (self._work / "cache").glob(f"{source}-*"):
            shutil.rmtree(folder)

    def publish(self, facts: Mapping[str, Any]) -> None:
        """Record `facts` in releases.json, and put the new folder in the old one's place."""
        files = {name: _sha256(self.new / name) for name in _files(self.new)}
        (self.new / RELEASES).write_text(json.dumps({"format": FORMAT, **facts, "files": files}, indent=2) + "\n")
        for name in (*files, RELEASES):
            with (self.new / name).open("r+b") as file:
                os.fsync(file.fileno())
        self._own_record()  # someone may have put a file there while the fetch ran
        if self.out.exists():
            self.out.rename(self._replaced)
        self.new.rename(self.out)
        self._carry_graphs()

    def _carry_graphs(self) -> None:
        if os.path.lexists(self._replaced / GRAPHS):
            (self._replaced / GRAPHS).rename(self.out / GRAPHS)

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
            and (name not in written or (self.out / name).is_symlink() or _sha256(self.out / name) != written[name])
        ]
        if foreign:
            more = f" and {len(foreign) - 3:,} more" if len(foreign) > 3 else ""
            raise InputError(
                f"{self.out} holds files that `whel fetch` did not write, or that have changed since "
                f"({', '.join(foreign[:3])}{more}), so it is not replaced. Move them away, or name a new folder."
            )
        return record


@contextmanager
def staged(out: Path) -> Iterator[Staging]:
    """Work towards replacing `out`. What was downloaded stays if the block fails, for the next run to use."""
    out = out.resolve()
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file. Give --out a folder, or a name that is not taken.")
    if Path.cwd().is_relative_to(out) or os.path.ismount(out):
        raise InputError(f"{out} is in use as the current folder or a mount point. Name a new folder inside it.")
    work = out.with_name(f".{out.name}.whel-fetch")
    try:
        work.mkdir(parents=True, exist_ok=True)
        lock = FileLock(work / "lock").acquire(timeout=0)
    except Timeout:
        raise ConflictError(f"Another `whel fetch` is writing {out}. Wait for it, or name another folder.") from None
    except OSError as error:
        raise InputError(f"Nothing can be written in {out.parent}: {error.strerror}. Name another folder.") from None
    finished = False
    with lock:
        try:
            yield Staging(out, work)
            finished = True
        finally:
            worth_keeping = any(path.is_file() for path in work.glob("cache/**/*")) or (work / "replaced").exists()
            if finished or not worth_keeping:
                shutil.rmtree(work, ignore_errors=True)


def _files(folder: Path) -> list[str]:
    paths = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return sorted(path.relative_to(folder).as_posix() for path in paths if path.name not in _DESKTOP_LITTER)


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
