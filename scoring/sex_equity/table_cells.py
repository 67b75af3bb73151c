"""Read the count in a table's cell, and check that it is a count and not a percentage."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

_COUNT = r"(?P<n>\d{1,8})"
_SIZE = r"(?P<size>\d{1,8})"
_PERCENT = r"(?P<percent>\d{1,3}(?:\.\d+)?)"
# "12", "12 (60%)", "12/20 (60.0)"
_COUNT_FIRST = re.compile(rf"{_COUNT}(?: ?/ ?{_SIZE})?(?:(?: ?\(|, | ){_PERCENT}%?\)?)?")
# "60% (12)", "60.0 (n = 12/20)"
_PERCENT_FIRST = re.compile(rf"{_PERCENT}%? ?\((?:n ?= ?)?{_COUNT}(?:/{_SIZE})?\)")
# A label that announces that order: "female, % (n)".
_SAYS_PERCENT_FIRST = re.compile(r"% ?\((?:n|no)\b")
# A cell that shows it: "60.0", "60%".
_STARTS_WITH_PERCENT = re.compile(r"\d+(?:\.\d+%?|%)")
# "12/8", "12 (60%)/8 (40%)", "12:8 (60/40)"
_TWO_COUNTS = re.compile(r"(\d{1,8})(?: ?\([\d.]+%?\))? ?[/:] ?(\d{1,8})(?: ?\([\d.%/: ]+\))?")
# A label that promises counts: "women, no. (%)".
_SAYS_COUNT = re.compile(r"\b(?:n|no|number|count|freq\w*)\b")

# In percentage points.
_PERCENT_TOLERANCE = 2.0
# The two sexes must fill this much of a column. The rest may be people whose sex is missing or other.
_LEAST_FILLED = 0.9


@dataclass(frozen=True, slots=True)
class CellCount:
    n: int
    percent: float | None = None
    size: int | None = None


def one_count(text: str, label: str) -> CellCount | None:
    is_percent_first = _SAYS_PERCENT_FIRST.search(label) or _STARTS_WITH_PERCENT.match(text)
    form = _PERCENT_FIRST if is_percent_first else _COUNT_FIRST
    found = form.fullmatch(text)
    if found is None:
        return None
    return CellCount(
        n=int(found["n"]),
        percent=float(found["percent"]) if found["percent"] else None,
        size=int(found["size"]) if found["size"] else None,
    )


def two_counts(text: str) -> list[CellCount] | None:
    found = _TWO_COUNTS.fullmatch(text)
    return [CellCount(int(digits)) for digits in found.groups()] if found else None


def are_counts(counts: Sequence[CellCount], size: int | None, labels: str) -> bool:
    """Check the numbers against the column's size and their own percentages, so that no percentage passes for one."""
    added = sum(count.n for count in counts)
    has_both_sexes = len(counts) == 2
    if size is not None and (added > size or (has_both_sexes and added < _LEAST_FILLED * size)):
        return False

    fill_column = has_both_sexes and added == size
    if all(count.percent is not None for count in counts):
        return fill_column or _match_percentages(counts, whole=added if has_both_sexes else size)
    may_be_percentages = 99 <= added <= 101 and not fill_column
    if has_both_sexes and not may_be_percentages and "ratio" not in labels:
        return True
    if "%" not in labels:
        return True
    return not has_both_sexes and bool(_SAYS_COUNT.search(labels))


def _match_percentages(counts: Sequence[CellCount], whole: int | None) -> bool:
    if not whole:
        return True  # there is nothing to check them against
    return all(abs(100 * count.n / whole - (count.percent or 0)) <= _PERCENT_TOLERANCE for count in counts)
