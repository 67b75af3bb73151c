"""The tree of a parsed query. Two parts are equal if they say the same, wherever they stand."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Part:
    at: int = field(compare=False, kw_only=True)


@dataclass(frozen=True)
class Expression(Part):
    pass


@dataclass(frozen=True)
class Constant(Expression):
    """`spelling` keeps 1, 1.0 and true apart, which Python takes for equal."""

    value: str | int | float | bool | None
    spelling: str


@dataclass(frozen=True)
class Parameter(Expression):
    name: str


@dataclass(frozen=True)
class Variable(Expression):
    name: str


@dataclass(frozen=True)
class Property(Expression):
    subject: Expression
    key: str


@dataclass(frozen=True)
class Index(Expression):
    subject: Expression
    index: Expression


@dataclass(frozen=True)
class Slice(Expression):
    subject: Expression
    low: Expression | None
    high: Expression | None


@dataclass(frozen=True)
class ListOf(Expression):
    items: tuple[Expression, ...]


@dataclass(frozen=True)
class Entry(Part):
    key: str
    value: Expression


@dataclass(frozen=True)
class MapOf(Expression):
    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class MapProjection(Expression):
    subject: Expression
    entries: tuple[Entry, ...]
    all_properties: bool


@dataclass(frozen=True)
class Unary(Expression):
    operator: Literal["NOT", "-", "IS NULL", "IS NOT NULL"]
    operand: Expression


@dataclass(frozen=True)
class Binary(Expression):
    operator: str
    left: Expression
    right: Expression


@dataclass(frozen=True)
class Logical(Expression):
    operator: str
    operands: tuple[Expression, ...]


@dataclass(frozen=True)
class Labels(Part):
    """A label or relationship type by `name`, any of them (%), or an operator on `operands`."""

    operator: Literal["name", "%", "!", "&", "|"]
    name: str = ""
    operands: tuple[Labels, ...] = ()


@dataclass(frozen=True)
class HasLabels(Expression):
    subject: Expression
    labels: Labels


@dataclass(frozen=True)
class HasType(Expression):
    subject: Expression
    type_name: str
    allows_null: bool


@dataclass(frozen=True)
class Call(Expression):
    """`name` is in lower case. count(*) has no arguments."""

    name: str
    arguments: tuple[Expression, ...]
    distinct: bool = False


@dataclass(frozen=True)
class Case(Expression):
    conditions: tuple[Expression, ...]
    results: tuple[Expression, ...]
    otherwise: Expression | None


@dataclass(frozen=True)
class Iteration(Expression):
    """A list comprehension (`form` is "list"), or any(), all(), none() or single()."""

    form: str
    variable: str
    source: Expression
    where: Expression | None
    result: Expression | None = None


@dataclass(frozen=True)
class Reduce(Expression):
    accumulator: str
    initial: Expression
    variable: str
    source: Expression
    step: Expression


@dataclass(frozen=True)
class Subquery(Expression):
    """A pattern that stands as a condition is an EXISTS, and a pattern comprehension is a COLLECT."""

    form: str
    query: Query


@dataclass(frozen=True)
class Element(Part):
    """What stands between the brackets of a node or a relationship."""

    variable: str | None = None
    labels: Labels | None = None
    properties: tuple[Entry, ...] = ()
    where: Expression | None = None


@dataclass(frozen=True)
class Repetition(Part):
    """`left`, `right` and `where` are those of a quantified path, and hold at each step."""

    least: int
    most: int | None
    left: Element | None = None
    right: Element | None = None
    where: Expression | None = None


@dataclass(frozen=True)
class Relationship(Part):
    element: Element
    direction: Literal["right", "left", "either"]
    repetition: Repetition | None


@dataclass(frozen=True)
class Shortest:
    """`count` is None for all the shortest paths. A function's search obeys the clause's WHERE; a selector's not."""

    count: int | None
    is_function: bool


@dataclass(frozen=True)
class Pattern(Part):
    variable: str | None
    nodes: tuple[Element, ...]
    relationships: tuple[Relationship, ...]
    shortest: Shortest | None = None


@dataclass(frozen=True)
class Clause(Part):
    pass


@dataclass(frozen=True)
class Match(Clause):
    patterns: tuple[Pattern, ...]
    where: Expression | None
    optional: bool = False


@dataclass(frozen=True)
class Unwind(Clause):
    source: Expression
    variable: str


@dataclass(frozen=True)
class Item(Part):
    value: Expression
    name: str


@dataclass(frozen=True)
class SortKey(Part):
    value: Expression
    descending: bool


@dataclass(frozen=True)
class Projection(Clause):
    keyword: Literal["WITH", "RETURN"]
    items: tuple[Item, ...]
    star: bool = False
    distinct: bool = False
    order: tuple[SortKey, ...] = ()
    skip: Expression | None = None
    limit: Expression | None = None
    where: Expression | None = None


@dataclass(frozen=True)
class CallSubquery(Clause):
    """`imports` is None for the older form, which imports by a first WITH."""

    query: Query
    imports: tuple[Variable, ...] | Literal["*"] | None
    optional: bool


@dataclass(frozen=True)
class CallProcedure(Clause):
    """`yields` is None for every column."""

    name: str
    yields: tuple[Item, ...] | None
    where: Expression | None


@dataclass(frozen=True)
class Query(Part):
    """Several `branches` are joined by UNION."""

    branches: tuple[tuple[Clause, ...], ...]
    union_all: bool = False


def children(part: object) -> Iterator[Part]:
    for value in part if isinstance(part, tuple) else vars(part).values():
        if isinstance(value, Part):
            yield value
        elif isinstance(value, tuple):
            yield from children(value)


def descendants(part: Part) -> Iterator[Part]:
    yield part
    for child in children(part):
        yield from descendants(child)


def mentioned(*parts: Part | None) -> set[str]:
    """The name of every variable within these, bound there or not."""
    names: set[str] = set()
    for part in filter(None, parts):
        for inner in descendants(part):
            if isinstance(inner, Variable):
                names.add(inner.name)
            elif isinstance(inner, Element | Pattern) and inner.variable:
                names.add(inner.variable)
    return names


def constant(value: str | int | float | bool | None, at: int) -> Constant:
    return Constant(value, repr(value), at=at)


def all_of(conditions: list[Expression]) -> Expression | None:
    if len(conditions) < 2:
        return conditions[0] if conditions else None
    return Logical("AND", tuple(conditions), at=conditions[0].at)
