"""One pooling of one outcome, as the history keeps it, and what its result means."""

import math
from dataclasses import dataclass
from enum import StrEnum

from systematic_review.checks import Measure
from systematic_review.extraction.outcomes import Better, Outcome
from systematic_review.pooling import MetaAnalysis, PoolingOptions
from systematic_review.pooling.wording import EffectFormat


class Favours(StrEnum):
    TREATMENT = "treatment"
    CONTROL = "control"
    NEITHER = "neither"


@dataclass(frozen=True, slots=True)
class LeftOut:
    trial: str
    label: str
    reason: str


@dataclass(frozen=True, slots=True)
class Run:
    """`trials` names the trial of each of `result.records`. `fingerprint` is of the data that the run saw.

    An `exploratory` run took in numbers that failed their checks or await review, and never grades a signal.
    """

    id: int
    created_at: str
    outcome: Outcome
    options: PoolingOptions
    exploratory: bool
    trials: tuple[str, ...]
    left_out: tuple[LeftOut, ...]
    notes: tuple[str, ...]
    fingerprint: str
    result: MetaAnalysis

    @property
    def favours(self) -> Favours:
        return favours(self.outcome, self.result.ci_low, self.result.ci_high)

    @property
    def pooled_trials(self) -> list[str]:
        return [self.trials[study.record] for study in self.result.studies]

    def effect(self, estimate: float, low: float, high: float) -> str:
        """As a sentence gives it: "0.62 (95% CI 0.45 to 0.85)"."""
        show = EffectFormat.of(self.result).value
        return f"{show(estimate)} (95% CI {show(low)} to {show(high)})"

    @property
    def pooled_effect(self) -> str:
        return self.effect(self.result.estimate, self.result.ci_low, self.result.ci_high)


def favours(outcome: Outcome, low: float, high: float) -> Favours:
    """By the whole interval, on the analysis scale: one that holds no effect favours neither arm."""
    if low <= 0 <= high:
        return Favours.NEITHER
    return Favours.TREATMENT if (high < 0) == (outcome.better is Better.LOWER) else Favours.CONTROL


@dataclass(frozen=True, slots=True)
class Absolute:
    """Risks from 0 to 1. `needed` is the number needed to treat, or to harm, with its limits."""

    control_risk: float
    treated_risk: float
    needed: tuple[int, int, int] | None


def absolute_effect(result: MetaAnalysis) -> Absolute | None:
    """The pooled effect applied to the control arms' overall risk. Numbers needed are rounded up, and are given
    only if the interval excludes no effect: otherwise theirs runs through infinity."""
    effects = [result.records[study.record].effect for study in result.studies]
    tables = [effect.counts for effect in effects if effect and effect.counts]
    if len(tables) < result.k:
        return None
    control = sum(table.events_c for table in tables) / sum(table.n_c for table in tables)
    risks = [_risk(result.measure, control, each) for each in (result.estimate, result.ci_low, result.ci_high)]
    if not 0 < control < 1 or not 0 <= risks[0] <= 1:
        return None
    gaps = [min(max(risk, 0), 1) - control for risk in risks]
    if gaps[1] * gaps[2] <= 0:
        return Absolute(control, risks[0], None)
    needed, *limits = (math.ceil(round(1 / abs(gap), 9)) for gap in gaps)
    return Absolute(control, risks[0], (needed, min(limits), max(limits)))


def _risk(measure: Measure, control: float, effect: float) -> float:
    if measure is Measure.RD:
        return control + effect
    scaled = control * measure.natural(effect)
    return scaled if measure is Measure.RR else scaled / (1 - control + scaled or 1)
