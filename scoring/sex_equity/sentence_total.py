"""The one total by sex that a sentence gives, or none where its numbers may be of only some of the people."""

import re

from scoring.sex_equity.counted import (
    ALLOCATED,
    ENROLLED,
    FINAL_SAMPLE,
    LEFT,
    ONE_GROUP,
    SCREENED,
    TAKEN_IN,
    Counted,
)
from scoring.sex_equity.findings import Composition, add_up
from scoring.sex_equity.groups import Group
from scoring.sex_equity.wording import either

# "10 women in each arm"
_PER_GROUP = re.compile(r"\b(?:each (?:group|arm|of the)|in each|per (?:group|arm)|groups of|pairs|respectively)\b")
_HAS_NO_VERB = r"(?!.*\b(?:were|was|had|did|[a-z]{3,}ed)\b)"
# A sample that no verb of enrolment introduces: "of 120 women", "(n = 120)", "40 women with migraine".
_NAMES_SAMPLE = re.compile(either(r"^of ", r"n ?= ?\d", rf"^\d{_HAS_NO_VERB}.*\b(?:aged?|with)\b"))
# A later group may be part of an earlier one, so that they cannot be added up.
_NESTED = re.compile(
    either(
        # "of 90 patients (40 women), 70 (30 women) completed"
        r"^of ",
        r"\b(?:completed|among|of (?:whom|which|these|them)|final|analy[sz]\w+|each)\b",
        # "90 (40 women) were enrolled and 70 (30 women) responded". Controls would be further people.
        r"\) were (?:enroll?ed|recruited|included|randomi[sz]ed),? and \d(?!.*\b(?:controls?|healthy)\b)",
    )
)
# Before a count, another that it is set beside: "20 controls and ".
_JOINED_TO_NUMBER = re.compile(r"\d (?:\S+ ){0,4}(?:and|versus|vs\.?) $")
# Before a count, a sign that it is not everyone: "30 of the ", or an opening bracket.
_PART_BEFORE = re.compile(r"(?:\d (?:out )?of (?:the )?|\()$")
# After a count, a sign that it is not everyone.
_PART_AFTER = re.compile(
    either(
        # " women (25%)", " women in the placebo group"
        r" (?:\S+ ){0,4}(?:\(\d\d?(?:\.\d+)?%\)|in the (?:\S+ ){1,3}(?:group|arm)\b)",
        # " women were screened"
        r" [^,;:]{0,80} were screened\b",
        # " (100%)"
        r" \([\d.]+%\)",
    )
)
# After a count of people who were screened, the number who got in.
_SOME_TAKEN_IN = re.compile(
    either(
        # "of whom 210 (23%) were randomised"
        rf"(?:[,;]|\band|\bof (?:whom|which|these|them)) \d+(?: \([\d.]+%\))? (?:[a-z]+ ){{0,4}}{TAKEN_IN.pattern}",
        # "and enrolled 210"
        rf"\band {TAKEN_IN.pattern} \d",
    )
)
# In percentage points: papers round their shares, and some cut them off.
_PERCENT_TOLERANCE = 1.5
# How many characters before a count may hold another that it is joined to.
_LEAD_OF_COUNT = 60


def mixed_total(sentence: Counted) -> Group | None:
    """The one group of a sentence, the total that it goes on to divide, or the sum of groups side by side."""
    if not all(group.splits and _adds_up(group) for group in sentence.groups):
        return None
    first, *rest = sentence.groups
    if not rest:
        return None if _is_one_of_several(first, sentence.text) else first
    if len(rest) > 1 and first.total == sum(group.total or 0 for group in rest):
        return first
    return None if _groups_may_overlap(sentence.text) else _sum_of(sentence.groups)


def single_sex_total(sentence: Counted, composition: Composition) -> Group | None:
    """A bare "120 women" is everyone only where it is said to be who took part, with no other group beside it."""
    first = sentence.groups[0]
    text = sentence.text
    count = first.female if composition is Composition.FEMALE_ONLY else first.male
    number = re.search(rf"\b{count}\b", text)
    if not count or not number:
        return None
    says_who_took_part = ENROLLED.search(text) or _NAMES_SAMPLE.search(text)
    if not says_who_took_part or LEFT.search(text) or _is_a_part(text, number) or _were_only_screened(text, number):
        return None

    # The sentence's other numbers of people must be these same people, divided.
    others = [size for size in sentence.sizes if not size.start <= number.start() < size.end]
    add_up_to_count = len(others) > 1 and sum(size.n for size in others) == count
    are_arms = all(size.noun is None and size.n < count and ALLOCATED.search(text, 0, size.start) for size in others)
    return Group(female=first.female, male=first.male) if add_up_to_count or are_arms else None


def _is_one_of_several(group: Group, text: str) -> bool:
    before_brackets = text.partition("(")[0]
    if _PER_GROUP.search(before_brackets):
        return True
    if group.size is not None:
        return False
    if group.counts_both_sexes:
        # Here "respectively" only pairs each sex with its age or the like.
        text = text.replace("respectively", "")
    return bool(_PER_GROUP.search(text) or ONE_GROUP.search(before_brackets))


def _groups_may_overlap(text: str) -> bool:
    # One "final sample" names the whole. Any further "final" may name a part of it.
    is_nested = _NESTED.search(FINAL_SAMPLE.sub("", text, count=1))
    return bool(is_nested or LEFT.search(text) or SCREENED.search(text))


def _sum_of(groups: list[Group]) -> Group | None:
    size = add_up([group.total for group in groups])
    female = add_up([group.female for group in groups])
    male = add_up([group.male for group in groups])
    return Group(size, female, male, splits=True) if size and (female or male) else None


def _is_a_part(text: str, number: re.Match[str]) -> bool:
    before = text[: number.start()]
    return bool(
        ONE_GROUP.search(before)
        or _PER_GROUP.search(before)
        or _JOINED_TO_NUMBER.search(before[-_LEAD_OF_COUNT:])
        or _PART_BEFORE.search(before)
        or _PART_AFTER.match(text, number.end())
    )


def _were_only_screened(text: str, number: re.Match[str]) -> bool:
    if not SCREENED.search(text):
        return False
    return not TAKEN_IN.search(text) or bool(_SOME_TAKEN_IN.search(text, number.end()))


def _adds_up(group: Group) -> bool:
    """Whether a group's counts agree with its size and with its stated share."""
    if group.size is None:
        return True
    if group.counts_both_sexes:
        return group.total == group.size
    one_sex = group.female or group.male
    if one_sex is None or group.female_percent is None:
        return (one_sex or 0) <= group.size
    stated_percent = group.female_percent if group.female else 100 - group.female_percent
    return abs(100 * one_sex / group.size - stated_percent) <= _PERCENT_TOLERANCE
