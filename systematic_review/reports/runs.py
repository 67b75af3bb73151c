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
    treated_limits: tuple[float, float]
    needed: tuple[int, int, int] | None


def absolute_effect(result: MetaAnalysis, assumed_risk: float | None = None) -> Absolute | None:
    """The pooled effect applied to an assumed risk without treatment, or else to the control arms' overall risk.

    Numbers needed are rounded up. They are given only if the interval lies on one side of no effect: otherwise
    theirs runs through infinity.
    """
    if not (result.measure.from_counts or result.measure is Measure.HR):
        return None
    control = assumed_risk or _control_risk(result)
    if control is None or not 0 < control < 1:
        return None
    treated = _treated_risk(result.measure, control, result.estimate)
    if not 0 <= treated <= 1:
        return None
    low = max(_treated_risk(result.measure, control, result.ci_low), 0)
    high = min(_treated_risk(result.measure, control, result.ci_high), 1)
    if low <= control <= high:
        return Absolute(control, treated, (low, high), needed=None)
    needed, *limits = (math.ceil(round(1 / abs(risk - control), 9)) for risk in (treated, low, high))
    return Absolute(control, treated, (low, high), needed=(needed, min(limits), max(limits)))


def _control_risk(result: MetaAnalysis) -> float | None:
    effects = [result.records[study.record].effect for study in result.studies]
    tables = [effect.counts for effect in effects if effect and effect.counts]
    if len(tables) < result.k:
        return None
    return sum(table.events_c for table in tables) / sum(table.n_c for table in tables)


def _treated_risk(measure: Measure, control: float, effect: float) -> float:
    if measure is Measure.RD:
        return control + effect
    ratio = measure.natural(effect)
    if measure is Measure.HR:
        return float(1 - (1 - control) ** ratio)
    if measure is Measure.OR:
        return control * ratio / (1 - control + control * ratio)
    return control * ratio
