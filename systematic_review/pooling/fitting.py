"""One model fitted to one set of effects."""

import math
from dataclasses import dataclass

import numpy as np

from systematic_review.pooling.options import Model
from systematic_review.pooling.tau2 import Vector, dersimonian_laird, paule_mandel, reml, trace, weighted_squares

_ESTIMATORS = {Model.DL: dersimonian_laird, Model.REML: reml, Model.PM: paule_mandel}


@dataclass(frozen=True, slots=True)
class Fit:
    """`weights` add up to 1. `residual_variance` is Knapp and Hartung's factor, for random effects only."""

    estimate: float
    se: float
    tau2: float
    q: float
    i2_percent: float
    h2: float
    weights: Vector
    residual_variance: float | None = None


def fit_inverse_variance(y: Vector, v: Vector, model: Model) -> Fit:
    """A lone study is its own result, with no heterogeneity."""
    # Measuring from the most precise study keeps its residual exact however much weight it has.
    origin = float(y[v.argmin()])
    y, df = y - origin, len(y) - 1
    is_random = model.is_random and df > 0
    tau2 = _ESTIMATORS[model](y, v) if is_random else 0.0
    w = 1 / (v + tau2)
    total, q = float(w.sum()), weighted_squares(y, v)
    estimate, se = origin + float(w @ y) / total, math.sqrt(1 / total)
    if not is_random:
        return fixed_effect(estimate, se, q, w)
    typical = df / float(trace(1 / v))
    i2, h2 = 100 * tau2 / (tau2 + typical), 1 + tau2 / typical
    return Fit(estimate, se, tau2, q, i2, h2, w / total, weighted_squares(y, v + tau2) / df)


def fixed_effect(estimate: float, se: float, q: float, weights: Vector) -> Fit:
    """Without a tau2, I2 and H2 come from Q."""
    if (df := len(weights) - 1) == 0:
        return Fit(estimate, se, 0.0, 0.0, 0.0, 1.0, np.ones(1))
    return Fit(estimate, se, 0.0, q, 100 * (q - df) / q if q > df else 0.0, q / df, weights / weights.sum())
