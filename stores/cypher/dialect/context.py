"""What the translation of one query keeps track of."""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from domain.errors import InputError
from stores.cypher.dialect import syntax, types
from stores.cypher.dialect.catalog import Catalog
from stores.cypher.dialect.types import Kind, Type
from stores.cypher.stored_keys import stored_value
from stores.cypher.tokens import place, refusal

# A value that is cheap to write twice: a variable, a parameter, a number, or a variable's property.
_PLAIN = re.compile(r"\$?[\w.]+")
_VARIABLE = re.compile(r"v\d+")
# How a refusal that depends on the data comes back: in the message of the error that `Context.stop` provokes.
STOPPED = re.compile(r"\(whel stop (\d+)")
_MAX_STEPS = 40_000
_MAX_TYPE_SIZE = 3_000


@dataclass(frozen=True)
class Value:
    """An expression as kglite is to read it. `constant` is set for text or a number that is known already."""

    text: str
    type: Type
    constant: str | int | float | None = None

    @property
    def is_variable(self) -> bool:
        return bool(_VARIABLE.fullmatch(self.text))


@dataclass(frozen=True)
class Scope:
    """`projected` holds the expressions that have been worked out already, such as aggregates.

    `prelude` takes clauses that must run before the expression, and is None where none can. They cannot see the
    variables of a list comprehension, which are `local`.
    """

    variables: Mapping[str, Value]
    prelude: list[str] | None
    projected: Mapping[syntax.Expression, Value] = field(default_factory=dict)
    local: frozenset[str] = frozenset()

    def within(self, bound: Mapping[str, Value]) -> Scope:
        projected = {part: value for part, value in self.projected.items() if not syntax.mentioned(part) & bound.keys()}
        return Scope({**self.variables, **bound}, self.prelude, projected, self.local | bound.keys())


@dataclass
class Context:
    """`subquery` translates EXISTS, COUNT and COLLECT, whose clauses hold expressions in turn."""

    query: str
    catalog: Catalog
    given: Mapping[str, Any]
    subquery: Callable[[Context, syntax.Subquery, Scope], Value]
    parameters: dict[str, Any] = field(default_factory=dict)
    stops: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    misspellings: list[InputError] = field(default_factory=list)
    never_null: set[str] = field(default_factory=set)
    started_milliseconds: int = field(default_factory=lambda: time.time_ns() // 10**6)
    _given_values: dict[str, Value] = field(default_factory=dict)
    _variables: int = 0
    _steps: int = 0

    def variable(self, of_type: Type) -> Value:
        """Every variable gets a name of its own, so that kglite's rules for reused names never matter."""
        self._variables += 1
        return Value(f"v{self._variables}", of_type)

    def constant(self, value: Any) -> Value:
        """Text goes as a parameter, so that nothing which an analyst wrote is ever parsed by kglite."""
        if value is None or isinstance(value, bool):
            return Value({None: "null", True: "true", False: "false"}[value], types.of_value(value))
        if isinstance(value, int) and value >= 0:
            return Value(str(value), types.INTEGER, value)
        known = value if isinstance(value, str | int | float) else None
        return Value(self.parameter(stored_value(value)), types.of_value(value), known)

    def given_parameter(self, name: str) -> Value:
        if name not in self._given_values:
            self._given_values[name] = self.constant(self.given[name])
        return self._given_values[name]

    def parameter(self, stored: Any) -> str:
        name = f"p{len(self.parameters)}"
        self.parameters[name] = stored
        return f"${name}"

    def let(self, value: Value, body: Callable[[str], str]) -> str:
        """`body` may use the value several times, and it is worked out once."""
        if _PLAIN.fullmatch(value.text):
            return f"({body(value.text)})"
        name = self.variable(value.type).text
        return f"head([{name} IN [{value.text}] | {body(name)}])"

    def stop(self, at: int, reason: str, remedy: str) -> str:
        """An expression that refuses the query if a row reaches it. kglite cannot raise, but a bad pattern fails."""
        self.stops.append(str(self.refuse(at, reason, remedy)))
        return f"('' =~ '(whel stop {len(self.stops) - 1}')"

    def refuse(self, at: int, reason: str, remedy: str = "") -> InputError:
        return refusal(self.query, at, reason, remedy)

    def warn(self, at: int, message: str, remedy: str = "") -> None:
        warning = f"{message} ({place(self.query, at)}). {remedy}".strip()
        if warning not in self.warnings:
            self.warnings.append(warning)

    def unknown_name(self, at: int, message: str, suggestion: str) -> None:
        """Neo4j matches nothing to an unknown name. One that is close to a real name is taken for a slip."""
        self.warn(at, message, suggestion)
        if suggestion:
            self.misspellings.append(self.refuse(at, message, suggestion))

    def count_step(self, at: int, result: Type = types.NULL) -> None:
        """The translation runs in the server's own process, so its work is bounded."""
        self._steps += 1
        if self._steps > _MAX_STEPS or result.size > _MAX_TYPE_SIZE:
            raise self.refuse(at, "The query is too intricate for the embedded store", "Split it into several.")

    def require(self, value: Value, kinds: frozenset[Kind] | set[Kind], at: int, user: str) -> Value:
        """Neo4j fails on a value of the wrong type, where kglite would give null or convert it."""
        if value.type.kinds <= kinds:
            return value
        reason = f"{user} needs {types.described(kinds)}, not {types.described(value.type.kinds - kinds)}"
        remedy = _conversion(kinds, value.type)
        if value.type.kinds.isdisjoint(kinds):
            raise self.refuse(at, reason, remedy)
        stop = self.stop(at, reason, remedy)
        wrong = value.type.kinds - kinds
        text = self.let(value, lambda name: f"CASE WHEN {has_kind(name, *wrong)} THEN {stop} ELSE {name} END")
        return replace(value, text=text, type=value.type.narrowed(kinds))


def has_kind(text: str, *kinds: Kind) -> str:
    return "(" + " OR ".join(f"valueType({text}) STARTS WITH '{kind}'" for kind in sorted(kinds)) + ")"


def _conversion(wanted: frozenset[Kind] | set[Kind], found: Type) -> str:
    if wanted == {Kind.BOOLEAN}:
        return "Compare it with something, as in size(x) > 0 or x IS NOT NULL."
    if found.may_be(Kind.LIST):
        return "Take one item with x[0], or go through them with UNWIND or [item IN x | …]."
    if found.may_be(*types.ENTITIES):
        return "Use one of its properties, such as x.name."
    if Kind.LIST in wanted and Kind.STRING not in wanted:
        return "Put a single value in brackets, as in [x]."
    if Kind.STRING in wanted:
        return "Convert it with toString()."
    if not wanted.isdisjoint(types.NUMBERS):
        return "Convert it with toInteger() or toFloat()."
    return "Check that the name is not used for something else."
