"""The facts about a reading's evidence that the rubric's rules decide on. None means that a fact is not known."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from domain.signals import Arm, Aspect, Band, Contradiction, Dimensions, Direction

SMALL_SAMPLE = 30
FEW_EVENTS = 300
# The rubric says "large" and gives no number. This one is ours, and mirrors its threshold for events.
LARGE_TRIAL = 300


class Design(StrEnum):
    GUIDELINE = "guideline"
    SYSTEMATIC_REVIEW = "systematic_review"
    RCT = "rct"
    NONRANDOMIZED_TRIAL = "nonrandomized_trial"
    OBSERVATIONAL = "observational"
    NARRATIVE_REVIEW = "narrative_review"
    PROTOCOL = "protocol"
    CASE_REPORT = "case_report"
    PRECLINICAL = "preclinical"


@dataclass(frozen=True, slots=True)
class Source:
    """A study's report, a database record or a forum post. The last four fields are a post's."""

    id: str
    design: Design | None = None
    trial_ids: tuple[str, ...] = ()
    sample_size: int | None = None
    events: int | None = None
    has_confidence_interval: bool = False
    has_p_value: bool = False
    low_risk_of_bias: bool = False
    account: str | None = None
    thread: str | None = None
    posted_at: datetime | None = None
    text: str | None = None

    @property
    def is_very_small(self) -> bool:
        few_people = self.sample_size is not None and self.sample_size < SMALL_SAMPLE
        return few_people or (self.events is not None and self.events < FEW_EVENTS)

    @property
    def states_precision(self) -> bool:
        return self.sample_size is not None or self.has_confidence_interval

    @property
    def has_bare_p_value(self) -> bool:
        return self.has_p_value and not self.states_precision

    @property
    def is_pivotal(self) -> bool:
        large = (self.sample_size or 0) >= LARGE_TRIAL and not self.is_very_small
        return self.design is Design.RCT and self.low_risk_of_bias and large


@dataclass(frozen=True, slots=True)
class Finding:
    """A claim as the rules see it. An `off_topic` one is about another drug or condition."""

    id: str
    source: str
    quote: str
    direction: Direction | None = None
    off_topic: bool = False


@dataclass(frozen=True, slots=True)
class Evidence:
    """One arm and aspect of a signal, with the scores that a model or a person proposes for it."""

    arm: Arm
    aspect: Aspect
    proposed: Dimensions
    sources: tuple[Source, ...]
    band: Band | None = None
    findings: tuple[Finding, ...] = ()
    contradictions: tuple[Contradiction, ...] = ()
