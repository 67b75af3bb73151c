"""All the findings on one record, each with the evidence for it. Start reading the package here."""

import re

from domain.articles import Article
from domain.publications import Publication, Trial
from scoring.sex_equity.absence import Facts, absence_check
from scoring.sex_equity.analysis import analysis_by_sex
from scoring.sex_equity.bands import study_band
from scoring.sex_equity.contexts import context_evidence
from scoring.sex_equity.exclusions import LACTATION, PREGNANCY, exclusion_in_criteria, exclusion_in_prose
from scoring.sex_equity.findings import (
    UNAVAILABLE,
    Composition,
    Context,
    Evidence,
    Headcount,
    Presence,
    Reporting,
    SexEquity,
)
from scoring.sex_equity.participants import Participants, in_abstract, in_article, in_publication, in_trial
from scoring.sex_equity.population import Population
from scoring.sex_equity.topics import MALE_TOPIC

Record = Publication | Trial | Article


def assess_text(title: str, abstract: str) -> SexEquity:
    return _findings(in_abstract(title, abstract))


def assess_record(record: Record) -> SexEquity:
    if isinstance(record, Trial):
        return _findings(in_trial(record))
    if isinstance(record, Article):
        return _findings(in_article(record))
    return _findings(in_publication(record))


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


def _exclusion(participants: Participants, state: re.Pattern[str]) -> Evidence | None:
    return exclusion_in_criteria(participants.criteria, state) or exclusion_in_prose(participants.statements, state)


def _is_male_specific(participants: Participants) -> bool:
    if participants.population.composition is not Composition.MALE_ONLY:
        return False
    return any(MALE_TOPIC.search(statement.text) for statement in participants.statements)


def _findings(participants: Participants) -> SexEquity:
    population = participants.population
    composition = population.composition
    reporting = _reporting(population, participants.count)
    counted = participants.count or Headcount(UNAVAILABLE)
    share = counted.female_percent

    may_be_mixed = population.human and composition in (Composition.MIXED, Composition.UNKNOWN)
    analysis = analysis_by_sex(participants.statements) if may_be_mixed else None
    difference = analysis.difference if analysis else None

    may_have_females = population.human and composition is not Composition.MALE_ONLY
    pregnancy = _exclusion(participants, PREGNANCY) if may_have_females else None
    lactation = _exclusion(participants, LACTATION) if may_have_females else None
    contexts = context_evidence([*participants.criteria, *participants.statements]) if may_have_females else {}
    missing = Presence.OMITTED if may_have_females else Presence.NOT_APPLICABLE

    facts = Facts(
        reporting=reporting,
        composition=composition,
        female_percent=share,
        analysed_by_sex=analysis is not None,
        excludes_pregnancy_or_lactation=bool(pregnancy or lactation),
        has_reproductive_context=bool(contexts),
        male_specific=_is_male_specific(participants),
    )
    decision = study_band(reporting, composition, share, difference)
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
        sabv=absence_check(facts, participants.sources),
        band=decision.band,
        band_reason=decision.reason,
        provenance={name: found or UNAVAILABLE for name, found in evidence.items()},
    )
