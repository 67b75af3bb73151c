"""A signal as it stands in the graph: resolved, scored and headlined."""

import re
from dataclasses import dataclass
from enum import StrEnum

from domain.conditions import Condition
from domain.published import CurationClass
from domain.resolution import Resolution
from domain.signals import Aspect, Claim, Contradiction, Reading, Signal, Tier, ValidationStatus

SAFETY_ONLY = "safety evidence, not evidence of benefit"
ILLUSTRATIVE = "illustrative grade, not a finding"
EXCLUDED = "excluded by Whel's curators"


class CapRule(StrEnum):
    PUBLISHED = "published"
    NO_BENEFIT = "no_benefit"
    COMMUNITY_ONLY = "community_only"
    HARM = "harm"


class CapCause(StrEnum):
    """Why a tier is capped, whoever capped it."""

    NO_BENEFIT = "no_benefit"
    HARM = "harm"
    COMMUNITY_ONLY = "community_only"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Cap:
    """Why the tier that is shown may stand below the rubric's."""

    rule: CapRule
    reason: str
    attributed_to: str


@dataclass(frozen=True, slots=True)
class Headline:
    """All of it is None for an ungraded signal, and all but `tier` for one that only states a tier.

    Either may still have a `cap`, where its table reports harm or no benefit.
    """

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
    def cap_cause(self) -> CapCause | None:
        cap = self.headline.cap
        if cap is None:
            return None
        if cap.rule is not CapRule.PUBLISHED:
            return CapCause(cap.rule.value)
        return next((cause for cause, words in _PUBLISHED_CAUSES.items() if words.search(cap.reason)), CapCause.OTHER)

    @property
    def contradiction_count(self) -> int:
        """Whel repeats a pair's count on each of its readings, so the counts are not added up."""
        return max([len(self.contradictions), *(scored.reading.contradiction_count for scored in self.readings)])

    @property
    def notices(self) -> tuple[str, ...]:
        """What must be said wherever the tier is shown."""
        cap = self.headline.cap
        published = self.signal.published
        said = (
            ILLUSTRATIVE if self.signal.illustrative else None,
            SAFETY_ONLY if self.headline_aspect is Aspect.SAFETY else None,
            _PUBLISHED_NOTICES.get(self.cap_cause) if cap and cap.rule is CapRule.PUBLISHED else None,
            _CAP_NOTICES[cap.rule] if cap else None,
            EXCLUDED if published and published.curation_class is CurationClass.EXCLUDE else None,
        )
        return tuple(notice for notice in said if notice)


_CAP_NOTICES = {
    CapRule.PUBLISHED: "tier capped by Whel",
    CapRule.NO_BENEFIT: "the evidence shows no benefit",
    CapRule.COMMUNITY_ONLY: "community reports only",
    CapRule.HARM: "evidence of harm, not of benefit",
}
_PUBLISHED_NOTICES: dict[CapCause | None, str] = {
    CapCause.NO_BENEFIT: "no benefit shown",
    CapCause.COMMUNITY_ONLY: "community reports only",
}
# The publisher gives its reason in prose alone. A negative result comes first: it may also rest on community reports.
_PUBLISHED_CAUSES = {
    CapCause.NO_BENEFIT: re.compile(r"\b(no benefit|no better than|(negative|null) result|documented negative)", re.I),
    CapCause.COMMUNITY_ONLY: re.compile(r"\b(community[- ]report|anecdot)", re.I),
}


def intervention(resolution: Resolution) -> tuple[object, ...]:
    """What two names share when they resolve alike."""
    return resolution.kind, frozenset(resolution.ids)
