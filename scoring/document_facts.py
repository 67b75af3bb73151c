"""The facts that the rules need, as a document keeps them in its `meta`."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from pydantic import BaseModel, NonNegativeInt, ValidationError, ValidatorFunctionWrapHandler, field_validator

from domain.signals import Arm, Aspect, Band, Claim, Contradiction, Dimensions, Document, Pipeline
from scoring.evidence import Design, Evidence, Finding, Source
from scoring.independence import trial_ids_in

_ARMS = {
    Pipeline.OPENTARGETS: Arm.PATHWAY,
    Pipeline.AEMS: Arm.PATHWAY,
    Pipeline.SIDER: Arm.PATHWAY,
    Pipeline.REDDIT: Arm.COMMUNITY,
}


class _Facts(BaseModel):
    """Other tools write `meta` too, so a value that cannot be read is taken as not known."""

    design: Design | None = None
    trial_ids: tuple[str, ...] | None = None
    sample_size: NonNegativeInt | None = None
    events: NonNegativeInt | None = None
    report_count: NonNegativeInt | None = None
    has_confidence_interval: bool | None = None
    has_p_value: bool | None = None
    low_risk_of_bias: bool | None = None
    author: str | None = None
    thread_id: str | None = None
    posted_at: datetime | None = None

    @field_validator("*", mode="wrap")
    @classmethod
    def _or_unknown(cls, value: Any, read: ValidatorFunctionWrapHandler) -> Any:
        try:
            return read(value)
        except ValidationError:
            return None


def arm_of(document: Document) -> Arm:
    return _ARMS.get(document.pipeline, Arm.DIRECT)


def meta_part(document: Document, name: str) -> dict[str, Any]:
    """`study` holds what was extracted from a paper, and `record` the fields of a database record."""
    part = document.meta.get(name)
    return dict(part) if isinstance(part, Mapping) else {}


def source_of(document: Document) -> Source:
    facts = _Facts.model_validate({**document.meta, **meta_part(document, "record"), **meta_part(document, "study")})
    arm = arm_of(document)
    if arm is Arm.COMMUNITY:
        when = facts.posted_at and facts.posted_at.replace(tzinfo=facts.posted_at.tzinfo or UTC)
        return Source(
            source_name(document), account=facts.author, thread=facts.thread_id, posted_at=when, text=document.text
        )
    source = Source(source_name(document), events=facts.report_count)
    if arm is Arm.PATHWAY:
        return source
    return replace(
        source,
        design=facts.design,
        trial_ids=tuple(sorted({*(facts.trial_ids or ()), *trial_ids_in(document.text or "")})),
        sample_size=facts.sample_size,
        events=facts.events,
        has_confidence_interval=bool(facts.has_confidence_interval),
        has_p_value=bool(facts.has_p_value),
        low_risk_of_bias=bool(facts.low_risk_of_bias),
    )


def source_name(document: Document) -> str:
    """The name that people know a document by. Two copies of one paper share it."""
    if document.pipeline is Pipeline.PUBMED and document.external_id:
        return f"PMID {document.external_id}"
    return document.external_id or document.id


def evidence_of(
    *,
    arm: Arm,
    aspect: Aspect,
    proposed: Dimensions,
    band: Band,
    claims: Sequence[Claim],
    documents: Mapping[str, Document],
    contradictions: Sequence[Contradiction],
    off_topic: Collection[str] = (),
) -> Evidence:
    """A reading as the rules take it. `off_topic` holds the ids of claims."""
    sources = {key: source_of(documents[key]) for key in sorted({claim.document_id for claim in claims})}
    findings = [
        Finding(claim.id, sources[claim.document_id].id, claim.quote, claim.direction, off_topic=claim.id in off_topic)
        for claim in claims
    ]
    return Evidence(
        arm=arm,
        aspect=aspect,
        proposed=proposed,
        sources=tuple(sources.values()),
        band=band,
        findings=tuple(findings),
        contradictions=tuple(contradictions),
    )
