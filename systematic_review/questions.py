"""Starting a review, and changing its question and screening rules."""

import re
from dataclasses import replace
from typing import Annotated, Any, Literal, TypeVar

from anyascii import anyascii
from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from domain.errors import InputError
from domain.identifiers import fold
from knowledge_graph.service import Service
from systematic_review.contents.question import Question
from systematic_review.contents.screening_decisions import MAX_INSTRUCTIONS, ScreeningPlan, ScreeningRules
from systematic_review.search.synonyms import condition_terms, distinct_terms, drug_terms, resolve_drug
from systematic_review.storage.database import StoredStudy, studies_of
from systematic_review.storage.parts import PLAN, QUESTION, RULES, read_review
from systematic_review.summary import Summary, show_study

Phrase = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]
Phrases = Annotated[tuple[Annotated[str, Field(max_length=300)], ...], Field(max_length=200)]
Year = Annotated[int, Field(ge=1800, le=2200)]
Share = Annotated[float, Field(ge=0, le=1)]
Changed = TypeVar("Changed", Question, ScreeningRules, ScreeningPlan)


class Changes(BaseModel):
    """What is left out stays as it is.

    An empty text clears the comparator, criteria, instructions or a list, and 0 clears a year.
    """

    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    title: Phrase | None = None
    population: Phrase | None = None
    intervention: Phrase | None = None
    comparator: Annotated[str, Field(max_length=300)] | None = None
    outcomes: Phrases | None = None
    criteria: Annotated[str, Field(max_length=4000)] | None = None
    exposure: bool | None = None
    population_terms: Phrases | None = None
    intervention_terms: Phrases | None = None
    from_year: Year | Literal[0] | None = None
    to_year: Year | Literal[0] | None = None
    include_at: Share | None = None
    exclude_below: Share | None = None
    instructions: Annotated[str, Field(max_length=MAX_INSTRUCTIONS)] | None = None
    screeners: Annotated[int, Field(ge=1, le=2, description="With 2, each record is screened blind by two.")] | None = (
        None
    )
    reasons: Annotated[Phrases, Field(description="The reasons that screeners choose from.")] | None = None
    warning_terms: Annotated[Phrases, Field(description="Highlighted as signs against a record.")] | None = None


class NewStudy(Changes):
    """Needs a drug or an intervention, and a condition or a population. Terms add to the graph's synonyms."""

    id: Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9-]{0,63}$")] | None = None
    drug: Phrase | None = None
    condition: Phrase | None = None


def create_study(service: Service, asked: NewStudy) -> Summary:
    seed = _from_graph(service, asked)
    question = _changed(seed, asked)
    if not (question.population and question.intervention):
        raise InputError("A review needs a drug or an intervention, and a condition or a population.")
    question = replace(
        question,
        title=question.title or f"{question.intervention} in {question.population}",
        population_terms=_other_names(question.population, *seed.population_terms, *question.population_terms),
        intervention_terms=_other_names(question.intervention, *seed.intervention_terms, *question.intervention_terms),
    )
    words = f"{seed.intervention or question.intervention} {question.condition or question.population}"
    slug = "-".join(re.findall("[a-z0-9]+", anyascii(words).lower()))[:64].strip("-")
    with studies_of(service).create(asked.id or slug or "review") as study:
        _store(study, question, _changed(ScreeningRules(), asked), _changed(ScreeningPlan(), asked))
    return show_study(service, study.id)


def change_study(service: Service, study_id: str, changes: Changes) -> Summary:
    """Decisions made so far stand; screen again to apply the change to them."""
    with studies_of(service).open(study_id, write=True) as study:
        review = read_review(study)
        question = _changed(review.question, changes)
        _store(study, question, _changed(review.rules, changes), _changed(review.plan, changes))
    return show_study(service, study.id)


def _from_graph(service: Service, asked: NewStudy) -> Question:
    question = Question("", "", "")
    if asked.drug:
        found = resolve_drug(service.graph(), asked.drug)
        terms = tuple(drug_terms(service.graph(), found))
        name = (found.enrichment.generic_name if found.enrichment else None) or asked.drug
        name = name.lower() if name.isupper() else name
        question = replace(question, intervention=name, intervention_terms=terms, drug=asked.drug, drug_ids=found.ids)
    if asked.condition:
        condition = service.graph().conditions.find(asked.condition)
        terms = tuple(condition_terms(service.graph(), condition))
        question = replace(question, population=condition.name, population_terms=terms, condition=condition.slug)
    return question


def _other_names(name: str, *terms: str) -> tuple[str, ...]:
    return tuple(term for term in distinct_terms(terms) if fold(term) != fold(name))


def _changed(before: Changed, changes: Changes) -> Changed:
    """With those of the changes that are its own."""
    given: dict[str, Any] = {}
    for name in Changes.model_fields:
        value = getattr(changes, name)
        if value is None or not hasattr(before, name):
            continue
        is_cleared = value == "" or (name.endswith("_year") and value == 0)
        if isinstance(value, tuple):
            value = tuple(distinct_terms(value))
        given[name] = None if is_cleared else value
    return replace(before, **given)


def _store(study: StoredStudy, question: Question, rules: ScreeningRules, plan: ScreeningPlan) -> None:
    if rules.exclude_below > rules.include_at:
        raise InputError(f"exclude_below ({rules.exclude_below}) must not be above include_at ({rules.include_at}).")
    if question.from_year and question.to_year and question.from_year > question.to_year:
        raise InputError(f"from_year ({question.from_year}) must not be after to_year ({question.to_year}).")
    study.put(QUESTION, question)
    study.put(RULES, rules)
    study.put(PLAN, plan)
