"""Graph support counted by condition and by tier."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from domain.effect_direction import DirectionCall
from domain.grades import SAFETY_ONLY, GradedSignal, intervention
from domain.identifiers import fold
from domain.signals import Tier
from domain.support import Basis, Level, SilenceReason, Support, Thresholds
from knowledge_graph.served import ServedGraph


@dataclass(frozen=True, slots=True)
class Coverage:
    """Names that resolve alike are one intervention. `by_reason` adds up to `silent`.

    `not_assessed` counts the distinct names that are unresolved or no drug. `background_rate` gives, for each level,
    the share of all drugs with a target that are supported at it or a closer one.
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


def coverage(graph: ServedGraph, thresholds: Thresholds) -> list[Coverage]:
    rows = []
    for condition in graph.conditions:
        signals = [each for each in graph.signals if each.condition == condition]
        distinct = {intervention(each.resolution): each for each in signals if each.resolution.ids}
        supports = [graph.support_of(each, thresholds) for each in distinct.values()]
        supported, reach = sum(bool(each.level) for each in supports), graph.index.reach(condition.id, thresholds)
        rows.append(
            Coverage(
                condition=condition.slug,
                name=condition.name,
                associated_genes=len(graph.biology.associations.get(condition.id, ())),
                supported=supported,
                silent=len(supports) - supported,
                not_assessed=len({fold(each.signal.drug) for each in signals if not each.resolution.ids}),
                by_level=_count(Level, (each.level for each in supports)),
                by_reason=_count(SilenceReason, (each.reason for each in supports)),
                by_basis=_count(Basis, (each.basis for each in supports)),
                circular=sum(bool(each.circular) for each in supports),
                background_rate={level: reach.background_rate(level) for level in thresholds.levels},
                by_direction=_count(DirectionCall, (each.direction.call for each in supports)),
            )
        )
    return rows


def crosstab(graph: ServedGraph, thresholds: Thresholds, condition: str | None = None) -> list[CrosstabRow]:
    chosen = graph.conditions.find(condition) if condition else None
    by_tier: dict[Tier | None, list[GradedSignal]] = {tier: [] for tier in Tier}
    for each in graph.signals:
        if chosen is None or each.condition == chosen:
            by_tier.setdefault(each.headline.tier, []).append(each)
    return [
        _row(tier, signals, [graph.support_of(each, thresholds) for each in signals])
        for tier, signals in by_tier.items()
    ]


def _row(tier: Tier | None, signals: Sequence[GradedSignal], supports: Sequence[Support]) -> CrosstabRow:
    supported = sum(bool(each.level) for each in supports)
    return CrosstabRow(
        tier=tier,
        supports=supported,
        silent=len(supports) - supported,
        by_level=_count(Level, (each.level for each in supports)),
        by_reason=_count(SilenceReason, (each.reason for each in supports)),
        by_basis=_count(Basis, (each.basis for each in supports)),
        circular=sum(bool(each.circular) for each in supports),
        safety_only=sum(SAFETY_ONLY in each.notices for each in signals),
        illustrative=any(each.signal.illustrative for each in signals),
        by_direction=_count(DirectionCall, (each.direction.call for each in supports)),
    )


def _count(vocabulary: type[StrEnum], values: Iterable[str | None]) -> dict[str, int]:
    counts = Counter(values)
    return {word.value: counts[word] for word in vocabulary}
