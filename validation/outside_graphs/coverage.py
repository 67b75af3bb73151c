"""How thinly a source covers our conditions, beside its other diseases."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from statistics import median

from domain.outside_checks import NodeMapping
from domain.outside_graphs import Absence, NodeKind, Source
from validation.outside_graphs.absence import why_no_condition
from validation.outside_graphs.mapping import Identity
from validation.outside_graphs.view import MEASURES, SourceView


@dataclass(frozen=True, slots=True)
class Density:
    """A condition's distinct neighbours of one sort, beside those of the source's other diseases.

    Most diseases of a large graph are rare and have none, so the median is of those that have any.
    `share_with_more` is the share of all the others that have more than the condition does.
    """

    measure: str
    count: int
    other_diseases: int
    others_with_any: int
    median_of_those: float | None
    share_with_more: float | None


@dataclass(frozen=True, slots=True)
class ConditionCoverage:
    """Where the source is not `complete`, the counts describe the sample and not the source."""

    source: Source
    condition: str
    complete: bool
    reason: Absence | None
    detail: str | None
    nodes: tuple[NodeMapping, ...]
    densities: tuple[Density, ...]


def coverage(view: SourceView, conditions: Mapping[str, Identity]) -> list[ConditionCoverage]:
    located = {slug: view.locate(condition, NodeKind.DISEASE) for slug, condition in conditions.items()}
    others = view.diseases.keys() - {mapping.node for nodes in located.values() for mapping in nodes}
    manifest = view.manifest
    answers = []
    for slug, nodes in located.items():
        reason, detail = why_no_condition(view, conditions[slug], nodes) or (None, None)
        densities = _densities(view, [mapping.node for mapping in nodes], others) if nodes else ()
        answers.append(
            ConditionCoverage(
                source=manifest.source,
                condition=slug,
                complete=manifest.complete,
                reason=reason,
                detail=detail,
                nodes=tuple(nodes),
                densities=densities,
            )
        )
    return answers


def _densities(view: SourceView, nodes: Collection[str], others: Collection[str]) -> tuple[Density, ...]:
    if not view.manifest.source.is_graph:
        scores = {node.id: node.scores for node in view.diseases.values()}
        return (_density("scores", sum(scores[node] for node in nodes), scores, others),)
    edges = [edge for node in nodes for edge in (*view.drug_edges[node], *view.gene_edges[node])]
    return tuple(
        _density(name, len({edge.head for edge in edges if edge.meaning in meanings}), counts, others)
        for name, meanings in MEASURES.items()
        if (counts := view.neighbour_counts[name])  # a relation that the source lacks is no thin spot
    )


def _density(measure: str, count: int, counts: Mapping[str, int], others: Collection[str]) -> Density:
    with_any = [counts[disease] for disease in others if counts.get(disease)]
    more = sum(other > count for other in with_any) / len(others) if others else None
    return Density(
        measure=measure,
        count=count,
        other_diseases=len(others),
        others_with_any=len(with_any),
        median_of_those=median(with_any) if with_any else None,
        share_with_more=more,
    )
