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
    y = y - origin
    df = len(y) - 1
    is_random = model.is_random and df > 0
    tau2 = _ESTIMATORS[model](y, v) if is_random else 0.0
    w = 1 / (v + tau2)
    total = float(w.sum())
    q = weighted_squares(y, v)
    estimate = origin + float(w @ y) / total
    se = math.sqrt(1 / total)
    if not is_random:
        return fixed_effect(estimate, se, q, w)
    typical = df / float(trace(1 / v))
    i2 = 100 * tau2 / (tau2 + typical)
    h2 = 1 + tau2 / typical
    return Fit(
        estimate=estimate,
        se=se,
        tau2=tau2,
        q=q,
        i2_percent=i2,
        h2=h2,
        weights=w / total,
        residual_variance=weighted_squares(y, v + tau2) / df,
    )


def fixed_effect(estimate: float, se: float, q: float, weights: Vector) -> Fit:
    """Without a tau2, I2 and H2 come from Q."""
    if (df := len(weights) - 1) == 0:
        return Fit(estimate=estimate, se=se, tau2=0.0, q=0.0, i2_percent=0.0, h2=1.0, weights=np.ones(1))
    return Fit(
        estimate=estimate,
        se=se,
        tau2=0.0,
        q=q,
        i2_percent=100 * (q - df) / q if q > df else 0.0,
        h2=q / df,
        weights=weights / weights.sum(),
    )
