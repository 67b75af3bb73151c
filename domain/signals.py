"""Signals and the evidence under them, as imported: nothing here is computed from the rubric."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from domain.errors import InputError
from domain.identifiers import content_id, fold
from domain.published import Published

DIMENSIONS = ("corroboration", "rigor", "specificity", "plausibility", "consistency")


class Arm(StrEnum):
    DIRECT = "direct"
    PATHWAY = "pathway"
    COMMUNITY = "community"


class Aspect(StrEnum):
    EFFICACY = "efficacy"
    SAFETY = "safety"
    OTHER = "other"


class Band(StrEnum):
    """How far the evidence was generated in women."""

    F1 = "F1"
    F2 = "F2"
    F3 = "F3"
    F4 = "F4"
    F5 = "F5"
    F6 = "F6"


class Tier(StrEnum):
    """From the best down."""

    STRONG = "strong"
    MODERATE = "moderate"
    EMERGING = "emerging"
    EXPLORATORY = "exploratory"


class ValidationStatus(StrEnum):
    CLINICAL = "clinical"
    UNVALIDATED_SIGNAL = "unvalidated_signal"
    PRELIMINARY = "preliminary"


class Direction(StrEnum):
    POSITIVE = "positive"
    NEGATIVE = "negative"
    NULL = "null"
    UNCLEAR = "unclear"


class StatedEffect(StrEnum):
    """What a user's table says that the drug does in the condition."""

    BENEFIT = "benefit"
    HARM = "harm"
    NO_EFFECT = "no_effect"
    UNCLEAR = "unclear"


class Pipeline(StrEnum):
    """Where a document, and so a name, came from."""

    PUBMED = "pubmed"
    CLINICALTRIALS = "clinicaltrials"
    AEMS = "aems"
    SIDER = "sider"
    OPENTARGETS = "opentargets"
    REDDIT = "reddit"
    TABLE = "table"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Dimensions:
    corroboration: int
    rigor: int
    specificity: int
    plausibility: int
    consistency: int

    def __post_init__(self) -> None:
        for name in DIMENSIONS:
            value = getattr(self, name)
            if value not in (0, 1, 2):
                raise InputError(f"{name} is {value!r}; a dimension is scored 0, 1 or 2.")

    @property
    def strength(self) -> int:
        return self.corroboration + self.rigor + self.specificity + self.plausibility + self.consistency


@dataclass(frozen=True, slots=True)
class Reading:
    """One arm's view of one aspect of a signal. `rationales` is keyed by dimension; `caps` names rules that fired."""

    arm: Arm
    aspect: Aspect
    dimensions: Dimensions
    band: Band
    rationales: Mapping[str, str] = field(default_factory=dict)
    band_rationale: str | None = None
    synthesis: str | None = None
    mechanism: str | None = None
    precision_note: str | None = None
    needs_fulltext: bool = False
    contradiction_count: int = 0
    caps: tuple[str, ...] = ()
    claim_ids: tuple[str, ...] = ()
    model: str | None = None
    prompt_hash: str | None = None


@dataclass(frozen=True, slots=True)
class Document:
    id: str
    pipeline: Pipeline
    external_id: str | None = None
    title: str | None = None
    url: str | None = None
    text: str | None = None
    meta: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Claim:
    """A statement and the quote that it is pinned to. `verified` is None where nobody checked the quote."""

    id: str
    document_id: str
    text: str
    quote: str
    quote_start: int | None = None
    quote_end: int | None = None
    outcome: str | None = None
    aspect: Aspect | None = None
    direction: Direction | None = None
    verified: bool | None = None
    model: str | None = None
    prompt_hash: str | None = None


@dataclass(frozen=True, slots=True)
class Contradiction:
    claim_a: str
    claim_b: str
    rationale: str | None = None


@dataclass(frozen=True, slots=True)
class PublishedCap:
    """A tier that the publisher set in place of the rubric's, with the publisher's reason."""

    tier: Tier
    reason: str


@dataclass(frozen=True, slots=True)
class Signal:
    """One intervention, as named, and one condition, as named.

    It is graded by its `readings`, or else has a `stated_tier`, or else is ungraded. `stated_effect` caps the tier
    at build time, and is not read back from a snapshot.
    """

    id: str
    drug: str
    condition: str
    readings: tuple[Reading, ...] = ()
    claim_ids: tuple[str, ...] = ()
    pipelines: tuple[Pipeline, ...] = ()
    alias: str | None = None
    stated_tier: Tier | None = None
    published_cap: PublishedCap | None = None
    illustrative: bool = False
    published: Published | None = None
    stated_effect: StatedEffect | None = None


@dataclass(frozen=True, slots=True)
class AdverseEventReport:
    """An event reported with a drug, by name. A label listing has no `count`."""

    drug: str
    event: str
    pipeline: Pipeline
    count: int | None = None
    total_reports: int | None = None
    version: str | None = None


@dataclass(frozen=True, slots=True)
class ReviewedTrial:
    """A trial that the review behind one signal included. `reports` maps each of its documents' ids to its role."""

    id: str
    name: str
    signal_id: str
    pooled: bool
    reports: Mapping[str, str]
    registry_ids: tuple[str, ...] = ()
    design: str | None = None
    participants: int | None = None
    female_percent: float | None = None


@dataclass(frozen=True, slots=True)
class SignalSet:
    """All that one `--signals` input holds. `notes` tell the user what was not read."""

    signals: tuple[Signal, ...]
    claims: tuple[Claim, ...] = ()
    documents: tuple[Document, ...] = ()
    contradictions: tuple[Contradiction, ...] = ()
    adverse_events: tuple[AdverseEventReport, ...] = ()
    release: str | None = None
    trials: tuple[ReviewedTrial, ...] = ()
    notes: tuple[str, ...] = ()


def signal_id(drug: str, condition_slug: str) -> str:
    """The id of a signal that has none of Whel's."""
    return content_id(fold(drug), condition_slug)
