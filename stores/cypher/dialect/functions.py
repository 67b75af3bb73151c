"""The functions that work on one row, each with the types that Neo4j allows and a form that gives its result."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from stores.cypher.dialect import maps, numbers, operators, procedures, syntax, types
from stores.cypher.dialect.aggregates import AGGREGATES
from stores.cypher.dialect.context import Context, Value, has_kind
from stores.cypher.dialect.types import BOOLEAN, ENTITIES, FLOAT, INTEGER, NUMBERS, STRING, Kind
from stores.cypher.spelling import did_you_mean

Kinds = frozenset[Kind]
Writer = Callable[[Context, Sequence[Value], int], Value]

_ANY = frozenset(Kind)
_TEXT = frozenset({Kind.STRING})
_WHOLE = frozenset({Kind.INTEGER})
_LIST = frozenset({Kind.LIST})
_PATH = frozenset({Kind.PATH})
_DATE = frozenset({Kind.DATE})
_SCALARS = NUMBERS | {Kind.STRING, Kind.BOOLEAN}
_MOST_DIGITS = 15
_DATE_REMEDY = "Use date('2026-01-31') and duration({days: 3}), or do this in your own program."
_LACKING = {
    **dict.fromkeys(("datetime", "localdatetime", "time", "localtime"), _DATE_REMEDY),
    "duration": "Write duration.inDays(a, b).days.",
    "point": "Keep the coordinates in a map, such as {x: 1, y: 2}.",
    "normalize": "Normalise the text in your own program.",
}


@dataclass(frozen=True)
class _Function:
    """The last `optional` arguments may be left out."""

    name: str
    takes: tuple[Kinds, ...]
    write: Writer
    optional: int = 0


_FUNCTIONS: dict[str, _Function] = {}


def call(context: Context, part: syntax.Call, arguments: Sequence[Value]) -> Value:
    if part.name == "coalesce" and arguments:
        return Value(f"coalesce({_listed(arguments)})", types.union(argument.type for argument in arguments))
    if part.name == "type" and len(arguments) == 1 and procedures.DRAWN in arguments[0].type.fields:
        return Value(f"{arguments[0].text}.type", STRING)
    function = _FUNCTIONS.get(part.name)
    if function is None:
        names = [*(known.name for known in _FUNCTIONS.values()), *AGGREGATES.values(), "coalesce"]
        remedy = _LACKING.get(part.name.partition(".")[0]) or did_you_mean(part.name, names)
        remedy = remedy or "Return its arguments, and work it out in your own program."
        raise context.refuse(part.at, f"The embedded store has no function {part.name[:50]}()", remedy)
    most = len(function.takes)
    if part.distinct or not most - function.optional <= len(arguments) <= most:
        counts = f"{most - function.optional} to {most}" if function.optional else str(most)
        raise context.refuse(part.at, f"{function.name}() takes {counts} plain arguments here")
    checked = [
        context.require(argument, kinds, written.at, f"{function.name}()")
        for argument, kinds, written in zip(arguments, function.takes, part.arguments, strict=False)
    ]
    return function.write(context, checked, part.at)


def _listed(arguments: Sequence[Value]) -> str:
    return ", ".join(argument.text for argument in arguments)


def _define(names: str, *takes: Kinds, optional: int = 0) -> Callable[[Writer], Writer]:
    def register(write: Writer) -> Writer:
        for name in names.split():
            _FUNCTIONS[name.lower()] = _Function(name, takes, write, optional)
        return write

    return register


def _alike(name: str, takes: tuple[Kinds, ...], gives: types.Type, template: str = "", optional: int = 0) -> None:
    """A function that kglite has too. `template` is another way to write it, with {} for the arguments."""
    written = template or name + "({})"
    _define(name, *takes, optional=optional)(lambda _, arguments, at: Value(written.format(_listed(arguments)), gives))


for _name in ("ceil", "floor", "exp", "sin", "cos", "tan", "cot", "atan", "degrees", "radians", "haversin"):
    _alike(_name, (NUMBERS,), FLOAT)
for _name in ("toLower", "toUpper", "trim", "ltrim", "rtrim"):
    _alike(_name, (_TEXT,), STRING)
for _name in ("char_length", "character_length"):
    _alike(_name, (_TEXT,), INTEGER, "size({})")
_alike("lower", (_TEXT,), STRING, "toLower({})")
_alike("upper", (_TEXT,), STRING, "toUpper({})")
_alike("btrim", (_TEXT,), STRING, "trim({})")
_alike("atan2", (NUMBERS, NUMBERS), FLOAT)
_alike("sign", (NUMBERS,), INTEGER)
_alike("pi", (), FLOAT)
_alike("e", (), FLOAT, "exp(1)")
_alike("rand", (), FLOAT)
_alike("randomUUID", (), STRING)
_alike("replace", (_TEXT, _TEXT, _TEXT), STRING)
_alike("split", (_TEXT, _TEXT), types.list_of(STRING))
_alike("size", (_TEXT | _LIST,), INTEGER)
_alike("length", (_PATH,), INTEGER)
_alike("range", (_WHOLE, _WHOLE, _WHOLE), types.list_of(INTEGER), optional=1)
_alike("valueType", (_SCALARS | ENTITIES | _PATH | {Kind.MAP},), STRING)
_alike("duration.inDays", (_DATE, _DATE), types.DURATION)


@_define("isNaN", NUMBERS)
def _is_nan(context: Context, arguments: Sequence[Value], at: int) -> Value:
    """No query that makes a NaN is answered, so no value is one."""
    return Value(f"(CASE WHEN {arguments[0].text} IS NULL THEN null ELSE false END)", BOOLEAN)


@_define("timestamp")
def _timestamp(context: Context, arguments: Sequence[Value], at: int) -> Value:
    return context.constant(context.started_milliseconds)


@_define("abs", NUMBERS)
def _absolute(context: Context, arguments: Sequence[Value], at: int) -> Value:
    return Value(f"abs({arguments[0].text})", arguments[0].type)


def _with_domain(name: str, outside: str) -> None:
    """Outside its domain Neo4j gives NaN and kglite null. `outside` tests for that, with {x} for the argument."""

    @_define(name, NUMBERS)
    def write(context: Context, arguments: Sequence[Value], at: int) -> Value:
        test = outside.format(x="x")
        stop = numbers.not_a_number(context, at, f"Write CASE WHEN {test} THEN null ELSE {name}(x) END.")

        def guarded(x: str) -> str:
            at_zero = f"WHEN {x} = 0 THEN {numbers.infinity(context, -1)}" if name.startswith("log") else ""
            return f"CASE WHEN {outside.format(x=x)} THEN {stop} {at_zero} ELSE {name}({x}) END"

        return Value(context.let(arguments[0], guarded), FLOAT)


for _name in ("sqrt", "log", "log10"):
    _with_domain(_name, "{x} < 0")
for _name in ("asin", "acos"):
    _with_domain(_name, "abs({x}) > 1")


@_define("round", NUMBERS, NUMBERS, _TEXT, optional=2)
def _round(context: Context, arguments: Sequence[Value], at: int) -> Value:
    value, *options = arguments
    digits = options[0].constant if options else 0
    if not isinstance(digits, int) or not 0 <= digits <= _MOST_DIGITS:
        reason = f"The embedded store rounds to a fixed number of digits, from 0 to {_MOST_DIGITS}"
        raise context.refuse(at, reason, "Write round(x * 10 ^ digits) / 10 ^ digits.")
    if len(options) == 2 and options[1].constant != "HALF_UP":
        raise context.refuse(at, "The embedded store only rounds HALF_UP", "Write floor(x * 100) / 100, or use ceil().")
    if digits == 0 and len(options) < 2:
        return Value(numbers.rounded(context, value), FLOAT)
    return Value(numbers.rounded_to(context, value, digits), FLOAT)


def _to_string(context: Context, value: Value, at: int) -> Value:
    return Value(numbers.as_text(context, value, at), STRING)


def _to_integer(context: Context, value: Value, at: int) -> Value:
    if value.type.only(Kind.INTEGER):
        return value
    stop = context.stop(at, "Some row has a number of over 64 bits here", "Keep it as a float, with toFloat().")

    def converted(x: str) -> str:
        too_large = f"toInteger({x}) IS NULL AND abs(toFloat({x})) > 1"
        return f"CASE WHEN {too_large} THEN {stop} ELSE toInteger({x}) END"

    return Value(context.let(value, converted), INTEGER)


def _to_float(context: Context, value: Value, at: int) -> Value:
    """Java reads text with spaces around it, or with the d or f of its own literals, and no `inf`."""
    if not value.type.may_be(Kind.STRING):
        return Value(f"toFloat({value.text})", FLOAT)
    decimal = "[+-]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][+-]?[0-9]+)?"
    stop = numbers.not_a_number(context, at, "Leave out the rows whose text is no decimal number.")

    def converted(x: str) -> str:
        return (
            f"CASE WHEN NOT {has_kind(x, Kind.STRING)} THEN toFloat({x}) "
            f"WHEN trim({x}) =~ '{decimal}|[+-]?Infinity' THEN toFloat(trim({x})) "
            f"WHEN trim({x}) =~ '{decimal}[dDfF]' THEN toFloat(left(trim({x}), size(trim({x})) - 1)) "
            f"WHEN trim({x}) =~ '[+-]?(NaN|0[xX].*[pP].*)' THEN {stop} END"
        )

    return Value(context.let(value, converted), FLOAT)


def _to_boolean(context: Context, value: Value, at: int) -> Value:
    def converted(x: str) -> str:
        word = f"toLower(trim(toString({x})))"
        return (
            f"CASE WHEN {has_kind(x, Kind.INTEGER)} THEN {x} <> 0 "
            f"WHEN {word} = 'true' THEN true WHEN {word} = 'false' THEN false END"
        )

    return Value(context.let(value, converted), BOOLEAN)


def _conversions(name: str, takes: Kinds, convert: Callable[[Context, Value, int], Value]) -> None:
    """Such as toFloat(), toFloatOrNull() and toFloatList()."""

    def or_null(context: Context, value: Value, at: int) -> Value:
        if not value.type.kinds <= takes:
            fitting = context.let(value, lambda x: f"CASE WHEN {has_kind(x, *takes)} THEN {x} END")
            value = Value(fitting, value.type.narrowed(takes))
        return convert(context, value, at)

    def each_item(context: Context, arguments: Sequence[Value], at: int) -> Value:
        item = context.variable(arguments[0].type.item)
        converted = or_null(context, item, at)
        return Value(f"[{item.text} IN {arguments[0].text} | {converted.text}]", types.list_of(converted.type))

    _define(name, takes)(lambda context, arguments, at: convert(context, arguments[0], at))
    _define(name + "OrNull", _ANY - {Kind.DURATION})(lambda context, arguments, at: or_null(context, arguments[0], at))
    _define(name + "List", _LIST)(each_item)


_conversions("toString", _SCALARS | _DATE, _to_string)
_conversions("toInteger", _SCALARS, _to_integer)
_conversions("toFloat", NUMBERS | _TEXT, _to_float)
_conversions("toBoolean", _SCALARS - {Kind.FLOAT}, _to_boolean)


def _part_of_text(name: str, *counts: Kinds, optional: int = 0) -> None:
    def not_negative(context: Context, count: Value, at: int) -> Value:
        if isinstance(count.constant, int) and count.constant >= 0:
            return count
        stop = context.stop(at, f"Some row gives {name}() a number below 0", "Test it first, with CASE WHEN.")
        return Value(context.let(count, lambda n: f"CASE WHEN {n} < 0 THEN {stop} ELSE {n} END"), INTEGER)

    @_define(name, _TEXT, *counts, optional=optional)
    def write(context: Context, arguments: Sequence[Value], at: int) -> Value:
        checked = [not_negative(context, count, at) for count in arguments[1:]]
        return Value(f"{name}({_listed([arguments[0], *checked])})", STRING)


_part_of_text("left", _WHOLE)
_part_of_text("right", _WHOLE)
_part_of_text("substring", _WHOLE, _WHOLE, optional=1)


@_define("reverse", _TEXT | _LIST)
def _reverse(context: Context, arguments: Sequence[Value], at: int) -> Value:
    """kglite would read text such as '[1, 2]' as a list, unless something stands before it."""

    def either(x: str) -> str:
        return f"CASE WHEN {has_kind(x, Kind.STRING)} THEN left(reverse('x' + {x}), size({x})) ELSE reverse({x}) END"

    return Value(context.let(arguments[0], either), replace(arguments[0].type, positions=None))


@_define("isEmpty", _TEXT | _LIST | {Kind.MAP})
def _is_empty(context: Context, arguments: Sequence[Value], at: int) -> Value:
    def size(x: str) -> str:
        return f"size(CASE WHEN {has_kind(x, Kind.MAP)} THEN keys({x}) ELSE {x} END) = 0"

    return Value(context.let(arguments[0], size), BOOLEAN)


@_define("head", _LIST)
def _head(context: Context, arguments: Sequence[Value], at: int) -> Value:
    return Value(f"head({arguments[0].text})", arguments[0].type.item)


@_define("last", _LIST)
def _last(context: Context, arguments: Sequence[Value], at: int) -> Value:
    return Value(f"last({arguments[0].text})", arguments[0].type.item)


@_define("tail", _LIST)
def _tail(context: Context, arguments: Sequence[Value], at: int) -> Value:
    return Value(f"tail({arguments[0].text})", types.list_of(arguments[0].type.item))


@_define("nullIf", _ANY, _ANY)
def _null_if(context: Context, arguments: Sequence[Value], at: int) -> Value:
    value, other = arguments
    return Value(context.let(value, lambda x: f"CASE WHEN {x} = {other.text} THEN null ELSE {x} END"), value.type)


@_define("keys", maps.HAS_KEYS)
def _keys(context: Context, arguments: Sequence[Value], at: int) -> Value:
    return maps.keys(context, arguments[0])


@_define("properties", maps.HAS_KEYS)
def _properties(context: Context, arguments: Sequence[Value], at: int) -> Value:
    return maps.properties(context, arguments[0])


@_define("id", ENTITIES)
def _id(context: Context, arguments: Sequence[Value], at: int) -> Value:
    context.warn(at, "id() is the store's own number, which differs between stores and loads", "x.id is stable.")
    return operators.internal_id(arguments[0])


@_define("elementId", ENTITIES)
def _element_id(context: Context, arguments: Sequence[Value], at: int) -> Value:
    context.warn(at, "elementId() is the store's own, and differs between stores and loads", "x.id is stable.")
    return Value(f"elementId({arguments[0].text})", STRING)


def _of_the_graph(name: str, takes: Kind, gives: Callable[[Context], types.Type]) -> None:
    @_define(name, frozenset({takes}))
    def write(context: Context, arguments: Sequence[Value], at: int) -> Value:
        return Value(f"{name}({arguments[0].text})", gives(context))


_of_the_graph("labels", Kind.NODE, lambda _: types.list_of(STRING))
_of_the_graph("type", Kind.RELATIONSHIP, lambda _: STRING)
_of_the_graph("startNode", Kind.RELATIONSHIP, lambda context: context.catalog.any_node)
_of_the_graph("endNode", Kind.RELATIONSHIP, lambda context: context.catalog.any_node)
_of_the_graph("nodes", Kind.PATH, lambda context: types.list_of(context.catalog.any_node))
_of_the_graph("relationships", Kind.PATH, lambda context: types.list_of(context.catalog.any_relationship))


@_define("date", _TEXT | _DATE | {Kind.MAP}, optional=1)
def _date(context: Context, arguments: Sequence[Value], at: int) -> Value:
    if not arguments:
        return Value("date()", types.DATE)
    if arguments[0].type.may_be(Kind.MAP):
        return Value(f"date({_units(context, arguments[0], ('year', 'month', 'day'), at)})", types.DATE)
    stop = context.stop(at, "Some row has a date in another form than 2026-01-31", _DATE_REMEDY)

    def parsed(x: str) -> str:
        return f"CASE WHEN NOT toString({x}) =~ '[0-9]{{4}}(-[0-9]{{2}}){{0,2}}' THEN {stop} ELSE date({x}) END"

    return Value(context.let(arguments[0], parsed), types.DATE)


@_define("duration", _TEXT | {Kind.MAP})
def _duration(context: Context, arguments: Sequence[Value], at: int) -> Value:
    return Value(f"duration({_units(context, arguments[0], ('years', 'months', 'weeks', 'days'), at)})", types.DURATION)


def _units(context: Context, given: Value, allowed: tuple[str, ...], at: int) -> str:
    fields = given.type.fields
    is_whole = given.type.kinds == {Kind.MAP} and given.type.has_every_field
    if not is_whole or not all(key in allowed and fields[key].kinds == {Kind.INTEGER} for key in fields):
        raise context.refuse(at, f"The embedded store takes a map of whole {', '.join(allowed)} here", _DATE_REMEDY)
    return "{" + ", ".join(f"{key}: {maps.property_of(context, given, key, at).text}" for key in fields) + "}"
