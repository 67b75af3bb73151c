"""How well the served signals' names resolved."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from domain.grades import GradedSignal
from domain.identifiers import content_id, fold
from domain.resolution import Enrichment, Resolution, ResolutionStatus, ReviewReason
from domain.review_queue import ReviewStatus
from knowledge_graph.resolution.gate import NAME_TOPICS
from knowledge_graph.service import Service

_UNSTATED = "unstated"


@dataclass(frozen=True, slots=True)
class Rate:
    """Distinct drug names. `rate` is the share that resolved; `settled_rate` counts `not_a_drug` with them."""

    group: str
    names: int
    resolved: int
    not_a_drug: int
    needs_review: int
    rate: float | None
    settled_rate: float | None


@dataclass(frozen=True, slots=True)
class Unresolved:
    text: str
    reason: ReviewReason | None
    detail: str | None
    pipelines: tuple[str, ...]
    conditions: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class EnrichmentSummary:
    """`filled` counts the entities that have each field; `mean_fields` is the fields that an entity has."""

    entities: int
    mean_fields: float | None
    filled: dict[str, int]


@dataclass(frozen=True, slots=True)
class ResolutionAudit:
    """`flagged` counts the names that are open in the queue now. All else describes the served snapshot."""

    snapshot: str
    overall: Rate
    by_pipeline: list[Rate]
    by_condition: list[Rate]
    flagged: int
    flagged_by_reason: dict[str, int]
    unresolved_sample: list[Unresolved]
    drug_enrichment: EnrichmentSummary
    condition_enrichment: EnrichmentSummary


def audit_resolution(service: Service, sample_size: int) -> ResolutionAudit:
    graph = service.graph()
    signals, slugs = graph.signals, [condition.slug for condition in graph.conditions]
    names = _distinct(signals)
    items = service.workspace.review.items()
    reasons = Counter(i.reason for i in items if i.topic in NAME_TOPICS and i.status is ReviewStatus.OPEN)
    by_condition = _grouped(signals, lambda each: [each.condition.slug])
    return ResolutionAudit(
        snapshot=graph.snapshot.id,
        overall=_rate("all", names),
        by_pipeline=[_rate(name, _distinct(group)) for name, group in sorted(_grouped(signals, _pipelines).items())],
        by_condition=[_rate(slug, _distinct(by_condition[slug])) for slug in slugs],
        flagged=reasons.total(),
        flagged_by_reason={reason.value: 0 for reason in ReviewReason} | dict(reasons),
        unresolved_sample=_sample(signals, sample_size),
        drug_enrichment=_enrichment(names, ("generic_name", "classes", "atc_codes", "targets")),
        condition_enrichment=_enrichment(map(graph.resolver.condition, slugs), ("generic_name", "lineage")),
    )


def _pipelines(each: GradedSignal) -> list[str]:
    return [pipeline.value for pipeline in each.signal.pipelines] or [_UNSTATED]


def _grouped(
    signals: Iterable[GradedSignal], groups_of: Callable[[GradedSignal], list[str]]
) -> defaultdict[str, list[GradedSignal]]:
    groups = defaultdict(list)
    for each in signals:
        for group in groups_of(each):
            groups[group].append(each)
    return groups


def _distinct(signals: Iterable[GradedSignal]) -> Collection[Resolution]:
    return {fold(each.signal.drug): each.resolution for each in signals}.values()


def _rate(group: str, names: Collection[Resolution]) -> Rate:
    counts, total = Counter(name.status for name in names), len(names)
    resolved, no_drug = counts[ResolutionStatus.RESOLVED], counts[ResolutionStatus.NOT_A_DRUG]
    shares = (resolved / total, (resolved + no_drug) / total) if total else (None, None)
    return Rate(group, total, resolved, no_drug, counts[ResolutionStatus.NEEDS_REVIEW], *shares)


def _sample(signals: Iterable[GradedSignal], size: int) -> list[Unresolved]:
    """Drawn by the names' hashes, so that it is repeatable and favours no end of the alphabet."""
    failed = (each for each in signals if each.resolution.status is ResolutionStatus.NEEDS_REVIEW)
    groups = _grouped(failed, lambda each: [fold(each.signal.drug)])
    return [_unresolved(groups[name]) for name in sorted(sorted(groups, key=content_id)[:size])]


def _unresolved(group: Sequence[GradedSignal]) -> Unresolved:
    return Unresolved(
        text=group[0].signal.drug,
        reason=group[0].resolution.reason,
        detail=group[0].resolution.detail,
        pipelines=tuple(sorted({pipeline for each in group for pipeline in _pipelines(each)})),
        conditions=tuple(sorted({each.condition.slug for each in group})),
    )


def _enrichment(names: Iterable[Resolution], fields: Sequence[str]) -> EnrichmentSummary:
    known: list[Enrichment] = [name.enrichment for name in names if name.enrichment]
    counts = [sum(bool(getattr(each, field)) for field in fields) for each in known]
    filled = {field: sum(bool(getattr(each, field)) for each in known) for field in fields}
    return EnrichmentSummary(len(known), fmean(counts) if counts else None, filled)
