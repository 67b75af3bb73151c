"""Estimates of tau2, the variance between studies. Each takes two or more effects `y` with variances `v`."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq

Vector = NDArray[np.float64]

_GRID_STEP = 0.1


def dersimonian_laird(y: Vector, v: Vector) -> float:
    return max(0.0, (weighted_squares(y, v) - (len(y) - 1)) / float(trace(1 / v)))


def paule_mandel(y: Vector, v: Vector) -> float:
    """Where the generalised Q, which only falls, meets its degrees of freedom."""
    df = len(y) - 1
    if weighted_squares(y, v) <= df:
        return 0.0
    return _root(lambda tau2: weighted_squares(y, v + tau2) - df, 0.0, 2 * _squares(y) / df, v.min())


def reml(y: Vector, v: Vector) -> float:
    """The global maximum of the restricted likelihood, which can have several peaks, one of them at zero.

    In error contrasts z the log-likelihood is a sum of -(ln(e + tau2) + z^2 / (e + tau2)) / 2, each e lying between
    the least and greatest v. Every term falls once tau2 exceeds z^2, and the z^2 add up to the plain sum of squares,
    which therefore bounds the search. No term has a feature much narrower than 1 in ln(min(v) + tau2), so a grid in
    steps of 0.1 brackets the peaks.
    """
    least = float(v.min())
    span = math.log1p(2 * _squares(y) / least)
    grid = least * np.expm1(_GRID_STEP * np.arange(math.ceil(span / _GRID_STEP) + 1))
    rising = _slope(y, v + grid[:, None]) > 0
    peaks = [] if rising[0] else [0.0]
    for i in np.flatnonzero(rising[:-1] & ~rising[1:]):
        peaks.append(_root(lambda tau2: float(_slope(y, v + tau2)), grid[i], grid[i + 1], least))
    return peaks[0] if len(peaks) == 1 else max(peaks, key=lambda tau2: _log_likelihood(y, v + tau2))


def weighted_squares(y: Vector, v: Vector) -> float:
    """Cochran's Q when `v` holds the studies' own variances."""
    w = 1 / v
    return float(w @ (y - w @ y / w.sum()) ** 2)


def trace(w: Vector) -> Vector:
    """sum(w) - sum(w^2) / sum(w) along the last axis, as a sum over pairs: nothing cancels if one weight dominates."""
    running = w.cumsum(axis=-1)
    result: Vector = 2 * np.vecdot(w[..., 1:], running[..., :-1]) / running[..., -1]
    return result


def _squares(y: Vector) -> float:
    centred = y - y.mean()
    return float(centred @ centred)


def _slope(y: Vector, total: Vector) -> Vector:
    """Twice the derivative of the restricted log-likelihood, for each row of total variances."""
    w = 1 / total
    scaled = w * (y - (np.vecdot(w, y) / w.sum(axis=-1))[..., None])
    result: Vector = np.vecdot(scaled, scaled) - trace(w)
    return result


def _log_likelihood(y: Vector, total: Vector) -> float:
    return -(float(np.log(total).sum()) + math.log((1 / total).sum()) + weighted_squares(y, total)) / 2


def _root(function: Callable[[float], float], low: float, high: float, scale: float) -> float:
    return float(brentq(function, low, high, xtol=1e-14 * scale, rtol=1e-13, maxiter=1000))
