"""Which nodes and edges are in scope, drawn from the four adapters."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

from adapters.contract import Scope
from adapters.whel.adapter import WhelAdapter
from domain.conditions import Condition, Term
from domain.graph import Edge, Label, Node, Origin, Relation, edge
from domain.rejections import Rejections
from knowledge_graph.building.disease_ids import all_ids, listed_ids
from knowledge_graph.building.merging import merge_edges, merge_nodes
from knowledge_graph.building.registry import Registry
from knowledge_graph.building.sources import Sources

CONFIGURED = Origin("conditions.yaml", "as edited", "not stated", "conditions.yaml")
_SHARED_FROM_ROWS = 200_000


class Assembly:
    """Consume `nodes()` and then `edges()`; the tallies are complete after both."""

    def __init__(
        self,
        sources: Sources,
        registry: Registry,
        terms: Mapping[str, Term],
        conditions: Sequence[Condition],
        signals: Sequence[WhelAdapter],
        rejections: Rejections,
        all_diseases: bool,
    ) -> None:
        self._sources, self._registry, self._conditions, self._signals = sources, registry, conditions, signals
        self._rejections = rejections
        self.counts: Counter[str] = Counter()
        self.origins: defaultdict[str, set[tuple[Origin, ...]]] = defaultdict(set)
        self._node_ids: set[str] = set()
        diseases = sources.opentargets.diseases
        ids = listed_ids(conditions, terms, diseases)
        if all_diseases:
            others = all_ids(sources.opentargets.associations.disease_ids(), terms, diseases)
            # Nothing more is moved to a listed condition, so that its answers are those of an ordinary build.
            listed = set(ids.values())
            ids = {other: node for other, node in others.items() if node not in listed} | ids
        self._scope = Scope(registry.parents, ids, rejections)
        self._lineage = sources.mondo.lineage(set(self._scope.conditions.values()))
        self._associations = sources.opentargets.associations.read(self._scope)
        self._merged = self._shared_edges()
        self._wanted = {end for edge in self._merged for end in (edge.start, edge.end)}
        self._wanted |= self._lineage | self._associations.gene_ids

    def notes(self) -> Iterator[str]:
        known = {*self._sources.mondo.terms, *(disease_id.upper() for disease_id in self._sources.opentargets.diseases)}
        covered = self._associations.condition_ids
        for condition in self._conditions:
            if condition.id not in covered:
                yield f"Open Targets has no association for {condition.slug} ({condition.id}), so it is always silent."
            for term_id in (condition.id, *condition.proxies):
                if term_id not in known and term_id not in covered:
                    yield f"Neither Mondo nor Open Targets knows {term_id}. Check {condition.slug} in conditions.yaml."

    def nodes(self) -> Iterator[Node]:
        for node in merge_nodes(
            chain(
                self._registry.nodes(self._wanted),
                self._sources.mondo.get_nodes(self._wanted),
                self._sources.opentargets.get_nodes(self._wanted),
                self._configured_nodes(),
                *(adapter.get_nodes(self._wanted) for adapter in self._signals),
            )
        ):
            self._node_ids.add(node.id)
            self._count(node.label, node.origins)
            yield node

    def edges(self) -> list[Iterable[Edge]]:
        """One share of the edges, or two of about equal size that can be written side by side."""
        associations = self._associations.attached(self._node_ids, self._rejections)
        if associations:
            self.counts[Relation.ASSOCIATED_WITH] = len(associations)
            self.origins[Relation.ASSOCIATED_WITH].add(associations.origins)
        others = self._attached(chain(self._merged, self._sources.opentargets.genes.pathway_edges(self._wanted)))
        if len(associations) < _SHARED_FROM_ROWS:
            return [chain(others, associations)]
        theirs, ours = associations.split(len(associations) // 2)
        return [chain(others, ours), theirs]

    def _shared_edges(self) -> list[Edge]:
        """The edges that more than one source or row may state."""
        opentargets = self._sources.opentargets
        edges = [
            *self._sources.chembl.get_edges(self._scope),
            *opentargets.get_edges(self._scope),
            *self._sources.mondo.get_edges(self._lineage),
            *(each for adapter in self._signals for each in adapter.get_edges()),
            *(edge(Relation.HAS_PROXY, c.id, proxy, CONFIGURED) for c in self._conditions for proxy in c.proxies),
        ]
        in_scope = {end for each in edges for end in (each.start, each.end)}
        return merge_edges(chain(edges, opentargets.adverse_event_edges(self._scope, in_scope)))

    def _configured_nodes(self) -> Iterator[Node]:
        for condition in self._conditions:
            yield Node(condition.id, Label.CONDITION, {"name": condition.name, "slug": condition.slug}, (CONFIGURED,))
        for proxy in (proxy for condition in self._conditions for proxy in condition.proxies):
            yield Node(proxy, Label.CONDITION, {"name": proxy}, (CONFIGURED,))

    def _attached(self, edges: Iterable[Edge]) -> Iterator[Edge]:
        for each in edges:
            if each.start in self._node_ids and each.end in self._node_ids:
                self._count(each.relation, each.origins)
                yield each
            else:
                self._rejections.add_dangling(each, self._node_ids)

    def _count(self, kind: str, origins: tuple[Origin, ...]) -> None:
        self.counts[kind] += 1
        self.origins[kind].add(origins)
