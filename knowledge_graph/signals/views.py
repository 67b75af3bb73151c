"""Signals as the API and the commands show them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields

from domain.grades import Cap, CapCause, GradedSignal, ScoredReading
from domain.outside_checks import Check
from domain.published import Published
from domain.resolution import Resolution
from domain.signals import (
    Arm,
    Aspect,
    Band,
    Claim,
    Contradiction,
    Dimensions,
    Direction,
    Document,
    Pipeline,
    Tier,
    ValidationStatus,
)
from domain.support import Support, Thresholds
from knowledge_graph.served import ServedGraph
from knowledge_graph.signals.matching import SignalMatch


@dataclass(frozen=True, slots=True)
class ArmView:
    """`score` is `strength` times the band's `multiplier`. `caps` names the scoring rules that fired."""

    arm: Arm
    aspect: Aspect
    strength: int
    band: Band
    multiplier: float
    score: float
    tier: Tier
    is_headline: bool
    dimensions: Dimensions
    rationales: dict[str, str]
    band_rationale: str | None
    synthesis: str | None
    mechanism: str | None
    precision_note: str | None
    needs_fulltext: bool
    contradiction_count: int
    caps: tuple[str, ...]
    claim_ids: tuple[str, ...]
    model: str | None
    prompt_hash: str | None


@dataclass(frozen=True, slots=True)
class SignalView:
    """Show `notices` wherever the tier is shown. `related` lists the condition's signals whose names resolve alike.

    `published` holds the publisher's own fields. `match` is set in a list that was asked for by `drug` or by `q`.
    """

    id: str
    alias: str | None
    drug: str
    condition: str
    tier: Tier | None
    rubric_tier: Tier | None
    score: float | None
    validation_status: ValidationStatus | None
    headline_aspect: Aspect | None
    notices: tuple[str, ...]
    cap: Cap | None
    illustrative: bool
    pipelines: tuple[Pipeline, ...]
    related: tuple[str, ...]
    arms: tuple[ArmView, ...]
    resolution: Resolution
    graph_support: Support
    condition_name: str
    cap_cause: CapCause | None
    contradiction_count: int
    published: Published | None
    match: SignalMatch | None


@dataclass(frozen=True, slots=True)
class DocumentView:
    id: str
    pipeline: Pipeline
    external_id: str | None
    title: str | None
    url: str | None


@dataclass(frozen=True, slots=True)
class ClaimView:
    """`verified` is null where nobody checked the quote against its document. A table's note has no quote."""

    id: str
    text: str
    quote: str
    quote_start: int | None
    quote_end: int | None
    outcome: str | None
    aspect: Aspect | None
    direction: Direction | None
    verified: bool | None
    document: DocumentView


@dataclass(frozen=True, slots=True)
class SignalDetail(SignalView):
    """`validation` is what each loaded outside graph says, a contraindication first. It changes no tag or score."""

    validation: tuple[Check, ...]
    claims: tuple[ClaimView, ...]
    contradictions: tuple[Contradiction, ...]


def signal_view(
    graph: ServedGraph, graded: GradedSignal, thresholds: Thresholds, *, match: SignalMatch | None = None
) -> SignalView:
    signal = graded.signal
    headline = graded.headline
    return SignalView(
        id=signal.id,
        alias=signal.alias,
        drug=signal.drug,
        condition=graded.condition.slug,
        tier=headline.tier,
        rubric_tier=headline.rubric_tier,
        score=headline.score,
        validation_status=headline.validation_status,
        headline_aspect=graded.headline_aspect,
        notices=graded.notices,
        cap=headline.cap,
        illustrative=signal.illustrative,
        pipelines=signal.pipelines,
        related=graded.related,
        arms=tuple(_arm(scored, scored.reading is headline.reading) for scored in graded.readings),
        resolution=graded.resolution,
        graph_support=graph.support_of(graded, thresholds),
        condition_name=graded.condition.name,
        cap_cause=graded.cap_cause,
        contradiction_count=graded.contradiction_count,
        published=signal.published,
        match=match,
    )


def signal_detail(
    graph: ServedGraph, key: str, thresholds: Thresholds, *, outside_checks: Callable[[GradedSignal], Sequence[Check]]
) -> SignalDetail:
    graded = graph.signal(key)
    view = signal_view(graph, graded, thresholds)
    return SignalDetail(
        **{field.name: getattr(view, field.name) for field in fields(view)},
        validation=tuple(outside_checks(graded)),
        claims=tuple(_claim(claim, graph.documents[claim.document_id]) for claim in graded.claims),
        contradictions=graded.contradictions,
    )


def _arm(scored: ScoredReading, is_headline: bool) -> ArmView:
    reading = scored.reading
    stated = {field.name: getattr(reading, field.name) for field in fields(reading)}
    return ArmView(
        **stated,
        strength=reading.dimensions.strength,
        multiplier=scored.multiplier,
        score=scored.score,
        tier=scored.tier,
        is_headline=is_headline,
    )


def _claim(claim: Claim, document: Document) -> ClaimView:
    source = DocumentView(**{field.name: getattr(document, field.name) for field in fields(DocumentView)})
    stated = {field.name: getattr(claim, field.name) for field in fields(ClaimView) if field.name != "document"}
    return ClaimView(**stated, document=source)
