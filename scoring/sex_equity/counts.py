"""From the groups that sentences count to the whole population's numbers, or to none where that is not certain."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from scoring.sex_equity.findings import Composition, Headcount
from scoring.sex_equity.statements import Role, Statement
from scoring.sex_equity.tallies import Group, Size, groups_in, sizes_in
from scoring.sex_equity.wording import SEX

ENROLLED = re.compile(
    r"\b(?:enroll?(?:ed|ing)|recruit(?:ed|ing)|randomi[sz]ed|randomly|assigned|allocated|includ(?:ed|ing)|participa(?:ted|ting)"
    r"|took part|entered|stud(?:ied|y)|compris(?:ed|ing)|consist(?:ed|ing)|involv(?:ed|ing)|total of|cohort|sample|series"
    r"|trial|examined|evaluated|investigated|assessed|analy[sz]ed|interviewed|surveyed|reviewed|underwent|volunteered"
    r"|participants|subjects|tested|scanned|divided|followed|conducted|performed|selected)\b"
)
_TAKEN_IN = re.compile(r"\b(?:enroll?ed|randomi[sz]ed|randomly|included|participated|took part|entered)\b")
_SCREENED = re.compile(r"\b(?:screened|eligible|eligibility|invited|approached|contacted|identified|referred)\b")
_LEFT = re.compile(
    r"\b(?:excluded|withdr[ae]wn?|dropped|discontinued|lost to|died|declined|refused|removed|discarded|developed"
    r"|occurred|experienced|remaining|subgroup|subset|subsample)\b"
)
_PLANNED = re.compile(r"\b(?:will|plan(?:ned)? to|aims? to|to be (?:enrolled|recruited)|sample size|needed|power)\b")
_PER_GROUP = re.compile(r"\b(?:each|per (?:group|arm)|groups of|pairs)\b")
_MORE_PEOPLE = re.compile(r"\b(?:controls?|healthy|matched|comparison|another|additional|second|also|other)\b")
_MAY_COUNT_SEX = re.compile(rf"\b(?:{SEX}|\d* ?f)\b")
# Past this a "sentence" is a flattened table or no prose at all, and its numbers cannot be told apart.
_LONGEST_SENTENCE = 1500


@dataclass(frozen=True, slots=True)
class Counted:
    """A sentence about the study that counts people."""

    statement: Statement
    groups: list[Group]
    sizes: list[Size]


def counted_in(statements: Sequence[Statement]) -> list[Counted]:
    found = (
        Counted(each, groups_in(each.text) if _MAY_COUNT_SEX.search(each.text) else [], sizes_in(each.text))
        for each in statements
        if each.role is not Role.GENERAL and len(each.text) <= _LONGEST_SENTENCE
    )
    return [each for each in found if each.groups or each.sizes]


def first_split(counted: Sequence[Counted]) -> Statement | None:
    """The first sentence that shows by numbers that a group held both sexes."""
    return next((each.statement for each in counted if any(map(_is_mixed, each.groups))), None)


def _is_mixed(group: Group) -> bool:
    if group.female_percent is not None:
        return 0 < group.female_percent < 100
    one_sex = group.female or group.male
    return group.splits and group.female != 0 and group.male != 0 and one_sex != group.size


def headcount(counted: Sequence[Counted], composition: Composition) -> Headcount | None:
    usable = [each for each in counted if not _PLANNED.search(each.statement.text)]
    first = next((each for each in usable if _describes_population(each, composition)), None)
    whole = _whole(first, composition) if first else None
    if first is None or whole is None:
        return None
    others = [each for each in usable if each is not first and _is_near(each.statement, first.statement)]
    if not _is_everyone(whole, first, others):
        return None
    return Headcount(first.statement.evidence, whole.female, whole.male, whole.total, whole.female_percent)


def _describes_population(counted: Counted, composition: Composition) -> bool:
    text = counted.statement.text
    if not counted.groups or (_LEFT.search(text) and not _TAKEN_IN.search(text)):
        return False
    return composition is not Composition.MIXED or any(group.splits for group in counted.groups)


def _is_near(other: Statement, statement: Statement) -> bool:
    """A full text counts people all over; only its paragraph and the abstract can overrule a sentence."""
    return other.passage in (0, statement.passage)


def _whole(counted: Counted, composition: Composition) -> Group | None:
    """The one group of a sentence, the total that it goes on to divide, or the sum of groups side by side."""
    groups, text = counted.groups, counted.statement.text
    if _PER_GROUP.search(text) and (groups[0].splits or re.search(r"\b(?:groups|pairs) of\b", text)):
        return None
    if composition is not Composition.MIXED:
        return _single_sex(counted, composition)
    if not all(group.splits and _adds_up(group) for group in groups):
        return None
    first, rest = groups[0], groups[1:]
    if not rest or (first.total and first.total == sum(group.total or 0 for group in rest)):
        return first
    if _LEFT.search(text) or _SCREENED.search(text) or re.search(r"\b(?:of|completed|among|whom)\b \w* ?\d", text[12:]):
        return None
    summed = Group(_sum([g.total for g in groups]), _sum([g.female for g in groups]), _sum([g.male for g in groups]))
    return replace(summed, splits=True) if summed.size and (summed.female or summed.male) else None


def _single_sex(counted: Counted, composition: Composition) -> Group | None:
    first, text = counted.groups[0], counted.statement.text
    n = first.female if composition is Composition.FEMALE_ONLY else first.male
    rest = [size.n for size in counted.sizes if size.n != n or size is not counted.sizes[0]]
    if not n or _SCREENED.search(text) or _LEFT.search(text):
        return None
    # "40 women with PCOS and 20 controls" is 60 people; "60 women, 40 with PCOS and 20 controls" is too.
    stands_alone = not rest or sum(rest) == n or all(size.n <= n and not size.noun for size in counted.sizes[1:])
    is_joined = re.search(r"\b(?:and|versus|vs\.?|with|to) (?:in )?\d+ (?!years|mg|months|weeks|days|groups)", text)
    is_divided = sum(rest) == n or re.search(r"\b(?:random\w+|total|divided)\b", text) and stands_alone
    return first if max(rest, default=0) <= n and stands_alone and (not is_joined or is_divided) else None


def _adds_up(group: Group) -> bool:
    if group.size is None:
        return True
    if group.female is not None and group.male is not None:
        return group.female + group.male == group.size
    return (group.female or group.male or 0) <= group.size


def _sum(values: list[int | None]) -> int | None:
    return None if None in values else sum(value or 0 for value in values)


def _is_everyone(whole: Group, first: Counted, others: list[Counted]) -> bool:
    """False where the record counts more people than these, or a further group beside them."""
    total, text = whole.total, first.statement.text
    if total is None:
        sizes = [size.n for each in (first, *others) for size in each.sizes]
        is_only_group = not any(each.groups for each in others) and len(first.sizes) <= 1
        return is_only_group and (whole.female or whole.male or 0) <= max(sizes, default=10**9)
    described = {total} | {n for group in first.groups for n in (group.size, group.female, group.male)}
    beside = [size for size in first.sizes if size.n not in described]
    if whole.splits and beside and sum(size.n for size in beside) != total and not _narrows_to(first, total):
        return False
    if whole.splits and [size.n for size in first.sizes if size.noun].count(total) > 1:
        return False
    is_intake = _TAKEN_IN.search(text) is not None
    return not any(_counts_further_people(other, whole, total, is_intake) for other in others)


def _narrows_to(counted: Counted, total: int) -> bool:
    """ "Of 300 screened, 200 (120 women) were enrolled"."""
    text = counted.statement.text
    return bool(_SCREENED.search(text) and _TAKEN_IN.search(text)) and counted.sizes[0].n > total


def _counts_further_people(other: Counted, whole: Group, total: int, is_intake: bool) -> bool:
    text = other.statement.text
    numbers = [size.n for size in other.sizes] + [group.total or 0 for group in other.groups]
    if max(numbers, default=0) > total:
        return not (is_intake and _SCREENED.search(text))
    arms = [group.total or 0 for group in other.groups if group.splits]
    if total in (sum(arms), sum(size.n for size in other.sizes)) or _LEFT.search(text) or "completed" in text:
        return False
    if arms and whole.splits:
        return True
    return any(_MORE_PEOPLE.search(text, max(0, size.start - 20), size.end) for size in other.sizes if size.noun)
