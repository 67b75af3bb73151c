"""Put the rules together for each kind of record. A structured field outranks prose, and a statement an implication."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from domain.articles import Article
from domain.publications import EligibleSex, Publication, Trial
from scoring.sex_equity.absence import Facts, absence_check
from scoring.sex_equity.analysis import analysis_by_sex
from scoring.sex_equity.bands import study_band
from scoring.sex_equity.counted import counted_in, first_split
from scoring.sex_equity.counts import headcount
from scoring.sex_equity.findings import (
    UNAVAILABLE,
    Composition,
    Context,
    Evidence,
    Headcount,
    Presence,
    Reporting,
    SexEquity,
    Source,
)
from scoring.sex_equity.population import Population, population_of
from scoring.sex_equity.reproductive import (
    LACTATION,
    PREGNANCY,
    context_evidence,
    criteria_statements,
    exclusion_in_criteria,
    exclusion_in_prose,
)
from scoring.sex_equity.statements import Statement, abstract_statements, body_statements
from scoring.sex_equity.tables import table_headcount
from scoring.sex_equity.topics import MALE_TOPIC

Record = Publication | Trial | Article

_SINGLE_SEX = {EligibleSex.FEMALE: Composition.FEMALE_ONLY, EligibleSex.MALE: Composition.MALE_ONLY}
_MESH = {
    frozenset({"Female"}): Composition.FEMALE_ONLY,
    frozenset({"Male"}): Composition.MALE_ONLY,
    frozenset({"Female", "Male"}): Composition.MIXED,
}


@dataclass(frozen=True, slots=True)
class _Reading:
    statements: Sequence[Statement]
    population: Population
    count: Headcount | None
    sources: tuple[Source, ...] = (Source.ABSTRACT,)
    criteria: Sequence[Statement] = ()


def assess_text(title: str, abstract: str) -> SexEquity:
    return _findings(_read(list(abstract_statements(title, abstract))))


def assess_record(record: Record) -> SexEquity:
    if isinstance(record, Trial):
        return _findings(_read_trial(record))
    return _findings(_read_article(record) if isinstance(record, Article) else _read_publication(record))


def _read(statements: Sequence[Statement]) -> _Reading:
    counted = counted_in(statements)
    population = population_of(statements, counted)
    count = headcount(statements, counted, population.composition) if population.stated else None
    return _Reading(statements, population, count)


def _read_publication(record: Publication) -> _Reading:
    """MeSH tags fill in a composition that the abstract does not state. They tag animals too, so not beside Animals."""
    reading = _read(list(abstract_statements(record.title, record.abstract)))
    tags = [tag for tag in ("Humans", "Animals", "Female", "Male") if tag in record.mesh_terms]
    if not tags:
        return reading
    reading = replace(reading, sources=(Source.STRUCTURED_FIELD, Source.ABSTRACT))
    evidence = Evidence(Source.STRUCTURED_FIELD, "; ".join(tags), "MeSH headings")
    if "Animals" in tags:
        return (
            reading
            if "Humans" in tags
            else replace(reading, population=Population(evidence=evidence, human=False), count=None)
        )
    composition = _MESH.get(frozenset(tags) - {"Humans"})
    if composition is None or "Humans" not in tags or reading.population.stated:
        return reading
    return replace(reading, population=Population(composition, True, evidence))


def _read_article(article: Article) -> _Reading:
    front = _read(list(abstract_statements(article.title, article.abstract)))
    if not article.paragraphs and not article.tables:
        return front
    whole = _read([*front.statements, *body_statements(article.paragraphs)])
    reading = replace(whole, sources=(Source.FULL_TEXT, Source.ABSTRACT))
    # The abstract's count stands, unless the body drops some of those people from the analysis.
    stated = front.count and headcount(whole.statements, counted_in(front.statements), front.population.composition)
    if front.population.stated and front.population.composition is not Composition.MIXED:
        # A long text names the other sex in passing; only numbers overrule the abstract's single sex.
        counted = counted_in(whole.statements)
        if first_split(counted) is None:
            count = stated or headcount(whole.statements, counted, front.population.composition)
            reading = replace(reading, population=front.population, count=count)
    elif stated and _detail(stated) >= min(2, _detail(reading.count)):
        reading = replace(reading, count=stated)
    tabled = table_headcount(article.tables) if whole.population.human else None
    return _with_count(reading, tabled) if tabled and _detail(tabled) > _detail(reading.count) else reading


def _detail(count: Headcount | None) -> int:
    if count is None:
        return 0
    is_complete = count.total is not None and count.total == (count.female or 0) + (count.male or 0)
    return 3 if is_complete else 1 + (count.female is not None or count.male is not None)


def _with_count(reading: _Reading, count: Headcount) -> _Reading:
    share = count.female_percent
    composition = (
        Composition.FEMALE_ONLY if share == 100 else Composition.MALE_ONLY if share == 0 else Composition.MIXED
    )
    if share is None and reading.population.stated:
        composition = reading.population.composition
    return replace(reading, population=Population(composition, True, count.evidence), count=count)


def _read_trial(trial: Trial) -> _Reading:
    """Only posted results give counts: a registration's numbers are plans, and being open to all is not being mixed."""
    prose = "\n\n".join(filter(None, (trial.summary, trial.description, *trial.primary_outcomes)))
    statements = list(abstract_statements(trial.title, prose))
    criteria = list(criteria_statements(trial.eligibility or ""))
    reading = _Reading(statements, Population(), None, (Source.STRUCTURED_FIELD, Source.ABSTRACT), criteria)
    if (sexes := trial.baseline_sex) and (sexes.female or sexes.male):
        rows = {"Female": sexes.female, "Male": sexes.male, "Other": sexes.other or None}
        quote = f"{sexes.measure}: {', '.join(f'{name} {n}' for name, n in rows.items() if n is not None)}"
        evidence = Evidence(Source.STRUCTURED_FIELD, quote, "baseline characteristics")
        return _with_count(reading, Headcount(evidence, sexes.female, sexes.male, sum(n or 0 for n in rows.values())))
    if trial.eligible_sex in _SINGLE_SEX:
        evidence = Evidence(Source.STRUCTURED_FIELD, f"sex: {trial.eligible_sex.upper()}", "eligibility")
        return replace(reading, population=Population(_SINGLE_SEX[trial.eligible_sex], True, evidence))
    return reading


def _reporting(population: Population, count: Headcount | None) -> Reporting:
    if not population.human:
        return Reporting.NO_HUMAN_PARTICIPANTS
    if population.composition is Composition.UNKNOWN:
        return Reporting.NOT_REPORTED
    if not population.stated:
        return Reporting.IMPLIED_ONLY
    if count:
        return Reporting.SEX_DATA_REPORTED
    is_mixed = population.composition is Composition.MIXED
    return Reporting.BOTH_SEXES_UNCOUNTED if is_mixed else Reporting.SINGLE_SEX_BY_DESIGN


def _findings(reading: _Reading) -> SexEquity:
    population, count, composition = reading.population, reading.count, reading.population.composition
    reporting = _reporting(population, count)
    may_be_mixed = population.human and composition in (Composition.MIXED, Composition.UNKNOWN)
    may_have_females = population.human and composition is not Composition.MALE_ONLY
    analysis = analysis_by_sex(reading.statements) if may_be_mixed else None
    difference = analysis.difference if analysis else None
    pregnancy, lactation = (
        exclusion_in_criteria(reading.criteria, state) or exclusion_in_prose(reading.statements, state)
        if may_have_females
        else None
        for state in (PREGNANCY, LACTATION)
    )
    contexts = context_evidence([*reading.criteria, *reading.statements]) if may_have_females else {}
    missing = Presence.OMITTED if may_have_females else Presence.NOT_APPLICABLE
    share = count.female_percent if count else None
    male_specific = composition is Composition.MALE_ONLY and any(MALE_TOPIC.search(s.text) for s in reading.statements)
    facts = Facts(
        reporting, composition, share, bool(analysis), bool(pregnancy or lactation), bool(contexts), male_specific
    )
    decision = study_band(reporting, composition, share, difference)
    counted = count or Headcount(UNAVAILABLE)
    evidence = {
        "sex_reported": population.evidence if population.stated else None,
        "composition": population.evidence,
        "n_female": None if counted.female is None else counted.evidence,
        "n_male": None if counted.male is None else counted.evidence,
        "n_total": None if counted.total is None else counted.evidence,
        "female_percent": None if share is None else counted.evidence,
        "analysed_by_sex": analysis.evidence if analysis else None,
        "pregnancy_excluded": pregnancy,
        "lactation_excluded": lactation,
    } | {context.value: contexts.get(context) for context in Context}
    return SexEquity(
        sex_reported=population.stated,
        reporting=reporting,
        composition=composition,
        n_female=counted.female,
        n_male=counted.male,
        n_total=counted.total,
        female_percent=None if share is None else round(share, 2),
        analysed_by_sex=analysis is not None,
        sex_difference=difference,
        pregnancy_excluded=pregnancy is not None,
        lactation_excluded=lactation is not None,
        reproductive_contexts={context: Presence.PRESENT if context in contexts else missing for context in Context},
        sabv=absence_check(facts, reading.sources),
        band=decision.band,
        band_reason=decision.reason,
        provenance={name: found or UNAVAILABLE for name, found in evidence.items()},
    )
