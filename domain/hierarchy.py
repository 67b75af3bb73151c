"""Walking a hierarchy of terms."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

Links = Mapping[str, Iterable[str]]


def children_of(parents: Links) -> dict[str, list[str]]:
    children: defaultdict[str, list[str]] = defaultdict(list)
    for term_id, parent_ids in parents.items():
        for parent_id in parent_ids:
            children[parent_id].append(term_id)
    return dict(children)


def reachable(term_ids: Iterable[str], links: Links) -> set[str]:
    """The terms with all that the links lead to: their ancestors by parents, their descendants by children."""
    reached = set(term_ids)
    frontier = list(reached)
    while frontier:
        fresh = set(links.get(frontier.pop(), ())) - reached
        reached |= fresh
        frontier += fresh
    return reached
