"""From the groups that sentences count to the whole population's numbers, or to none where that is not certain."""

import re
from collections.abc import Sequence

from scoring.sex_equity.completeness import is_everyone
from scoring.sex_equity.counted import ALLOCATED, ENROLLED, LEFT, ONE_GROUP, SCREENED, TAKEN_IN, Counted
from scoring.sex_equity.findings import Composition, Headcount, add_up
from scoring.sex_equity.statements import Role, Statement
from scoring.sex_equity.tallies import Group

_FINAL_SAMPLE = re.compile(
    r"\bfinal (?:\w+ )?(?:sample|cohort|population|analys[ie]s)\b|\b(?:the remaining|leaving(?: a total of)?) \d"
)
_NOT_ANALYSED = re.compile(
    r"\b(?:exclu|discard|remov|dropp)\w+ from (?:\w+ ){0,3}analys|\bdata\b[^.;]{0,60} (?:excluded|discarded)\b"
    r"|\b(?:was|were|be|we) (?:excluded|discarded)\b[^.;]{0,40}\b(?:motion|movements?|artifacts?|technical)\b"
)
_PLANNED = re.compile(r"\b(?:will|plan(?:ned)? to|aims? to|to be (?:enrolled|recruited)|sample size|needed|power)\b")
_PER_GROUP = re.compile(r"\b(?:each (?:group|arm|of the)|in each|per (?:group|arm)|groups of|pairs|respectively)\b")
# A structured abstract often gives its participants without a verb: "Forty women aged 45 to 60."
_NAMES_SAMPLE = re.compile(r"^of |n ?= ?\d|^\d(?!.*\b(?:were|was|had|did|[a-z]{3,}ed)\b).*\b(?:aged?|with)\b")
_JOINED_TO_NUMBER = re.compile(r"\d (?:\S+ ){0,4}(?:and|versus|vs\.?) $")
# Marks that a later group may be part of an earlier one, so that they cannot be added up.
_NESTED = re.compile(
    r"^of |\b(?:completed|among|of (?:whom|which|these|them)|final|analy[sz]\w+|each)\b"
    r"|\) were (?:enroll?ed|recruited|included|randomi[sz]ed),? and \d(?!.*\b(?:controls?|healthy)\b)"
)
_PART_BEFORE = re.compile(r"(?:\d (?:out )?of (?:the )?|\()$")
_PART_AFTER = re.compile(
    r" (?:\S+ ){0,4}(?:\(\d\d?(?:\.\d+)?%\)|in the (?:\S+ ){1,3}(?:group|arm)\b)"
    r"| [^,;:]{0,80} were screened\b| \([\d.]+%\)"
)
_SOME_TAKEN_IN = re.compile(
    rf"(?:[,;]|\band|\bof (?:whom|which|these|them)) \d+(?: \([\d.]+%\))? (?:[a-z]+ ){{0,4}}{TAKEN_IN.pattern}"
    rf"|\band {TAKEN_IN.pattern} \d"
)
_PERCENT_TOLERANCE = 1.5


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
    if dropped and (final := _final_sample(usable, set(statements[statements.index(dropped) :]), composition)):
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


def _final_sample(counted: list[Counted], later: set[Statement], composition: Composition) -> Counted | None:
    """None where several groups were described before, since the final sample may be that of one alone."""
    earlier = [each for each in counted if each.groups and each.statement not in later]
    for each in counted if len(earlier) <= 1 else ():
        found = _FINAL_SAMPLE.search(each.statement.text)
        is_split = composition is not Composition.MIXED or any(group.splits for group in each.groups)
        if found and each.groups and is_split and each.statement in later:
            return None if LEFT.search(_FINAL_SAMPLE.sub("", each.statement.text)) else each
    return None


def _count(first: Counted, usable: list[Counted], composition: Composition) -> Headcount | None:
    whole = _mixed(first) if composition is Composition.MIXED else _single_sex(first, composition)
    others = [each for each in usable if each is not first and _may_overrule(each, first)]
    if whole is None or not is_everyone(whole, first, others):
        return None
    return Headcount(first.statement.evidence, whole.female, whole.male, whole.total, whole.female_percent)


def _may_overrule(other: Counted, first: Counted) -> bool:
    """A full text counts people all over. Other paragraphs matter only where they take in a group of their own."""
    if other.statement.passage in (0, first.statement.passage):
        return True
    text = other.statement.text
    return any(group.splits for group in other.groups) and bool(TAKEN_IN.search(text) or "recruited" in text)


def _describes_population(counted: Counted, composition: Composition) -> bool:
    text = counted.statement.text
    if not counted.groups or (LEFT.search(text) and not TAKEN_IN.search(text)):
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
        return None if is_per_group or (first.size is None and ONE_GROUP.search(lead)) else first
    if _NESTED.search(_FINAL_SAMPLE.sub("", text, 1)) or LEFT.search(text) or SCREENED.search(text):
        return None
    size, female, male = (add_up([getattr(group, name) for group in groups]) for name in ("total", "female", "male"))
    return Group(size, female, male, splits=True) if size and (female or male) else None


def _single_sex(counted: Counted, composition: Composition) -> Group | None:
    """A bare "120 women" is everyone only where it is said to be who took part, with no other group beside it."""
    first, text = counted.groups[0], counted.statement.text
    n = first.female if composition is Composition.FEMALE_ONLY else first.male
    found = re.search(rf"\b{n}\b", text)
    if not n or not found or LEFT.search(text) or not (ENROLLED.search(text) or _NAMES_SAMPLE.search(text)):
        return None
    before = text[: found.start()]
    if ONE_GROUP.search(before) or _PER_GROUP.search(before) or _JOINED_TO_NUMBER.search(before[-60:]):
        return None
    if _PART_BEFORE.search(before) or _PART_AFTER.match(text, found.end()):
        return None
    if SCREENED.search(text) and (not TAKEN_IN.search(text) or _SOME_TAKEN_IN.search(text, found.end())):
        return None
    rest = [size for size in counted.sizes if not size.start <= found.start() < size.end]
    is_divided = len(rest) > 1 and sum(size.n for size in rest) == n
    are_arms = all(size.noun is None and size.n < n and ALLOCATED.search(text, 0, size.start) for size in rest)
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
