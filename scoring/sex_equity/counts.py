"""From the groups that sentences count to the whole population's numbers, or to none where that is not certain."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from scoring.sex_equity.findings import Composition, Headcount, add_up
from scoring.sex_equity.statements import Role, Statement
from scoring.sex_equity.tallies import Group, Size, groups_in, sizes_in
from scoring.sex_equity.wording import BREAKS, NUMBER

ENROLLED = re.compile(
    r"\b(?:enroll?(?:ed|ing)|recruit(?:ed|ing)|randomi[sz]ed|randomly|assigned|allocated"
    r"|includ(?:ed|ing)|participa(?:ted|ting)"
    r"|took part|entered|stud(?:ied|y)|compris(?:ed|ing)|consist(?:ed|ing)|involv(?:ed|ing)"
    r"|total of|cohort|sample|series"
    r"|trial|examined|evaluated|investigated|assessed|analy[sz]ed|interviewed|surveyed|reviewed|underwent|volunteered"
    r"|received|volunteers|participants|subjects|tested|scanned|divided|followed|conducted"
    r"|performed|selected|were (?:treated|given))\b"
)
_TAKEN_IN = re.compile(r"\b(?:enroll?ed|randomi[sz]ed|randomly|included|participated|took part|entered)\b")
_SCREENED = re.compile(r"\b(?:screened|eligible|eligibility|invited|approached|contacted|identified|referred)\b")
_LEFT = re.compile(
    r"\b(?:excluded|withdr[ae]wn?|dropped|discontinued|lost to|died|declined|refused|removed|discarded|developed"
    r"|occurred|experienced|remaining|subgroup|subset|subsample)\b"
)
_FINAL_SAMPLE = re.compile(
    r"\bfinal (?:\w+ )?(?:sample|cohort|population|analys[ie]s)\b|\b(?:the remaining|leaving(?: a total of)?) \d"
)
_NOT_ANALYSED = re.compile(
    r"\b(?:exclu|discard|remov|dropp)\w+ from (?:\w+ ){0,3}analys|\bdata\b[^.;]{0,60} (?:excluded|discarded)\b"
    r"|\b(?:was|were|be|we) (?:excluded|discarded)\b[^.;]{0,40}\b(?:motion|movements?|artifacts?|technical)\b"
)
_PLANNED = re.compile(r"\b(?:will|plan(?:ned)? to|aims? to|to be (?:enrolled|recruited)|sample size|needed|power)\b")
_PER_GROUP = re.compile(r"\b(?:each (?:group|arm|of the)|in each|per (?:group|arm)|groups of|pairs|respectively)\b")
_ONE_GROUP = re.compile(
    r"\b(?:(?:group|study|experiment|cohort|arm) (?:\d|[ab]|i+)\b|(?:first|second|another|additional|however)\b"
    r"|(?:control|case|patient|intervention|experimental|treatment|placebo) (?:group|arm)|controls\b)"
)
# A structured abstract often gives its participants without a verb: "Forty women aged 45 to 60."
_NAMES_SAMPLE = re.compile(r"^of |n ?= ?\d|^\d(?!.*\b(?:were|was|had|did|[a-z]{3,}ed)\b).*\b(?:aged?|with)\b")
_ALLOCATED = re.compile(r"\b(?:random\w+|assigned|allocated|divided)\b")
_JOINED_NUMBER = re.compile(
    rf"\b(?:and|plus|versus|vs\.?|with|to) (?:in )?(?P<n>{NUMBER}) (?!{BREAKS}\b|micro|iu\b)[a-z]"
)
_JOINED_TO_NUMBER = re.compile(r"\d (?:\S+ ){0,4}(?:and|versus|vs\.?) $")
_PART_BEFORE = re.compile(r"(?:\d (?:out )?of (?:the )?|\()$")
_PART_AFTER = re.compile(
    r" (?:\S+ ){0,4}(?:\(\d\d?(?:\.\d+)?%\)|in the (?:\S+ ){1,3}(?:group|arm)\b)"
    r"| [^,;:]{0,80} were screened\b| \([\d.]+%\)"
)
_BRACKETS = re.compile(r"\([^()]*\)")
_MORE_PEOPLE = re.compile(r"\b(?:controls?|healthy|normal|matched|comparison|second)\b")
_DIGIT = re.compile(r"\d")
_PERCENT_TOLERANCE = 1.5
# Past this a "sentence" is a flattened table or no prose at all, and its numbers cannot be told apart.
_LONGEST_SENTENCE = 1500


@dataclass(frozen=True, slots=True)
class Counted:
    """A sentence about the study that counts people."""

    statement: Statement
    groups: list[Group]
    sizes: list[Size]


def counted_in(statements: Sequence[Statement]) -> list[Counted]:
    if not any(each.names_sex for each in statements):
        return []
    counted = []
    for each in statements:
        if each.role is not Role.GENERAL and len(each.text) <= _LONGEST_SENTENCE and _DIGIT.search(each.text):
            sizes = sizes_in(each.text)
            counted.append(Counted(each, groups_in(each.text, sizes) if each.names_sex else [], sizes))
    return [each for each in counted if each.groups or each.sizes]


def first_split(counted: Sequence[Counted]) -> Statement | None:
    """The first sentence that shows by numbers that a group held both sexes."""
    return next((each.statement for each in counted if any(map(_is_mixed, each.groups))), None)


def _is_mixed(group: Group) -> bool:
    if group.female_percent is not None:
        return 0 < group.female_percent < 100
    one_sex = group.female or group.male
    return group.splits and group.female != 0 and group.male != 0 and one_sex != group.size


def headcount(
    statements: Sequence[Statement], counted: Sequence[Counted], composition: Composition
) -> Headcount | None:
    """From the first sentence that counts by sex, unless the record shows that it counts only some of the people.

    A trial counts those randomised. Another study that drops people from its analysis counts its final sample; if it
    does not give that by sex, only the female share of those recruited is kept.
    """
    usable = [each for each in counted if not _PLANNED.search(each.statement.text)]
    first = next((each for each in usable if _describes_population(each, composition)), None)
    dropped = _dropping(statements, first)
    if dropped and (final := _final_sample(usable, statements[statements.index(dropped) :], composition)):
        first, usable, dropped = final, usable[usable.index(final) :], None
    count = _count(first, usable, composition) if first else None
    if count and dropped:
        is_mixed = composition is Composition.MIXED and count.female_percent is not None
        return Headcount(count.evidence, stated_female_percent=count.female_percent) if is_mixed else None
    return count


def _dropping(statements: Sequence[Statement], first: Counted | None) -> Statement | None:
    """The sentence that takes some of the people counted out of the analysis."""
    if first and "random" in first.statement.text:
        return None
    later = statements[statements.index(first.statement) + 1 :] if first else statements
    return next((each for each in later if each.role is Role.STUDY and _NOT_ANALYSED.search(each.text)), None)


def _final_sample(counted: list[Counted], later: Sequence[Statement], composition: Composition) -> Counted | None:
    """None where several groups were described before, since the final sample may be that of one alone."""
    earlier = [each for each in counted if each.groups and each.statement not in later]
    for each in counted if len(earlier) <= 1 else ():
        found = _FINAL_SAMPLE.search(each.statement.text)
        is_split = composition is not Composition.MIXED or any(group.splits for group in each.groups)
        if found and each.groups and is_split and each.statement in later:
            return None if _LEFT.search(_FINAL_SAMPLE.sub("", each.statement.text)) else each
    return None


def _count(first: Counted, usable: list[Counted], composition: Composition) -> Headcount | None:
    whole = _mixed(first) if composition is Composition.MIXED else _single_sex(first, composition)
    others = [each for each in usable if each is not first and _may_overrule(each, first)]
    if whole is None or not _is_everyone(whole, first, others):
        return None
    return Headcount(first.statement.evidence, whole.female, whole.male, whole.total, whole.female_percent)


def _may_overrule(other: Counted, first: Counted) -> bool:
    """A full text counts people all over. Other paragraphs matter only where they take in a group of their own."""
    if other.statement.passage in (0, first.statement.passage):
        return True
    text = other.statement.text
    return any(group.splits for group in other.groups) and bool(_TAKEN_IN.search(text) or "recruited" in text)


def _describes_population(counted: Counted, composition: Composition) -> bool:
    text = counted.statement.text
    if not counted.groups or (_LEFT.search(text) and not _TAKEN_IN.search(text)):
        return False
    return composition is not Composition.MIXED or any(group.splits for group in counted.groups)


def _mixed(counted: Counted) -> Group | None:
    """The one group of a sentence, the total that it goes on to divide, or the sum of groups side by side."""
    groups, text = counted.groups, counted.statement.text
    if not all(group.splits and _adds_up(group) for group in groups):
        return None
    first, rest = groups[0], groups[1:]
    if len(rest) > 1 and first.total == sum(group.total or 0 for group in rest):
        return first
    lead = text[: text.find("(")] if "(" in text else text
    if not rest:
        # Of one count a sex, "respectively" only pairs each with its age or the like.
        rest_of_text = text if None in (first.female, first.male) else text.replace("respectively", "")
        is_per_group = _PER_GROUP.search(lead) or (first.size is None and _PER_GROUP.search(rest_of_text))
        return None if is_per_group or (first.size is None and _ONE_GROUP.search(lead)) else first
    nested = re.search(
        r"\b(?:completed|among|of (?:whom|which|these|them)|final|analy[sz]\w+|each)\b", text[text.find("(") + 1 :]
    )
    if nested or text.startswith("of ") or _LEFT.search(text) or _SCREENED.search(text):
        return None
    size, female, male = (add_up([getattr(group, name) for group in groups]) for name in ("total", "female", "male"))
    return Group(size, female, male, splits=True) if size and (female or male) else None


def _single_sex(counted: Counted, composition: Composition) -> Group | None:
    """A bare "120 women" is everyone only where it is said to be who took part, with no other group beside it."""
    first, text = counted.groups[0], counted.statement.text
    n = first.female if composition is Composition.FEMALE_ONLY else first.male
    found = re.search(rf"\b{n}\b", text)
    if not n or not found or _LEFT.search(text) or not (ENROLLED.search(text) or _NAMES_SAMPLE.search(text)):
        return None
    before = text[: found.start()]
    if _ONE_GROUP.search(before) or _PER_GROUP.search(before) or _JOINED_TO_NUMBER.search(before[-60:]):
        return None
    if _PART_BEFORE.search(before) or _PART_AFTER.match(text, found.end()):
        return None
    if _SCREENED.search(text) and not _TAKEN_IN.search(text):
        return None
    rest = [size for size in counted.sizes if not size.start <= found.start() < size.end]
    is_divided = len(rest) > 1 and sum(size.n for size in rest) == n
    are_arms = all(size.noun is None and size.n < n and _ALLOCATED.search(text, 0, size.start) for size in rest)
    return Group(female=first.female, male=first.male) if is_divided or are_arms else None


def _adds_up(group: Group) -> bool:
    if group.size is None:
        return True
    if group.female is not None and group.male is not None:
        return group.female + group.male == group.size
    one_sex = group.female or group.male
    if one_sex is None or group.female_percent is None:
        return (one_sex or 0) <= group.size
    stated = group.female_percent if group.female else 100 - group.female_percent
    return abs(100 * one_sex / group.size - stated) <= _PERCENT_TOLERANCE


def _is_everyone(whole: Group, first: Counted, others: list[Counted]) -> bool:
    """False where the record counts more people than these, or a further group beside them."""
    total, text = whole.total, first.statement.text
    if total is None:
        return len(first.sizes) <= 1 and not any(group.splits for each in others for group in each.groups)
    described = {total} | {n for group in first.groups for n in (group.size, group.female, group.male)}
    beside = {size.n for size in first.sizes} - described if whole.splits else set()
    is_intake = _TAKEN_IN.search(text) is not None
    if max(beside, default=0) > total and not (is_intake and _SCREENED.search(text)):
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
    allocated = _ALLOCATED.search(outside, first.end() if first else 0)
    end = allocated.start() if allocated else len(outside)
    return [int(found["n"]) for found in _JOINED_NUMBER.finditer(outside, first.end() if first else 0, end)]


def _counts_further_people(other: Counted, first: Counted, total: int, is_intake: bool) -> bool:
    text = other.statement.text
    numbers = [size.n for size in other.sizes]
    if max([*numbers, *(group.total or 0 for group in other.groups)]) > total:
        return not (is_intake and _SCREENED.search(text))
    arms = [group for group in other.groups if group.splits]
    is_same_people = arms == first.groups or (len(arms) > 1 and sum(group.total or 0 for group in arms) == total)
    if _LEFT.search(text) or "completed" in text or (arms and is_same_people and not _ONE_GROUP.search(text[:12])):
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
