"""Whether a count covers everyone in a study, or only one group of several."""

import re

from scoring.sex_equity.counted import ALLOCATED, LEFT, ONE_GROUP, SCREENED, TAKEN_IN, Counted
from scoring.sex_equity.statements import Statement
from scoring.sex_equity.tallies import Group, Size
from scoring.sex_equity.wording import BREAKS, NUMBER

_JOINED_NUMBER = re.compile(
    rf"\b(?:and|plus|versus|vs\.?|with|to) (?:in )?(?P<n>{NUMBER}) (?!{BREAKS}\b|micro|iu\b)[a-z]"
)
_BRACKETS = re.compile(r"\([^()]*\)")
_MORE_PEOPLE = re.compile(r"\b(?:controls?|healthy|normal|matched|comparison|second)\b")


def is_everyone(whole: Group, first: Counted, others: list[Counted]) -> bool:
    """False where the record counts more people than these, or a further group beside them."""
    total, text = whole.total, first.statement.text
    if total is None:
        return len(first.sizes) <= 1 and not any(group.splits for each in others for group in each.groups)
    described = {total} | {n for group in first.groups for n in (group.size, group.female, group.male)}
    beside = {size.n for size in first.sizes} - described if whole.splits else set()
    is_intake = TAKEN_IN.search(text) is not None
    if max(beside, default=0) > total and not (is_intake and SCREENED.search(text)):
        return False
    parts = [size.n for size in first.sizes if size.n not in described]
    joined = [n for n in _joined_numbers(text) if not (sum(parts) == total and n in parts)]
    if len(joined) > len(first.groups) - 1 + (None not in (whole.female, whole.male)) or set(joined) - described:
        return False
    return not any(_counts_further_people(other, first, total, is_intake) for other in others)


def _joined_numbers(text: str) -> list[int]:
    """The 20 of "40 women with PCOS and 20 controls"; not the numbers in brackets, or of arms after allocation."""
    outside = _BRACKETS.sub("", _BRACKETS.sub("", text)).replace("  ", " ")
    first = re.search(rf"{NUMBER} (?!{BREAKS}\b)", outside)
    allocated = ALLOCATED.search(outside, first.end() if first else 0)
    end = allocated.start() if allocated else len(outside)
    return [int(found["n"]) for found in _JOINED_NUMBER.finditer(outside, first.end() if first else 0, end)]


def _counts_further_people(other: Counted, first: Counted, total: int, is_intake: bool) -> bool:
    text = other.statement.text
    numbers = [size.n for size in other.sizes]
    if max([*numbers, *(group.total or 0 for group in other.groups)]) > total:
        return not (is_intake and SCREENED.search(text))
    arms = [group for group in other.groups if group.splits]
    is_same_people = arms == first.groups or (len(arms) > 1 and sum(group.total or 0 for group in arms) == total)
    if LEFT.search(text) or "completed" in text or (arms and is_same_people and not ONE_GROUP.search(text[:12])):
        return False
    if arms:
        return True
    if len(numbers) > 1 and sum(numbers) == total:
        return False
    return any(_is_further_group(text, size, total, first.statement) for size in other.sizes if size.noun)


def _is_further_group(text: str, size: Size, total: int, first: Statement) -> bool:
    """Controls that the counting sentence did not name. A like number of "healthy" people is the same ones again."""
    words = set(_MORE_PEOPLE.findall(text, max(0, size.start - 20), size.end + 20))
    return bool(words - {"healthy", "normal"}) or (bool(words) and (size.n != total or "patients" in first.text))
