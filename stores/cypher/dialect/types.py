"""What an expression may give. Null is part of every type, and a type with no kinds is null alone.

The schema and the parameters' values are at hand, so every expression's type is known before the query runs.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property, reduce


class Kind(StrEnum):
    """Each is named as valueType() begins."""

    BOOLEAN = "BOOLEAN"
    INTEGER = "INTEGER"
    FLOAT = "FLOAT"
    STRING = "STRING"
    LIST = "LIST"
    MAP = "MAP"
    NODE = "NODE"
    RELATIONSHIP = "RELATIONSHIP"
    PATH = "PATH"
    DATE = "DATE"
    DURATION = "DURATION"


NUMBERS = frozenset({Kind.INTEGER, Kind.FLOAT})
ENTITIES = frozenset({Kind.NODE, Kind.RELATIONSHIP})
# Short lists serve as records, such as [name, score], so each position keeps its own type.
_LONGEST_RECORD = 12


@dataclass(frozen=True)
class Type:
    """`labels` are a node's possible labels or a relationship's possible types.

    `fields` are a map's possible keys; `has_every_field` says that none of them can be missing.
    """

    kinds: frozenset[Kind] = frozenset()
    items: Type | None = None
    positions: tuple[Type, ...] | None = None
    fields: Mapping[str, Type] = field(default_factory=dict)
    has_every_field: bool = True
    labels: frozenset[str] = frozenset()

    @property
    def item(self) -> Type:
        return self.items or NULL

    def only(self, *kinds: Kind) -> bool:
        return self.kinds <= set(kinds)

    def may_be(self, *kinds: Kind) -> bool:
        return not self.kinds.isdisjoint(kinds)

    def narrowed(self, kinds: Iterable[Kind]) -> Type:
        return replace(self, kinds=self.kinds.intersection(kinds))

    def without_lists(self) -> Type:
        return replace(self, kinds=self.kinds - {Kind.LIST}, items=None, positions=None)

    @cached_property
    def size(self) -> int:
        inner = [*(self.positions or ()), *self.fields.values(), *([self.items] if self.items else [])]
        return 1 + sum(part.size for part in inner)

    @cached_property
    def mixes_numbers(self) -> bool:
        """Whether 1 and 1.0 may stand in one place. Neo4j takes them for one value when it groups; kglite does not."""
        inner = self.positions or ([self.items] if self.items else [])
        return self.kinds >= NUMBERS or any(part.mixes_numbers for part in (*inner, *self.fields.values()))

    def __str__(self) -> str:
        return described(self.kinds) or "null"


def of(*kinds: Kind) -> Type:
    return Type(frozenset(kinds))


NULL = of()
BOOLEAN = of(Kind.BOOLEAN)
INTEGER = of(Kind.INTEGER)
FLOAT = of(Kind.FLOAT)
STRING = of(Kind.STRING)
PATH = of(Kind.PATH)
DATE = of(Kind.DATE)
DURATION = of(Kind.DURATION)


def described(kinds: Iterable[Kind]) -> str:
    names = sorted(kind.lower() for kind in kinds)
    return " or ".join(f"{'an' if name[0] == 'i' else 'a'} {name}" for name in names)


def list_of(item: Type) -> Type:
    return Type(frozenset({Kind.LIST}), items=item)


def record_of(positions: list[Type]) -> Type:
    kept = tuple(positions) if len(positions) <= _LONGEST_RECORD else None
    return replace(list_of(union(positions)), positions=kept)


def map_of(fields: Mapping[str, Type], *, has_every_field: bool = True) -> Type:
    return Type(frozenset({Kind.MAP}), fields=fields, has_every_field=has_every_field)


def entity(kind: Kind, labels: Iterable[str]) -> Type:
    return Type(frozenset({kind}), labels=frozenset(labels))


def union(types: Iterable[Type]) -> Type:
    return reduce(_either, types, NULL)


def _either(first: Type, second: Type) -> Type:
    if not second.kinds or first == second:
        return first
    if not first.kinds:
        return second
    both_lists = Kind.LIST in first.kinds & second.kinds
    both_maps = Kind.MAP in first.kinds & second.kinds
    positions = None if both_lists else first.positions or second.positions
    if first.positions and second.positions and len(first.positions) == len(second.positions):
        positions = tuple(map(_either, first.positions, second.positions))
    fields = {**first.fields}
    for key, field_type in second.fields.items():
        fields[key] = _either(fields.get(key, NULL), field_type)
    same_keys = not both_maps or first.fields.keys() == second.fields.keys()
    return Type(
        kinds=first.kinds | second.kinds,
        items=_either(first.item, second.item) if first.items or second.items else None,
        positions=positions,
        fields=fields,
        has_every_field=first.has_every_field and second.has_every_field and same_keys,
        labels=first.labels | second.labels,
    )


def of_value(value: object) -> Type:
    match value:
        case bool():
            return BOOLEAN
        case int():
            return INTEGER
        case float():
            return FLOAT
        case str():
            return STRING
        case list():
            return record_of([of_value(item) for item in value])
        case dict():
            return map_of({key: of_value(item) for key, item in value.items()})
        case _:
            return NULL
