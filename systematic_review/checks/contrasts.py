"""Effects that a study reports itself: a ratio or an estimate, with its interval or standard error."""

import math
from collections.abc import Iterator, Sequence

from scipy.special import ndtri

from systematic_review.checks.measures import Measure
from systematic_review.checks.results import CheckedRecord, Effect, Finding, Problem, Severity
from systematic_review.checks.sheet import Sheet, rounding

_OFF_CENTRE_SHARE = 0.1
_SE_TOLERANCE = 0.25
_RATIO_LIKE_MEAN = 0.5


def reported_estimate(sheet: Sheet, measure: Measure) -> tuple[float, float] | None:
    """The reported effect on the analysis scale, and how far rounding can have moved it."""
    if sheet.has("ratio"):
        return _on_analysis_scale(sheet, "ratio") if measure.is_ratio else None
    return _on_analysis_scale(sheet, "estimate") if sheet.has("estimate") else None


def effect_from_contrast(sheet: Sheet, measure: Measure) -> Effect | None:
    if (reported := reported_estimate(sheet, measure)) is None:
        return None
    if sheet.has("ratio", "estimate"):
        _compare_ratio_with_estimate(sheet, *reported)
    if sheet.has("ci_low", "ci_high"):
        if measure.is_ratio and not sheet.has("ratio") and _reads_as_ratio(sheet):
            return None
        _use_interval(sheet, *reported)
    if not sheet.has("se") and not sheet.has("variance"):
        return None
    if sheet.has("estimate"):
        estimate = sheet.derive("yi", sheet["estimate"], "estimate", "as reported")
    else:
        estimate = sheet.derive("yi", reported[0], "ln(ratio)", "log of a reported ratio")
    if sheet.has("se"):
        return Effect(estimate, sheet.derive("vi", sheet["se"] ** 2, "se^2", "variance from a standard error"))
    return Effect(estimate, sheet.derive("vi", sheet["variance"], "variance", "as reported"))


def unlogged_ratios(outcome: Sequence[CheckedRecord]) -> Iterator[tuple[int, Finding]]:
    """Logarithms of ratios gather round 0. A column of positive values round 1 probably holds the ratios."""
    bare = {
        index: record.values["estimate"]
        for index, record in enumerate(outcome)
        if record.effect and not record.effect.counts and "estimate" in record.values and "ratio" not in record.values
    }
    if len(bare) > 1 and min(bare.values()) > 0 and sum(bare.values()) / len(bare) > _RATIO_LIKE_MEAN:
        message = "Every 'estimate' is positive and is read as a logarithm. If they are ratios, put them under 'ratio'."
        yield next(iter(bare)), Finding(Problem.AMBIGUOUS_SCALE, Severity.WARNING, message)


def _on_analysis_scale(sheet: Sheet, name: str) -> tuple[float, float]:
    value = sheet[name]
    return (math.log(value), rounding(value) / value) if sheet.has("ratio") else (value, rounding(value))


def _compare_ratio_with_estimate(sheet: Sheet, log_ratio: float, slack: float) -> None:
    if abs(log_ratio - sheet["estimate"]) > 2 * (slack + rounding(sheet["estimate"])):
        sheet.error(
            Problem.INCONSISTENT_VALUES,
            f"{sheet.show('estimate')} must be the natural logarithm of {sheet.show('ratio')}, {log_ratio:.4g}.",
        )


def _critical(sheet: Sheet) -> float:
    return float(ndtri(0.5 + sheet["level"] / 200))


def _reads_as_ratio(sheet: Sheet) -> bool:
    """Refuse an `estimate` that sits in its interval as a ratio would: pooling it as a logarithm would be far out."""
    low = sheet["ci_low"]
    estimate = sheet["estimate"]
    high = sheet["ci_high"]
    if min(low, estimate) <= 0:
        return False
    if sheet.has("se"):
        width = 2 * _critical(sheet) * sheet["se"]
        is_logarithm = abs(high - low - width) < abs(math.log(high / low) - width)
    else:
        slack = rounding(estimate) + (rounding(low) + rounding(high)) / 2
        is_logarithm = abs((low + high) / 2 - estimate) <= slack < abs(math.sqrt(low * high) - estimate) / 2
    if is_logarithm:
        return False
    sheet.error(
        Problem.AMBIGUOUS_SCALE,
        f"{sheet.show('estimate')} and its interval may be a ratio, but 'estimate' is a logarithm. "
        "Put a ratio under 'ratio', or give a logarithm with 'se' and no interval.",
    )
    return True


def _use_interval(sheet: Sheet, estimate: float, slack: float) -> None:
    (low, low_slack), (high, high_slack) = (_on_analysis_scale(sheet, name) for name in ("ci_low", "ci_high"))
    limits_slack = (low_slack + high_slack) / 2
    allowed = _OFF_CENTRE_SHARE * (high - low)
    if low <= estimate <= high and abs((low + high) / 2 - estimate) > allowed + min(slack + limits_slack, allowed):
        sheet.warn(Problem.ASYMMETRIC_INTERVAL, "The effect is far from the middle of its interval. Check all three.")
    critical = _critical(sheet)
    se = (high - low) / (2 * critical)
    if sheet.has("se"):
        if abs(se - sheet["se"]) > _SE_TOLERANCE * se + limits_slack / critical + rounding(sheet["se"]):
            sheet.error(Problem.INCONSISTENT_VALUES, f"The interval gives an SE of {se:.4g}, not {sheet.show('se')}.")
    elif not sheet.has("variance"):
        width = "ln(ci_high) - ln(ci_low)" if sheet.has("ratio") else "ci_high - ci_low"
        formula = f"({width}) / (2 * qnorm(0.5 + level / 200))"
        sheet.derive("se", se, formula, "standard error from a confidence interval")
