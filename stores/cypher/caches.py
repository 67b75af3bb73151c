"""The kglite files in a workspace. Each is made from Parquet when it is first needed, and can be deleted freely."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from domain.errors import StorageError
from stores.cypher.dialect.catalog import Catalog
from stores.cypher.workers import child_environment
from stores.files import remembered_sha256

FOLDER = "embedded"
# Raise it with kglite's version, or when `loading` writes something else.
_FORMAT = "k1"
DIGEST_LENGTH = 16


class StoredType(NamedTuple):
    """The Parquet parts of one label, or of one relationship type between two labels."""

    name: str
    start: str | None
    end: str | None
    properties: dict[str, str]
    parts: list[str]


@dataclass(frozen=True)
class StoredGraph:
    """The parts lie in `location`, a folder or a ZIP file. `name` changes whenever they do."""

    name: str
    location: Path
    types: list[StoredType]
    catalog: Catalog


def cached_file(home: Path, graph: StoredGraph) -> Path:
    """It is made in a process of its own, so that a server never holds the memory that loading takes."""
    stem = home / FOLDER / f"{graph.name}-{_FORMAT}"
    found = sound_file(stem)
    if found:
        return found
    order = {"stem": str(stem), "location": str(graph.location), "types": graph.types}
    done = subprocess.run(
        [sys.executable, "-P", "-m", "stores.cypher.loading"],
        input=json.dumps(order),
        capture_output=True,
        text=True,
        errors="replace",
        env=child_environment(),
        check=False,
    )
    found = sound_file(stem)
    if found is None:
        cause = (done.stderr.strip().splitlines() or ["its process was killed"])[-1][:300]
        raise StorageError(
            f"The embedded store cannot be written in {stem.parent}: {cause}. Check free memory and disk space."
        )
    return found


def sound_file(stem: Path) -> Path | None:
    """A file's name ends in its digest, so that a damaged one is never opened."""
    for path in stem.parent.glob(f"{stem.name}-*.kgl"):
        if path.stem.endswith(remembered_sha256(path)[:DIGEST_LENGTH]):
            return path
    return None


def forget(home: Path, name_start: str) -> None:
    for path in (home / FOLDER).glob(f"{name_start}-*"):
        path.unlink(missing_ok=True)
