"""The sentences that count people, and the words that say what became of those people."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from scoring.sex_equity.groups import Group, groups_in
from scoring.sex_equity.statements import Role, Statement
from scoring.sex_equity.tallies import Size, sizes_in

# Any sign that people were in a study: "were recruited", "a cohort of", "underwent surgery".
ENROLLED = re.compile(
    r"\b(?:enroll?(?:ed|ing)|recruit(?:ed|ing)|randomi[sz]ed|randomly|assigned|allocated|includ(?:ed|ing)"
    r"|participa(?:ted|ting)|took part|entered|stud(?:ied|y)|compris(?:ed|ing)|consist(?:ed|ing)|involv(?:ed|ing)"
    r"|total of|cohort|sample|series|trial|examined|evaluated|investigated|assessed|analy[sz]ed|interviewed|surveyed"
    r"|reviewed|underwent|volunteered|received|volunteers|participants|subjects|tested|scanned|divided|followed"
    r"|conducted|performed|selected|were (?:treated|given)|(?:collected|obtained) from)\b"
)
# The few of those words that mark the moment of entry: "210 were randomised".
TAKEN_IN = re.compile(r"\b(?:enroll?ed|randomi[sz]ed|randomly|included|participated|took part|entered)\b")
# People who were considered, and may not have got in: "900 were invited".
SCREENED = re.compile(r"\b(?:screened|eligible|eligibility|invited|approached|contacted|identified|referred)\b")
# People who left, or whom something sets apart from the rest: "12 dropped out", "5 developed a rash".
LEFT = re.compile(
    r"\b(?:excluded|withdr[ae]wn?|dropped|discontinued|lost to|died|declined|refused|removed|discarded|developed"
    r"|occurred|experienced|remaining|subgroup|subset|subsample)\b"
)
# One group of several: "in experiment 2", "the placebo arm".
ONE_GROUP = re.compile(
    r"\b(?:(?:group|study|experiment|cohort|arm) (?:\d|[ab]|i+)\b|(?:first|second|another|additional|however)\b"
    r"|(?:control|case|patient|intervention|experimental|treatment|placebo) (?:group|arm)|controls\b)"
)
# The numbers that follow are those of arms: "were assigned to".
ALLOCATED = re.compile(r"\b(?:random\w+|assigned|allocated|divided)\b")
# Those who are left after exclusions: "the final sample", "leaving a total of 30".
FINAL_SAMPLE = re.compile(
    r"\bfinal (?:\w+ )?(?:sample|cohort|population|analys[ie]s)\b|\b(?:the remaining|leaving(?: a total of)?) \d"
)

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

    @property
    def text(self) -> str:
        return self.statement.text

    @property
    def splits(self) -> bool:
        """Whether it divides some group by sex."""
        return any(group.splits for group in self.groups)


def counted_in(statements: Sequence[Statement]) -> list[Counted]:
    """Nothing for a record that never names a sex, since its numbers could give no finding."""
    if not any(statement.names_sex for statement in statements):
        return []
    counted = []
    for statement in statements:
        text = statement.text
        if statement.role is Role.GENERAL or len(text) > _LONGEST_SENTENCE or not _A_NUMBER.search(text):
            continue
        sizes = sizes_in(text)
        is_readable = statement.names_sex and len(_A_NUMBER.findall(text)) <= _MOST_NUMBERS
        groups = groups_in(text, sizes) if is_readable else []
        if groups or sizes:
            counted.append(Counted(statement, groups, sizes))
    return counted


def first_split(counted: Sequence[Counted]) -> Statement | None:
    """The first sentence that shows by numbers that a group held both sexes."""
    for sentence in counted:
        if any(_is_mixed(group) for group in sentence.groups):
            return sentence.statement
    return None


def _is_mixed(group: Group) -> bool:
    if group.female_percent is not None:
        return 0 < group.female_percent < 100
    lacks_a_sex = group.female == 0 or group.male == 0
    one_sex_fills_it = (group.female or group.male) == group.size
    return group.splits and not lacks_a_sex and not one_sex_fills_it
