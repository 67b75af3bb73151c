"""An arm's mean and SD from its median, quartiles and range (Hozo 2005, Wan 2014, Luo 2018, Shi 2020)."""

import math

from scipy.special import ndtri

from systematic_review.checks.records import QuantileMethod
from systematic_review.checks.results import Problem
from systematic_review.checks.sheet import Sheet

_RANGE_SD = "(max - min) / (2 * qnorm((n - 0.375) / (n + 0.25)))"
_IQR_SD = "(q3 - q1) / (2 * qnorm((0.75 * n - 0.125) / (n + 0.25)))"


def mean_from_quantiles(arm: Sheet, method: QuantileMethod) -> None:
    """Hozo has no formula for quartiles, so Wan's stands in."""
    if not arm.has("median") or not (arm.has("min", "max") or arm.has("q1", "q3")):
        return
    if method == "luo":
        arm.derive("mean", *_luo_mean(arm), "Luo 2018")
    elif method == "hozo" and arm.has("min", "max"):
        small = (arm["min"] + 2 * arm["median"] + arm["max"]) / 4, "(min + 2 * median + max) / 4"
        arm.derive("mean", *(small if arm["n"] <= 25 else (arm["median"], "median")), "Hozo 2005")
    else:
        arm.derive("mean", *_wan_mean(arm), "Wan 2014")


def sd_from_quantiles(arm: Sheet, method: QuantileMethod) -> None:
    n = arm["n"]
    has_range = arm.has("min", "max")
    has_quartiles = arm.has("q1", "q3")
    if method == "hozo" and has_range and (n > 15 or arm.has("median")):
        arm.derive("sd", *_hozo_sd(arm), "Hozo 2005")
    elif has_range and has_quartiles and method == "luo":
        weight = 1 / (1 + 0.07 * n**0.6)
        formula = f"({_RANGE_SD} + 0.07 * n^0.6 * {_IQR_SD}) / (1 + 0.07 * n^0.6)"
        arm.derive("sd", weight * _range_sd(arm) + (1 - weight) * _iqr_sd(arm), formula, "Shi 2020")
    elif has_range and has_quartiles:
        arm.derive("sd", (_range_sd(arm) + _iqr_sd(arm)) / 2, f"({_RANGE_SD} + {_IQR_SD}) / 2", "Wan 2014")
    elif has_range:
        arm.derive("sd", _range_sd(arm), _RANGE_SD, "Wan 2014")
    elif has_quartiles:
        arm.derive("sd", _iqr_sd(arm), _IQR_SD, "Wan 2014")


def warn_if_skewed(arm: Sheet) -> None:
    """The conversions assume a normal distribution. About 5% of normal samples pass each of these limits."""
    n = arm["n"]
    limits = {("min", "max"): 1 / math.log(n + 9) + 2.5 / (n + 1), ("q1", "q3"): 2.65 / math.sqrt(n) - 6 / n**2}
    for (low, high), limit in limits.items():
        if arm.has(low, "median", high) and abs(arm[low] + arm[high] - 2 * arm["median"]) > limit * (
            arm[high] - arm[low]
        ):
            arm.warn(
                Problem.SKEWED_DATA,
                f"{arm.show('median')} is far from midway between {arm.show(low)} and {arm.show(high)}, "
                "so a mean or SD derived from them may be biased.",
            )
            return


def _range_sd(arm: Sheet) -> float:
    return (arm["max"] - arm["min"]) / (2 * float(ndtri((arm["n"] - 0.375) / (arm["n"] + 0.25))))


def _iqr_sd(arm: Sheet) -> float:
    return (arm["q3"] - arm["q1"]) / (2 * float(ndtri((0.75 * arm["n"] - 0.125) / (arm["n"] + 0.25))))


def _hozo_sd(arm: Sheet) -> tuple[float, str]:
    width = arm["max"] - arm["min"]
    if arm["n"] <= 15:
        lean = arm["min"] - 2 * arm["median"] + arm["max"]
        return math.sqrt((lean**2 / 4 + width**2) / 12), "sqrt(((min - 2 * median + max)^2 / 4 + (max - min)^2) / 12)"
    divisor = 4 if arm["n"] <= 70 else 6
    return width / divisor, f"(max - min) / {divisor}"


def _wan_mean(arm: Sheet) -> tuple[float, str]:
    if not arm.has("q1", "q3"):
        return (arm["min"] + 2 * arm["median"] + arm["max"]) / 4, "(min + 2 * median + max) / 4"
    inner = arm["q1"] + arm["median"] + arm["q3"]
    if not arm.has("min", "max"):
        return inner / 3, "(q1 + median + q3) / 3"
    return (arm["min"] + 2 * inner + arm["max"]) / 8, "(min + 2 * (q1 + median + q3) + max) / 8"


def _luo_mean(arm: Sheet) -> tuple[float, str]:
    """The median, moved towards the middle of the range and of the quartiles by weights that depend on n."""
    n = arm["n"]
    if not arm.has("q1", "q3"):
        pulls = {("min", "max"): (4 / (4 + n**0.75), "4 / (4 + n^0.75)")}
    elif not arm.has("min", "max"):
        pulls = {("q1", "q3"): (0.7 + 0.39 / n, "(0.7 + 0.39 / n)")}
    else:
        pulls = {
            ("min", "max"): (2.2 / (2.2 + n**0.75), "2.2 / (2.2 + n^0.75)"),
            ("q1", "q3"): (0.7 - 0.72 / n**0.55, "(0.7 - 0.72 / n^0.55)"),
        }
    mean = arm["median"]
    formula = "median"
    for (low, high), (weight, text) in pulls.items():
        mean += weight * ((arm[low] + arm[high]) / 2 - arm["median"])
        formula += f" + {text} * (({low} + {high}) / 2 - median)"
    return mean, formula
