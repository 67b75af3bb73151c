"""Mantel-Haenszel pooling of 2x2 tables, with the variances of Robins-Breslow-Greenland, Greenland-Robins and Sato."""

import math
from collections.abc import Sequence

import numpy as np

from systematic_review.checks import Measure
from systematic_review.checks.counts import CONTINUITY_CORRECTION
from systematic_review.checks.results import Counts
from systematic_review.pooling.fitting import Fit, fixed_effect
from systematic_review.pooling.tau2 import Vector

Pooled = tuple[float, float, Vector]


def cells(tables: Sequence[Counts], corrected: bool) -> Vector:
    """A row for each study: events and non-events under treatment, then under control."""
    raw = np.array([(t.events_t, t.n_t - t.events_t, t.events_c, t.n_c - t.events_c) for t in tables], dtype=float)
    if corrected:
        raw[[table.has_zero_cell for table in tables]] += CONTINUITY_CORRECTION
    return raw


def fit_mantel_haenszel(tables: Vector, y: Vector, v: Vector, measure: Measure) -> Fit | None:
    """None where the estimate or its variance does not exist, as when one arm has no events in any study."""
    method = {Measure.OR: _odds_ratio, Measure.RR: _risk_ratio, Measure.RD: _risk_difference}[measure]
    if (pooled := method(*tables.T)) is None:
        return None
    estimate, variance, weights = pooled
    if not 0 < variance < math.inf:
        return None
    return fixed_effect(estimate, math.sqrt(variance), float(np.sum((y - estimate) ** 2 / v)), weights)


def _odds_ratio(a: Vector, b: Vector, c: Vector, d: Vector) -> Pooled | None:
    n = a + b + c + d
    r = a * d / n
    s = b * c / n
    p = (a + d) / n
    q = (b + c) / n
    top = float(r.sum())
    bottom = float(s.sum())
    if top == 0 or bottom == 0:
        return None
    variance = (p @ r / top**2 + (p @ s + q @ r) / (top * bottom) + q @ s / bottom**2) / 2
    return math.log(top / bottom), float(variance), s


def _risk_ratio(a: Vector, b: Vector, c: Vector, d: Vector) -> Pooled | None:
    n_t = a + b
    n_c = c + d
    n = n_t + n_c
    weights = c * n_t / n
    top = float(np.sum(a * n_c / n))
    bottom = float(weights.sum())
    if top == 0 or bottom == 0:
        return None
    return math.log(top / bottom), float(np.sum((a * d * n_t + b * c * n_c) / n**2)) / (top * bottom), weights


def _risk_difference(a: Vector, b: Vector, c: Vector, d: Vector) -> Pooled | None:
    n_t = a + b
    n_c = c + d
    n = n_t + n_c
    weights = n_t * n_c / n
    estimate = float(np.sum((a * n_c - c * n_t) / n) / weights.sum())
    p = np.sum((n_t**2 * c - n_c**2 * a + n_t * n_c * (n_c - n_t) / 2) / n**2)
    q = np.sum((a * d + c * b) / (2 * n))
    return estimate, float((estimate * p + q) / weights.sum() ** 2), weights
