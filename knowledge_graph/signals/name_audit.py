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
    signals = graph.signals
    slugs = [condition.slug for condition in graph.conditions]
    names = _distinct(signals)
    items = service.workspace.review.items()
    reasons = Counter(item.reason for item in items if item.topic in NAME_TOPICS and item.status is ReviewStatus.OPEN)
    by_condition = _grouped(signals, lambda graded: [graded.condition.slug])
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


def _pipelines(graded: GradedSignal) -> list[str]:
    return [pipeline.value for pipeline in graded.signal.pipelines] or [_UNSTATED]


def _grouped(
    signals: Iterable[GradedSignal], groups_of: Callable[[GradedSignal], list[str]]
) -> defaultdict[str, list[GradedSignal]]:
    groups = defaultdict(list)
    for graded in signals:
        for group in groups_of(graded):
            groups[group].append(graded)
    return groups


def _distinct(signals: Iterable[GradedSignal]) -> Collection[Resolution]:
    return {fold(graded.signal.drug): graded.resolution for graded in signals}.values()


def _rate(group: str, names: Collection[Resolution]) -> Rate:
    counts = Counter(name.status for name in names)
    resolved = counts[ResolutionStatus.RESOLVED]
    not_a_drug = counts[ResolutionStatus.NOT_A_DRUG]
    return Rate(
        group=group,
        names=len(names),
        resolved=resolved,
        not_a_drug=not_a_drug,
        needs_review=counts[ResolutionStatus.NEEDS_REVIEW],
        rate=resolved / len(names) if names else None,
        settled_rate=(resolved + not_a_drug) / len(names) if names else None,
    )


def _sample(signals: Iterable[GradedSignal], size: int) -> list[Unresolved]:
    """Drawn by the names' hashes, so that it is repeatable and favours no end of the alphabet."""
    failed = (graded for graded in signals if graded.resolution.status is ResolutionStatus.NEEDS_REVIEW)
    groups = _grouped(failed, lambda graded: [fold(graded.signal.drug)])
    return [_unresolved(groups[name]) for name in sorted(sorted(groups, key=content_id)[:size])]


def _unresolved(group: Sequence[GradedSignal]) -> Unresolved:
    return Unresolved(
        text=group[0].signal.drug,
        reason=group[0].resolution.reason,
        detail=group[0].resolution.detail,
        pipelines=tuple(sorted({pipeline for graded in group for pipeline in _pipelines(graded)})),
        conditions=tuple(sorted({graded.condition.slug for graded in group})),
    )


def _enrichment(names: Iterable[Resolution], fields: Sequence[str]) -> EnrichmentSummary:
    known: list[Enrichment] = [name.enrichment for name in names if name.enrichment]
    counts = [sum(bool(getattr(enrichment, field)) for field in fields) for enrichment in known]
    filled = {field: sum(bool(getattr(enrichment, field)) for enrichment in known) for field in fields}
    return EnrichmentSummary(len(known), fmean(counts) if counts else None, filled)
