"""Whether a count covers everyone in a study, or only one group of several."""

import re

from scoring.sex_equity.counted import ALLOCATED, LEFT, ONE_GROUP, SCREENED, TAKEN_IN, Counted
from scoring.sex_equity.groups import Group
from scoring.sex_equity.tallies import Size
from scoring.sex_equity.wording import BREAKS, NUMBER

# A number that no unit or linking word follows: "40 women".
_POSSIBLE_COUNT = re.compile(rf"{NUMBER} (?!{BREAKS}\b)")
# A further such number, whatever its noun, unless it is a dose: "and 20 controls", "versus 35 non-responders".
_JOINED_NUMBER = re.compile(
    rf"\b(?:and|plus|versus|vs\.?|with|to) (?:in )?(?P<n>{NUMBER}) (?!{BREAKS}\b|micro|iu\b)[a-z]"
)
_INNERMOST_BRACKETS = re.compile(r"\([^()]*\)")
# Words that mark a comparison group: "20 matched controls".
_MORE_PEOPLE = re.compile(r"\b(?:controls?|healthy|normal|matched|comparison|second)\b")
# How many characters on either side of a number may hold such a word.
_AROUND_NUMBER = 20
# How many characters make up a sentence's opening, as in "in study 2,".
_OPENING = 12


def is_everyone(whole: Group, sentence: Counted, others: list[Counted]) -> bool:
    """False where the record counts more people than the `whole` of this sentence, or a further group beside them."""
    if whole.total is None:
        return len(sentence.sizes) <= 1 and not any(other.splits for other in others)
    if _has_further_numbers(sentence, whole, whole.total):
        return False
    return not any(_counts_further_people(other, sentence, whole.total) for other in others)


def _has_further_numbers(sentence: Counted, whole: Group, total: int) -> bool:
    """Whether the counting sentence itself has people who are not in its total."""
    accounted_for = {total} | {n for group in sentence.groups for n in (group.size, group.female, group.male)}
    unexplained = [size.n for size in sentence.sizes if size.n not in accounted_for]
    chosen_from_screened = TAKEN_IN.search(sentence.text) and SCREENED.search(sentence.text)
    if whole.splits and max(unexplained, default=0) > total and not chosen_from_screened:
        return True

    joined = _joined_numbers(sentence.text)
    if sum(unexplained) == total:  # they divide the total, and add nobody
        joined = [n for n in joined if n not in unexplained]
    # One "and" may stand between each two groups, and one between the sexes.
    expected_joins = len(sentence.groups) - 1 + int(whole.counts_both_sexes)
    return len(joined) > expected_joins or not accounted_for.issuperset(joined)


def _joined_numbers(text: str) -> list[int]:
    """The 20 of "40 women with PCOS and 20 controls"; not the numbers in brackets, or of arms after allocation."""
    for _ in range(2):  # brackets, and brackets within them
        text = _INNERMOST_BRACKETS.sub("", text)
    text = text.replace("  ", " ")
    first_count = _POSSIBLE_COUNT.search(text)
    start = first_count.end() if first_count else 0
    allocation = ALLOCATED.search(text, start)
    end = allocation.start() if allocation else len(text)
    return [int(found["n"]) for found in _JOINED_NUMBER.finditer(text, start, end)]


def _counts_further_people(other: Counted, counting: Counted, total: int) -> bool:
    numbers = [size.n for size in other.sizes]
    group_totals = [group.total or 0 for group in other.groups]
    if max(numbers + group_totals) > total:
        # More people may have been screened than were taken in.
        return not (TAKEN_IN.search(counting.text) and SCREENED.search(other.text))
    if LEFT.search(other.text) or "completed" in other.text:
        return False

    arms = [group for group in other.groups if group.splits]
    if arms:
        divide_total = len(arms) > 1 and sum(arm.total or 0 for arm in arms) == total
        are_same_people = arms == counting.groups or divide_total
        return not are_same_people or bool(ONE_GROUP.search(other.text[:_OPENING]))
    if len(numbers) > 1 and sum(numbers) == total:
        return False
    return any(_is_further_group(size, other, counting, total) for size in other.sizes if size.noun)


def _is_further_group(size: Size, other: Counted, counting: Counted, total: int) -> bool:
    """Controls that the counting sentence did not name. A like number of "healthy" people is the same ones again."""
    words = set(_MORE_PEOPLE.findall(other.text, max(0, size.start - _AROUND_NUMBER), size.end + _AROUND_NUMBER))
    if not words:
        return False
    may_be_same_people = words <= {"healthy", "normal"} and size.n == total and "patients" not in counting.text
    return not may_be_same_people
