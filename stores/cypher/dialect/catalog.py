"""The labels, relationship types and properties of one graph."""

from collections.abc import Iterable, Mapping

from domain.graph import GraphSchema, TypeSchema
from stores.cypher.dialect import types
from stores.cypher.dialect.types import Kind, Type

_DECLARED = {
    "str": types.STRING,
    "int": types.INTEGER,
    "float": types.FLOAT,
    "bool": types.BOOLEAN,
    "str[]": types.list_of(types.STRING),
}


class Catalog:
    """`counts` has the number of nodes or relationships by label or type. A type may be listed for several ends."""

    def __init__(self, schema: GraphSchema, counts: Mapping[str, int]) -> None:
        self.schema = schema
        self.counts = counts
        self.any_node = types.entity(Kind.NODE, (node.name for node in schema.nodes))
        self.any_relationship = types.entity(Kind.RELATIONSHIP, (edge.name for edge in schema.edges))
        self._properties = {
            kind.name: {key: _DECLARED[declared] for key, declared in kind.properties.items()}
            for kind in (*schema.nodes, *schema.edges)
        }

    def properties(self, labels: Iterable[str]) -> dict[str, Type]:
        """Those that any of these labels or types has."""
        found = types.union(types.map_of(self._properties[label]) for label in sorted(labels))
        return dict(found.fields)

    def all_have(self, labels: Iterable[str], key: str) -> bool:
        return all(key in self._properties[label] for label in labels)

    def any_has(self, key: str) -> bool:
        return any(key in properties for properties in self._properties.values())

    def in_use(self, kinds: Iterable[TypeSchema]) -> list[str]:
        return list(dict.fromkeys(kind.name for kind in kinds if self.counts.get(kind.name)))
