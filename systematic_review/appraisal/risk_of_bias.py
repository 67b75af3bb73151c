"""A study's design and risk of bias, in the five domains of RoB 2 (Sterne et al., 2019). People judge each domain."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum


class StudyDesign(StrEnum):
    RCT = "rct"
    NONRANDOMIZED_TRIAL = "nonrandomized_trial"
    OBSERVATIONAL = "observational"


class RiskOfBias(StrEnum):
    LOW = "low"
    SOME_CONCERNS = "some_concerns"
    HIGH = "high"

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()

    @property
    def symbol(self) -> str:
        """So that a traffic light can be read without its colour."""
        return {"low": "+", "some_concerns": "!", "high": "\N{MULTIPLICATION SIGN}"}[self]


class BiasDomain(StrEnum):
    RANDOMISATION = "randomisation"
    DEVIATIONS = "deviations"
    MISSING_DATA = "missing_data"
    MEASUREMENT = "measurement"
    REPORTING = "reporting"

    @property
    def label(self) -> str:
        return _WORDING[self][0]

    @property
    def question(self) -> str:
        return _WORDING[self][1]


_WORDING = {
    BiasDomain.RANDOMISATION: (
        "Randomisation",
        "Did chance alone decide who got which treatment, with nobody able to foresee the next assignment? "
        "Do the arms look alike at the start?",
    ),
    BiasDomain.DEVIATIONS: (
        "Departures from the assigned treatment",
        "Did knowing the treatment change the care that either arm got? "
        "Was everyone analysed in the arm to which they were assigned?",
    ),
    BiasDomain.MISSING_DATA: (
        "Missing results",
        "For how many participants is the outcome unknown? Might they have left because of how they were doing?",
    ),
    BiasDomain.MEASUREMENT: (
        "Measuring the outcome",
        "Was it measured soundly, and in the same way in both arms? "
        "Could whoever rated it, the participant included, have been swayed by knowing the treatment?",
    ),
    BiasDomain.REPORTING: (
        "Choosing what to report",
        "Was this analysis planned before the data were seen, "
        "or may it be the best of several scales, times or analyses?",
    ),
}


@dataclass(frozen=True, slots=True)
class DomainRating:
    """`note` is what the rating rests on, such as a quote from the paper."""

    risk: RiskOfBias | None = None
    note: str | None = None


@dataclass(frozen=True, slots=True)
class Appraisal:
    """A person's word on a trial, or on one `outcome` of it. It stands before the records'.

    `risk_of_bias` is the overall judgement. It follows from the `domains`, unless `overall_is_given`.
    """

    design: StudyDesign | None
    risk_of_bias: RiskOfBias | None
    by: str
    decided_at: str
    domains: dict[BiasDomain, DomainRating] = field(default_factory=dict)
    overall_is_given: bool = True
    outcome: str | None = None
    version: str = "first"

    @property
    def risks(self) -> tuple[RiskOfBias | None, ...]:
        """Of each domain, in order."""
        return tuple(self.domains.get(domain, DomainRating()).risk for domain in BiasDomain)


@dataclass(frozen=True, slots=True)
class BiasRow:
    """One row of the traffic-light figure: a trial, or one `outcome` of it that was rated apart."""

    trial: str
    outcome: str | None
    label: str
    domains: tuple[RiskOfBias | None, ...]
    overall: RiskOfBias | None


def worst(risks: Iterable[RiskOfBias | None]) -> RiskOfBias | None:
    return max(filter(None, risks), key=list(RiskOfBias).index, default=None)


def overall_by_rule(domains: Mapping[BiasDomain, DomainRating]) -> RiskOfBias | None:
    """The worst domain decides. While a domain is unrated, only a high risk elsewhere settles the whole."""
    risks = [rating.risk for rating in domains.values() if rating.risk]
    is_complete = len(risks) == len(BiasDomain)
    return worst(risks) if is_complete or RiskOfBias.HIGH in risks else None
