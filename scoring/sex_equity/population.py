"""Who was studied, from what the prose says."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from scoring.sex_equity.counts import ENROLLED, Counted, first_split
from scoring.sex_equity.findings import UNAVAILABLE, Composition, Evidence
from scoring.sex_equity.statements import Role, Statement
from scoring.sex_equity.topics import ANIMAL_WORK, FEMALE_TOPIC, HUMANS, MALE_TOPIC, OFFSPRING
from scoring.sex_equity.wording import FEMALE, MALE, MODIFIERS, NUMBER, PEOPLE, SEX

_NAMES = {
    Composition.FEMALE_ONLY: re.compile(rf"\b{FEMALE}\b"),
    Composition.MALE_ONLY: re.compile(rf"\b{MALE}\b"),
}
_TOPICS = {Composition.FEMALE_ONLY: FEMALE_TOPIC, Composition.MALE_ONLY: MALE_TOPIC}
_OTHER = {Composition.FEMALE_ONLY: Composition.MALE_ONLY, Composition.MALE_ONLY: Composition.FEMALE_ONLY}
_BOTH = re.compile(
    rf"\b(?:{MALE}(?:,? (?:and|or|and/or|&) |/)(?:\d+ )?{MODIFIERS}{FEMALE}"
    rf"|{FEMALE}(?:,? (?:and|or|and/or|&) |/)(?:\d+ )?{MODIFIERS}{MALE}"
    rf"|(?:both|either) (?:sex(?:es)?|genders?)|{SEX}(?: ?: ?|[ -]to[ -]){SEX}(?= ratio| ?=)"
    rf"|(?:mostly|mainly|predominantly|primarily|largely) {SEX}|(?:most|majority|half)\b[^.,;]{{0,40}} were {SEX})\b"
)
_SEX_AS_VARIABLE = re.compile(
    rf"\b(?:sex(?:es)?|genders?)\b|\b{SEX} (?:predominance|preponderance)|\b(?:being|than|among|for) (?:fe)?males?\b(?! \w+s\b)"
)
_ALL_ONE_SEX = re.compile(
    rf"\b(?:all|only|exclusively)(?: (?:of )?(?:the )?(?:\d+ )?{PEOPLE})?(?: were)? {SEX}\b(?! (?:and|or)\b)"
)
_SINGLE_CASE = re.compile(
    rf"\b(?:years?|y|yr|months?)[ -]old,? {MODIFIERS}{SEX}\b|\b(?:case of an?|in an?) {MODIFIERS}(?:wo)?man\b"
)
_AS_POPULATION = re.compile(
    rf"\b{SEX}\b,? (?:\w+ )?(?:\(?aged?|with|without|who|undergoing|attending|presenting|\(n ?=)"
)
_SUBSET = re.compile(
    rf"(?:%\)?|\d) (?:of|were) (?:the )?{SEX}\b|\b(?:especially|particularly|except|excluding) (?:\w+ ){{0,2}}{SEX}\b"
)
_EXCLUSION = re.compile(r"\b(?:exclu\w+|ineligible|not eligible)\b")
_REVIEW = re.compile(
    r"\b(?:this (?:\w+ )?(?:review|overview|commentary|editorial)|(?:is|are) (?:\w+ly )?(?:reviewed|discussed|summari[sz]ed)"
    r"|(?:article|paper|chapter) (?:\w+ )?(?:reviews?|summari[sz]es|discuss(?:es)?)|we (?:review|discuss|summari[sz]e))\b"
)
_STUDY_DONE = re.compile(
    rf"{NUMBER} {MODIFIERS}(?:{PEOPLE}|{SEX})\b|\b(?:were|was|we \w+ed|will be|underwent|received)\b|\bn ?= ?\d"
)


@dataclass(frozen=True, slots=True)
class Population:
    """`stated` is false where the composition only follows from the subject, as with "patients with endometriosis"."""

    composition: Composition = Composition.UNKNOWN
    stated: bool = False
    evidence: Evidence = UNAVAILABLE
    human: bool = True


def population_of(statements: Sequence[Statement], counted: Sequence[Counted]) -> Population:
    own = [each for each in statements if each.role is not Role.GENERAL]
    if animals := _animal_work(own):
        return Population(evidence=animals.evidence, human=False)
    is_study = _is_study(statements, own)
    if both := first_split(counted) or _first(own, _BOTH):
        return Population(Composition.MIXED, is_study, both.evidence)
    described = [each for each in own if not _EXCLUSION.search(each.text) or ENROLLED.search(each.text)]
    named = {sex: [each for each in described if names.search(each.text)] for sex, names in _NAMES.items()}
    if all(named.values()):
        return _both_named(named, counted, is_study)
    for sex, mentions in named.items():
        if said := _single_sex_statement(mentions, own, counted):
            return Population(sex, is_study, said.evidence)
    return _implied(statements, own)


def _first(statements: Sequence[Statement], pattern: re.Pattern[str]) -> Statement | None:
    return next((each for each in statements if pattern.search(each.text)), None)


def _animal_work(own: Sequence[Statement]) -> Statement | None:
    """The first sentence on animals or cells, if those outnumber the sentences on people."""
    animals = [each for each in own if ANIMAL_WORK.search(each.text) and not HUMANS.search(each.text)]
    if not animals:
        return None
    humans = [each for each in own if HUMANS.search(each.text)]
    has_participants = any(_STUDY_DONE.search(each.text) and ENROLLED.search(each.text) for each in humans)
    return animals[0] if len(animals) > len(humans) and not has_participants else None


def _is_study(statements: Sequence[Statement], own: Sequence[Statement]) -> bool:
    """A narrative review has a subject but no population to report."""
    if len(statements) == len(own) <= 2:
        return True
    return bool(_first(own, _SINGLE_CASE) or (_first(own, _STUDY_DONE) and not _first(statements, _REVIEW)))


def _both_named(named: dict[Composition, list[Statement]], counted: Sequence[Counted], is_study: bool) -> Population:
    """Results for women and for men show a mixed population. A stray word beside a counted cohort shows nothing."""
    females, males = named.values()
    together = next((each for each in females if each in males), None)
    has_counts = {
        Composition.FEMALE_ONLY: any(group.female for each in counted for group in each.groups),
        Composition.MALE_ONLY: any(group.male for each in counted for group in each.groups),
    }
    for sex, mentions in named.items():
        if has_counts[sex] and not has_counts[_OTHER[sex]] and len(named[_OTHER[sex]]) == 1 and not together:
            return Population(sex, is_study, mentions[0].evidence) if len(mentions) > 2 else Population()
    return Population(Composition.MIXED, is_study, (together or females[0]).evidence)


def _single_sex_statement(
    mentions: Sequence[Statement], own: Sequence[Statement], counted: Sequence[Counted]
) -> Statement | None:
    """The sentence that best says that everyone was of the one sex that the study names."""
    if not mentions:
        return None
    if said := next((each for each in mentions if _ALL_ONE_SEX.search(each.text) and "all" in each.text), None):
        return said
    with_number = [each for each in counted if each.groups and each.statement in mentions]
    largest = max((size.n for each in counted for size in each.sizes), default=0)
    for each in with_number:
        if (each.groups[0].female or each.groups[0].male or 0) >= largest:
            return each.statement
    if _first(own, _SEX_AS_VARIABLE):
        return None
    whole = [each for each in mentions if not _SUBSET.search(each.text)]
    for each in whole:
        if each.role is Role.TITLE or _SINGLE_CASE.search(each.text):
            return each
        if ENROLLED.search(each.text) or _AS_POPULATION.search(each.text):
            return each
    return mentions[0] if len(mentions) > 1 else None


def _implied(statements: Sequence[Statement], own: Sequence[Statement]) -> Population:
    if _first(own, _SEX_AS_VARIABLE):
        return Population()
    for sex, topic in _TOPICS.items():
        about = [each for each in statements if topic.search(each.text) or _NAMES[sex].search(each.text)]
        about = [each for each in about if not _EXCLUSION.search(each.text)]
        if not about or _first(statements, _NAMES[_OTHER[sex]]) or _first(statements, _TOPICS[_OTHER[sex]]):
            continue
        if (
            sum(bool(OFFSPRING.search(each.text)) for each in statements) >= len(about)
            and sex is Composition.FEMALE_ONLY
        ):
            continue
        if about[0].role is Role.TITLE or len(about) >= max(2, len(statements) / 4):
            return Population(sex, False, about[0].evidence)
    return Population()
