"""The edges that changed a drug's support.

A new release moves nearly every score, so a difference alone is no cause. The snapshot with the closer support says
which facts that support needs, and the causes are those of them that do not hold in the other snapshot.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from domain.biology import Biology, SuppliedAssociation
from domain.support import DEFAULT_THRESHOLDS, Basis, Level, Ruling, SilenceReason
from knowledge_graph.served import ServedGraph
from knowledge_graph.snapshots import facts
from knowledge_graph.snapshots.results import Cause
from knowledge_graph.support.basis import DATATYPE_FLOOR, EXPERIMENTAL, GENETIC, includes_trials, own_trials
from knowledge_graph.support.paths import Route
from knowledge_graph.support.rule import Rule

_DATATYPES = {Basis.GENETIC: GENETIC, Basis.EXPERIMENTAL: EXPERIMENTAL, Basis.LITERATURE: ("literature",)}
_STEPS_FROM_SUPPORT = {
    Level.TARGET: 0,
    Level.PATHWAY: 1,
    SilenceReason.NO_PATH: 2,
    SilenceReason.ASSOCIATIONS_BELOW_THRESHOLD: 2,
    SilenceReason.DRUG_HAS_NO_KNOWN_TARGET: 3,
    SilenceReason.CONDITION_NOT_IN_SOURCE: 4,
}


class _Need(NamedTuple):
    """A fact that a ruling needs. `is_enough` tests its properties, where it is not enough that it is there."""

    fact: facts.Fact
    is_enough: Callable[[dict[str, Any]], bool] | None = None

    def is_met(self, biology: Biology) -> bool:
        stated = self.fact.find(biology)
        return stated is not None and (self.is_enough is None or self.is_enough(stated.properties))


def edge_causes(
    before: ServedGraph, after: ServedGraph, drug_id: str, condition_id: str, asked_ids: Sequence[str]
) -> list[Cause]:
    """`asked_ids` are the drug alone, or all the members of the class or combination that it stands in."""
    supports = [_DrugSupport(graph, drug_id, condition_id, asked_ids) for graph in (before, after)]
    closer, further = sorted(supports, key=lambda support: support.distance)
    if closer.distance == further.distance:
        return []
    unmet = [need for need in closer.needs(further.ruling) if not need.is_met(further.biology)]
    causes = [need.fact.cause(before.biology, after.biology) for need in unmet]
    return list({cause.summary: cause for cause in causes}.values())


class _DrugSupport:
    """The ruling on one drug in one snapshot."""

    def __init__(self, graph: ServedGraph, drug_id: str, condition_id: str, asked_ids: Sequence[str]) -> None:
        self._index = graph.index
        self._drug_id = drug_id
        self._condition_id = condition_id
        self._asked_ids = asked_ids
        rule = Rule(graph.index, graph.drugs, condition_id, DEFAULT_THRESHOLDS)
        self._paths = rule.path_finder(asked_ids)
        self.biology = graph.biology
        self.ruling = rule.on_drug(drug_id, self._paths)

    @property
    def distance(self) -> tuple[int, int, bool]:
        """Of two that are otherwise alike, the circular one is the closer, as it needs more facts."""
        ruling = self.ruling
        steps = _STEPS_FROM_SUPPORT[ruling.level or ruling.reason or SilenceReason.NO_PATH]
        return steps, list(Basis).index(ruling.basis or Basis.NONE), not ruling.circular

    def needs(self, further: Ruling) -> Iterator[_Need]:
        """The facts behind whatever makes this ruling closer than the other."""
        ruling = self.ruling
        if ruling.level is None and further.reason is SilenceReason.DRUG_HAS_NO_KNOWN_TARGET:
            for target in self.biology.targets.get(self._drug_id, ()):
                yield _Need(facts.targeting(self._drug_id, target.gene_id))

        for route in ruling.routes:
            evidence = self._paths.evidence(route)
            if ruling.level is not further.level:
                yield from self._for_route(route)
            elif ruling.basis is not further.basis and evidence.basis is ruling.basis:
                yield from self._for_route(route)
                yield from self._for_basis(route)
            elif ruling.basis is further.basis and evidence.circular:
                yield from self._for_route(route)
                yield from self._for_circularity(route.gene_id)

    def _for_route(self, route: Route) -> Iterator[_Need]:
        target_id = route.targeting.gene_id
        yield _Need(facts.targeting(route.drug_id, target_id))
        if route.pathway_id:
            yield _Need(facts.membership(target_id, route.pathway_id))
            yield _Need(facts.membership(route.gene_id, route.pathway_id))
            largest = DEFAULT_THRESHOLDS.max_pathway_size
            yield _Need(facts.pathway_size(route.pathway_id), lambda size: size["gene_count"] <= largest)

        if isinstance(route.association, SuppliedAssociation):
            link = facts.supplied_association(route.gene_id, self._condition_id, route.association.supplied.source)
        else:
            link = facts.association(route.gene_id, self._condition_id)
        yield _Need(link, lambda scores: DEFAULT_THRESHOLDS.admits(scores["score"], route.level))

    def _for_basis(self, route: Route) -> Iterator[_Need]:
        evidence = self._paths.evidence(route)
        association = facts.association(route.gene_id, self._condition_id)
        if evidence.basis in _DATATYPES:
            datatypes = _DATATYPES[evidence.basis]
            yield _Need(association, lambda scores: any(scores.get(name, 0) >= DATATYPE_FLOOR for name in datatypes))
        elif evidence.basis is Basis.OTHER_DRUGS:
            yield _Need(association, lambda scores: scores.get("clinical", 0) > 0)
            for other in evidence.other_drugs:
                yield _Need(facts.targeting(other.id, route.gene_id))
                yield _Need(facts.indication(other.id, self._condition_id))

    def _for_circularity(self, gene_id: str) -> Iterator[_Need]:
        yield _Need(facts.association(gene_id, self._condition_id), _includes_trials)
        for drug_id in sorted(own_trials(self._index, self._condition_id, gene_id, self._asked_ids)):
            yield _Need(facts.indication(drug_id, self._condition_id))


def _includes_trials(scores: dict[str, Any]) -> bool:
    datatypes = {name: score for name, score in scores.items() if name != "score"}
    return includes_trials(scores["score"], datatypes)
