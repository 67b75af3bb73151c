"""The numbers of an extraction, in words that a clinician knows."""

import math
import re
from collections.abc import Iterable

from systematic_review.checks import CheckedRecord, Measure
from systematic_review.pooling.inference import Z

ARM_LABELS = {
    "events": "With the event",
    "percent": "With the event (%)",
    "mean": "Mean",
    "sd": "Standard deviation",
    "se": "Standard error",
    "ci_low": "Lower confidence limit",
    "ci_high": "Upper confidence limit",
    "median": "Median",
    "q1": "Lower quartile",
    "q3": "Upper quartile",
    "min": "Minimum",
    "max": "Maximum",
    "n": "Participants",
}
CONTRAST_LABELS = {
    "ratio": "Ratio as printed",
    "estimate": "Difference, or log ratio",
    "se": "Standard error of the effect",
    "variance": "Variance of the effect",
    "ci_low": "Lower confidence limit of the effect",
    "ci_high": "Upper confidence limit of the effect",
    "level": "Confidence level (%)",
}
_ARMS = {"_t": "treatment", "_c": "control"}
# The column names that are no English words, such as events_t and ci_low.
_FIELD_NAME = re.compile(rf"\b(?:(?:{'|'.join(ARM_LABELS)})_[tc]|ci_low|ci_high)\b")


def in_plain_words(message: str) -> str:
    """A message of the checks, which name a spreadsheet's columns, for someone who sees a form."""
    return _FIELD_NAME.sub(lambda name: f"“{field_label(name[0])}”", message)


def field_label(field: str) -> str:
    if field in CONTRAST_LABELS:
        return CONTRAST_LABELS[field]
    return f"{ARM_LABELS[field[:-2]]}, {_ARMS[field[-2:]]}"


def usual_fields(measure: Measure) -> tuple[str, ...]:
    """Those from which the measure is most often computed."""
    if measure.from_counts:
        return ("events_t", "n_t", "events_c", "n_c")
    if measure.from_means:
        return ("mean_t", "sd_t", "n_t", "mean_c", "sd_c", "n_c")
    return ("ratio", "ci_low", "ci_high", "n_t", "n_c")


def possible_fields(measure: Measure) -> list[str]:
    """Those from which the measure can be computed at all."""
    of_counts = ("events", "percent")
    of_means = [name for name in ARM_LABELS if name not in of_counts]
    of_an_arm = (*of_counts, "n") if measure.from_counts else of_means if measure.from_means else ("n",)
    between_arms = [name for name in CONTRAST_LABELS if measure.is_ratio or name != "ratio"]
    return [*(name + arm for name in of_an_arm for arm in _ARMS), *between_arms]


def with_other_arm(fields: Iterable[str]) -> set[str]:
    """The fields, and for each that belongs to an arm, the same of the other arm."""
    found = set(fields)
    return found | {field[:-2] + arm for field in found - CONTRAST_LABELS.keys() for arm in _ARMS}


def effect_text(checked: CheckedRecord, measure: Measure) -> str | None:
    """What one trial's numbers amount to, so that a person can hold it against the paper's own."""
    if checked.effect is None:
        return None
    estimate = checked.effect.estimate
    margin = Z * math.sqrt(checked.effect.variance)
    shown = [f"{measure.natural(value):z.3g}" for value in (estimate, estimate - margin, estimate + margin)]
    return f"{measure.label} {shown[0]} (95% CI {shown[1]} to {shown[2]})"


def number_text(value: float) -> str:
    return f"{value:.15g}"
