"""Who was studied, from what the prose says."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from scoring.sex_equity.counted import ENROLLED, TAKEN_IN, Counted, first_split
from scoring.sex_equity.findings import UNAVAILABLE, Composition, Evidence
from scoring.sex_equity.statements import Role, Statement
from scoring.sex_equity.topics import ANIMAL_WORK, FEMALE_TOPIC, HUMANS, MALE_TOPIC, OFFSPRING
from scoring.sex_equity.wording import FEMALE, MALE, MODIFIERS, NUMBER, PEOPLE, SEX, Phrases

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
    rf"|(?:mostly|mainly|predominantly|primarily|largely) (?:\w+ )?{SEX}"
    rf"|(?:most|majority|half)\b[^.,;]{{0,40}} were {SEX}"
    rf"|(?:predominance|preponderance) of {SEX}|(?:{SEX} (?:predominance|preponderance)|to be {SEX})(?= \(\d[\d.]*%)"
    rf"|\d\d(?:\.\d+)?%(?<!100%) were {SEX}(?=,? respectively)|{SEX} (?:sex|gender)(?= \(\d+(?: or|,|;) [\d.]+%))\b"
)
_SEX_AS_VARIABLE = re.compile(
    rf"\b(?:sex(?:es)?|genders?)\b|\b{SEX} (?:predominance|preponderance)|\bbeing (?:fe)?male\b"
)
_ALL_ONE_SEX = re.compile(
    rf"\b(?:all (?:(?:of )?(?:the )?(?:\d+ )?(?:{PEOPLE}|whom|them) )?were|(?:recruited"
    rf"|enrolled|included|studied) only)"
    rf" (?P<sex>{SEX})\b(?! (?:and|or)\b)|[(,;] ?all (?P<aside>{SEX})[),;]"
)
_SEX_EXCLUDED = re.compile(
    r"^(?P<sex>women|men|females|males|(?:fe)?male (?=patients|participants"
    r"|subjects))(?:patients|participants|subjects)?"
    r" were excluded(?: from (?:the|this) (?:study|trial))?(?:\.|$| because| to avoid)"
    r"|^no (?P<none>women|men|females|males) (?:were (?:enroll?ed|recruited|included)|participated|took part)"
    r"(?: in (?:the|this) (?:study|trial))?\.?$"
)
_SINGLE_CASE = re.compile(
    rf"\b(?:years?|y|yr|months?)[ -]old,? {MODIFIERS}{SEX}\b|\b(?:case of an?|in an?) {MODIFIERS}(?:wo)?man\b"
)
_AS_POPULATION = re.compile(
    rf"\b{SEX}\b,? (?:\w+ )?(?:\(?aged?|with|without|who|undergoing|attending|presenting|\(n ?=)"
)
_SOME_WERE = re.compile(
    rf"\b(?:were|was) {SEX}(?:[.,;)]| \(| and\b)|\bmore (?:\w+ ){{1,2}}(?:in|among) {SEX}\b"
    r"|\b(?:higher|lower|greater) (?:in|among) (?:fe)?males(?:[.,;]| and\b)"
)
_AS_NOUN = re.compile(
    r"\b(?:(?:fe)?males|wom[ae]n|m[ae]n|girls?|boys?|mothers|old (?:fe)?male|(?:fe)?male (?:subjects|adults))\b"
)
_SUBSET = re.compile(
    rf"(?:%\)?|\d) (?:of|were) (?:the )?{SEX}\b|\b(?:especially|particularly|except|excluding) (?:\w+ ){{0,2}}{SEX}\b"
    rf"|^(?:of|among) (?:the )?\d+ {MODIFIERS}(?:participants|adults|people|subjects),? \d+ {SEX}\b"
    rf"|\b(?:subgroup|subset) of (?:\d+ )?{MODIFIERS}{SEX}\b"
)
_SOME_OF_THEM = re.compile(rf"(?:(?:in|among) )?(?:the )?(?:\d+ )?{MODIFIERS}{SEX} (?:with|who|aged)\b")
_TOOK_PART = re.compile(r"\b(?:enroll?ed|recruited|randomi[sz]ed|included|participated|controls?|compared|than)\b")
_EXCLUSION = re.compile(r"\b(?:exclu\w+|ineligible|not eligible)\b")
_REVIEW = Phrases(
    r"this (?:\w+ )?(?:review|overview|commentary|editorial)|(?:is|are) (?:\w+ly )?(?:reviewed|discussed|summari[sz]ed)"
    r"|(?:article|paper|chapter) (?:\w+ )?(?:reviews?|summari[sz]es|discuss(?:es)?)|we (?:review|discuss|summari[sz]e)"
)
_MODELLED = Phrases(
    r"base[ -]case|hypothetical (?:\S+ ){0,3}(?:cohorts?|patients?|wom[ae]n|m[ae]n)"
    r"|(?:markov|decision|decision[ -]analy\w+|state[ -]transition|microsimulation) (?:\w+ )?model"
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
    naming = [each for each in own if each.names_sex]
    if naming and (said := _said(naming, own, counted)):
        composition, statement = said
        return Population(composition, _is_study(statements, own, counted), statement.evidence)
    return _implied(statements, naming)


def _said(
    naming: Sequence[Statement], own: Sequence[Statement], counted: Sequence[Counted]
) -> tuple[Composition, Statement] | None:
    if split := first_split(counted):
        return Composition.MIXED, split
    for each in naming:
        if found := _ALL_ONE_SEX.search(each.text):
            return next(sex for sex, names in _NAMES.items() if names.match(found["sex"] or found["aside"])), each
    for each in naming:
        if found := _SEX_EXCLUDED.search(each.text):
            return next(
                _OTHER[sex] for sex, names in _NAMES.items() if names.match(found["sex"] or found["none"])
            ), each
    described = [each for each in naming if not _EXCLUSION.search(each.text) or ENROLLED.search(each.text)]
    named = {sex: [each for each in described if names.search(each.text)] for sex, names in _NAMES.items()}
    if sex := _outweighs(named, counted):
        named[_OTHER[sex]] = []
    elif both := _first(naming, _BOTH):
        return Composition.MIXED, both
    females, males = named.values()
    if females and males:
        return Composition.MIXED, _first(females, _NAMES[Composition.MALE_ONLY]) or females[0]
    if not _first(own, HUMANS) and not _first(naming, _AS_NOUN):
        return None  # a bare "female" may be said of any species
    said = _single_sex_statement(females or males, naming, counted)
    return (Composition.FEMALE_ONLY if females else Composition.MALE_ONLY, said) if said else None


def _first(statements: Sequence[Statement], pattern: re.Pattern[str] | Phrases) -> Statement | None:
    return next((each for each in statements if pattern.search(each.text)), None)


def _animal_work(own: Sequence[Statement]) -> Statement | None:
    """The first sentence on animals or cells, if those outnumber the sentences on people."""
    animals = [each for each in own if ANIMAL_WORK.search(each.text) and not HUMANS.search(each.text)]
    if not animals:
        return None
    humans = [each for each in own if HUMANS.search(each.text)]
    has_participants = any(_STUDY_DONE.search(each.text) and ENROLLED.search(each.text) for each in humans)
    return animals[0] if len(animals) > len(humans) and not has_participants else None


def _is_study(statements: Sequence[Statement], own: Sequence[Statement], counted: Sequence[Counted]) -> bool:
    """A narrative review has a subject, and a decision model imagined people, but neither has a population."""
    if _first(own, _MODELLED):
        return any(each.groups and TAKEN_IN.search(each.statement.text) for each in counted)
    if len(statements) == len(own) <= 2 or _first(own, _SINGLE_CASE):
        return True
    if _first(statements, _REVIEW):
        return any(each.groups and ENROLLED.search(each.statement.text) for each in counted)
    return bool(counted) or (_first(own, _STUDY_DONE) is not None and len(own) >= len(statements) / 3)


def _outweighs(named: dict[Composition, list[Statement]], counted: Sequence[Counted]) -> Composition | None:
    """The sex that the title or a count gives, where the other is only mentioned in passing."""
    groups = [group for each in counted for group in each.groups]
    has_count = {
        Composition.FEMALE_ONLY: any(group.female for group in groups),
        Composition.MALE_ONLY: any(group.male for group in groups),
    }
    for sex, mentions in named.items():
        others = named[_OTHER[sex]]
        if not mentions or not others or has_count[_OTHER[sex]] or others[0].role is Role.TITLE:
            continue
        took_part = any(_TOOK_PART.search(each.text) for each in others)
        is_given = mentions[0].role is Role.TITLE or (has_count[sex] and len(others) == 1 and others[0] not in mentions)
        if is_given and len(mentions) > len(others) and not took_part:
            return sex
    return None


def _single_sex_statement(
    mentions: Sequence[Statement], naming: Sequence[Statement], counted: Sequence[Counted]
) -> Statement | None:
    """The sentence that best says that everyone was of the one sex that the study names."""
    largest = max((size.n for each in counted for size in each.sizes), default=0)
    mentioning = set(mentions)
    for each in (each for each in counted if each.groups and each.statement in mentioning):
        group = each.groups[0]
        if (group.female or group.male or 0) >= largest and not _SOME_WERE.search(each.statement.text):
            return each.statement
    if mentions and mentions[0].role is Role.TITLE and not _SEX_AS_VARIABLE.search(mentions[0].text):
        return mentions[0]
    if _first(naming, _SEX_AS_VARIABLE) or _first(mentions, _SOME_WERE) or _in_passing(mentions, counted):
        return None
    for mention in mentions:
        says_who = ENROLLED.search(mention.text) or _AS_POPULATION.search(mention.text)
        if _SINGLE_CASE.search(mention.text) or (says_who and not _SUBSET.search(mention.text)):
            return mention
    return mentions[0] if len(mentions) > 1 else None


def _in_passing(mentions: Sequence[Statement], counted: Sequence[Counted]) -> bool:
    """Whether people of no stated sex were taken in, and one sentence then speaks of only some of them."""
    if len(mentions) != 1 or not _SOME_OF_THEM.match(mentions[0].text):
        return False
    intake = counted[0] if counted else None
    if intake is None or intake.statement.names_sex or not TAKEN_IN.search(intake.statement.text):
        return False
    return not any(FEMALE_TOPIC.search(each.text) for each in (intake.statement, *mentions))


def _implied(statements: Sequence[Statement], naming: Sequence[Statement]) -> Population:
    """One sex, where the title or a good part of the text is on a subject that belongs to it."""
    if _first(naming, _SEX_AS_VARIABLE):
        return Population()
    about = {
        sex: [
            each
            for each in statements
            if (topic.search(each.text) or (each.names_sex and _NAMES[sex].search(each.text)))
            and not _EXCLUSION.search(each.text)
        ]
        for sex, topic in _TOPICS.items()
    }
    for sex, found in about.items():
        if not found or about[_OTHER[sex]]:
            continue
        of_children = sum(bool(OFFSPRING.search(each.text)) for each in statements) >= len(found)
        is_subject = found[0].role is Role.TITLE or len(found) >= max(2, len(statements) / 4)
        if is_subject and not (of_children and sex is Composition.FEMALE_ONLY):
            return Population(sex, False, found[0].evidence)
    return Population()
