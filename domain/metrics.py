"""How well yes-or-no answers agree with labels. A rate with nothing to divide by is None, never 0 or 1."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass


def wilson_interval(hits: int, total: int, confidence: float = 0.95) -> tuple[float, float]:
    """Wilson's score interval for a proportion. With no observations it is all of 0 to 1."""
    if total == 0:
        return 0.0, 1.0
    from scipy.stats import binomtest  # slow to import, and only evaluations need it

    interval = binomtest(hits, total).proportion_ci(confidence, method="wilson")
    return float(interval.low), float(interval.high)


@dataclass(frozen=True, slots=True)
class Proportion:
    """`hits` of `total`, with its 95% Wilson interval."""

    hits: int
    total: int
    value: float | None
    ci_low: float
    ci_high: float

    @classmethod
    def of(cls, hits: int, total: int) -> "Proportion":
        return cls(hits, total, hits / total if total else None, *wilson_interval(hits, total))

    def __str__(self) -> str:
        if self.value is None:
            return "no cases"
        return f"{self.value:.3f} ({self.hits}/{self.total}; 95% CI {self.ci_low:.3f} to {self.ci_high:.3f})"


@dataclass(frozen=True, slots=True)
class Confusion:
    true_positives: int = 0
    false_positives: int = 0
    false_negatives: int = 0
    true_negatives: int = 0

    @classmethod
    def of(cls, pairs: Iterable[tuple[bool, bool]]) -> "Confusion":
        """Count `(predicted, actual)` pairs."""
        seen = Counter((bool(predicted), bool(actual)) for predicted, actual in pairs)
        return cls(seen[True, True], seen[True, False], seen[False, True], seen[False, False])

    @property
    def total(self) -> int:
        return self.true_positives + self.false_positives + self.false_negatives + self.true_negatives

    @property
    def precision(self) -> Proportion:
        return Proportion.of(self.true_positives, self.true_positives + self.false_positives)

    @property
    def recall(self) -> Proportion:
        return Proportion.of(self.true_positives, self.true_positives + self.false_negatives)

    @property
    def specificity(self) -> Proportion:
        return Proportion.of(self.true_negatives, self.true_negatives + self.false_positives)

    @property
    def balanced_accuracy(self) -> float | None:
        recall = self.recall.value
        specificity = self.specificity.value
        return None if recall is None or specificity is None else (recall + specificity) / 2
