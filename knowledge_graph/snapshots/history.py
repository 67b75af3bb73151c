"""Listing, rolling back and pruning snapshots."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from domain.errors import InputError, NotFoundError, StorageError
from domain.graph import Label
from knowledge_graph.service import Service
from stores.snapshots import Snapshots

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
    snapshots = service.workspace.snapshots
    return [_stored(snapshots, snapshot_id, went_live) for snapshot_id, went_live in snapshots.last_live().items()]


def find_snapshot(service: Service, name: str) -> str:
    """The id that is meant by `live`, `previous`, or an id or the start of one."""
    snapshots = service.workspace.snapshots
    stored_ids = list(snapshots.last_live())
    name = name.strip().lower()
    if name == "live":
        return service.live_snapshot().id
    if name == "previous":
        earlier_ids = [snapshot_id for snapshot_id in stored_ids if snapshot_id != snapshots.current_id()]
        if not earlier_ids:
            raise NotFoundError(
                "There is no previous snapshot. `whel build` makes another when its inputs have changed."
            )
        return earlier_ids[0]

    found = [
        snapshot_id for snapshot_id in stored_ids if len(name) >= _SHORTEST_PREFIX and snapshot_id.startswith(name)
    ]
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

    snapshots = service.workspace.snapshots
    store = service.store
    with snapshots.locked():
        snapshot = snapshots.open(find_snapshot(service, name))
        replaced = snapshots.current_id()
        if not store.holds(snapshot):
            progress(f"Loading the {store.name} store")
            store.load(snapshot, replace_foreign=False)
        ServedGraph(snapshot).warm_up()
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


def _stored(snapshots: Snapshots, snapshot_id: str, went_live: str | None) -> StoredSnapshot:
    stored = StoredSnapshot(
        id=snapshot_id,
        live=snapshot_id == snapshots.current_id(),
        went_live=went_live,
        size_bytes=snapshots.size_bytes(snapshot_id),
    )
    try:
        manifest = snapshots.open(snapshot_id).manifest
    except StorageError as error:
        return replace(stored, problem=str(error))
    node_counts = {nodes.type: nodes.count for nodes in manifest.nodes}
    return replace(
        stored,
        nodes=sum(node_counts.values()),
        edges=sum(edges.count for edges in manifest.edges),
        signals=node_counts.get(Label.SIGNAL, 0),
        releases={source.source: source.release for source in manifest.inputs},
    )
