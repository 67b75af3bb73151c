"""The answer of a meta-analysis. Estimates and intervals of ratios are natural logarithms, except in `ratio`."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from systematic_review.checks import CheckedRecord, Measure
from systematic_review.pooling.inference import Egger, Interval, KnappHartung, PredictionIntervals
from systematic_review.pooling.options import Model


class Heterogeneity(StrEnum):
    LOW = "low"
    MODERATE = "moderate"
    HIGH = "high"


class Exclusion(StrEnum):
    INVALID = "invalid"
    DOUBLE_ZERO = "double_zero"
    NO_COUNTS = "no_counts"
    OTHER_OUTCOME = "other_outcome"


@dataclass(frozen=True, slots=True)
class Ratio:
    estimate: float
    ci_low: float
    ci_high: float


@dataclass(frozen=True, slots=True)
class LeaveOneOut:
    """The model fitted again, tau2 included, without one study."""

    estimate: float
    se: float
    ci_low: float
    ci_high: float
    tau2: float
    i2: float
    q: float


@dataclass(frozen=True, slots=True)
class Baujat:
    """`x` is the study's squared standardised residual, and `y` its influence on the pooled estimate."""

    x: float
    y: float


@dataclass(frozen=True, slots=True)
class PooledStudy:
    """`record` is a position in `records`."""

    record: int
    study: str
    estimate: float
    se: float
    ci_low: float
    ci_high: float
    weight_percent: float
    leave_one_out: LeaveOneOut | None
    baujat: Baujat | None


@dataclass(frozen=True, slots=True)
class ExcludedRecord:
    record: int
    study: str
    reason: Exclusion
    detail: str


@dataclass(frozen=True, slots=True)
class MetaAnalysis:
    """Each of `records` is in `studies` or in `excluded`. `se`, `ci_low`, `ci_high` and `p` follow `test`."""

    measure: Measure
    model: Model
    outcome: str | None
    scale: Literal["log", "identity"]
    test: Literal["normal", "knapp_hartung"]
    k: int
    participants: int | None
    estimate: float
    se: float
    ci_low: float
    ci_high: float
    z: float | None
    p: float
    ratio: Ratio | None
    tau2: float
    i2: float
    h2: float
    q: float
    q_df: int
    q_p: float
    heterogeneity: Heterogeneity | None
    knapp_hartung: KnappHartung | None
    knapp_hartung_floored: KnappHartung | None
    prediction_interval: PredictionIntervals | None
    egger: Egger | None
    notes: tuple[str, ...]
    studies: tuple[PooledStudy, ...]
    excluded: tuple[ExcludedRecord, ...]
    records: tuple[CheckedRecord, ...]

    @property
    def prediction(self) -> Interval | None:
        """The prediction interval that tables and plots show: the one that goes with `test`, from three studies."""
        if self.prediction_interval is None or self.k < 3:
            return None
        intervals = self.prediction_interval
        return intervals.knapp_hartung if self.test == "knapp_hartung" else intervals.t_k_minus_2
