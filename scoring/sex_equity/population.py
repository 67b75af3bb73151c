"""Who was studied, from what the prose says."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from scoring.sex_equity import population_phrases as phrases
from scoring.sex_equity.counted import ENROLLED, TAKEN_IN, Counted, first_split
from scoring.sex_equity.findings import UNAVAILABLE, Composition, Evidence
from scoring.sex_equity.statements import Role, Statement
from scoring.sex_equity.topics import ANIMAL_WORK, FEMALE_TOPIC, HUMANS, MALE_TOPIC, OFFSPRING
from scoring.sex_equity.wording import Phrases

_NAMES = {Composition.FEMALE_ONLY: phrases.NAMES_FEMALES, Composition.MALE_ONLY: phrases.NAMES_MALES}
_TOPICS = {Composition.FEMALE_ONLY: FEMALE_TOPIC, Composition.MALE_ONLY: MALE_TOPIC}
_OTHER = {Composition.FEMALE_ONLY: Composition.MALE_ONLY, Composition.MALE_ONLY: Composition.FEMALE_ONLY}

# A composition, and the sentence that states it.
_Stated = tuple[Composition, Statement]


@dataclass(frozen=True, slots=True)
class Population:
    """`stated` is false where the composition only follows from the subject, as with "patients with endometriosis"."""

    composition: Composition = Composition.UNKNOWN
    stated: bool = False
    evidence: Evidence = UNAVAILABLE
    human: bool = True


def population_of(statements: Sequence[Statement], counted: Sequence[Counted]) -> Population:
    """Throughout, `own` holds the sentences about the study itself, and `naming` those of them with a sex word."""
    own = [statement for statement in statements if statement.role is not Role.GENERAL]
    animal_work = _animal_work(own)
    if animal_work:
        return Population(evidence=animal_work.evidence, human=False)
    naming = [statement for statement in own if statement.names_sex]
    if naming:
        stated = _stated_outright(naming, counted) or _stated_by_mention(naming, own, counted)
        if stated:
            composition, statement = stated
            return Population(composition, stated=_is_study(statements, own, counted), evidence=statement.evidence)
    return _implied(statements, naming)


def _stated_outright(naming: Sequence[Statement], counted: Sequence[Counted]) -> _Stated | None:
    """By numbers of both sexes, by "all were women", or by "men were excluded"."""
    split = first_split(counted)
    if split:
        return Composition.MIXED, split
    for statement in naming:
        found = phrases.ALL_ONE_SEX.search(statement.text)
        if found:
            return _sex_of(found["sex"] or found["aside"]), statement
    for statement in naming:
        found = phrases.SEX_EXCLUDED.search(statement.text)
        if found:
            excluded = _sex_of(found["sex"] or found["none"])
            return _OTHER[excluded], statement
    return None


def _stated_by_mention(
    naming: Sequence[Statement], own: Sequence[Statement], counted: Sequence[Counted]
) -> _Stated | None:
    """By which sexes the study speaks of, leaving aside those whom it turned away."""
    described = [statement for statement in naming if not _only_excludes(statement)]
    mentions = {sex: _matching(described, names) for sex, names in _NAMES.items()}
    main_sex = _main_sex(mentions, counted)
    if main_sex:
        mentions[_OTHER[main_sex]] = []
    elif both := _first(naming, phrases.BOTH_SEXES):
        return Composition.MIXED, both

    of_females = mentions[Composition.FEMALE_ONLY]
    of_males = mentions[Composition.MALE_ONLY]
    if of_females and of_males:
        return Composition.MIXED, _first(of_females, phrases.NAMES_MALES) or of_females[0]
    if not _first(own, HUMANS) and not _first(naming, phrases.AS_NOUN):
        return None  # a bare "female" may be said of any species
    sex = Composition.FEMALE_ONLY if of_females else Composition.MALE_ONLY
    statement = _single_sex_statement(mentions[sex], naming, counted)
    return (sex, statement) if statement else None


def _only_excludes(statement: Statement) -> bool:
    return bool(phrases.EXCLUSION.search(statement.text)) and not ENROLLED.search(statement.text)


def _animal_work(own: Sequence[Statement]) -> Statement | None:
    """The first sentence on animals or cells, if those outnumber the sentences on people."""
    on_animals = [statement for statement in _matching(own, ANIMAL_WORK) if not HUMANS.search(statement.text)]
    if not on_animals:
        return None
    on_humans = _matching(own, HUMANS)
    has_participants = _first(_matching(on_humans, phrases.STUDY_DONE), ENROLLED) is not None
    return on_animals[0] if len(on_animals) > len(on_humans) and not has_participants else None


def _is_study(statements: Sequence[Statement], own: Sequence[Statement], counted: Sequence[Counted]) -> bool:
    """A narrative review has a subject, and a decision model imagined people, but neither has a population."""
    counting_by_sex = [sentence.statement for sentence in counted if sentence.groups]
    if _first(own, phrases.MODELLED):
        return _first(counting_by_sex, TAKEN_IN) is not None
    is_too_short_to_doubt = len(statements) == len(own) <= 2
    if is_too_short_to_doubt or _first(own, phrases.SINGLE_CASE):
        return True
    if _first(statements, phrases.REVIEW):
        return _first(counting_by_sex, ENROLLED) is not None
    if counted:
        return True
    return _first(own, phrases.STUDY_DONE) is not None and len(own) >= len(statements) / 3


def _main_sex(mentions: dict[Composition, list[Statement]], counted: Sequence[Counted]) -> Composition | None:
    """The sex that the title or a count gives, where the other is only mentioned in passing."""
    groups = [group for sentence in counted for group in sentence.groups]
    is_counted = {
        Composition.FEMALE_ONLY: any(group.female for group in groups),
        Composition.MALE_ONLY: any(group.male for group in groups),
    }
    for sex, of_this in mentions.items():
        of_other = mentions[_OTHER[sex]]
        if not of_other or len(of_this) <= len(of_other):
            continue
        if is_counted[_OTHER[sex]] or of_other[0].role is Role.TITLE or _first(of_other, phrases.TOOK_PART):
            continue
        other_is_one_remark = len(of_other) == 1 and of_other[0] not in of_this
        if of_this[0].role is Role.TITLE or (is_counted[sex] and other_is_one_remark):
            return sex
    return None


def _single_sex_statement(
    mentions: Sequence[Statement], naming: Sequence[Statement], counted: Sequence[Counted]
) -> Statement | None:
    """The sentence that best says that everyone was of the one sex that the study names."""
    counting = _counts_largest_group(mentions, counted)
    if counting:
        return counting
    if mentions and mentions[0].role is Role.TITLE and not phrases.SEX_AS_VARIABLE.search(mentions[0].text):
        return mentions[0]
    if _first(naming, phrases.SEX_AS_VARIABLE) or _first(mentions, phrases.SOME_WERE) or _in_passing(mentions, counted):
        return None
    for mention in mentions:
        says_who = ENROLLED.search(mention.text) or phrases.AS_POPULATION.search(mention.text)
        if phrases.SINGLE_CASE.search(mention.text) or (says_who and not phrases.SUBSET.search(mention.text)):
            return mention
    return mentions[0] if len(mentions) > 1 else None


def _counts_largest_group(mentions: Sequence[Statement], counted: Sequence[Counted]) -> Statement | None:
    """The mention that counts as many of one sex as the record counts people anywhere."""
    largest = max((size.n for sentence in counted for size in sentence.sizes), default=0)
    mentioning = set(mentions)
    for sentence in counted:
        if not sentence.groups or sentence.statement not in mentioning:
            continue
        group = sentence.groups[0]
        if (group.female or group.male or 0) >= largest and not phrases.SOME_WERE.search(sentence.text):
            return sentence.statement
    return None


def _in_passing(mentions: Sequence[Statement], counted: Sequence[Counted]) -> bool:
    """Whether people of no stated sex were taken in, and one sentence then speaks of only some of them."""
    if len(mentions) != 1 or not counted or not phrases.SOME_OF_THEM.match(mentions[0].text):
        return False
    intake = counted[0].statement
    if intake.names_sex or not TAKEN_IN.search(intake.text):
        return False
    return not _first([intake, *mentions], FEMALE_TOPIC)


def _implied(statements: Sequence[Statement], naming: Sequence[Statement]) -> Population:
    """One sex, where the title or a good part of the text is on a subject that belongs to it."""
    if _first(naming, phrases.SEX_AS_VARIABLE):
        return Population()
    about = {sex: [statement for statement in statements if _is_about(statement, sex)] for sex in _TOPICS}
    for sex, on_subject in about.items():
        if not on_subject or about[_OTHER[sex]]:
            continue
        is_main_subject = on_subject[0].role is Role.TITLE or len(on_subject) >= max(2, len(statements) / 4)
        # A paper on pregnancy that speaks as much of the infants may have studied those.
        may_be_of_children = sex is Composition.FEMALE_ONLY and len(_matching(statements, OFFSPRING)) >= len(on_subject)
        if is_main_subject and not may_be_of_children:
            return Population(sex, stated=False, evidence=on_subject[0].evidence)
    return Population()


def _is_about(statement: Statement, sex: Composition) -> bool:
    names_it = statement.names_sex and _NAMES[sex].search(statement.text)
    return bool(names_it or _TOPICS[sex].search(statement.text)) and not phrases.EXCLUSION.search(statement.text)


def _sex_of(word: str) -> Composition:
    return Composition.FEMALE_ONLY if phrases.NAMES_FEMALES.match(word) else Composition.MALE_ONLY


def _first(statements: Sequence[Statement], pattern: re.Pattern[str] | Phrases) -> Statement | None:
    return next((statement for statement in statements if pattern.search(statement.text)), None)


def _matching(statements: Sequence[Statement], pattern: re.Pattern[str] | Phrases) -> list[Statement]:
    return [statement for statement in statements if pattern.search(statement.text)]
