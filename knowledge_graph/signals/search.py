"""Finding signals by their names, their grade, their graph support or their publisher's fields."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from domain.grades import GradedSignal, intervention
from domain.identifiers import fold
from domain.published import Published
from domain.signal_filter import FILTER_PARAMETERS, SignalFilter, SignalOrder
from domain.signals import Tier
from domain.support import Support, Thresholds
from knowledge_graph.served import ServedGraph
from knowledge_graph.signals.genes import find_gene
from knowledge_graph.signals.matching import DrugMatcher, SignalMatch, SignalRelation, target_ids
from knowledge_graph.signals.text_search import TextSearch
from knowledge_graph.signals.views import SignalView, signal_view

_UNPUBLISHED = Published(attributed_to="")


@dataclass(frozen=True, slots=True)
class _Hit:
    graded: GradedSignal
    match: SignalMatch | None = None


def find_signals(graph: ServedGraph, wanted: SignalFilter, thresholds: Thresholds) -> list[SignalView]:
    """Unless `sort` says otherwise: in the order of `id`, or from the best tier down with mere mentions last."""
    asked = _asked_values(wanted)
    hits = [
        hit
        for hit in _named(graph, wanted)
        if not asked or _passes(hit.graded, graph.support_of(hit.graded, thresholds), asked)
    ]
    if wanted.distinct:
        hits = _one_for_each_intervention(hits)
    if wanted.sort:
        order = _ORDERS[wanted.sort]
        hits.sort(key=lambda hit: order(hit.graded))
    else:
        hits.sort(key=lambda hit: bool(hit.match and hit.match.relation is SignalRelation.TEXT))
    if wanted.reverse:
        hits.reverse()
    return [signal_view(graph, hit.graded, thresholds, match=hit.match) for hit in hits]


def _named(graph: ServedGraph, wanted: SignalFilter) -> list[_Hit]:
    """The signals that the filter's ids, names and search words lead to."""
    signals: Sequence[GradedSignal] = [graph.signal(key) for key in wanted.id] or graph.signals
    if wanted.condition:
        slugs = {graph.conditions.find(name).slug for name in wanted.condition}
        signals = [graded for graded in signals if graded.condition.slug in slugs]
    if wanted.gene:
        gene_ids = {find_gene(graph, key).id for key in wanted.gene}
        signals = [graded for graded in signals if gene_ids & target_ids(graph, graded)]
    hits = [_Hit(graded) for graded in signals]
    if wanted.q:
        hits = _matching(hits, [TextSearch(graph, wanted.q).match])
    if wanted.drug:
        hits = _matching(hits, [DrugMatcher(graph, graph.resolver.drug(name)).match for name in wanted.drug])
    return hits


def _matching(hits: list[_Hit], matchers: Sequence[Callable[[GradedSignal], SignalMatch | None]]) -> list[_Hit]:
    kept = []
    for hit in hits:
        matches = [match for matcher in matchers if (match := matcher(hit.graded))]
        if matches:
            kept.append(_Hit(hit.graded, min(matches, key=lambda match: match.distance)))
    return kept


def _asked_values(wanted: SignalFilter) -> dict[str, set[object]]:
    """For each filter that is set and compares a value, the values that pass."""
    asked: dict[str, set[object]] = {}
    for name, parameter in FILTER_PARAMETERS.items():
        value = getattr(wanted, name)
        if name not in _NOT_COMPARED and value not in (None, ()):
            asked[name] = set(map(fold, value)) if parameter.repeats else {value}
    return asked


_NOT_COMPARED = ("condition", "drug", "gene", "q", "id", "distinct", "sort", "reverse")


def _passes(graded: GradedSignal, support: Support, asked: dict[str, set[object]]) -> bool:
    published = graded.signal.published or _UNPUBLISHED
    actual = {
        "tier": graded.headline.tier,
        "graded": graded.headline.tier is not None,
        "cap": graded.cap_cause,
        "validation_status": graded.headline.validation_status,
        "headline_aspect": graded.headline_aspect,
        "resolution": graded.resolution.status,
        "assessed": bool(graded.resolution.ids),
        "tag": support.tag,
        "direction": support.direction.call,
        "level": support.level,
        "reason": support.reason,
        "basis": support.basis,
        "circular": bool(support.circular),
        "has_warning": bool(support.warnings),
        "curation_class": published.curation_class,
        "published_direction": published.direction,
        "label_relationship": published.indication and published.indication.label_relationship,
        "orange_book_supply": published.orange_book and published.orange_book.supply,
        "trial_activity": published.trial_status and published.trial_status.activity,
        "drug_class": published.drug_class,
        "has_matrix": bool(published.matrix and published.matrix.transformed_score is not None),
        "has_sex_pk": bool(published.sex_pk),
        "has_cycle_phase": bool(published.cycle_phase),
    }
    return all(_folded(actual[name]) in passing for name, passing in asked.items())


def _folded(value: object) -> object:
    return fold(value) if isinstance(value, str) else value


def _one_for_each_intervention(hits: list[_Hit]) -> list[_Hit]:
    first: dict[object, _Hit] = {}
    for hit in hits:
        resolution = hit.graded.resolution
        identity = intervention(resolution) if resolution.ids else fold(hit.graded.signal.drug)
        first.setdefault((hit.graded.condition.slug, identity), hit)
    return list(first.values())


_ORDERS: dict[SignalOrder, Callable[[GradedSignal], Any]] = {
    SignalOrder.TIER: lambda graded: [*Tier, None].index(graded.headline.tier),
    SignalOrder.SCORE: lambda graded: (graded.headline.score is None, -(graded.headline.score or 0)),
    SignalOrder.DRUG: lambda graded: fold(graded.signal.drug),
    SignalOrder.CONDITION: lambda graded: fold(graded.condition.name),
}
