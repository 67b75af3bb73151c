"""Effects from events and totals, or from percentages."""

import math

from systematic_review.checks.measures import Measure
from systematic_review.checks.results import Counts, Effect, Problem
from systematic_review.checks.sheet import Sheet, rounding

CONTINUITY_CORRECTION = 0.5


def effect_from_counts(sheet: Sheet, measure: Measure) -> Effect | None:
    """A table with a zero cell gets 0.5 added to all four cells, for the risk difference too."""
    treatment, control = sheet.arms()
    _compare_percentages(treatment, control)
    for arm in (treatment, control):
        if arm.has("percent", "n") and not arm.has("events"):
            _events_from_percent(arm)
    if not sheet.has("events_t", "n_t", "events_c", "n_c"):
        return None
    counts = Counts(treatment["events"], treatment["n"], control["events"], control["n"])
    a, b, c, d = _cells(sheet, counts)
    if measure is Measure.RR:
        estimate = math.log(a) - math.log(a + b) - math.log(c) + math.log(c + d), "ln((a / (a + b)) / (c / (c + d)))"
        variance = b / a / (a + b) + d / c / (c + d), "1/a - 1/(a + b) + 1/c - 1/(c + d)"
    elif measure is Measure.OR:
        estimate = math.log(a) - math.log(b) - math.log(c) + math.log(d), "ln((a * d) / (b * c))"
        variance = 1 / a + 1 / b + 1 / c + 1 / d, "1/a + 1/b + 1/c + 1/d"
    else:
        estimate = a / (a + b) - c / (c + d), "a / (a + b) - c / (c + d)"
        variance = a * b / (a + b) ** 3 + c * d / (c + d) ** 3, "a * b / (a + b)^3 + c * d / (c + d)^3"
    method = f"{measure.label.lower()} from a 2x2 table"
    return Effect(sheet.derive("yi", *estimate, method), sheet.derive("vi", *variance, method), counts)


def _cells(sheet: Sheet, counts: Counts) -> list[float]:
    cells = {
        "a": (counts.events_t, "events_t"),
        "b": (counts.n_t - counts.events_t, "n_t - events_t"),
        "c": (counts.events_c, "events_c"),
        "d": (counts.n_c - counts.events_c, "n_c - events_c"),
    }
    if not counts.has_zero_cell:
        return [sheet.derive(name, value, formula, "2x2 table") for name, (value, formula) in cells.items()]
    return [
        sheet.derive(name, value + CONTINUITY_CORRECTION, f"{formula} + 0.5", "2x2 table with a zero cell")
        for name, (value, formula) in cells.items()
    ]


def _gives(arm: Sheet, percent: float) -> bool:
    """Whether the arm's share of events is `percent` when rounded or truncated, as papers do both."""
    return -rounding(percent) <= 100 * arm["events"] / arm["n"] - percent < 1.999 * rounding(percent)


def _events_from_percent(arm: Sheet) -> None:
    percent = arm["percent"]
    n = arm["n"]
    if 0 < percent < 1:
        arm.warn(Problem.AMBIGUOUS_SCALE, f"{arm.show('percent')} is read as under 1%, not as a fraction.")
    events = math.floor(percent * n / 100 + 0.5)
    arm.derive("events", min(events, n), "round(percent * n / 100)", "events from a percentage")
    if not _gives(arm, percent):
        arm.error(
            Problem.INCONSISTENT_VALUES,
            f"No count out of {arm.show('n')} gives {arm.show('percent')}. Check the denominator, and that the "
            "percentage is not a fraction or a Kaplan-Meier estimate.",
        )
    elif (slack := rounding(percent) * n / 100) >= 1:
        arm.warn(Problem.INEXACT_EVENTS, f"{arm.show('percent')} fixes {arm.show('events')} only within {slack:.0f}.")


def _compare_percentages(treatment: Sheet, control: Sheet) -> None:
    complete = [arm for arm in (treatment, control) if arm.has("events", "n", "percent")]
    wrong = [arm for arm in complete if not _gives(arm, arm["percent"])]
    if len(wrong) == 2 and _gives(treatment, control["percent"]) and _gives(control, treatment["percent"]):
        treatment.error(Problem.SUSPECTED_ARM_SWAP, "Each arm's counts give the other arm's percentage.")
        return
    for arm in wrong:
        share = f"{100 * arm['events'] / arm['n']:.3g}%"
        arm.error(
            Problem.INCONSISTENT_VALUES,
            f"{arm.show('events')} of {arm.show('n')} is {share}, not {arm.show('percent')}.",
        )
