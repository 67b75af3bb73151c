"""Names to offer while someone types. Each one resolves, so choosing it always leads to an answer."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import NamedTuple
from weakref import WeakKeyDictionary

from domain.drugs import NameKind
from domain.identifiers import fold
from domain.resolution import EntityKind, Resolution
from graph_service.web.formats import drug_name
from knowledge_graph.served import ServedGraph

_OFFERED = 8
_TRIED = 60
_LEAST_LETTERS = 2


@dataclass(frozen=True, slots=True)
class Suggestion:
    name: str
    hint: str | None


class _Entry(NamedTuple):
    """A lower `rank` is offered sooner: drugs with a signal, then generic and listed names, then synonyms."""

    folded: str
    rank: int
    name: str


_indexes: WeakKeyDictionary[ServedGraph, list[_Entry]] = WeakKeyDictionary()


def suggest_conditions(graph: ServedGraph, typed: str) -> list[Suggestion]:
    text = fold(typed)
    return [
        Suggestion(condition.name, condition.id)
        for condition in graph.conditions
        if any(text in fold(name) for name in (condition.name, condition.slug, condition.id, *condition.aliases))
    ]


def suggest_drugs(graph: ServedGraph, typed: str) -> list[Suggestion]:
    """Names that start with the text, one for each drug; failing those, what the resolver finds near it."""
    text = fold(typed)
    if len(text) < _LEAST_LETTERS:
        return []
    offered: dict[tuple[str, ...], Suggestion] = {}
    entries = sorted(_starting_with(graph, text), key=lambda entry: (entry.rank, len(entry.name)))
    for entry in entries[:_TRIED]:
        found = graph.resolver.drug(entry.name)
        if found.ids:
            offered.setdefault(found.ids, Suggestion(drug_name(entry.name), _hint(found)))
        if len(offered) == _OFFERED:
            break
    if offered:
        return list(offered.values())
    near = [candidate.name for candidate in graph.resolver.drug(typed).candidates[:_OFFERED]]
    return [Suggestion(drug_name(name), "similar name") for name in near if graph.resolver.drug(name).ids]


def _hint(found: Resolution) -> str | None:
    generic = found.enrichment.generic_name if found.enrichment else None
    if generic and fold(generic) != fold(found.name):
        return generic.lower()
    return None if found.kind is EntityKind.DRUG else found.kind


def _starting_with(graph: ServedGraph, text: str) -> Iterator[_Entry]:
    if graph not in _indexes:
        _indexes[graph] = sorted({_Entry(fold(name), rank, name) for rank, name in _names(graph)})
    index = _indexes[graph]
    following = islice(index, bisect_left(index, text, key=lambda entry: entry.folded), None)
    return takewhile(lambda entry: entry.folded.startswith(text), following)


def _names(graph: ServedGraph) -> Iterator[tuple[int, str]]:
    studied = {curie for graded in graph.signals for curie in graded.resolution.ids}
    for drug in graph.drugs.values():
        yield (0 if drug.id in studied else 1), drug.name
        yield from ((2, name.text) for name in drug.names if name.kind is not NameKind.MINED)
    yield from ((1, name) for name in graph.resolver.listed_names())
    yield from ((1, graded.signal.drug) for graded in graph.signals if graded.resolution.ids)
