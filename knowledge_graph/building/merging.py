"""One node or edge for each fact, naming every source that states it. BioCypher would keep only the first."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from domain.graph import Edge, Node, Origin, Relation
from domain.stages import STAGES

_FEMALE_COUNTS = ("female_report_count", "female_report_total")
_ALL_COUNTS = ("report_count", "llr")


def merge_nodes(nodes: Iterable[Node]) -> list[Node]:
    """Of each property, the first value given stands."""
    merged: dict[str, Node] = {}
    for node in nodes:
        if first := merged.get(node.id):
            given = {name: value for name, value in first.properties.items() if value is not None}
            node = first._replace(properties=node.properties | given, origins=_origins([first, node]))
        merged[node.id] = node
    return sorted(merged.values(), key=lambda node: (node.label, node.id))


def merge_edges(edges: Iterable[Edge]) -> list[Edge]:
    by_pair: defaultdict[tuple[Relation, str, str], list[Edge]] = defaultdict(list)
    for edge in edges:
        by_pair[edge.relation, edge.start, edge.end].append(edge)
    merged = []
    for (relation, start, end), group in sorted(by_pair.items()):
        if relation is Relation.TARGETS:
            merged += _merge_targets(group)
        elif relation is not Relation.STUDIED_FOR or (Relation.TREATS, start, end) not in by_pair:
            properties = _PROPERTIES.get(relation, _first)(group)
            merged.append(group[0]._replace(properties=properties, origins=_origins(group)))
    return merged


def _merge_targets(group: Sequence[Edge]) -> list[Edge]:
    """One edge a mechanism. A later source that words the action differently, or gives none, only adds its name."""
    mechanisms: dict[str, list[Edge]] = {}
    for edge in sorted(group, key=lambda edge: (edge.properties["action_type"] is None, edge.origins, edge.id)):
        action = edge.properties["action_type"]
        alike = (
            known
            for known, (first, *_) in mechanisms.items()
            if action is None or (action == first.properties["action_type"] and edge.origins != first.origins)
        )
        mechanisms.setdefault(edge.id if edge.id in mechanisms else next(alike, edge.id), []).append(edge)
    return [
        edges[0]._replace(
            properties=edges[0].properties | {"annotated_on": _annotated_on(edges)}, origins=_origins(edges)
        )
        for edges in mechanisms.values()
    ]


def _annotated_on(edges: Sequence[Edge]) -> list[str]:
    """By the first source alone: Open Targets repeats each annotation on the parent."""
    return sorted({m for edge in edges if edge.origins == edges[0].origins for m in edge.properties["annotated_on"]})


def _first(group: Sequence[Edge]) -> dict[str, Any]:
    return group[0].properties


def _latest_stage(group: Sequence[Edge]) -> dict[str, Any]:
    return {"stage": max((edge.properties["stage"] for edge in group), key=STAGES.index)}


def _largest_counts(group: Sequence[Edge]) -> dict[str, Any]:
    """The reports of a salt and of its parent overlap, so counts are never added."""
    properties = {"on_label": any(edge.properties.get("on_label") for edge in group) or None}
    for names in (_FEMALE_COUNTS, _ALL_COUNTS):
        largest = max(group, key=lambda edge: [edge.properties.get(name) or 0 for name in names])
        properties |= {name: largest.properties.get(name) for name in names}
    return properties


_PROPERTIES: dict[Relation, Callable[[Sequence[Edge]], dict[str, Any]]] = {
    Relation.STUDIED_FOR: _latest_stage,
    Relation.HAS_ADVERSE_EVENT: _largest_counts,
}


def _origins(group: Sequence[Node] | Sequence[Edge]) -> tuple[Origin, ...]:
    return tuple(sorted({origin for item in group for origin in item.origins}))
