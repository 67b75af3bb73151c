"""What is loaded. None of this needs a snapshot."""

from dataclasses import dataclass

from domain.errors import StorageError
from domain.outside_graphs import Crosswalk, Manifest, Source
from knowledge_graph.service import Service
from stores.cypher.caches import StoredGraph
from stores.outside_graphs.crosswalks import CrosswalkStore
from stores.outside_graphs.files import OutsideStores


@dataclass(frozen=True, slots=True)
class Unreadable:
    name: str
    detail: str


@dataclass(frozen=True, slots=True)
class LoadedSources:
    sources: tuple[Manifest, ...]
    crosswalks: tuple[Crosswalk, ...]
    unreadable: tuple[Unreadable, ...]


def loaded_sources(service: Service) -> LoadedSources:
    stores = OutsideStores(service.workspace.home)
    manifests = []
    crosswalks = []
    unreadable = []
    for source in stores.loaded():
        try:
            with stores.open(source) as reader:
                manifests.append(reader.manifest)
        except StorageError as error:
            unreadable.append(Unreadable(source, str(error)))
    try:
        crosswalks = CrosswalkStore(stores.folder).all()
    except StorageError as error:
        unreadable.append(Unreadable("crosswalks", str(error)))
    return LoadedSources(tuple(manifests), tuple(crosswalks), tuple(unreadable))


def validation_graph_file(service: Service, name: str) -> StoredGraph:
    """A loaded source, for Cypher. Ask again each time, since a load replaces it."""
    return OutsideStores(service.workspace.home).stored_graph(name.strip().lower())


def remove_outside(service: Service, name: str) -> None:
    """Remove a source by its name, or a crosswalk by its file's name."""
    stores = OutsideStores(service.workspace.home)
    if name.lower() in list(Source):
        stores.remove(Source(name.lower()))
    else:
        CrosswalkStore(stores.folder).remove(name)
