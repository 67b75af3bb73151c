"""The graph's names for a drug and a condition, as search terms."""

import re
from collections.abc import Iterable

from domain.conditions import Condition
from domain.drugs import NameKind
from domain.errors import InputError
from domain.identifiers import fold
from domain.resolution import EntityKind, Resolution, ResolutionStatus
from knowledge_graph.served import ServedGraph
from stores import snapshots

MAX_TERMS = 60
# Names that a paper would use: no systematic chemical names, inverted index entries or catalogue numbers.
_USABLE = re.compile(r"[^\W\d_][\w' -]{3,59}")
_NOISE = re.compile(r"^nsc|\bcomponent of\b|\d{7}", re.IGNORECASE)


def resolve_drug(graph: ServedGraph, name: str) -> Resolution:
    found = graph.resolver.drug(name)
    if found.status is not ResolutionStatus.RESOLVED:
        near = (
            f" Candidates: {', '.join(candidate.label for candidate in found.candidates)}." if found.candidates else ""
        )
        raise InputError(
            f"{name!r} resolves to no drug in the graph.{near} Give another name or an id, or give it as the "
            "intervention of a free question."
        )
    return found


def drug_terms(graph: ServedGraph, found: Resolution) -> list[str]:
    """One drug gives all its names; a class or a combination gives the preferred name of each member."""
    drugs = [graph.drugs[drug_id] for drug_id in found.ids]
    names = [drug.name for drug in drugs]
    if found.kind is not EntityKind.DRUG:
        return distinct_terms(name.lower() for name in names)
    others = [name.text for drug in drugs for name in drug.names if name.kind is not NameKind.MINED]
    usable = [name for name in others if _USABLE.fullmatch(name) and not _NOISE.search(name)]
    # The registry lists the brands of combinations among the synonyms of each ingredient.
    usable = [name for name in usable if graph.resolver.drug(name).ids == found.ids]
    return _without_longer(distinct_terms(name.lower() for name in (*names, *usable)))


def condition_terms(graph: ServedGraph, condition: Condition) -> list[str]:
    terms = [term for term in graph.snapshot.read(snapshots.TERMS) if term.id == condition.id]
    synonyms = [name for term in terms for name in (term.name, *term.synonyms) if _USABLE.fullmatch(name)]
    return _without_longer(distinct_terms((condition.name, *condition.aliases, *synonyms)))


def distinct_terms(terms: Iterable[str]) -> list[str]:
    first: dict[str, str] = {}
    for term in filter(str.strip, terms):
        first.setdefault(fold(term), term)
    return list(first.values())


def _without_longer(terms: list[str]) -> list[str]:
    """A search for "metformin" finds "metformin hydrochloride" too."""
    padded = {term: f" {fold(term)} " for term in terms}
    kept = [term for term, own in padded.items() if not any(other != own and other in own for other in padded.values())]
    return kept[:MAX_TERMS]
