"""Who took part, from each kind of record. A structured field outranks prose, and a statement an implication."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from domain.articles import Article
from domain.publications import EligibleSex, Publication, Trial
from scoring.sex_equity.counted import counted_in, first_split
from scoring.sex_equity.counts import headcount
from scoring.sex_equity.findings import Composition, Evidence, Headcount, Source
from scoring.sex_equity.population import Population, population_of
from scoring.sex_equity.statements import Statement, abstract_statements, body_statements, criteria_statements
from scoring.sex_equity.tables import table_headcount

_SINGLE_SEX = {EligibleSex.FEMALE: Composition.FEMALE_ONLY, EligibleSex.MALE: Composition.MALE_ONLY}
_MESH = {
    frozenset({"Female"}): Composition.FEMALE_ONLY,
    frozenset({"Male"}): Composition.MALE_ONLY,
    frozenset({"Female", "Male"}): Composition.MIXED,
}


@dataclass(frozen=True, slots=True)
class Participants:
    """Who took part, with the sentences, eligibility criteria and kinds of source that were read to tell."""

    statements: Sequence[Statement]
    population: Population
    count: Headcount | None = None
    sources: tuple[Source, ...] = (Source.ABSTRACT,)
    criteria: Sequence[Statement] = ()


class _Detail(IntEnum):
    """How much a headcount tells, from the least up."""

    NOTHING = 0
    SHARE_ONLY = 1
    SOME_COUNTED = 2
    ALL_COUNTED = 3


def in_abstract(title: str, abstract: str) -> Participants:
    return _in_prose(list(abstract_statements(title, abstract)))


def in_publication(record: Publication) -> Participants:
    """MeSH tags fill in a composition that the abstract does not state. They tag animals too, so not beside Animals."""
    participants = in_abstract(record.title, record.abstract)
    tags = [tag for tag in ("Humans", "Animals", "Female", "Male") if tag in record.mesh_terms]
    if not tags:
        return participants
    participants = replace(participants, sources=(Source.STRUCTURED_FIELD, Source.ABSTRACT))
    evidence = Evidence(Source.STRUCTURED_FIELD, "; ".join(tags), "MeSH headings")
    if "Animals" in tags and "Humans" not in tags:
        return replace(participants, population=Population(evidence=evidence, human=False), count=None)
    is_only_human = "Humans" in tags and "Animals" not in tags
    composition = _MESH.get(frozenset(tags) - {"Humans"})
    if is_only_human and composition and not participants.population.stated:
        return replace(participants, population=Population(composition, stated=True, evidence=evidence))
    return participants


def in_article(article: Article) -> Participants:
    """The abstract, then the body, then the tables: each is used where it tells more than those before it."""
    abstract = in_abstract(article.title, article.abstract)
    if not article.paragraphs and not article.tables:
        return abstract
    full_text = _in_prose([*abstract.statements, *body_statements(article.paragraphs)])
    participants = replace(_reconciled(abstract, full_text), sources=(Source.FULL_TEXT, Source.ABSTRACT))
    from_tables = table_headcount(article.tables) if full_text.population.human else None
    if from_tables and _detail(from_tables) > _detail(participants.count):
        return _with_count(participants, from_tables)
    return participants


def in_trial(trial: Trial) -> Participants:
    """Only posted results give counts: a registration's numbers are plans, and being open to all is not being mixed."""
    prose = "\n\n".join(filter(None, (trial.summary, trial.description, *trial.primary_outcomes)))
    participants = Participants(
        statements=list(abstract_statements(trial.title, prose)),
        population=Population(),
        sources=(Source.STRUCTURED_FIELD, Source.ABSTRACT),
        criteria=list(criteria_statements(trial.eligibility or "")),
    )
    posted = _posted_count(trial)
    if posted:
        return _with_count(participants, posted)
    if trial.eligible_sex in _SINGLE_SEX:
        evidence = Evidence(Source.STRUCTURED_FIELD, f"sex: {trial.eligible_sex.upper()}", "eligibility")
        population = Population(_SINGLE_SEX[trial.eligible_sex], stated=True, evidence=evidence)
        return replace(participants, population=population)
    return participants


def _in_prose(statements: Sequence[Statement]) -> Participants:
    counted = counted_in(statements)
    population = population_of(statements, counted)
    count = headcount(statements, counted, population.composition) if population.stated else None
    return Participants(statements, population, count)


def _reconciled(abstract: Participants, full_text: Participants) -> Participants:
    composition = abstract.population.composition
    # The abstract's count stands, unless the body drops some of those people from the analysis.
    abstract_count = None
    if abstract.count:
        abstract_count = headcount(full_text.statements, counted_in(abstract.statements), composition)

    if abstract.population.stated and composition is not Composition.MIXED:
        # A long text names the other sex in passing; only numbers overrule the abstract's single sex.
        counted = counted_in(full_text.statements)
        if first_split(counted):
            return full_text
        count = abstract_count or headcount(full_text.statements, counted, composition)
        return replace(full_text, population=abstract.population, count=count)

    # The body's count is preferred only where the abstract gives no more than a share, and the body gives numbers.
    if abstract_count and _detail(abstract_count) >= min(_Detail.SOME_COUNTED, _detail(full_text.count)):
        return replace(full_text, count=abstract_count)
    return full_text


def _posted_count(trial: Trial) -> Headcount | None:
    sexes = trial.baseline_sex
    if not sexes or not (sexes.female or sexes.male):
        return None
    rows = {"Female": sexes.female, "Male": sexes.male, "Other": sexes.other or None}
    given = {name: count for name, count in rows.items() if count is not None}
    listed = ", ".join(f"{name} {count}" for name, count in given.items())
    evidence = Evidence(Source.STRUCTURED_FIELD, f"{sexes.measure}: {listed}", "baseline characteristics")
    return Headcount(evidence, sexes.female, sexes.male, total=sum(given.values()))


def _detail(count: Headcount | None) -> _Detail:
    if count is None:
        return _Detail.NOTHING
    if count.total == (count.female or 0) + (count.male or 0):
        return _Detail.ALL_COUNTED
    if count.female is None and count.male is None:
        return _Detail.SHARE_ONLY
    return _Detail.SOME_COUNTED


def _with_count(participants: Participants, count: Headcount) -> Participants:
    if count.female_percent == 100:
        composition = Composition.FEMALE_ONLY
    elif count.female_percent == 0:
        composition = Composition.MALE_ONLY
    elif count.female_percent is None and participants.population.stated:
        composition = participants.population.composition
    else:
        composition = Composition.MIXED
    return replace(participants, population=Population(composition, stated=True, evidence=count.evidence), count=count)
