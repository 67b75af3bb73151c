"""Numbers as Neo4j rounds, groups and prints them."""

from stores.cypher.dialect import types
from stores.cypher.dialect.context import Context, Value, has_kind
from stores.cypher.dialect.types import Kind

# From here on a float has no fraction, and Java and Rust print different digits for it.
_WHOLE_FLOATS = "1000000000000000.0"


def infinity(context: Context, sign: int = 1) -> str:
    return context.parameter(sign * float("inf"))


def not_a_number(context: Context, at: int, remedy: str) -> str:
    """kglite compares and sorts NaN unlike Neo4j, so a query may not make one."""
    return context.stop(at, "Some row gives NaN here, which the embedded store does not work with", remedy)


def divided(context: Context, operator: str, left: Value, right: Value, at: int) -> str:
    """Neo4j fails on a divisor of 0 and gives infinity for 0.0. kglite gives null for both, unless all are integers."""
    if right.constant or (left.type.only(Kind.INTEGER) and right.type.only(Kind.INTEGER)):
        return f"({left.text} {operator} {right.text})"
    stop = context.stop(at, "Some row divides by zero here", "Write CASE WHEN b = 0 THEN null ELSE a / b END.")

    def quotient(top: str, bottom: str) -> str:
        by_zero = stop
        if operator == "/":
            is_infinite = f"{top} <> 0 AND {has_kind(bottom, Kind.FLOAT)}"
            zero_sign = f"CASE WHEN atan2({bottom}, -1) < 0 THEN -1 ELSE 1 END"
            by_zero = f"CASE WHEN {is_infinite} THEN {top} * {zero_sign} * {infinity(context)} ELSE {stop} END"
        return f"CASE WHEN {bottom} = 0 AND {top} IS NOT NULL THEN {by_zero} ELSE {top} {operator} {bottom} END"

    return context.let(left, lambda top: context.let(right, lambda bottom: quotient(top, bottom)))


def rounded(context: Context, value: Value) -> str:
    """A half goes up, also below zero."""
    return context.let(value, lambda x: f"floor({x}) + CASE WHEN {x} - floor({x}) >= 0.5 THEN 1 ELSE 0 END")


def rounded_to(context: Context, value: Value, digits: int) -> str:
    """A half goes away from zero, and is judged on the decimal digits: 1.005 gives 1.01, though its float is less."""

    def by_digits(x: str) -> str:
        below = Value(f"toInteger(floor(abs({x}) * {10**digits}.0))", types.INTEGER)

        def nearest(units: str) -> str:
            half = f"toFloat(toString({units}) + '.5e-{digits}')"
            result = f"{units} + CASE WHEN abs({x}) >= {half} THEN 1 ELSE 0 END"
            return f"0.0 + sign({x}) * toFloat(toString({result}) + 'e-{digits}')"

        has_fraction = f"abs({x}) * {10**digits}.0 < {_WHOLE_FLOATS}"
        return f"CASE WHEN {has_fraction} THEN {context.let(below, nearest)} ELSE toFloat({x}) END"

    return context.let(value, by_digits)


def as_text(context: Context, value: Value, at: int) -> str:
    """Neo4j prints a float under 0.001 or from 10 million with an exponent, as in 7.5E-4."""
    if not value.type.may_be(Kind.FLOAT):
        return f"toString({value.text})"
    stop = context.stop(at, "The embedded store prints floats below 1e15 only", "Write toString(toInteger(x)).")

    def printed(x: str) -> str:
        plain = f"toString(abs({x}))"
        small_digits = Value(f"toString(toInteger(substring({plain}, 2)))", types.STRING)
        small = context.let(small_digits, lambda digits: _scientific(x, digits, f"size({digits}) + 1 - size({plain})"))
        # Reversed, the zeros at the end lead, and toInteger() drops them.
        large_digits = Value(f"reverse(toString(toInteger(reverse(replace({plain}, '.', '')))))", types.STRING)
        large = context.let(large_digits, lambda digits: _scientific(x, digits, f"size(split({plain}, '.')[0]) - 1"))
        return (
            f"CASE WHEN NOT {has_kind(x, Kind.FLOAT)} THEN toString({x}) "
            f"WHEN abs({x}) >= {_WHOLE_FLOATS} THEN {stop} "
            f"WHEN abs({x}) >= 10000000 THEN {large} "
            f"WHEN abs({x}) < 0.001 AND {x} <> 0 THEN {small} ELSE toString({x}) END"
        )

    return context.let(value, printed)


def _scientific(number: str, digits: str, exponent: str) -> str:
    sign = f"CASE WHEN {number} < 0 THEN '-' ELSE '' END"
    fraction = f"CASE WHEN size({digits}) > 1 THEN substring({digits}, 1) ELSE '0' END"
    return f"{sign} + left({digits}, 1) + '.' + {fraction} + 'E' + toString({exponent})"


def grouping_key(context: Context, value: Value, at: int) -> str:
    """The value with each integer as a float, so that kglite groups 1 with 1.0."""
    if not value.type.mixes_numbers:
        return value.text
    return context.let(value, lambda x: _with_floats(context, x, value.type, at))


def _with_floats(context: Context, x: str, of_type: types.Type, at: int) -> str:
    cases = []
    if of_type.kinds >= types.NUMBERS:
        cases.append(f"WHEN {has_kind(x, Kind.INTEGER)} AND abs({x}) < {_WHOLE_FLOATS} THEN toFloat({x})")
    if of_type.item.mixes_numbers:
        item = context.variable(of_type.item)
        cases.append(f"WHEN {has_kind(x, Kind.LIST)} THEN [{item.text} IN {x} | {grouping_key(context, item, at)}]")
    if any(field.mixes_numbers for field in of_type.fields.values()):
        key = context.variable(types.STRING).text
        field = Value(f"{x}[{key}]", types.union(of_type.fields.values()))
        pairs = f"[{key} IN keys({x}) | [{key}, {grouping_key(context, field, at)}]]"
        cases.append(f"WHEN {has_kind(x, Kind.MAP)} THEN {{pairs: {pairs}}}")
    return f"CASE {' '.join(cases)} ELSE {x} END" if cases else x
