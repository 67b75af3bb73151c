"""The build: write a snapshot, load it, prove that it can be served, and only then switch to it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa

from adapters.configuration import CONDITIONS, parse_conditions
from domain.errors import ConflictError, NotFoundError, StorageError
from domain.manifest import Input
from domain.rejections import Rejection, Rejections
from domain.review_queue import ReviewStatus, Topic
from knowledge_graph.building.fetch.coverage import require_fetched
from knowledge_graph.building.last_build import LastBuild, fingerprint, last_build, remember, reusable_snapshot
from knowledge_graph.building.schema_check import check_configuration
from knowledge_graph.building.snapshot import SnapshotWriter
from knowledge_graph.building.sources import open_sources
from knowledge_graph.editable_files import read_configuration
from knowledge_graph.resolution.gate import standing_decisions
from knowledge_graph.served import ServedGraph
from knowledge_graph.service import Service
from stores.neo4j_import import bulk_import, check_home
from stores.snapshots import IMPORT_CALL, Snapshot

Progress = Callable[[str], None]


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
    knowledge: Sequence[Path] = ()


def build(service: Service, sources: Path, options: BuildOptions, progress: Progress) -> BuildReport:
    return _build(service, sources, options, progress)


def build_example(service: Service, options: BuildOptions, progress: Progress) -> BuildReport:
    """Build the shipped example, with its illustrative signals unless others are given."""
    from knowledge_graph.building.example.folder import write_example  # it brings in the fetch's HTTP clients

    with TemporaryDirectory(prefix="whel-example-") as folder:
        sources, illustrative = write_example(Path(folder))
        return _build(service, sources, options, progress, example_signals=illustrative)


def rebuild(service: Service, progress: Progress) -> BuildReport:
    """Build again from the files of the last build, as they are now, and with the decisions taken since."""
    last = check_rebuild(service)
    service = Service(service.settings.model_copy(update={"config_dir": last.config_dir}))
    options = BuildOptions(signals=last.signals, all_diseases=last.all_diseases, knowledge=last.knowledge)
    return (
        build(service, last.sources, options, progress) if last.sources else build_example(service, options, progress)
    )


def check_rebuild(service: Service) -> LastBuild:
    """Raises an error that says why `rebuild` would not work."""
    last = last_build(service.workspace)
    if last is None:
        raise NotFoundError("This workspace does not record what its graph was built from. Run `whel build` once.")
    if last.snapshot != service.workspace.snapshots.current_id():
        raise ConflictError(
            f"The live snapshot is not that of the last build ({last.snapshot}), so building from its files would "
            "undo the switch. Run `whel build` with the files that you want."
        )
    for path in (last.sources, *last.signals, *last.knowledge, last.config_dir):
        if path and not path.exists():
            raise NotFoundError(f"The last build read {path}, which is gone. Put it back, or run `whel build`.")
    return last


def _build(
    service: Service, folder: Path, options: BuildOptions, progress: Progress, example_signals: Path | None = None
) -> BuildReport:
    workspace = service.workspace
    configuration = read_configuration(service.settings)
    check_configuration(configuration)
    if options.neo4j_home:
        check_home(options.neo4j_home)
        service = Service(service.settings.model_copy(update={"neo4j_uri": None}))
    try:
        with workspace.snapshots.locked():
            workspace.check_database()
            service.store.check()
            sources = open_sources(folder, Rejections(), all_diseases=options.all_diseases)
            if not sources.opentargets.associations.replaces_extract:
                require_fetched(folder, parse_conditions(configuration[CONDITIONS]), options.all_diseases)
            state = fingerprint(sources, configuration, all_diseases=options.all_diseases)
            writer = SnapshotWriter(
                sources=sources,
                configuration=configuration,
                decisions=standing_decisions(workspace.review) | workspace.review.knowledge_choices(),
                progress=progress,
                signal_paths=options.signals or ([example_signals] if example_signals else []),
                knowledge_paths=options.knowledge,
                all_diseases=options.all_diseases,
                earlier=reusable_snapshot(workspace, state),
            )
            snapshot = workspace.snapshots.add(writer.write)
            pa.default_memory_pool().release_unused()
            resolutions = _prepare(service, snapshot, options, progress)

            changed = snapshot.id != workspace.snapshots.current_id()
            workspace.review.raise_flags("build", writer.flags)
            last = LastBuild(
                snapshot=snapshot.id,
                fingerprint=state,
                sources=None if example_signals else folder.absolute(),
                signals=tuple(path.absolute() for path in options.signals),
                knowledge=tuple(path.absolute() for path in options.knowledge),
                all_diseases=options.all_diseases,
                config_dir=(service.settings.config_dir or Path()).absolute(),
            )
            remember(workspace, last)
            workspace.snapshots.activate(snapshot)
    except OSError as error:
        raise StorageError(
            f"The build stopped: {error}. The served graph is as it was. Check permissions and free disk space."
        ) from error
    return _report(service, snapshot, resolutions, changed=changed)


def _prepare(service: Service, snapshot: Snapshot, options: BuildOptions, progress: Progress) -> Counter[str]:
    """Load the snapshot and read it back. Returns how many signals have each status of resolution.

    Its biology was read back already, to rule on its signals.
    """
    if not service.store.holds(snapshot):
        progress(f"Loading the {service.store.name} store")
        service.store.load(snapshot, replace_foreign=True)
    progress("Reading the graph back")
    resolutions = Counter(signal.resolution.status.value for signal in ServedGraph(snapshot).signals)
    if options.neo4j_home:
        progress("Importing into Neo4j")
        bulk_import(snapshot, options.neo4j_home)
    return resolutions


def _report(service: Service, snapshot: Snapshot, resolutions: Counter[str], *, changed: bool) -> BuildReport:
    manifest = snapshot.manifest
    waiting = (item for item in service.workspace.review.items() if item.topic is not Topic.TEXTBOOK)
    return BuildReport(
        snapshot=snapshot.id,
        changed=changed,
        store=service.store.name,
        nodes={entry.type: entry.count for entry in manifest.nodes},
        edges={entry.type: entry.count for entry in manifest.edges},
        signals_by_resolution=dict(resolutions),
        open_review_items=sum(item.status is ReviewStatus.OPEN for item in waiting),
        inputs=manifest.inputs,
        rejected=manifest.rejected,
        notes=manifest.notes,
        import_call=str(snapshot.graph_folder / IMPORT_CALL),
    )


@dataclass(frozen=True, slots=True)
class Loaded:
    snapshot: str
    store: str


def load_store(service: Service, *, imported: bool, progress: Progress) -> Loaded:
    snapshot = service.live_snapshot()
    store = service.store
    with service.workspace.snapshots.locked():
        if imported:
            progress("Comparing Neo4j with the snapshot")
            store.adopt(snapshot)
        else:
            progress(f"Loading the {store.name} store")
            store.load(snapshot, replace_foreign=True)
    return Loaded(snapshot.id, store.name)
