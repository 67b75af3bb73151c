"""Operators with two operands."""

import re

from stores.cypher.dialect import numbers, regex, syntax, types
from stores.cypher.dialect.context import Context, Value, has_kind
from stores.cypher.dialect.types import NUMBERS, Kind

_ORDERINGS = ("<", "<=", ">", ">=")
_TEXT_TESTS = ("STARTS WITH", "ENDS WITH", "CONTAINS")
# kglite takes the text '["a"]' for equal to 'a'.
_LIST_AS_TEXT = re.compile(r'\[".*"\]', re.DOTALL)


def binary(context: Context, part: syntax.Binary, left: Value, right: Value) -> Value:
    if part.operator in ("=", "<>", *_ORDERINGS):
        return _comparison(context, part, left, right)
    if part.operator == "IN":
        right = context.require(right, {Kind.LIST}, part.right.at, "IN")
        _check_comparable(context, part, left, Value("", right.type.item))
        # After IN, kglite takes a square bracket for the start of a plain list.
        items = f"({right.text})" if right.text.startswith("[") else right.text
        return Value(f"({left.text} IN {items})", types.BOOLEAN)
    if part.operator in _TEXT_TESTS:
        return _text_test(context, part, left, right)
    if part.operator == "=~":
        return _matches(context, part, left, right)
    if left.type.may_be(Kind.DATE) or right.type.may_be(Kind.DURATION):
        return _moved_date(context, part, left, right)
    if part.operator == "+" and (left.type.may_be(Kind.LIST) or right.type.may_be(Kind.LIST)):
        return _joined_lists(context, part, left, right)
    if part.operator == "+" and (left.type.may_be(Kind.STRING) or right.type.may_be(Kind.STRING)):
        return _joined_texts(context, part, left, right)
    return _arithmetic(context, part, left, right)


def _comparison(context: Context, part: syntax.Binary, left: Value, right: Value) -> Value:
    _check_comparable(context, part, left, right)
    for side, other in ((part.left, right), (part.right, left)):
        if isinstance(side, syntax.Call) and side.name == "labels" and other.type.kinds == {Kind.STRING}:
            raise context.refuse(side.at, "labels() is a list, never equal to text", "Write 'Drug' IN labels(n).")
    kinds = _broad_kinds(left.type) & _broad_kinds(right.type)
    if left.type.kinds and right.type.kinds and not kinds:
        context.warn(part.at, f"This compares {left.type} with {right.type}, and they are never equal or in order")
    if part.operator in _ORDERINGS:
        if left.type.kinds == right.type.kinds and kinds in ({Kind.NODE}, {Kind.RELATIONSHIP}):
            left, right = (internal_id(side) for side in (left, right))
        elif _holds(left.type, Kind.MAP, Kind.PATH, Kind.DURATION, *types.ENTITIES) and kinds:
            reason = f"The embedded store cannot tell whether {left.type} is less than another"
            raise context.refuse(part.at, reason, "Compare their properties, such as a.id < b.id.")
    return Value(f"({left.text} {part.operator} {right.text})", types.BOOLEAN)


def internal_id(entity: Value) -> Value:
    return Value(f"toInteger(elementId({entity.text}))", types.INTEGER)


def _broad_kinds(of_type: types.Type) -> set[Kind]:
    return {Kind.FLOAT if kind is Kind.INTEGER else kind for kind in of_type.kinds}


def _holds(of_type: types.Type, *kinds: Kind) -> bool:
    return of_type.may_be(*kinds) or (of_type.items is not None and _holds(of_type.items, *kinds))


def _check_comparable(context: Context, part: syntax.Binary, left: Value, right: Value) -> None:
    for side, other in ((left, right), (right, left)):
        if _holds(side.type, Kind.DATE) and _holds(other.type, Kind.STRING):
            raise context.refuse(part.at, "This compares a date with text", "Convert the text with date().")
        if looks_like_a_list(side):
            reason = "The embedded store cannot compare text that is written like a list"
            raise context.refuse(part.at, reason, "Pass a real list, or test the text with STARTS WITH.")


def looks_like_a_list(value: Value) -> bool:
    return isinstance(value.constant, str) and bool(_LIST_AS_TEXT.fullmatch(value.constant))


def _text_test(context: Context, part: syntax.Binary, left: Value, right: Value) -> Value:
    if left.type.kinds == {Kind.LIST}:
        remedy = f"Write any(item IN list WHERE item {part.operator} …), or 'text' IN list."
        context.warn(part.at, f"{part.operator} gives null for a list", remedy)
    return Value(f"({left.text} {part.operator} {right.text})", types.BOOLEAN)


def _matches(context: Context, part: syntax.Binary, left: Value, right: Value) -> Value:
    left = context.require(left, {Kind.STRING}, part.left.at, "=~")
    right = context.require(right, {Kind.STRING}, part.right.at, "=~")
    remedy = "Use CONTAINS, STARTS WITH, NOT and toLower(), or several simpler patterns."
    if isinstance(right.constant, str):
        try:
            pattern = context.parameter(regex.translated(right.constant))
        except regex.UnsupportedPatternError as error:
            reason = f"The embedded store's regular expressions have no {error}"
            raise context.refuse(part.right.at, reason, remedy) from None
    else:
        stop = context.stop(part.right.at, "A pattern that differs from row to row must be a simple one", remedy)
        plain = context.parameter(regex.PLAIN_PATTERN)
        any_character = context.parameter(regex.translated("."))
        pattern = context.let(
            right,
            lambda text: f"CASE WHEN NOT {text} =~ {plain} THEN {stop} ELSE replace({text}, '.', {any_character}) END",
        )
    return Value(f"({left.text} =~ {pattern})", types.BOOLEAN)


def _moved_date(context: Context, part: syntax.Binary, left: Value, right: Value) -> Value:
    if part.operator not in ("+", "-") or not (left.type.only(Kind.DATE) and right.type.only(Kind.DURATION)):
        reason = "The embedded store only adds a duration to a date, or takes one from it"
        raise context.refuse(part.at, reason, "For the days between two dates, write duration.inDays(a, b).days.")
    return Value(f"({left.text} {part.operator} {right.text})", types.DATE)


def _joined_lists(context: Context, part: syntax.Binary, left: Value, right: Value) -> Value:
    """Null on either side gives null, where kglite would add it as an item."""
    if not any(side.type.only(Kind.LIST) for side in (left, right)):
        left = context.require(left, {Kind.LIST}, part.left.at, "+ between values of several types")
    items = [side.type.item for side in (left, right)]
    items += [side.type.without_lists() for side in (left, right)]

    def joined(first: str, second: str) -> str:
        return f"CASE WHEN {first} IS NULL OR {second} IS NULL THEN null ELSE {first} + {second} END"

    text = context.let(left, lambda first: context.let(right, lambda second: joined(first, second)))
    return Value(text, types.list_of(types.union(items)))


def _joined_texts(context: Context, part: syntax.Binary, left: Value, right: Value) -> Value:
    if isinstance(left.constant, str) and isinstance(right.constant, str):
        return context.constant(left.constant + right.constant)
    allowed = {Kind.STRING, *NUMBERS}
    left = context.require(left, allowed, part.left.at, "+ with text")
    right = context.require(right, allowed, part.right.at, "+ with text")

    def joined(first: Value, second: Value) -> str:
        texts = (
            side.text if side.type.only(Kind.STRING) else numbers.as_text(context, side, part.at)
            for side in (first, second)
        )
        return "(" + " + ".join(texts) + ")"

    if left.type.only(Kind.STRING) or right.type.only(Kind.STRING):
        return Value(joined(left, right), types.STRING)

    def either(first: str, second: str) -> str:
        has_text = f"{has_kind(first, Kind.STRING)} OR {has_kind(second, Kind.STRING)}"
        as_texts = joined(Value(first, left.type), Value(second, right.type))
        return f"CASE WHEN {has_text} THEN {as_texts} ELSE {first} + {second} END"

    text = context.let(left, lambda first: context.let(right, lambda second: either(first, second)))
    return Value(text, types.of(*allowed))


def _arithmetic(context: Context, part: syntax.Binary, left: Value, right: Value) -> Value:
    left = context.require(left, NUMBERS, part.left.at, part.operator)
    right = context.require(right, NUMBERS, part.right.at, part.operator)
    if part.operator == "^":
        stop = numbers.not_a_number(context, part.at, "Raise abs(x), and put the sign back with sign(x).")

        def power(base: str, exponent: str) -> str:
            return f"CASE WHEN {base} < 0 AND {exponent} <> floor({exponent}) THEN {stop} ELSE {base} ^ {exponent} END"

        return Value(context.let(left, lambda base: context.let(right, lambda by: power(base, by))), types.FLOAT)
    kinds = {
        Kind.INTEGER if first is second is Kind.INTEGER else Kind.FLOAT
        for first in left.type.kinds
        for second in right.type.kinds
    }
    if part.operator in ("/", "%"):
        return Value(numbers.divided(context, part.operator, left, right, part.at), types.of(*kinds))
    return Value(f"({left.text} {part.operator} {right.text})", types.of(*kinds))
