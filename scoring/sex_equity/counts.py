"""From the groups that sentences count to the whole population's numbers, or to none where that is not certain."""

import re
from collections.abc import Sequence

from scoring.sex_equity.completeness import is_everyone
from scoring.sex_equity.counted import FINAL_SAMPLE, LEFT, TAKEN_IN, Counted
from scoring.sex_equity.findings import Composition, Headcount
from scoring.sex_equity.sentence_total import mixed_total, single_sex_total
from scoring.sex_equity.statements import ABSTRACT_PASSAGE, Role, Statement
from scoring.sex_equity.wording import either

_NOT_ANALYSED = re.compile(
    either(
        # "2 were excluded from further analysis"
        r"\b(?:exclu|discard|remov|dropp)\w+ from (?:\w+ ){0,3}analys",
        # "data from 2 participants were discarded"
        r"\bdata\b[^.;]{0,60} (?:excluded|discarded)\b",
        # As imaging studies put it: "3 were excluded for head motion".
        r"\b(?:was|were|be|we) (?:excluded|discarded)\b[^.;]{0,40}\b(?:motion|movements?|artifacts?|technical)\b",
    )
)
# A plan or a power calculation: "we will enrol 300 women", "120 women were needed".
_PLANNED = re.compile(r"\b(?:will|plan(?:ned)? to|aims? to|to be (?:enrolled|recruited)|sample size|needed|power)\b")


def headcount(
    statements: Sequence[Statement], counted: Sequence[Counted], composition: Composition
) -> Headcount | None:
    """From the first sentence that counts by sex, unless the record shows that it counts only some of the people.

    A trial counts those randomised. Another study that drops people from its analysis counts its final sample; if it
    does not give that by sex, only the female share of those recruited is kept.
    """
    actual = [sentence for sentence in counted if not _PLANNED.search(sentence.text)]
    first = next((sentence for sentence in actual if _describes_population(sentence, composition)), None)
    dropping = _dropping_statement(statements, first)
    if dropping:
        later = set(statements[statements.index(dropping) :])
        final = _final_sample(actual, later, composition)
        if final:
            return _count(final, actual[actual.index(final) :], composition)

    count = _count(first, actual, composition) if first else None
    if count is None or not dropping:
        return count
    if composition is Composition.MIXED and count.female_percent is not None:
        return Headcount(count.evidence, stated_female_percent=count.female_percent)
    return None


def _dropping_statement(statements: Sequence[Statement], first: Counted | None) -> Statement | None:
    """The sentence that takes some of the people counted out of the analysis."""
    if first and "random" in first.text:
        return None
    later = statements[statements.index(first.statement) + 1 :] if first else statements
    for statement in later:
        if statement.role is Role.STUDY and _NOT_ANALYSED.search(statement.text):
            return statement
    return None


def _final_sample(counted: list[Counted], later: set[Statement], composition: Composition) -> Counted | None:
    """None where several groups were described before, since the final sample may be that of one alone."""
    earlier = [sentence for sentence in counted if sentence.groups and sentence.statement not in later]
    if len(earlier) > 1:
        return None
    for sentence in counted:
        if sentence.statement in later and _counts_by_sex(sentence, composition) and FINAL_SAMPLE.search(sentence.text):
            also_counts_leavers = LEFT.search(FINAL_SAMPLE.sub("", sentence.text))
            return None if also_counts_leavers else sentence
    return None


def _count(sentence: Counted, counted: list[Counted], composition: Composition) -> Headcount | None:
    whole = mixed_total(sentence) if composition is Composition.MIXED else single_sex_total(sentence, composition)
    others = [other for other in counted if other is not sentence and _may_overrule(other, sentence)]
    if whole is None or not is_everyone(whole, sentence, others):
        return None
    return Headcount(
        evidence=sentence.statement.evidence,
        female=whole.female,
        male=whole.male,
        total=whole.total,
        stated_female_percent=whole.female_percent,
    )


def _may_overrule(other: Counted, first: Counted) -> bool:
    """A full text counts people all over. Other paragraphs matter only where they take in a group of their own."""
    if other.statement.passage in (ABSTRACT_PASSAGE, first.statement.passage):
        return True
    return other.splits and bool(TAKEN_IN.search(other.text) or "recruited" in other.text)


def _describes_population(sentence: Counted, composition: Composition) -> bool:
    if not _counts_by_sex(sentence, composition):
        return False
    return not LEFT.search(sentence.text) or bool(TAKEN_IN.search(sentence.text))


def _counts_by_sex(sentence: Counted, composition: Composition) -> bool:
    """In a mixed population, a bare "12 women" may be any twelve of them."""
    return sentence.splits if composition is Composition.MIXED else bool(sentence.groups)
