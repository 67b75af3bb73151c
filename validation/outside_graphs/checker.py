"""The loaded sources as they bear on the served snapshot, read once and kept until either changes."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from domain.errors import NotFoundError, StorageError
from domain.grades import GradedSignal
from domain.outside_checks import Check
from domain.outside_graphs import Source
from knowledge_graph.served import ServedGraph
from knowledge_graph.service import Service
from stores.outside_graphs.crosswalks import CrosswalkStore
from stores.outside_graphs.files import OutsideStores
from stores.snapshots import TERMS
from validation.outside_graphs.checks import Subject, check, unreadable
from validation.outside_graphs.mapping import Identity, LinkTable, Mapper, proxy_of
from validation.outside_graphs.view import SourceView


@dataclass(frozen=True, slots=True)
class Identities:
    """Both are by slug."""

    mapper: Mapper
    conditions: dict[str, Identity]
    proxies: dict[str, tuple[Identity, ...]]

    def diseases(self) -> list[Identity]:
        return [*self.conditions.values(), *(proxy for proxies in self.proxies.values() for proxy in proxies)]


class Checker:
    """A source that cannot be read is among `failures`, and every check says so: it never takes a signal down."""

    def __init__(self, graph: ServedGraph, stores: OutsideStores) -> None:
        self.graph = graph
        self.views: dict[Source, SourceView] = {}
        self.failures: dict[Source, str] = {}
        try:
            self.identities = identities(graph, stores)
        except StorageError as error:
            self.identities = Identities(Mapper((), ()), {}, {})
            self.failures = dict.fromkeys(stores.loaded(), str(error))
        for source in [loaded for loaded in stores.loaded() if loaded not in self.failures]:
            try:
                with stores.open(source) as reader:
                    self.views[source] = SourceView(reader, self.identities.mapper, self.identities.diseases())
            except (StorageError, NotFoundError) as error:
                self.failures[source] = str(error)

    def checks(self, signals: Iterable[GradedSignal]) -> list[Check]:
        """For each signal, an answer from each source."""
        sources = [source for source in Source if source in self.views or source in self.failures]
        return [
            check(subject, self.views[source])
            if source in self.views
            else unreadable(subject, source, self.failures[source])
            for subject in map(self._subject, signals if sources else ())
            for source in sources
        ]

    def _subject(self, graded: GradedSignal) -> Subject:
        support = self.graph.support_of(graded)
        slug = graded.condition.slug
        found = self.identities
        return Subject(
            signal_id=graded.signal.id,
            alias=graded.signal.alias,
            drug=graded.signal.drug,
            slug=slug,
            status=graded.resolution.status,
            kind=graded.resolution.kind,
            members=tuple(found.mapper.drug(self.graph.drugs[key]) for key in graded.resolution.ids),
            condition=found.conditions.get(slug) or found.mapper.condition(graded.condition, None),
            proxies=found.proxies.get(slug, ()),
            tag=str(support.tag),
            direction=support.direction.call,
            via=tuple(support.via),
            tier=graded.headline.tier,
            notices=graded.notices,
        )


_lock = threading.Lock()
_checkers: WeakKeyDictionary[Service, tuple[object, Checker]] = WeakKeyDictionary()


def checker_of(service: Service) -> Checker:
    graph = service.graph()
    stores = OutsideStores(service.workspace.home)
    with _lock:
        stamp = stores.stamp()
        kept = _checkers.get(service)
        if kept is None or kept[0] != stamp or kept[1].graph is not graph:
            kept = _checkers[service] = stamp, Checker(graph, stores)
        return kept[1]


def identities(graph: ServedGraph, stores: OutsideStores) -> Identities:
    crosswalks = CrosswalkStore(stores.folder)
    tables = (
        LinkTable(crosswalk.origin, crosswalk.precision, crosswalks.links(crosswalk)) for crosswalk in crosswalks.all()
    )
    mapper = Mapper(tables, graph.drugs.values())
    terms = {term.id: term for term in graph.snapshot.read(TERMS)}
    return Identities(
        mapper,
        {condition.slug: mapper.condition(condition, terms.get(condition.id)) for condition in graph.conditions},
        {
            condition.slug: tuple(mapper.condition(proxy_of(key, terms), terms.get(key)) for key in condition.proxies)
            for condition in graph.conditions
        },
    )
