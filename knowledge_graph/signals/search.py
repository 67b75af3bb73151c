"""Finding signals by their names, their grade or their graph support."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.grades import GradedSignal
from domain.identifiers import fold
from domain.resolution import ResolutionStatus
from domain.signals import (
    Aspect,
    Tier,
    ValidationStatus,
)
from domain.support import Basis, Level, SilenceReason, Tag, Thresholds
from knowledge_graph.served import ServedGraph
from knowledge_graph.signals.views import SignalView, signal_view


@dataclass(frozen=True, slots=True)
class SignalFilter:
    """`drug` matches the name as given or any drug that it resolves to; `q` is text within a name or an id."""

    condition: str | None = None
    drug: str | None = None
    q: str | None = None
    ids: Sequence[str] = ()
    tier: Tier | None = None
    validation_status: ValidationStatus | None = None
    headline_aspect: Aspect | None = None
    resolution: ResolutionStatus | None = None
    tag: Tag | None = None
    level: Level | None = None
    reason: SilenceReason | None = None
    basis: Basis | None = None
    circular: bool | None = None


def find_signals(graph: ServedGraph, wanted: SignalFilter, thresholds: Thresholds) -> list[SignalView]:
    """From the best tier and score down, or in the order of `ids`."""
    signals: Sequence[GradedSignal] = [graph.signal(key) for key in wanted.ids] or graph.signals
    if wanted.condition:
        condition = graph.conditions.find(wanted.condition)
        signals = [each for each in signals if each.condition == condition]
    if wanted.drug:
        name, ids = fold(wanted.drug), set(graph.resolver.drug(wanted.drug).ids)
        signals = [e for e in signals if fold(e.signal.drug) == name or (ids and ids.issubset(e.resolution.ids))]
    if wanted.q:
        words = fold(wanted.q).split()
        signals = [each for each in signals if all(word in _searchable(each) for word in words)]
    return [view for each in signals if _matches(view := signal_view(graph, each, thresholds), wanted)]


def _searchable(graded: GradedSignal) -> str:
    signal, enrichment = graded.signal, graded.resolution.enrichment
    known = (enrichment.generic_name, *enrichment.targets) if enrichment else ()
    return fold(" ".join(filter(None, (signal.drug, signal.alias, signal.condition, graded.condition.name, *known))))


def _matches(view: SignalView, wanted: SignalFilter) -> bool:
    support = view.graph_support
    pairs = (
        (wanted.tier, view.tier),
        (wanted.validation_status, view.validation_status),
        (wanted.headline_aspect, view.headline_aspect),
        (wanted.resolution, view.resolution.status),
        (wanted.tag, support.tag),
        (wanted.level, support.level),
        (wanted.reason, support.reason),
        (wanted.basis, support.basis),
        (wanted.circular, bool(support.circular)),
    )
    return all(asked is None or asked == actual for asked, actual in pairs)
