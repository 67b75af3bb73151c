"""Effects that cannot be, and effects that seldom are."""

import math

from systematic_review.checks.measures import Measure
from systematic_review.checks.results import Effect, Problem
from systematic_review.checks.sheet import Sheet

_VARIANCES = (1e-20, 1e20)
_LARGEST_LOG_RATIO = 30
_LARGEST_DIFFERENCE = 1e12
_SURPRISING_RATIO = 50
_SURPRISING_SMD = 3
_WIDE_RATIO = 1000
_WIDE_DIFFERENCE = {Measure.SMD: 4, Measure.RD: 1}
_WIDTH_IN_SE = 3.92


def check_effect(sheet: Sheet, measure: Measure, effect: Effect) -> bool:
    """False if the effect is beyond what can be pooled."""
    size = abs(effect.estimate)
    if not _VARIANCES[0] <= effect.variance <= _VARIANCES[1]:
        limits = f"{_VARIANCES[0]:g} to {_VARIANCES[1]:g}"
        sheet.error(Problem.IMPOSSIBLE_VALUE, f"The effect's variance is {effect.variance:.3g}, outside {limits}.")
        return False
    if size > (_LARGEST_LOG_RATIO if measure.is_ratio else _LARGEST_DIFFERENCE):
        scale = " on the log scale" if measure.is_ratio else ""
        sheet.error(Problem.IMPOSSIBLE_VALUE, f"An effect of {effect.estimate:.3g}{scale} is too large to be real.")
        return False
    if measure is Measure.RD and size > 1:
        sheet.error(
            Problem.IMPOSSIBLE_VALUE, "A risk difference lies between -1 and 1. Divide percentage points by 100."
        )
    elif measure is Measure.SMD and size > _SURPRISING_SMD:
        sheet.warn(Problem.IMPLAUSIBLE_EFFECT, f"An SMD of {effect.estimate:.3g} is rare. Are the SDs standard errors?")
    elif measure.is_ratio and size > math.log(_SURPRISING_RATIO):
        sheet.warn(Problem.IMPLAUSIBLE_EFFECT, f"A ratio of {measure.natural(effect.estimate):.3g} is rare. Check it.")
    widest = math.log(_WIDE_RATIO) if measure.is_ratio else _WIDE_DIFFERENCE.get(measure, math.inf)
    if _WIDTH_IN_SE * math.sqrt(effect.variance) > widest and not (effect.counts and effect.counts.has_zero_cell):
        sheet.warn(Problem.WIDE_INTERVAL, "The 95% interval is so wide that the study says almost nothing. Check it.")
    return True
