"""Any expression, as a typed value for kglite."""

from collections.abc import Sequence

from stores.cypher.dialect import functions, maps, operators, syntax, types
from stores.cypher.dialect.aggregates import AGGREGATES
from stores.cypher.dialect.context import Context, Scope, Value, has_kind
from stores.cypher.dialect.parse_expressions import HIDDEN
from stores.cypher.dialect.types import BOOLEAN, NUMBERS, Kind
from stores.cypher.spelling import did_you_mean

_TESTED_TYPES = {kind.value: kind for kind in Kind if kind is not Kind.LIST} | {
    "INT": Kind.INTEGER,
    "BOOL": Kind.BOOLEAN,
}
_REDUCE_ROUNDS = 4


def value_of(context: Context, part: syntax.Expression, scope: Scope) -> Value:
    context.count_step(part.at)
    if scope.projected and part in scope.projected:
        return scope.projected[part]

    def inner(child: syntax.Expression) -> Value:
        return value_of(context, child, scope)

    match part:
        case syntax.Constant():
            return context.constant(part.value)
        case syntax.Parameter():
            return context.given_parameter(part.name)
        case syntax.Variable():
            return variable(context, part, scope)
        case syntax.Property():
            return maps.property_of(context, inner(part.subject), part.key, part.at)
        case syntax.Index():
            return _index(context, part, inner(part.subject), inner(part.index))
        case syntax.Slice():
            return _slice(context, part, scope)
        case syntax.ListOf():
            return _list(context, part, [inner(item) for item in part.items])
        case syntax.MapOf():
            return maps.map_of(context, {entry.key: inner(entry.value) for entry in part.entries}, part.at)
        case syntax.MapProjection():
            entries = {entry.key: inner(entry.value) for entry in part.entries}
            return maps.projection(context, part, inner(part.subject), entries)
        case syntax.Unary():
            return _unary(context, part, scope)
        case syntax.Binary():
            return operators.binary(context, part, inner(part.left), inner(part.right))
        case syntax.Logical():
            operands = [condition(context, operand, scope, part.operator) for operand in part.operands]
            return Value("(" + f" {part.operator} ".join(operands) + ")", BOOLEAN)
        case syntax.HasLabels():
            return maps.has_labels(context, part, inner(part.subject))
        case syntax.HasType():
            return _has_type(context, part, inner(part.subject))
        case syntax.Call():
            return _call(context, part, scope)
        case syntax.Case():
            return _case(context, part, scope)
        case syntax.Iteration():
            return _iteration(context, part, scope)
        case syntax.Reduce():
            return _reduce(context, part, scope)
        case _:
            assert isinstance(part, syntax.Subquery)
            return context.subquery(context, part, scope)


def condition(context: Context, part: syntax.Expression, scope: Scope, user: str = "WHERE") -> str:
    return context.require(value_of(context, part, scope), {Kind.BOOLEAN}, part.at, user).text


def variable(context: Context, part: syntax.Variable, scope: Scope) -> Value:
    if part.name in scope.variables:
        return scope.variables[part.name]
    names = [name for name in scope.variables if not name.startswith(HIDDEN)]
    remedy = did_you_mean(part.name, names) or (
        "Bind it in MATCH, and carry it through each WITH. Beside DISTINCT or an aggregate, list it as a column."
    )
    raise context.refuse(part.at, f"The variable {part.name[:50]} is not defined here", remedy)


def _list(context: Context, part: syntax.ListOf, items: Sequence[Value]) -> Value:
    if items and all(item.constant is not None for item in items):
        return context.constant([item.constant for item in items])
    result = types.record_of([item.type for item in items])
    context.count_step(part.at, result)
    return Value("[" + ", ".join(item.text for item in items) + "]", result)


def _index(context: Context, part: syntax.Index, subject: Value, index: Value) -> Value:
    if not subject.type.kinds or not index.type.kinds:
        return Value("null", types.NULL)
    if index.type.only(Kind.STRING):
        return maps.by_key(context, context.require(subject, maps.HAS_KEYS, part.at, "A key"), index, part.at)
    subject = context.require(subject, {Kind.LIST}, part.at, "An index")
    index = context.require(index, {Kind.INTEGER}, part.at, "An index")
    item = subject.type.item
    positions = subject.type.positions
    if positions and isinstance(index.constant, int) and -len(positions) <= index.constant < len(positions):
        item = positions[index.constant]
    return Value(f"{subject.text}[{index.text}]", item)


def _slice(context: Context, part: syntax.Slice, scope: Scope) -> Value:
    subject = context.require(value_of(context, part.subject, scope), {Kind.LIST}, part.at, "A slice")
    low, high = (
        context.require(value_of(context, bound, scope), {Kind.INTEGER}, bound.at, "A slice") if bound else None
        for bound in (part.low, part.high)
    )
    text = f"{subject.text}[{low.text if low else 0} .. {high.text if high else ''}]"
    for bound in (low, high):
        if bound and bound.constant is None:
            text = f"(CASE WHEN {bound.text} IS NULL THEN null ELSE {text} END)"
    return Value(text, types.list_of(subject.type.item))


def _unary(context: Context, part: syntax.Unary, scope: Scope) -> Value:
    if part.operator == "NOT":
        return Value(f"(NOT {condition(context, part.operand, scope, 'NOT')})", BOOLEAN)
    operand = value_of(context, part.operand, scope)
    if part.operator == "-":
        operand = context.require(operand, NUMBERS, part.at, "-")
        return Value(f"(0 - {operand.text})", operand.type)
    return Value(f"({operand.text} {part.operator})", BOOLEAN)


def _has_type(context: Context, part: syntax.HasType, subject: Value) -> Value:
    if part.type_name not in _TESTED_TYPES:
        reason = f"The embedded store cannot test for the type {part.type_name[:30]}"
        raise context.refuse(part.at, reason, "Test for INTEGER, FLOAT, STRING or BOOLEAN, item by item in a list.")
    kind = _TESTED_TYPES[part.type_name]
    return Value(context.let(subject, lambda x: f"{x} IS NULL OR " * part.allows_null + has_kind(x, kind)), BOOLEAN)


def _call(context: Context, part: syntax.Call, scope: Scope) -> Value:
    if part.name in AGGREGATES:
        raise context.refuse(
            part.at,
            f"{AGGREGATES[part.name]}() works on many rows, so it cannot stand here",
            "Name it first, as in WITH key, count(*) AS n, and then use the name.",
        )
    first = part.arguments[0] if part.arguments else None
    is_pattern = isinstance(first, syntax.Subquery) and first.form == "PATTERN"
    if part.name == "exists":
        if first is None or not is_pattern:
            raise context.refuse(part.at, "exists() takes a pattern", "For a property, write x.name IS NOT NULL.")
        return value_of(context, first, scope)
    if is_pattern and part.name in ("size", "length"):
        raise context.refuse(part.at, f"{part.name}() takes no pattern", "Write COUNT { (a)-->(b) }.")
    return functions.call(context, part, [value_of(context, argument, scope) for argument in part.arguments])


def _case(context: Context, part: syntax.Case, scope: Scope) -> Value:
    results = [value_of(context, result, scope) for result in part.results]
    branches = [
        f"WHEN {condition(context, test, scope, 'WHEN')} THEN {result.text}"
        for test, result in zip(part.conditions, results, strict=True)
    ]
    otherwise = value_of(context, part.otherwise, scope) if part.otherwise else context.constant(None)
    result_type = types.union(result.type for result in (*results, otherwise))
    return Value(f"(CASE {' '.join(branches)} ELSE {otherwise.text} END)", result_type)


def _iteration(context: Context, part: syntax.Iteration, scope: Scope) -> Value:
    source = context.require(value_of(context, part.source, scope), {Kind.LIST}, part.source.at, "IN")
    item = context.variable(source.type.item)
    scope = scope.within({part.variable: item})
    text = f"{item.text} IN {source.text}"
    if part.where:
        text += f" WHERE {condition(context, part.where, scope)}"
    if part.form != "list":
        return Value(f"{part.form}({text})", BOOLEAN)
    result = value_of(context, part.result, scope) if part.result else item
    return Value(f"[{text} | {result.text}]", types.list_of(result.type))


def _reduce(context: Context, part: syntax.Reduce, scope: Scope) -> Value:
    """The accumulator may change its type, as from 0 to a float, so the step is translated until that settles."""
    initial = value_of(context, part.initial, scope)
    source = context.require(value_of(context, part.source, scope), {Kind.LIST}, part.source.at, "IN")
    item = context.variable(source.type.item)
    accumulator = context.variable(initial.type)
    for _ in range(_REDUCE_ROUNDS):
        step = value_of(context, part.step, scope.within({part.accumulator: accumulator, part.variable: item}))
        widened = types.union([accumulator.type, step.type])
        if widened == accumulator.type:
            text = f"reduce({accumulator.text} = {initial.text}, {item.text} IN {source.text} | {step.text})"
            return Value(text, widened)
        accumulator = Value(accumulator.text, widened)
    raise context.refuse(part.at, "This reduce() nests its result ever deeper", "Add items with list + [item].")
