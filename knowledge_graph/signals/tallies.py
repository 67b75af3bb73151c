"""Graph support counted by condition and by tier."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from domain.conditions import Condition
from domain.effect_direction import DirectionCall
from domain.grades import SAFETY_ONLY, GradedSignal, intervention
from domain.identifiers import fold
from domain.signals import Tier
from domain.support import Basis, Level, SilenceReason, Support, Tag, Thresholds
from knowledge_graph.served import ServedGraph


@dataclass(frozen=True, slots=True)
class Coverage:
    """Names that resolve alike are one intervention. `by_reason` adds up to `silent`.

    `not_assessed` counts the distinct names that are unresolved or no drug. `background_rate` gives, for each level,
    the share of all drugs with a target that are supported at it or a closer one. `by_direction` counts silent
    interventions too, as they can have a direction.
    """

    condition: str
    name: str
    associated_genes: int
    supported: int
    silent: int
    not_assessed: int
    by_level: dict[str, int]
    by_reason: dict[str, int]
    by_basis: dict[str, int]
    circular: int
    background_rate: dict[str, float]
    by_direction: dict[str, int]
    supported_by_direction: dict[str, int]


@dataclass(frozen=True, slots=True)
class CrosstabRow:
    """`tier` is null for ungraded signals. `safety_only` of the signals rest on safety evidence, not on benefit."""

    tier: Tier | None
    supports: int
    silent: int
    by_level: dict[str, int]
    by_reason: dict[str, int]
    by_basis: dict[str, int]
    circular: int
    safety_only: int
    illustrative: bool
    by_direction: dict[str, int]
    supported_by_direction: dict[str, int]


def coverage(graph: ServedGraph, thresholds: Thresholds) -> list[Coverage]:
    return [_coverage_of(graph, condition, thresholds) for condition in graph.conditions]


def crosstab(graph: ServedGraph, thresholds: Thresholds, condition: str | None = None) -> list[CrosstabRow]:
    """A row for each tier, over all signals or those of one condition."""
    signals = _signals_of(graph, graph.conditions.find(condition)) if condition else graph.signals
    by_tier: dict[Tier | None, list[GradedSignal]] = {tier: [] for tier in Tier}
    for graded in signals:
        by_tier.setdefault(graded.headline.tier, []).append(graded)
    return [_crosstab_row(graph, tier, of_tier, thresholds) for tier, of_tier in by_tier.items()]


def _coverage_of(graph: ServedGraph, condition: Condition, thresholds: Thresholds) -> Coverage:
    signals = _signals_of(graph, condition)
    interventions = {intervention(graded.resolution): graded for graded in signals if graded.resolution.ids}
    supports = [graph.support_of(graded, thresholds) for graded in interventions.values()]
    drug_levels = graph.index.drug_levels(condition.id, thresholds)
    return Coverage(
        condition=condition.slug,
        name=condition.name,
        associated_genes=len(graph.index.linked_genes(condition.id, thresholds).gene_ids),
        supported=_tagged(supports, Tag.SUPPORTS),
        silent=_tagged(supports, Tag.SILENT),
        not_assessed=len({fold(graded.signal.drug) for graded in signals if not graded.resolution.ids}),
        background_rate={level: drug_levels.background_rate(level) for level in thresholds.levels},
        **_breakdowns(supports),
    )


def _crosstab_row(
    graph: ServedGraph, tier: Tier | None, signals: Sequence[GradedSignal], thresholds: Thresholds
) -> CrosstabRow:
    supports = [graph.support_of(graded, thresholds) for graded in signals]
    return CrosstabRow(
        tier=tier,
        supports=_tagged(supports, Tag.SUPPORTS),
        silent=_tagged(supports, Tag.SILENT),
        safety_only=sum(SAFETY_ONLY in graded.notices for graded in signals),
        illustrative=any(graded.signal.illustrative for graded in signals),
        **_breakdowns(supports),
    )


def _signals_of(graph: ServedGraph, condition: Condition) -> list[GradedSignal]:
    return [graded for graded in graph.signals if graded.condition == condition]


def _tagged(supports: Sequence[Support], tag: Tag) -> int:
    return sum(support.tag is tag for support in supports)


def _breakdowns(supports: Sequence[Support]) -> dict[str, Any]:
    """The counts that both tables give."""
    supported = [support for support in supports if support.tag is Tag.SUPPORTS]
    return {
        "by_level": _count(Level, (support.level for support in supports)),
        "by_reason": _count(SilenceReason, (support.reason for support in supports)),
        "by_basis": _count(Basis, (support.basis for support in supports)),
        "circular": sum(bool(support.circular) for support in supports),
        "by_direction": _count(DirectionCall, (support.direction.call for support in supports)),
        "supported_by_direction": _count(DirectionCall, (support.direction.call for support in supported)),
    }


def _count(vocabulary: type[StrEnum], values: Iterable[str | None]) -> dict[str, int]:
    counts = Counter(values)
    return {word.value: counts[word] for word in vocabulary}
