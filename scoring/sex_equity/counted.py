"""The sentences that count people, and the words that say what became of those people."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from scoring.sex_equity.statements import Role, Statement
from scoring.sex_equity.tallies import Group, Size, groups_in, sizes_in

ENROLLED = re.compile(
    r"\b(?:enroll?(?:ed|ing)|recruit(?:ed|ing)|randomi[sz]ed|randomly|assigned|allocated"
    r"|includ(?:ed|ing)|participa(?:ted|ting)"
    r"|took part|entered|stud(?:ied|y)|compris(?:ed|ing)|consist(?:ed|ing)|involv(?:ed|ing)"
    r"|total of|cohort|sample|series"
    r"|trial|examined|evaluated|investigated|assessed|analy[sz]ed|interviewed|surveyed|reviewed|underwent|volunteered"
    r"|received|volunteers|participants|subjects|tested|scanned|divided|followed|conducted"
    r"|performed|selected|were (?:treated|given)"
    r"|(?:collected|obtained) from)\b"
)
TAKEN_IN = re.compile(r"\b(?:enroll?ed|randomi[sz]ed|randomly|included|participated|took part|entered)\b")
SCREENED = re.compile(r"\b(?:screened|eligible|eligibility|invited|approached|contacted|identified|referred)\b")
LEFT = re.compile(
    r"\b(?:excluded|withdr[ae]wn?|dropped|discontinued|lost to|died|declined|refused|removed|discarded|developed"
    r"|occurred|experienced|remaining|subgroup|subset|subsample)\b"
)
ONE_GROUP = re.compile(
    r"\b(?:(?:group|study|experiment|cohort|arm) (?:\d|[ab]|i+)\b|(?:first|second|another|additional|however)\b"
    r"|(?:control|case|patient|intervention|experimental|treatment|placebo) (?:group|arm)|controls\b)"
)
ALLOCATED = re.compile(r"\b(?:random\w+|assigned|allocated|divided)\b")
_A_NUMBER = re.compile(r"\d[\d.]*")
# Past these a "sentence" is a flattened table or no prose at all, and its numbers cannot be told apart.
_LONGEST_SENTENCE = 1500
_MOST_NUMBERS = 40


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
        if each.role is not Role.GENERAL and len(each.text) <= _LONGEST_SENTENCE and _A_NUMBER.search(each.text):
            sizes = sizes_in(each.text)
            is_readable = each.names_sex and len(_A_NUMBER.findall(each.text)) <= _MOST_NUMBERS
            counted.append(Counted(each, groups_in(each.text, sizes) if is_readable else [], sizes))
    return [each for each in counted if each.groups or each.sizes]


def first_split(counted: Sequence[Counted]) -> Statement | None:
    """The first sentence that shows by numbers that a group held both sexes."""
    return next((each.statement for each in counted if any(map(_is_mixed, each.groups))), None)


def _is_mixed(group: Group) -> bool:
    if group.female_percent is not None:
        return 0 < group.female_percent < 100
    one_sex = group.female or group.male
    return group.splits and group.female != 0 and group.male != 0 and one_sex != group.size
