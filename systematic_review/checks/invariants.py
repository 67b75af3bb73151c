"""What must hold of reported numbers, whatever the study found."""

from itertools import pairwise

from systematic_review.checks.measures import Measure
from systematic_review.checks.results import Problem
from systematic_review.checks.sheet import Sheet

_SMALLEST = 1e-50
_LARGEST = 1e12
_DEFAULT_LEVEL = 95.0


def check_invariants(sheet: Sheet, measure: Measure) -> bool:
    """Record each breach. False if one of them leaves nothing to calculate with."""
    if extreme := [name for name, value in sheet.values.items() if value and not _SMALLEST <= abs(value) <= _LARGEST]:
        limits = f"{_SMALLEST:g} to {_LARGEST:g}"
        return _impossible(sheet, f"The size of {sheet.show(extreme[0])} is outside {limits}. Use other units.")
    sound = [_level(sheet), _spread(sheet, "se", "variance"), _interval(sheet, "ratio", "estimate")]
    if measure.is_ratio and sheet.has("ratio"):
        sound += [_above_zero(sheet, name) for name in ("ratio", "ci_low") if sheet.has(name)]
    for arm in sheet.arms():
        sound.append(_size(arm, smallest=2 if measure.from_means else 1))
        if measure.from_means:
            sound += [_spread(arm, "sd", "se"), _interval(arm, "mean"), _quantiles(arm)]
        else:
            sound += [_events(arm), _percent(arm)]
    return all(sound)


def _impossible(sheet: Sheet, message: str) -> bool:
    sheet.error(Problem.IMPOSSIBLE_VALUE, message)
    return False


def _level(sheet: Sheet) -> bool:
    if not sheet.has("level"):
        if any(name.startswith("ci_") for name in sheet.values):
            sheet.values["level"] = _DEFAULT_LEVEL
        return True
    if 0.5 <= sheet["level"] < 1:
        sheet.derive("level", 100 * sheet["level"], "100 * level", "a fraction as a percentage")
    return 50 <= sheet["level"] <= 99.999 or _impossible(
        sheet, f"{sheet.show('level')} is no confidence level. Write a percentage, such as 95."
    )


def _above_zero(sheet: Sheet, name: str) -> bool:
    return sheet[name] > 0 or _impossible(
        sheet, f"{sheet.show(name)} must be above 0 for a ratio. A logarithm belongs in 'estimate'."
    )


def _whole(arm: Sheet, name: str) -> None:
    if not arm[name].is_integer():
        _impossible(arm, f"{arm.show(name)} counts people, so it must be a whole number.")


def _size(arm: Sheet, smallest: int) -> bool:
    if not arm.has("n"):
        return True
    if arm["n"] < smallest:
        return _impossible(arm, f"{arm.show('n')} must be {smallest} or more.")
    _whole(arm, "n")
    return True


def _events(arm: Sheet) -> bool:
    if not arm.has("events"):
        return True
    if arm["events"] < 0:
        return _impossible(arm, f"{arm.show('events')} is negative.")
    if arm.has("n") and arm["events"] > arm["n"]:
        return _impossible(arm, f"{arm.show('events')} is more than {arm.show('n')}. Count each participant once.")
    _whole(arm, "events")
    return True


def _percent(arm: Sheet) -> bool:
    if not arm.has("percent") or 0 <= arm["percent"] <= 100:
        return True
    return _impossible(arm, f"{arm.show('percent')} must be from 0 to 100.")


def _spread(sheet: Sheet, *names: str) -> bool:
    given = [name for name in names if sheet.has(name)]
    for name in given:
        if sheet[name] <= 0:
            _impossible(sheet, f"{sheet.show(name)} must be above 0.")
    return all(sheet[name] >= 0 for name in given)


def _interval(sheet: Sheet, *centres: str) -> bool:
    if not sheet.has("ci_low", "ci_high"):
        return True
    limits = f"{sheet.show('ci_low')} to {sheet.show('ci_high')}"
    if sheet["ci_low"] >= sheet["ci_high"]:
        return _impossible(sheet, f"The interval from {limits} must rise.")
    centre = next(filter(sheet.has, centres), None)
    if centre and not sheet["ci_low"] <= sheet[centre] <= sheet["ci_high"]:
        sheet.error(Problem.INCONSISTENT_VALUES, f"{sheet.show(centre)} is outside its interval, {limits}.")
    return True


def _quantiles(arm: Sheet) -> bool:
    for lower, upper in pairwise(filter(arm.has, ("min", "q1", "median", "q3", "max"))):
        if arm[lower] > arm[upper]:
            return _impossible(arm, f"{arm.show(lower)} is above {arm.show(upper)}.")
    if arm.has("min", "mean", "max") and not arm["min"] <= arm["mean"] <= arm["max"]:
        limits = f"{arm.show('min')} to {arm.show('max')}"
        arm.error(Problem.INCONSISTENT_VALUES, f"{arm.show('mean')} is outside its range, {limits}.")
    return True
