"""Listing, rolling back and pruning snapshots."""

from collections.abc import Callable
from dataclasses import dataclass

from domain.errors import InputError, NotFoundError, StorageError
from domain.graph import Label
from knowledge_graph.service import Service

_SHORTEST_PREFIX = 4


@dataclass(frozen=True, slots=True)
class StoredSnapshot:
    """`went_live` is the last time that it did. One that cannot be read has a `problem` and no counts."""

    id: str
    live: bool
    went_live: str | None
    size_bytes: int
    nodes: int | None = None
    edges: int | None = None
    signals: int | None = None
    releases: dict[str, str] | None = None
    problem: str | None = None


@dataclass(frozen=True, slots=True)
class RolledBack:
    snapshot: str
    replaced: str | None
    store: str


@dataclass(frozen=True, slots=True)
class Pruned:
    removed: tuple[str, ...]
    kept: tuple[str, ...]
    dry_run: bool


def list_snapshots(service: Service) -> list[StoredSnapshot]:
    """The live one, then from the one that was live last."""
    snapshots, listed = service.workspace.snapshots, []
    for snapshot_id, went_live in snapshots.last_live().items():
        known = snapshot_id, snapshot_id == snapshots.current_id(), went_live, snapshots.size_bytes(snapshot_id)
        try:
            manifest = snapshots.open(snapshot_id).manifest
        except StorageError as error:
            listed.append(StoredSnapshot(*known, problem=str(error)))
            continue
        nodes = {each.type: each.count for each in manifest.nodes}
        counts = sum(nodes.values()), sum(each.count for each in manifest.edges), nodes.get(Label.SIGNAL, 0)
        listed.append(StoredSnapshot(*known, *counts, {each.source: each.release for each in manifest.inputs}))
    return listed


def find_snapshot(service: Service, name: str) -> str:
    """The id that is meant by `live`, `previous`, or an id or the start of one."""
    snapshots, name = service.workspace.snapshots, name.strip().lower()
    stored, live = list(snapshots.last_live()), snapshots.current_id()
    if name == "live":
        return service.live_snapshot().id
    if name == "previous":
        if previous := next((each for each in stored if each != live), None):
            return previous
        raise NotFoundError("There is no previous snapshot. `whel build` makes another when its inputs have changed.")
    found = [each for each in stored if len(name) >= _SHORTEST_PREFIX and each.startswith(name)]
    if len(found) > 1:
        raise InputError(f"{name} could be {' or '.join(found)}. Give more of the id.")
    if not found:
        raise NotFoundError(
            f"There is no snapshot {name[:40]!r}. Give live, previous, or at least {_SHORTEST_PREFIX} characters "
            "of an id from `whel snapshots list`."
        )
    return found[0]


def roll_back(service: Service, name: str, progress: Callable[[str], None]) -> RolledBack:
    """As in a build, the snapshot is loaded and read back before it goes live."""
    from knowledge_graph.served import ServedGraph

    snapshots, store = service.workspace.snapshots, service.store
    with snapshots.locked():
        snapshot, replaced = snapshots.open(find_snapshot(service, name)), snapshots.current_id()
        if not store.holds(snapshot):
            progress(f"Loading the {store.name} store")
            store.load(snapshot, replace_foreign=False)
        ServedGraph(snapshot)
        snapshots.activate(snapshot)
    return RolledBack(snapshot.id, replaced, store.name)


def prune(service: Service, keep: int, *, dry_run: bool) -> Pruned:
    """Delete all but the first `keep` of the list, which always include the live one."""
    from stores.embedded import EmbeddedStore

    if keep < 1:
        raise InputError("Keep at least 1: the live snapshot is never pruned.")
    snapshots = service.workspace.snapshots
    with snapshots.locked():
        stored = tuple(snapshots.last_live())
        if stored[keep:]:
            service.live_snapshot()  # while that one is damaged, an older one may be all that is left
        for snapshot_id in () if dry_run else stored[keep:]:
            EmbeddedStore(service.workspace.home).forget(snapshot_id)
            snapshots.remove(snapshot_id)
    return Pruned(stored[keep:], stored[:keep], dry_run)
