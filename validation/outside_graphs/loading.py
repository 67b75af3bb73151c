"""Loading outside sources. It writes to neither a snapshot nor the workspace database."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from adapters.outside_graphs.crosswalks import read_crosswalk
from adapters.outside_graphs.drkg import read_drkg
from adapters.outside_graphs.files import InputFile
from adapters.outside_graphs.primekg import read_primekg
from adapters.outside_graphs.recognition import Skipped, open_input, sort_inputs
from adapters.outside_graphs.scores import KEEP_ALL_UP_TO, read_scores
from domain.errors import InputError, UnavailableError
from domain.outside_graphs import Contents, Crosswalk, Manifest, Source
from knowledge_graph.service import Service
from stores.outside_graphs.crosswalks import CrosswalkStore
from stores.outside_graphs.files import OutsideStores
from validation.outside_graphs.checker import identities


@dataclass(frozen=True, slots=True)
class LoadReport:
    """`replaced` names the sources whose earlier store has gone."""

    sources: tuple[Manifest, ...]
    crosswalks: tuple[Crosswalk, ...]
    replaced: tuple[Source, ...]
    skipped: tuple[Skipped, ...]


def load_outside(
    service: Service,
    paths: Sequence[Path],
    only: Source | None = None,
    complete: bool | None = None,
    progress: Callable[[str], None] = lambda _: None,
) -> LoadReport:
    """All the files of one source together make its store. `complete` overrides what their size suggests."""
    inputs = sort_inputs(paths, only)
    if complete and len(inputs.sources) != 1:
        raise InputError("--complete vouches for one source. Give that source's files alone, or add --source.")
    names = [path.name for path in inputs.crosswalks]
    repeated = next((name for name in names if names.count(name) > 1), None)
    if repeated:
        raise InputError(f"Two crosswalks are named {repeated}, and one would replace the other. Rename one.")

    stores = OutsideStores(service.workspace.home)
    replaced = tuple(source for source in stores.loaded() if source in inputs.sources)
    crosswalks = []
    for path in inputs.crosswalks:
        progress(f"Reading the crosswalk {path}")
        crosswalk, links = read_crosswalk(open_input(path))
        CrosswalkStore(stores.folder).write(crosswalk, links)
        crosswalks.append(crosswalk)

    def opened(path: Path) -> InputFile:
        progress(f"Reading {path}")
        return open_input(path)

    manifests = []
    for source in filter(inputs.sources.__contains__, Source):
        contents = _read(service, source, map(opened, inputs.sources[source]))
        if complete is not None:
            said = f"declared {'complete' if complete else 'partial'} when loaded"
            contents = replace(contents, manifest=replace(contents.manifest, complete=complete, completeness=said))
        progress(f"Writing {source.label}: {sum(contents.manifest.edges.values()):,} edges")
        manifests.append(stores.write(contents))
    return LoadReport(tuple(manifests), tuple(crosswalks), replaced, tuple(inputs.skipped))


def _read(service: Service, source: Source, files: Iterable[InputFile]) -> Contents:
    def wanted() -> set[str]:
        try:
            found = identities(service.graph(), OutsideStores(service.workspace.home))
        except UnavailableError as error:
            raise UnavailableError(
                f"Of a table over {KEEP_ALL_UP_TO:,} rows only the snapshot's conditions are kept. {error}"
            ) from error
        return {key for disease in found.diseases() for key in disease.routes}

    if source.is_graph:
        return read_drkg(files) if source is Source.DRKG else read_primekg(files)
    return read_scores(source, files, wanted)
