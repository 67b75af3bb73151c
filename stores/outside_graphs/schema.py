"""The labels, relationship types and properties that every outside source has, so that one query runs on any."""

from itertools import combinations_with_replacement

from domain.graph import GraphSchema, TypeSchema
from domain.outside_graphs import Meaning, NodeKind

NODE_PROPERTIES = {"id": "str", "name": "str", "type": "str", "curies": "str[]", "scores": "int"}
_EDGE_PROPERTIES = {"relation": "str", "detail": "str"}
_SCORE_PROPERTIES = {
    "score": "float",
    "rank": "int",
    "rank_of": "int",
    "ranked_among": "str",
    "quantile_rank": "float",
    "known": "bool",
}
_ENDS = {
    Meaning.TARGETS: [(NodeKind.DRUG, NodeKind.GENE)],
    Meaning.UNLABELLED: [(NodeKind.DRUG, NodeKind.GENE)],
    Meaning.ASSOCIATED_WITH: [(NodeKind.GENE, NodeKind.DISEASE)],
    Meaning.RELATED: list(combinations_with_replacement(NodeKind, 2)),
}


def edge_properties(meaning: Meaning) -> dict[str, str]:
    return _EDGE_PROPERTIES | (_SCORE_PROPERTIES if meaning is Meaning.SCORED else {})


def ends(meaning: Meaning) -> list[tuple[NodeKind, NodeKind]]:
    return _ENDS.get(meaning, [(NodeKind.DRUG, NodeKind.DISEASE)])


def _type(name: str, properties: dict[str, str], start: str | None = None, end: str | None = None) -> TypeSchema:
    return TypeSchema(name=name, biolink="", description=None, start=start, end=end, properties=properties)


SCHEMA = GraphSchema(
    nodes=tuple(_type(kind.value, NODE_PROPERTIES) for kind in NodeKind),
    edges=tuple(
        _type(meaning.value, edge_properties(meaning), head.value, tail.value)
        for meaning in Meaning
        for head, tail in ends(meaning)
    ),
)
