"""Effects from each arm's mean and SD, filled in from whatever else the arm reports."""

import math

from scipy.special import ndtri, poch, stdtrit

from systematic_review.checks.measures import Measure
from systematic_review.checks.quantiles import mean_from_quantiles, sd_from_quantiles, warn_if_skewed
from systematic_review.checks.records import Conversions, Distribution
from systematic_review.checks.results import Effect, Problem
from systematic_review.checks.sheet import Sheet, rounding

_SD_TOLERANCE = 0.1
_UNEQUAL_SD_FACTOR = 4


def effect_from_means(sheet: Sheet, measure: Measure, conversions: Conversions) -> Effect | None:
    for arm in sheet.arms():
        if arm.has("n"):
            _complete(arm, conversions)
    if not all(arm.has("mean", "sd", "n") for arm in sheet.arms()):
        return None
    smaller, larger = sorted(sheet.arms(), key=lambda arm: arm["sd"])
    if larger["sd"] > _UNEQUAL_SD_FACTOR * smaller["sd"] > 0:
        sheet.warn(
            Problem.UNEQUAL_SPREAD,
            f"{larger.show('sd')} is over {_UNEQUAL_SD_FACTOR} times {smaller.show('sd')}. Is one a standard error?",
        )
    return _mean_difference(sheet) if measure is Measure.MD else _hedges_g(sheet)


def _complete(arm: Sheet, conversions: Conversions) -> None:
    """The most exact source first: SD, standard error, confidence interval, then quantiles."""
    if arm.has("sd", "se"):
        _compare_sd_with_se(arm)
    if arm.has("ci_low", "ci_high"):
        _from_interval(arm, conversions.arm_ci)
    if arm.has("se") and not arm.has("sd"):
        arm.derive("sd", arm["se"] * math.sqrt(arm["n"]), "se * sqrt(n)", "SD from a standard error")
    if not arm.has("mean", "sd"):
        warn_if_skewed(arm)
    if not arm.has("mean"):
        mean_from_quantiles(arm, conversions.quantiles)
    if not arm.has("sd"):
        sd_from_quantiles(arm, conversions.quantiles)
        if arm.has("sd") and arm["sd"] == 0:
            arm.error(Problem.IMPOSSIBLE_VALUE, f"The quantiles have no spread, so {arm.name('sd')} would be 0.")


def _compare_sd_with_se(arm: Sheet) -> None:
    root = math.sqrt(arm["n"])
    slack = rounding(arm["se"]) * root + rounding(arm["sd"]) + _SD_TOLERANCE * arm["sd"]
    if abs(arm["se"] * root - arm["sd"]) > slack:
        arm.error(
            Problem.INCONSISTENT_VALUES,
            f"{arm.show('se')} and {arm.show('n')} give an SD of {arm['se'] * root:.4g}, not {arm.show('sd')}.",
        )


def _from_interval(arm: Sheet, distribution: Distribution) -> None:
    if not arm.has("mean") and not arm.has("median"):
        arm.derive("mean", (arm["ci_low"] + arm["ci_high"]) / 2, "(ci_low + ci_high) / 2", "middle of the interval")
    if arm.has("sd") or arm.has("se") or not arm.has("mean"):
        return
    tail = 0.5 + arm["level"] / 200
    if distribution == "t":
        critical = float(stdtrit(arm["n"] - 1, tail))
        text = "qt(0.5 + level / 200, n - 1)"
    else:
        critical = float(ndtri(tail))
        text = "qnorm(0.5 + level / 200)"
    se = (arm["ci_high"] - arm["ci_low"]) / (2 * critical)
    arm.derive("se", se, f"(ci_high - ci_low) / (2 * {text})", "standard error from a confidence interval")


def _mean_difference(sheet: Sheet) -> Effect:
    variance = sum(arm["sd"] ** 2 / arm["n"] for arm in sheet.arms())
    return Effect(
        sheet.derive("yi", sheet["mean_t"] - sheet["mean_c"], "mean_t - mean_c", "mean difference"),
        sheet.derive("vi", variance, "sd_t^2 / n_t + sd_c^2 / n_c", "mean difference"),
    )


def _hedges_g(sheet: Sheet) -> Effect | None:
    """With the exact small-sample correction, not the usual approximation to it."""
    method = "Hedges' g"
    n_t = sheet["n_t"]
    n_c = sheet["n_c"]
    df = sheet.derive("df", n_t + n_c - 2, "n_t + n_c - 2", method)
    pooled = math.sqrt(sum((arm["n"] - 1) * arm["sd"] ** 2 for arm in sheet.arms()) / df)
    if pooled == 0:
        sheet.error(Problem.IMPOSSIBLE_VALUE, "The pooled SD is 0, so the difference cannot be standardised.")
        return None
    sheet.derive("sd_pooled", pooled, "sqrt(((n_t - 1) * sd_t^2 + (n_c - 1) * sd_c^2) / df)", method)
    correction = float(poch((df - 1) / 2, 0.5)) / math.sqrt(df / 2)
    sheet.derive("j", correction, "gamma(df / 2) / (sqrt(df / 2) * gamma((df - 1) / 2))", method)
    g = correction * (sheet["mean_t"] - sheet["mean_c"]) / pooled
    return Effect(
        sheet.derive("yi", g, "j * (mean_t - mean_c) / sd_pooled", method),
        sheet.derive(
            "vi", 1 / n_t + 1 / n_c + g * g / (2 * (n_t + n_c)), "1/n_t + 1/n_c + yi^2 / (2 * (n_t + n_c))", method
        ),
    )
