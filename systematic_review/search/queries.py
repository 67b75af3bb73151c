"""A question as queries. Comparator and outcomes are left out, since abstracts often do not name them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from systematic_review.contents.question import Question

MAX_QUERY_LENGTH = 8000

_SYNTAX = re.compile(r'["“”\[\]()*\\:]')


@dataclass(frozen=True, slots=True)
class Queries:
    pubmed: str
    clinicaltrials: str


def build_queries(question: Question) -> Queries:
    population = _phrases((question.population, *question.population_terms))
    intervention = _phrases((question.intervention, *question.intervention_terms))
    pubmed = [
        _any([*(f"{phrase}[mh]" for phrase in phrases[:1]), *(f"{phrase}[tiab]" for phrase in phrases)])
        for phrases in (population, intervention)
    ]
    registry = [f"AREA[ConditionSearch]{_any(population)}", f"AREA[InterventionSearch]{_any(intervention)}"]
    if question.from_year or question.to_year:
        pubmed.append(f"({question.from_year or 1800}:{question.to_year or 3000}[dp])")
    if question.to_year:  # a trial that began before `from_year` may have been reported after it
        registry.append(f"AREA[StartDate]RANGE[MIN, {question.to_year}-12-31]")
    return Queries(" AND ".join(pubmed) + " NOT (animals[mh] NOT humans[mh])", " AND ".join(registry))


def query_fault(query: str) -> str | None:
    """PubMed mends such a query silently, and so searches for something else."""
    if not 0 < len(query.strip()) <= MAX_QUERY_LENGTH:
        return f"it must have 1 to {MAX_QUERY_LENGTH:,} characters"
    if query.count('"') % 2:
        return "a quotation mark is not closed"
    if re.search(r"\(\s*\)", re.sub(r'"[^"]*"', "x", query)):
        return "a pair of brackets holds no term"
    depth = 0
    for character in re.sub(r'"[^"]*"', "", query):
        depth += (character == "(") - (character == ")")
        if depth < 0:
            break
    return "its brackets do not pair up" if depth else None


def _phrases(terms: Iterable[str]) -> list[str]:
    words = (" ".join(_SYNTAX.sub(" ", term).split()) for term in terms)
    return [f'"{phrase}"' for phrase in dict.fromkeys(words) if phrase]


def _any(terms: list[str]) -> str:
    return f"({' OR '.join(terms)})"
