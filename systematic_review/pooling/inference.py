"""Intervals and tests. Intervals are 95% and p-values two-sided."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, ndtri, stdtr, stdtrit

from systematic_review.pooling.fitting import Fit
from systematic_review.pooling.tau2 import Vector

Z = float(ndtri(0.975))

_NEGLIGIBLE = 1e-20


@dataclass(frozen=True, slots=True)
class Interval:
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class NormalTest:
    se: float
    ci_low: float
    ci_high: float
    z: float
    p: float


@dataclass(frozen=True, slots=True)
class KnappHartung:
    se: float
    ci_low: float
    ci_high: float
    t: float
    df: int
    p: float


@dataclass(frozen=True, slots=True)
class PredictionIntervals:
    """Where a new study's true effect may lie: by z, by Knapp-Hartung, and by t on k - 2 degrees of freedom."""

    normal: Interval
    knapp_hartung: Interval | None
    t_k_minus_2: Interval | None


@dataclass(frozen=True, slots=True)
class Egger:
    """The intercept (`bias`) and slope (`limit_estimate`) of effect / SE on 1 / SE."""

    bias: float
    bias_se: float
    t: float
    df: int
    p: float
    limit_estimate: float


def normal_test(estimate: float, se: float) -> NormalTest:
    z = estimate / se
    return NormalTest(se, estimate - Z * se, estimate + Z * se, z, 2 * float(ndtr(-abs(z))))


def knapp_hartung(fit: Fit, floor: float = 0.0) -> KnappHartung | None:
    """None for a fixed effect, a lone study, or identical effects, whose interval would have no width."""
    if fit.residual_variance is None or (factor := max(fit.residual_variance, floor)) < _NEGLIGIBLE:
        return None
    se = fit.se * math.sqrt(factor)
    df = len(fit.weights) - 1
    t = fit.estimate / se
    margin = _critical_t(df) * se
    return KnappHartung(
        se=se, ci_low=fit.estimate - margin, ci_high=fit.estimate + margin, t=t, df=df, p=_p_of_t(t, df)
    )


def prediction_intervals(fit: Fit) -> PredictionIntervals | None:
    if fit.residual_variance is None:
        return None

    def interval(critical: float, se: float) -> Interval:
        margin = critical * math.sqrt(se**2 + fit.tau2)
        return Interval(fit.estimate - margin, fit.estimate + margin)

    k = len(fit.weights)
    adjusted = knapp_hartung(fit)
    return PredictionIntervals(
        interval(Z, fit.se),
        interval(_critical_t(k - 1), adjusted.se) if adjusted else None,
        interval(_critical_t(k - 2), fit.se) if k > 2 else None,
    )


def egger(y: Vector, v: Vector) -> Egger | None:
    """None for fewer than three studies, for equally precise ones, and where the line fits without error."""
    precision = 1 / np.sqrt(v)
    score = y * precision
    df = len(y) - 2
    x = precision - precision.mean()
    if df < 1 or x @ x <= _NEGLIGIBLE * (precision @ precision):
        return None
    slope = float(x @ (score - score.mean()) / (x @ x))
    bias = float(score.mean() - slope * precision.mean())
    residuals = score - bias - slope * precision
    if residuals @ residuals <= _NEGLIGIBLE * max(float(score @ score), 1.0):
        return None
    se = math.sqrt(residuals @ residuals / df * (1 / len(y) + precision.mean() ** 2 / (x @ x)))
    return Egger(bias=bias, bias_se=se, t=bias / se, df=df, p=_p_of_t(bias / se, df), limit_estimate=slope)


def _critical_t(df: int) -> float:
    return float(stdtrit(df, 0.975))


def _p_of_t(t: float, df: int) -> float:
    return 2 * float(stdtr(df, -abs(t)))
