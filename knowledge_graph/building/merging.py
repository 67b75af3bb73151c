"""One node or edge for each fact, naming every source that states it. BioCypher would keep only the first."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from domain.graph import Edge, Node, Origin, Relation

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
    by_pair: defaultdict[tuple[str, str, str], list[Edge]] = defaultdict(list)
    for edge in edges:
        by_pair[edge.relation, edge.start, edge.end].append(edge)
    merged = []
    for (relation, _, _), group in sorted(by_pair.items()):
        if len(group) == 1:
            merged += group
        elif relation == Relation.TARGETS and not group[0].properties.get("supplied"):
            merged += _merge_targets(group)
        elif relation == Relation.HAS_ADVERSE_EVENT:
            merged.append(group[0]._replace(properties=_largest_counts(group), origins=_origins(group)))
        else:
            merged += _merge_equal_ids(group)
    return merged


def _merge_equal_ids(group: Sequence[Edge]) -> list[Edge]:
    """Of each property, the first value given stands, but lists are joined."""
    merged: dict[str, Edge] = {}
    for edge in group:
        if first := merged.get(edge.id):
            properties = dict(first.properties)
            for name, value in edge.properties.items():
                if properties.get(name) is None:
                    properties[name] = value
                elif isinstance(value, list):
                    properties[name] = sorted({*properties[name], *value})
            edge = first._replace(properties=properties, origins=_origins([first, edge]))
        merged[edge.id] = edge
    return [merged[fact_id] for fact_id in sorted(merged)]


def _merge_targets(group: Sequence[Edge]) -> list[Edge]:
    """One edge a mechanism. A later source that words the action differently, or gives none, only adds its name."""
    mechanisms: dict[str, list[Edge]] = {}
    for edge in sorted(group, key=lambda edge: (edge.properties["action_type"] is None, edge.origins, edge.id)):
        if edge.id in mechanisms:
            mechanisms[edge.id].append(edge)
        elif restated := next((edges for edges in mechanisms.values() if _restates(edge, edges[0])), None):
            restated.append(edge)
        else:
            mechanisms[edge.id] = [edge]
    return [
        edges[0]._replace(
            properties=edges[0].properties | {"annotated_on": _annotated_on(edges)}, origins=_origins(edges)
        )
        for edges in mechanisms.values()
    ]


def _restates(edge: Edge, earlier: Edge) -> bool:
    action = edge.properties["action_type"]
    return action is None or (action == earlier.properties["action_type"] and edge.origins != earlier.origins)


def _annotated_on(edges: Sequence[Edge]) -> list[str]:
    """By the first source alone: Open Targets repeats each annotation on the parent."""
    first_source = (edge for edge in edges if edge.origins == edges[0].origins)
    return sorted({molecule_id for edge in first_source for molecule_id in edge.properties["annotated_on"]})


def _largest_counts(group: Sequence[Edge]) -> dict[str, Any]:
    """The reports of a salt and of its parent overlap, so counts are never added."""
    properties = {"on_label": any(edge.properties.get("on_label") for edge in group) or None}
    for names in (_FEMALE_COUNTS, _ALL_COUNTS):
        largest = max(group, key=lambda edge: [edge.properties.get(name) or 0 for name in names])
        properties |= {name: largest.properties.get(name) for name in names}
    return properties


def _origins(group: Sequence[Node] | Sequence[Edge]) -> tuple[Origin, ...]:
    return tuple(sorted({origin for item in group for origin in item.origins}))
