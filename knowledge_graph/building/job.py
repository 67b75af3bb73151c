"""The build: write a snapshot, load it, prove that it can be served, and only then switch to it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa

from adapters.configuration import SCHEMA
from domain.errors import StorageError
from domain.manifest import Input
from domain.rejections import Rejection
from domain.review_queue import ReviewStatus
from knowledge_graph.building.example.folder import write_example
from knowledge_graph.building.schema_check import check_schema
from knowledge_graph.building.snapshot import SnapshotWriter
from knowledge_graph.editable_files import read_configuration
from knowledge_graph.resolution.gate import standing_decisions
from knowledge_graph.served import ServedGraph
from knowledge_graph.service import Service
from stores.neo4j_import import bulk_import, check_home
from stores.snapshots import IMPORT_CALL, Snapshot


@dataclass(frozen=True, slots=True)
class BuildReport:
    """`changed` is false when the same snapshot was live already."""

    snapshot: str
    changed: bool
    store: str
    nodes: dict[str, int]
    edges: dict[str, int]
    signals_by_resolution: dict[str, int]
    open_review_items: int
    inputs: tuple[Input, ...]
    rejected: tuple[Rejection, ...]
    notes: tuple[str, ...]
    import_call: str


@dataclass(frozen=True, slots=True)
class BuildOptions:
    """With `neo4j_home`, the graph is bulk-imported there. That server is stopped, so the embedded store is used."""

    signals: Sequence[Path] = ()
    all_diseases: bool = False
    neo4j_home: Path | None = None


def build(service: Service, sources: Path, options: BuildOptions, progress: Callable[[str], None]) -> BuildReport:
    workspace, configuration = service.workspace, read_configuration(service.settings)
    check_schema(configuration[SCHEMA])
    if options.neo4j_home:
        check_home(options.neo4j_home)
        service = Service(service.settings.model_copy(update={"neo4j_uri": None}))
    try:
        with workspace.snapshots.locked():
            service.store.check()
            decisions = standing_decisions(workspace.review)
            writer = SnapshotWriter(sources, options.signals, configuration, decisions, progress, options.all_diseases)
            snapshot = workspace.snapshots.add(writer.write)
            pa.default_memory_pool().release_unused()
            changed = snapshot.id != workspace.snapshots.current_id()
            if not service.store.holds(snapshot):
                progress(f"Loading the {service.store.name} store")
                service.store.load(snapshot, replace_foreign=True)
            progress("Reading the graph back")
            graph = ServedGraph(snapshot)
            if options.neo4j_home:
                progress("Importing into Neo4j")
                bulk_import(snapshot, options.neo4j_home)
            workspace.review.raise_flags("build", writer.flags)
            workspace.snapshots.activate(snapshot)
    except OSError as error:
        raise StorageError(
            f"The build stopped: {error}. The served graph is as it was. Check permissions and free disk space."
        ) from error
    return _report(service, snapshot, graph, changed)


def build_example(service: Service, options: BuildOptions, progress: Callable[[str], None]) -> BuildReport:
    """Build the shipped example, with its illustrative signals unless others are given."""
    with TemporaryDirectory(prefix="whel-example-") as folder:
        sources, illustrative = write_example(Path(folder))
        return build(service, sources, replace(options, signals=options.signals or [illustrative]), progress)


def _report(service: Service, snapshot: Snapshot, graph: ServedGraph, changed: bool) -> BuildReport:
    manifest = snapshot.manifest
    return BuildReport(
        snapshot=snapshot.id,
        changed=changed,
        store=service.store.name,
        nodes={entry.type: entry.count for entry in manifest.nodes},
        edges={entry.type: entry.count for entry in manifest.edges},
        signals_by_resolution=dict(Counter(each.resolution.status.value for each in graph.signals)),
        open_review_items=sum(item.status is ReviewStatus.OPEN for item in service.workspace.review.items()),
        inputs=manifest.inputs,
        rejected=manifest.rejected,
        notes=manifest.notes,
        import_call=str(snapshot.graph_folder / IMPORT_CALL),
    )


@dataclass(frozen=True, slots=True)
class Loaded:
    snapshot: str
    store: str


def load_store(service: Service, *, imported: bool, progress: Callable[[str], None]) -> Loaded:
    snapshot, store = service.live_snapshot(), service.store
    with service.workspace.snapshots.locked():
        if not imported:
            progress(f"Loading the {store.name} store")
            store.load(snapshot, replace_foreign=True)
        else:
            progress("Comparing Neo4j with the snapshot")
            store.adopt(snapshot)
    return Loaded(snapshot.id, store.name)
