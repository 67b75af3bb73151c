"""The functions that work on many rows."""

from collections.abc import Iterator, Sequence

from stores.cypher.dialect import numbers, syntax, types
from stores.cypher.dialect.context import Context, Value
from stores.cypher.dialect.types import FLOAT, INTEGER, NUMBERS, Kind

AGGREGATES = {
    name.lower(): name
    for name in ("count", "sum", "avg", "min", "max", "collect", "stDev", "stDevP", "percentileCont", "percentileDisc")
}


def aggregates_in(part: syntax.Part) -> Iterator[syntax.Call]:
    """Those of a subquery are its own."""
    if isinstance(part, syntax.Call) and part.name in AGGREGATES:
        yield part
    elif not isinstance(part, syntax.Subquery):
        for child in syntax.children(part):
            yield from aggregates_in(child)


class Grouping:
    """The columns of a clause that groups rows. Each method adds what it needs, and gives the value to use after."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.columns: dict[str, str] = {}

    def key(self, value: Value, at: int) -> Value:
        if not value.type.mixes_numbers:
            return self._column(value.text, value.type)
        self._column(numbers.grouping_key(self._context, value, at), value.type)
        alike = self._column(f"collect(DISTINCT {value.text})", types.list_of(value.type))
        return Value(f"head({alike.text})", value.type)

    def aggregate(self, part: syntax.Call, arguments: Sequence[Value]) -> Value:
        context = self._context
        name = AGGREGATES[part.name]
        if part.name == "count" and not arguments:
            return self._column("count(*)", INTEGER)
        if len(arguments) != (2 if name.startswith("percentile") else 1):
            raise context.refuse(part.at, f"{name}() has the wrong number of arguments")
        value = arguments[0]
        if name in ("min", "max"):
            return self._column(f"{name}({value.text})", value.type)
        if name == "collect":
            return self._collected(value, distinct=part.distinct)
        if name != "count":
            value = context.require(value, NUMBERS, part.arguments[0].at, f"{name}()")
        rows = f"DISTINCT {numbers.grouping_key(context, value, part.at)}" if part.distinct else value.text
        if name == "count":
            return self._column(f"count({rows})", INTEGER)
        if name == "sum":
            return self._sum(value, distinct=part.distinct)
        if name == "avg":
            return self._column(f"avg({rows})", FLOAT)
        if name.startswith("stDev"):
            return self._deviation(rows, of_population=name == "stDevP")
        return self._percentile(part, value, arguments[1])

    def _column(self, text: str, of_type: types.Type) -> Value:
        plain = Value(text, of_type)
        column = plain if plain.is_variable else self._context.variable(of_type)
        self.columns[column.text] = text
        return column

    def _collected(self, value: Value, *, distinct: bool) -> Value:
        found = self._column(f"collect({'DISTINCT ' * distinct}{value.text})", types.list_of(value.type))
        if not (distinct and value.type.mixes_numbers):
            return found
        kept = self._context.variable(found.type).text
        item = self._context.variable(value.type).text
        step = f"CASE WHEN {item} IN {kept} THEN {kept} ELSE {kept} + [{item}] END"
        return Value(f"reduce({kept} = [], {item} IN {found.text} | {step})", found.type)

    def _sum(self, value: Value, *, distinct: bool) -> Value:
        """The sum of no rows is the integer 0."""
        result = types.union([value.type, INTEGER])
        if not (distinct and value.type.mixes_numbers):
            return self._column(f"sum({'DISTINCT ' * distinct}{value.text})", result)
        total = self._context.variable(result).text
        item = self._context.variable(value.type).text
        items = self._collected(value, distinct=True).text
        return Value(f"reduce({total} = 0, {item} IN {items} | {total} + {item})", result)

    def _deviation(self, rows: str, *, of_population: bool) -> Value:
        """Neo4j gives 0.0 for a single value."""
        deviation = self._column(f"stdev({rows})", FLOAT).text
        count = self._column(f"count({rows})", INTEGER).text
        if of_population:
            deviation += f" * sqrt(({count} - 1.0) / {count})"
        return Value(f"(CASE WHEN {count} > 1 THEN {deviation} WHEN {count} = 1 THEN 0.0 END)", FLOAT)

    def _percentile(self, part: syntax.Call, value: Value, share: Value) -> Value:
        """Where the percentile falls on one of the values, Neo4j gives that value as it is: an integer stays one."""
        if part.distinct or not isinstance(share.constant, int | float) or not 0 <= share.constant <= 1:
            reason = "The embedded store takes a fixed share from 0 to 1 here, and no DISTINCT"
            raise self._context.refuse(part.at, reason, "Write WITH DISTINCT x first, then percentileCont(x, 0.5).")
        is_continuous = part.name == "percentilecont"
        function = "percentile_cont" if is_continuous else "percentile_disc"
        found = self._column(f"{function}({value.text}, {share.text})", FLOAT)
        if not value.type.may_be(Kind.INTEGER):
            return found
        if value.type.may_be(Kind.FLOAT):
            item = self._context.variable(value.type).text
            values = self._column(f"collect(DISTINCT {value.text})", types.list_of(value.type)).text
            as_it_is = f"head([{item} IN {values} WHERE {item} = {found.text}])"
        else:
            as_it_is = f"toInteger({found.text})"
        if not is_continuous:
            return Value(as_it_is, value.type)
        position = f"(({self._column(f'count({value.text})', INTEGER).text} - 1) * {share.text})"
        text = f"(CASE WHEN {position} = floor({position}) THEN {as_it_is} ELSE {found.text} END)"
        return Value(text, types.of(*NUMBERS))
