"""How well scores tell true pairs from the rest. Every matrix has compounds as rows and diseases as columns."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.stats import mannwhitneyu
from sklearn.metrics import average_precision_score

from knowledge_graph.hypotheses.dwpc import Floats

RESAMPLES = 1000
_SEED = 0

Mask: TypeAlias = NDArray[np.bool_]


@dataclass(frozen=True, slots=True)
class Figure:
    """A value with its 95% interval."""

    value: float
    ci_low: float
    ci_high: float

    def __str__(self) -> str:
        return f"{self.value:.3f} ({self.ci_low:.3f} to {self.ci_high:.3f})"


@dataclass(frozen=True, slots=True)
class Accuracy:
    auroc: Figure
    auprc: Figure


def auroc(positives: Floats, negatives: Floats) -> float:
    """The chance that a positive outranks a negative. A tie counts half."""
    wins = mannwhitneyu(positives, negatives, method="asymptotic").statistic
    return float(wins / len(positives) / len(negatives))


def accuracy(scores: Floats, *, positive: Mask, negative: Mask) -> Accuracy:
    """The intervals come from resampling whole diseases, because the pairs of one disease are not independent."""
    judged = positive | negative
    aurocs, auprcs = _resampled(scores, positive, negative)
    return Accuracy(
        auroc=_figure(auroc(scores[positive], scores[negative]), aurocs),
        auprc=_figure(float(average_precision_score(positive[judged], scores[judged])), auprcs),
    )


def _figure(value: float, resampled: Floats) -> Figure:
    low, high = np.quantile(resampled, [0.025, 0.975])
    return Figure(value, float(low), float(high))


def _resampled(scores: Floats, positive: Mask, negative: Mask) -> tuple[Floats, Floats]:
    """AUROC and AUPRC of each resample. Asking the libraries a thousand times would take minutes.

    Both depend only on how many pairs lie at, and between, the scores of the positives. Those are counted once for
    each disease, and a resample is a weighted sum of the diseases' counts.
    """
    levels = np.unique(scores[positive])
    bands = np.searchsorted(levels, scores, "left") + np.searchsorted(levels, scores, "right")
    diseases = np.flatnonzero((positive | negative).any(axis=0))
    even_odds = np.full(len(diseases), 1 / len(diseases))
    draws = np.random.default_rng(_SEED).multinomial(len(diseases), even_odds, RESAMPLES).astype(np.float64)

    def counts_from_the_top(pairs: Mask) -> Floats:
        by_disease = [
            np.bincount(bands[pairs[:, column], column], minlength=2 * len(levels) + 1) for column in diseases
        ]
        return draws @ np.array(by_disease, np.float64)[:, ::-1]

    hits = counts_from_the_top(positive)
    misses = counts_from_the_top(negative)
    usable = hits.any(axis=1) & misses.any(axis=1)
    hits = hits[usable]
    misses = misses[usable]
    hits_so_far = hits.cumsum(axis=1)
    misses_so_far = misses.cumsum(axis=1)
    aurocs = (misses * (hits_so_far - hits / 2)).sum(axis=1) / hits.sum(axis=1) / misses.sum(axis=1)
    precision = hits_so_far / np.maximum(hits_so_far + misses_so_far, 1)
    return aurocs, (hits * precision).sum(axis=1) / hits.sum(axis=1)
