"""A signal as it stands in the graph: resolved, scored and headlined."""

from dataclasses import dataclass
from enum import StrEnum

from domain.conditions import Condition
from domain.resolution import Resolution
from domain.signals import Aspect, Claim, Contradiction, Reading, Signal, Tier, ValidationStatus

SAFETY_ONLY = "safety evidence, not evidence of benefit"
ILLUSTRATIVE = "illustrative grade, not a finding"


class CapRule(StrEnum):
    PUBLISHED = "published"
    NO_BENEFIT = "no_benefit"
    COMMUNITY_ONLY = "community_only"


@dataclass(frozen=True, slots=True)
class Cap:
    """Why the tier that is shown may stand below the rubric's."""

    rule: CapRule
    reason: str
    attributed_to: str


@dataclass(frozen=True, slots=True)
class Headline:
    """All of it is None for an ungraded signal, and all but `tier` for one that only states a tier."""

    tier: Tier | None = None
    rubric_tier: Tier | None = None
    score: float | None = None
    validation_status: ValidationStatus | None = None
    reading: Reading | None = None
    cap: Cap | None = None


@dataclass(frozen=True, slots=True)
class ScoredReading:
    reading: Reading
    multiplier: float
    score: float
    tier: Tier


@dataclass(frozen=True, slots=True)
class GradedSignal:
    """`related` holds the ids of the condition's other signals whose names resolve to the same drugs."""

    signal: Signal
    condition: Condition
    resolution: Resolution
    headline: Headline
    readings: tuple[ScoredReading, ...]
    claims: tuple[Claim, ...]
    contradictions: tuple[Contradiction, ...] = ()
    related: tuple[str, ...] = ()

    @property
    def headline_aspect(self) -> Aspect | None:
        return self.headline.reading.aspect if self.headline.reading else None

    @property
    def notices(self) -> tuple[str, ...]:
        """What must be said wherever the tier is shown."""
        cap = self.headline.cap
        said = (
            ILLUSTRATIVE if self.signal.illustrative else None,
            SAFETY_ONLY if self.headline_aspect is Aspect.SAFETY else None,
            _CAP_NOTICES[cap.rule] if cap else None,
        )
        return tuple(notice for notice in said if notice)


_CAP_NOTICES = {
    CapRule.PUBLISHED: "tier capped by Whel",
    CapRule.NO_BENEFIT: "the evidence shows no benefit",
    CapRule.COMMUNITY_ONLY: "community reports only",
}


def intervention(resolution: Resolution) -> tuple[object, ...]:
    """What two names share when they resolve alike."""
    return resolution.kind, frozenset(resolution.ids)
