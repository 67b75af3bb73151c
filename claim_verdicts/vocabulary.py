"""Claims that people make, and what the literature says of them."""

from dataclasses import dataclass
from enum import StrEnum

from domain.signals import Band

MAX_CLAIM_LENGTH = 1000


class Verdict(StrEnum):
    WELL_SUPPORTED = "well_supported"
    PARTIALLY_SUPPORTED = "partially_supported"
    LIMITED_RESEARCH = "limited_research"
    NOT_SUPPORTED = "not_supported"


class EvidenceGrade(StrEnum):
    STRONG = "strong"
    MODERATE = "moderate"
    INSUFFICIENT = "insufficient"
    CONTRADICTED = "contradicted"


class Risk(StrEnum):
    LOW = "low"
    MODERATE = "moderate"
    HIGH = "high"


class Stance(StrEnum):
    SUPPORTS = "supports"
    CONTRADICTS = "contradicts"
    MIXED = "mixed"
    UNRELATED = "unrelated"


class ClaimStatus(StrEnum):
    """Only a published claim has a verdict. `checking` is a claim whose first outcome is still awaited."""

    PUBLISHED = "published"
    IN_REVIEW = "in_review"
    WITHHELD = "withheld"
    COULD_NOT_CHECK = "could_not_check"
    CHECKING = "checking"


@dataclass(frozen=True, slots=True)
class CanonicalClaim:
    """`drug` and `condition` are as they were named when the claim first came in."""

    id: str
    text: str
    drug: str | None = None
    condition: str | None = None


@dataclass(frozen=True, slots=True)
class Utterance:
    """One time that a claim was made. `line` is the transcript's line, and `seconds` the time in the recording."""

    quote: str
    speaker: str | None = None
    source: str | None = None
    line: int | None = None
    seconds: float | None = None


@dataclass(frozen=True, slots=True)
class CitedPaper:
    """`id` is `PMID:...` or `DOI:...`. The fields from `stance` on are the two graders' joint reading."""

    id: str
    title: str
    year: int | None
    url: str
    stance: Stance | None = None
    design: str | None = None
    sample_size: int | None = None
    weight: float | None = None
    quote: str | None = None

    @property
    def design_in_words(self) -> str:
        return "randomised trial" if self.design == "rct" else (self.design or "").replace("_", " ")


@dataclass(frozen=True, slots=True)
class Grading:
    grader: str
    model: str
    evidence_grade: EvidenceGrade
    risk_level: Risk
    rationale: str

    @property
    def summary(self) -> str:
        """The id of a dispute's queue item is made from these words, so they must stay as they are."""
        return f"{self.evidence_grade} evidence, {self.risk_level} risk"


@dataclass(frozen=True, slots=True)
class ScoreParts:
    """Each part is from 0 to 1, and `score` from 0 to 100."""

    strength: float
    convergence: float
    contradiction: float
    score: int


@dataclass(frozen=True, slots=True)
class Change:
    """`earlier` is the last verdict that was published, and the papers are compared with those behind it."""

    earlier: Verdict | None
    papers_added: tuple[CitedPaper, ...] = ()
    papers_removed: tuple[CitedPaper, ...] = ()
    papers_retracted: tuple[CitedPaper, ...] = ()


@dataclass(frozen=True, slots=True)
class Entry:
    """One step in a claim's history: a check, or with `reviewer` a person's decision. `number` orders all entries.

    `not_understood` marks a check that could not be made because of the claim's wording, such as a misspelt drug.
    """

    status: ClaimStatus
    detail: str
    verdict: Verdict | None = None
    evidence_grade: EvidenceGrade | None = None
    risk_level: Risk | None = None
    score_parts: ScoreParts | None = None
    band: Band | None = None
    band_reason: str | None = None
    drug_ids: tuple[str, ...] = ()
    condition: str | None = None
    papers: tuple[CitedPaper, ...] = ()
    retracted_ids: tuple[str, ...] = ()
    search: str | None = None
    gradings: tuple[Grading, ...] = ()
    prompt_hash: str | None = None
    review_item: str | None = None
    reviewer: str | None = None
    change: Change | None = None
    number: int = 0
    recorded_at: str = ""
    not_understood: bool = False

    @property
    def is_outage(self) -> bool:
        """The check failed for a cause outside the claim, so it says nothing about an earlier verdict."""
        return self.status is ClaimStatus.COULD_NOT_CHECK and not self.not_understood

    @property
    def evidence_score(self) -> int | None:
        """A score is published only with its verdict."""
        return self.score_parts.score if self.verdict and self.score_parts else None
