"""The edges that changed a drug's support.

A new release moves nearly every score, so a difference alone is no cause. The snapshot with the closer support says
which facts that support needs, and the causes are those of them that do not hold in the other snapshot.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from domain.biology import Association, Biology, Provenance
from domain.resolution import EntityKind, Resolution, ResolutionStatus
from domain.support import DEFAULT_THRESHOLDS, Basis, Level, SilenceReason
from knowledge_graph.served import ServedGraph
from knowledge_graph.snapshots.results import Cause, CauseKind, Change, ChangedEdge
from knowledge_graph.snapshots.wording import differences
from knowledge_graph.support.paths import DATATYPE_FLOOR, EXPERIMENTAL, GENETIC, Route
from knowledge_graph.support.rule import Rule, Ruling

_DATATYPES = {Basis.GENETIC: GENETIC, Basis.EXPERIMENTAL: EXPERIMENTAL, Basis.LITERATURE: ("literature",)}

# An edge's properties and who states it, or None where a snapshot lacks it.
_Stated = tuple[dict[str, Any], Provenance | None] | None


@dataclass(frozen=True, slots=True)
class _Need:
    """A fact that a ruling needs: an edge, or without `end` a pathway's size. `enough` tests its properties."""

    start: str
    end: str | None
    find: Callable[[Biology], _Stated]
    enough: Callable[[dict[str, Any]], bool] = lambda _: True


def edge_causes(before: ServedGraph, after: ServedGraph, drug_id: str, condition_id: str) -> list[Cause]:
    drug = Resolution(drug_id, ResolutionStatus.RESOLVED, EntityKind.DRUG, (drug_id,))
    rules = [(graph, Rule(graph.index, graph.drugs, condition_id, DEFAULT_THRESHOLDS)) for graph in (before, after)]
    sides = sorted(((rule.apply(drug), rule, graph) for graph, rule in rules), key=lambda side: _distance(side[0]))
    (closer, rule, graph), (further, _, other) = sides
    if _distance(closer) == _distance(further):
        return []
    causes = {}
    for need in _needs(closer, further, rule, graph.biology, drug_id, condition_id):
        if (stated := need.find(other.biology)) is None or not need.enough(stated[0]):
            causes[need.start, need.end] = _cause(need, before.biology, after.biology, graph.biology)
    return list(causes.values())


def _distance(ruling: Ruling) -> tuple[int, int, bool]:
    """A circular ruling comes first, as it needs more facts than one that is not."""
    steps = (Level.TARGET, Level.PATHWAY, SilenceReason.NO_PATH, SilenceReason.DRUG_HAS_NO_KNOWN_TARGET)
    outcome = ruling.level or ruling.reason
    step = steps.index(outcome) if outcome in steps else len(steps)
    return step, list(Basis).index(ruling.basis or Basis.NONE), not ruling.circular


def _needs(
    closer: Ruling, further: Ruling, rule: Rule, biology: Biology, drug_id: str, condition_id: str
) -> Iterator[_Need]:
    if closer.level is None:
        yield from (_targets(drug_id, each.gene_id) for each in biology.targets.get(drug_id, ()))
    for route in closer.routes:
        footing = rule.paths.footing(drug_id, route.gene_id)
        if closer.level is not further.level:
            yield from _of_route(route, condition_id)
        elif closer.basis is not further.basis and footing.basis is closer.basis:
            yield from _of_route(route, condition_id)
            if footing.basis is Basis.OTHER_DRUGS:
                yield _clinical(route.gene_id, condition_id)
                for other in footing.other_drugs:
                    yield from (_targets(other.id, route.gene_id), _indication(other.id, condition_id))
            else:
                yield _scored(route.gene_id, condition_id, _DATATYPES[footing.basis], DATATYPE_FLOOR)
        elif closer.basis is further.basis and footing.self_derived:
            yield from _of_route(route, condition_id)
            yield from (_clinical(route.gene_id, condition_id), _indication(drug_id, condition_id))


def _of_route(route: Route, condition_id: str) -> Iterator[_Need]:
    rule, target = DEFAULT_THRESHOLDS, route.targeting.gene_id
    yield _targets(route.drug_id, target)
    if route.pathway_id:
        yield from (_membership(gene, route.pathway_id) for gene in (target, route.gene_id))
        yield _small(route.pathway_id)
    yield _scored(
        route.gene_id, condition_id, ("score",), rule.pathway_min_score if route.pathway_id else rule.min_score
    )


def _targets(drug_id: str, gene_id: str) -> _Need:
    def find(biology: Biology) -> _Stated:
        found = next((each for each in biology.targets.get(drug_id, ()) if each.gene_id == gene_id), None)
        return ({"action_type": found.action_type, "mechanism": found.mechanism}, found.provenance) if found else None

    return _Need(drug_id, gene_id, find)


def _membership(gene_id: str, pathway_id: str) -> _Need:
    def find(biology: Biology) -> _Stated:
        found = biology.memberships.get(gene_id, {}).get(pathway_id)
        return ({}, found) if found else None

    return _Need(gene_id, pathway_id, find)


def _small(pathway_id: str) -> _Need:
    def find(biology: Biology) -> _Stated:
        # A pathway that is absent shows in its memberships.
        found = biology.pathways.get(pathway_id)
        return {"gene_count": found.gene_count if found else 0}, None

    return _Need(pathway_id, None, find, lambda stated: stated["gene_count"] <= DEFAULT_THRESHOLDS.max_pathway_size)


def _indication(drug_id: str, condition_id: str) -> _Need:
    def find(biology: Biology) -> _Stated:
        found = biology.indications.get(condition_id, {}).get(drug_id)
        return ({"stage": found.stage}, found.provenance) if found else None

    return _Need(drug_id, condition_id, find)


def _association(gene_id: str, condition_id: str, enough: Callable[[dict[str, Any]], bool]) -> _Need:
    def find(biology: Biology) -> _Stated:
        found: Association | None = biology.associations.get(condition_id, {}).get(gene_id)
        return ({"score": found.score, **found.datatypes}, found.provenance) if found else None

    return _Need(gene_id, condition_id, find, enough)


def _scored(gene_id: str, condition_id: str, names: tuple[str, ...], least: float) -> _Need:
    return _association(gene_id, condition_id, lambda scores: any(scores.get(name, 0) >= least for name in names))


def _clinical(gene_id: str, condition_id: str) -> _Need:
    return _association(gene_id, condition_id, lambda scores: scores.get("clinical", 0) > 0)


def _cause(need: _Need, before: Biology, after: Biology, named: Biology) -> Cause:
    old, new = (stated[0] if (stated := need.find(biology)) else None for biology in (before, after))
    change = Change.between(old, new)
    if need.end is None:
        summary = f"Pathway {named.pathways[need.start].name}: {differences(old, new)}"
        return Cause(CauseKind.PATHWAY_SIZE, change, summary, old, new)
    _, provenance = need.find(named) or ({}, None)
    assert provenance is not None
    edge = ChangedEdge(provenance.edge, provenance.type, need.start, need.end)
    summary = f"{_name(named, need.start)} {edge.type} {_name(named, need.end)}: {differences(old, new)}"
    return Cause(CauseKind.EDGE, change, summary, old, new, edge)


def _name(biology: Biology, node_id: str) -> str:
    kinds = (biology.drugs, biology.genes, biology.pathways, biology.conditions)
    return next(nodes[node_id].name for nodes in kinds if node_id in nodes)
