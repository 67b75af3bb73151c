"""What the last build was made from. It is kept outside the snapshot, whose id must not depend on where files lie."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

import adapters
from adapters.version import VERSION
from domain.errors import StorageError
from knowledge_graph.building.inputs import text_sha256
from knowledge_graph.building.source_layer import SHAPING_FILES
from knowledge_graph.building.sources import Sources
from stores.snapshots import Snapshot
from stores.workspace import Workspace

_SHELF = "build"
_KEY = "last"


@dataclass(frozen=True, slots=True)
class LastBuild:
    """The paths are absolute. `sources` is None for the example."""

    snapshot: str
    fingerprint: str
    sources: Path | None
    signals: tuple[Path, ...]
    knowledge: tuple[Path, ...]
    all_diseases: bool
    config_dir: Path


def remember(workspace: Workspace, build: LastBuild) -> None:
    workspace.shelf(_SHELF).put(_KEY, TypeAdapter(LastBuild).dump_python(build, mode="json"))


def last_build(workspace: Workspace) -> LastBuild | None:
    record = workspace.shelf(_SHELF).get(_KEY)
    return TypeAdapter(LastBuild).validate_python(record.value) if record else None


def fingerprint(sources: Sources, configuration: Mapping[str, str], *, all_diseases: bool) -> str:
    """A digest that changes whenever the source layer might: with a source file, a shaping file or the program.

    Files are told by their size and times, since reading tens of gigabytes again is the cost to be spared.
    """
    program = [*Path(adapters.__file__).parent.rglob("*.py"), *Path(__file__).parent.glob("*.py")]
    states = [_state(path.absolute()) for path in sorted({*sources.files, *program})]
    texts = [configuration[name] for name in SHAPING_FILES]
    return text_sha256(json.dumps([VERSION, states, texts, all_diseases]))


def reusable_snapshot(workspace: Workspace, fingerprint: str) -> Snapshot | None:
    """The last build's snapshot, if it is whole and its source layer is the one that this build would write."""
    last = last_build(workspace)
    if last and last.fingerprint == fingerprint:
        with suppress(StorageError):
            return workspace.snapshots.open(last.snapshot)
    return None


def _state(path: Path) -> tuple[str, int, int, int]:
    status = path.stat()
    return str(path), status.st_size, status.st_mtime_ns, status.st_ctime_ns
