"""The rubric as a service: facts and proposed scores in, capped scores and a headline out. It reads no graph."""

from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError, field_validator, model_validator

from adapters.tables import read_text
from domain.errors import InputError
from domain.grades import Cap
from domain.headline import headline
from domain.signals import (
    Arm,
    Aspect,
    Band,
    Claim,
    Contradiction,
    Dimensions,
    Direction,
    Signal,
    Tier,
    ValidationStatus,
)
from scoring.evidence import Design, Evidence, Finding, Source
from scoring.rubric import ScoredReading, score_reading

MAX_ITEMS = 500
MAX_FILE_BYTES = 8 * 2**20

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Prose = Annotated[str, StringConstraints(min_length=1, max_length=40_000)]
Points = Annotated[int, Field(ge=0, le=2, strict=True)]
Count = Annotated[int, Field(ge=0, le=10**10)]


class _Body(BaseModel):
    # A misspelt `sample_size` that was passed over would lift a cap.
    model_config = ConfigDict(extra="forbid")

    @field_validator("arm", "aspect", "design", "direction", "band", mode="before", check_fields=False)
    @classmethod
    def _in_any_case(cls, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        return value.upper() if value.upper() in tuple(Band) else value.lower()


class ProposedScores(_Body):
    corroboration: Points | None = Field(None, description="May be left out for the community arm, which computes it.")
    rigor: Points
    specificity: Points
    plausibility: Points
    consistency: Points


class SourceFacts(_Body):
    id: Name
    design: Design | None = None
    trial_ids: list[Name] = Field([], max_length=100, description="Reports that share one count as one study.")
    sample_size: Count | None = None
    events: Count | None = None
    has_confidence_interval: bool = False
    has_p_value: bool = False
    low_risk_of_bias: bool = False
    account: Name | None = None
    thread: Name | None = None
    posted_at: datetime | None = Field(None, description="UTC unless it says otherwise.")
    text: Prose | None = Field(None, description="A post's wording, to find near-duplicates.")
    votes: int | None = Field(None, description="Never counted.")

    def source(self) -> Source:
        when = self.posted_at and self.posted_at.replace(tzinfo=self.posted_at.tzinfo or UTC)
        facts = self.model_dump(exclude={"votes", "trial_ids", "posted_at"})
        return Source(**facts, trial_ids=tuple(self.trial_ids), posted_at=when)


class QuotedClaim(_Body):
    id: Name
    source: Name
    quote: Prose
    direction: Direction | None = None
    off_topic: bool = False


class ContradictingClaims(_Body):
    claim_a: Name
    claim_b: Name
    rationale: Prose | None = None


class ProposedReading(_Body):
    arm: Arm
    aspect: Aspect = Aspect.EFFICACY
    dimensions: ProposedScores
    band: Band | None = Field(None, description="F4 if left out, or F1 for the community arm.")
    sources: list[SourceFacts] = Field(min_length=1, max_length=MAX_ITEMS)
    claims: list[QuotedClaim] = Field([], max_length=MAX_ITEMS)
    contradictions: list[ContradictingClaims] = Field([], max_length=MAX_ITEMS)

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if self.dimensions.corroboration is None and self.arm is not Arm.COMMUNITY:
            raise ValueError("only the community arm may leave out corroboration")
        sources = [source.id for source in self.sources]
        claims = [claim.id for claim in self.claims]
        _refuse_repeats("source", sources)
        _refuse_repeats("claim", claims)
        unknown = {claim.source for claim in self.claims} - set(sources)
        if unknown:
            raise ValueError(f"a claim names the source {min(unknown)!r}, which `sources` does not list")
        for pair in self.contradictions:
            if pair.claim_a == pair.claim_b or not {pair.claim_a, pair.claim_b} <= set(claims):
                raise ValueError(f"{pair.claim_a!r} and {pair.claim_b!r} are not two of the listed `claims`")
        return self

    def evidence(self) -> Evidence:
        return Evidence(
            arm=self.arm,
            aspect=self.aspect,
            proposed=Dimensions(**{name: points or 0 for name, points in self.dimensions}),
            sources=tuple(source.source() for source in self.sources),
            band=self.band,
            findings=tuple(Finding(**claim.model_dump()) for claim in self.claims),
            contradictions=tuple(Contradiction(**pair.model_dump()) for pair in self.contradictions),
        )


class ScoreRequest(_Body):
    """The readings of one signal: at most one for each arm and aspect."""

    readings: list[ProposedReading] = Field(min_length=1, max_length=len(Arm) * len(Aspect))

    @model_validator(mode="after")
    def _one_of_each(self) -> Self:
        _refuse_repeats("reading", [f"{reading.arm} {reading.aspect}" for reading in self.readings])
        return self


@dataclass(frozen=True, slots=True)
class ScoredSignal:
    """The headline is all null where no reading is surfaced."""

    tier: Tier | None
    rubric_tier: Tier | None
    score: float | None
    validation_status: ValidationStatus | None
    headline_arm: Arm | None
    headline_aspect: Aspect | None
    cap: Cap | None
    notice: str | None
    readings: tuple[ScoredReading, ...]


def score_signal(request: ScoreRequest) -> ScoredSignal:
    scored = tuple(score_reading(reading.evidence()) for reading in request.readings)
    claims = [
        Claim(claim.id, claim.source, claim.quote, claim.quote, aspect=reading.aspect, direction=claim.direction)
        for reading in request.readings
        for claim in reading.claims
        if not claim.off_topic
    ]
    surfaced = tuple(reading.as_reading() for reading in scored if reading.surfaced)
    top = headline(Signal("", "", "", surfaced), claims)  # a headline needs no id, drug or condition
    arm = top.reading.arm if top.reading else None
    aspect = top.reading.aspect if top.reading else None
    notice = "This is safety evidence, not evidence of benefit." if aspect is Aspect.SAFETY else None
    return ScoredSignal(
        tier=top.tier,
        rubric_tier=top.rubric_tier,
        score=top.score,
        validation_status=top.validation_status,
        headline_arm=arm,
        headline_aspect=aspect,
        cap=top.cap,
        notice=notice,
        readings=scored,
    )


def read_score_request(path: Path) -> ScoreRequest:
    try:
        return ScoreRequest.model_validate_json(read_text(path, MAX_FILE_BYTES))
    except ValidationError as error:
        problems = [
            f"{'.'.join(map(str, fault['loc'])) or 'the file'}: {fault['msg']}" for fault in error.errors()[:10]
        ]
        raise InputError(f"{path} is not a body for POST /v1/score. {'; '.join(problems)}.") from None


def _refuse_repeats(kind: str, names: list[str]) -> None:
    repeated = [name for name, count in Counter(names).items() if count > 1]
    if repeated:
        raise ValueError(f"the {kind} {repeated[0]!r} is listed twice; keep one")
