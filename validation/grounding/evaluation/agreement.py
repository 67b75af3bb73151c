"""How often grounding agrees with people's labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot

from domain.metrics import Confusion, Proportion
from validation.grounding.evaluation.gold_sets import Label


@dataclass(frozen=True, slots=True)
class Accuracy:
    """Supporting pairs against all others. `passed` is the share of each label's pairs that were called supported."""

    balanced_accuracy: float | None
    ci_low: float | None
    ci_high: float | None
    passed: dict[Label, Proportion]


def accuracy(supported: Sequence[bool], labels: Sequence[Label]) -> Accuracy:
    """The 95% interval joins the Wilson intervals of recall and specificity by Newcombe's square-and-add rule."""
    answers = list(zip(supported, labels, strict=True))
    passed = {
        label: Proportion.of(answers.count((True, label)), labels.count(label)) for label in Label if label in labels
    }
    confusion = Confusion.of((answer, label is Label.SUPPORTS) for answer, label in answers)
    if (balanced := confusion.balanced_accuracy) is None:
        return Accuracy(None, None, None, passed)
    rates = (confusion.recall, confusion.specificity)
    below = hypot(*(rate.hits / rate.total - rate.ci_low for rate in rates)) / 2
    above = hypot(*(rate.ci_high - rate.hits / rate.total for rate in rates)) / 2
    return Accuracy(balanced, balanced - below, balanced + above, passed)
