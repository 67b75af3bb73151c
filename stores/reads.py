"""Reading all nodes or edges of one type. Rows that other people wrote into a shared Neo4j are left out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from domain.graph import OWNER, OWNER_PROPERTY, Label, Relation
from stores.store import Reader, Row

_OURS = f"x.{OWNER_PROPERTY} = '{OWNER}'"


@dataclass(frozen=True, slots=True)
class NodeRead:
    type: Label
    properties: tuple[str, ...]

    def rows(self, read: Reader) -> Iterator[Row]:
        return read(f"MATCH (x:{self.type}) WHERE {_OURS} RETURN {_columns(('id', *self.properties))}", {})


@dataclass(frozen=True, slots=True)
class EdgeRead:
    """Each row also has `from_id` and `to_id`."""

    type: Relation
    properties: tuple[str, ...] = ()

    def rows(self, read: Reader, ending_in: Sequence[str] | None = None) -> Iterator[Row]:
        if ending_in is not None and not ending_in:
            return iter(())
        match = f"MATCH (a)-[x:{self.type}]->(b) WHERE {_OURS}{' AND b.id IN $ids' if ending_in else ''}"
        columns = ", ".join(filter(None, ["a.id AS from_id, b.id AS to_id", _columns(self.properties)]))
        return read(f"{match} RETURN {columns}", {"ids": list(ending_in)} if ending_in else {})


def _columns(properties: Sequence[str]) -> str:
    return ", ".join(f"x.`{name}` AS `{name}`" for name in properties)
