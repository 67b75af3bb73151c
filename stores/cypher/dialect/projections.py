"""WITH and RETURN."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from stores.cypher.dialect import syntax
from stores.cypher.dialect.aggregates import Grouping, aggregates_in
from stores.cypher.dialect.context import Context, Scope, Value
from stores.cypher.dialect.expressions import condition, value_of
from stores.cypher.dialect.parse_expressions import HIDDEN
from stores.cypher.dialect.types import Kind

Variables = dict[str, Value]


@dataclass(frozen=True)
class Projector:
    """Adds its clauses to `clauses`. `imported` are a subquery's outer variables, which no WITH drops."""

    context: Context
    clauses: list[str]
    imported: Mapping[str, Value]

    def project(
        self, clause: syntax.Projection, variables: Variables, names: dict[str, str] | None = None
    ) -> Variables:
        """`names` gives kglite's name for each column of a RETURN, since the branches of a UNION must share them."""
        items = self._items(clause, variables)
        scope = Scope(variables, self.clauses)
        is_grouped = any(next(aggregates_in(item), None) for item in items)
        columns: dict[str, str] = {}
        if is_grouped:
            values, columns = self._grouped(items, scope)
        else:
            values = [value_of(self.context, item.value, scope) for item in items]
            if clause.distinct and any(value.type.mixes_numbers for value in values):
                grouping = Grouping(self.context)
                values = [grouping.key(value, clause.at) for value in values]
                columns = grouping.columns
        distinct = clause.distinct and not columns
        texts = [value.text for value in values]
        if columns and sorted(texts) == sorted(columns):
            texts = [columns[text] for text in texts]  # one clause does it all, which kglite runs fastest
        elif columns:
            self.clauses.append(f"WITH {_listed(columns)}")

        projected: Variables = {}
        columns = {}
        for item, value, text in zip(items, values, texts, strict=True):
            keeps_its_name = names is None and Value(text, value.type).is_variable and text not in columns
            name = text if keeps_its_name else self.context.variable(value.type).text
            name = name if names is None else names.setdefault(item.name, name)
            projected[item.name] = Value(name, value.type, value.constant)
            columns[name] = text
        if names is not None:
            columns = {name: columns[name] for name in names.values() if name in columns}

        # ORDER BY and WHERE also see the earlier variables, unless rows have been merged.
        earlier = self.imported if is_grouped or clause.distinct else variables
        after = Scope({**earlier, **projected}, None, _already_projected(items, projected))
        self._finish(clause, columns, after, distinct=distinct)
        return projected

    def _items(self, clause: syntax.Projection, variables: Variables) -> list[syntax.Item]:
        items = list(clause.items)
        names = [item.name for item in items]
        for position, item in enumerate(items):
            if item.name in names[:position]:
                raise self.context.refuse(item.at, f"Two columns are named {item.name[:50]}", "Rename one with AS.")
        if clause.star:
            starred = sorted(name for name in variables if name not in names and not name.startswith(HIDDEN))
            items[:0] = [syntax.Item(syntax.Variable(name, at=clause.at), name, at=clause.at) for name in starred]
        if not items and clause.keyword == "RETURN":
            raise self.context.refuse(clause.at, "RETURN * has no variable to return", "Name a node, as in MATCH (n).")
        return items or [syntax.Item(syntax.constant(1, clause.at), HIDDEN + "row", at=clause.at)]

    def _grouped(self, items: list[syntax.Item], scope: Scope) -> tuple[list[Value], dict[str, str]]:
        """Keys and bare aggregates come first. What is worked out from them follows, in a clause of its own."""
        grouping = Grouping(self.context)
        results: dict[syntax.Expression, Value] = {}
        for item in items:
            calls = list(aggregates_in(item))
            if not calls and item.value not in results:
                results[item.value] = grouping.key(value_of(self.context, item.value, scope), item.at)
            for call in calls:
                if call not in results:
                    arguments = [value_of(self.context, argument, scope) for argument in call.arguments]
                    results[call] = grouping.aggregate(call, arguments)
        keys = {part.name: value for part, value in results.items() if isinstance(part, syntax.Variable)}
        after = Scope({**self.imported, **keys}, None, results)
        return [value_of(self.context, item.value, after) for item in items], grouping.columns

    def _finish(self, clause: syntax.Projection, columns: dict[str, str], after: Scope, *, distinct: bool) -> None:
        before_order: list[str] = []
        before_where: list[str] = []
        order = self._order(clause, replace(after, prelude=before_order))
        where = condition(self.context, clause.where, replace(after, prelude=before_where)) if clause.where else None
        opening = "DISTINCT " * distinct
        if not (before_order or where):
            self.clauses.append(f"{clause.keyword} {opening}{_listed(columns)}{order}")
            return
        used = syntax.mentioned(clause.where, *clause.order) - self.imported.keys()
        carried = {value.text: value.text for name, value in after.variables.items() if name in used} | columns
        if before_order:
            sort_keys = [_returned_by(call) for call in before_order]
            self.clauses.extend([f"WITH {opening}{_listed(carried)}", *before_order])
            self.clauses.append(f"WITH {', '.join([*carried, *sort_keys])}{order}")
        else:
            self.clauses.append(f"WITH {opening}{_listed(carried)}{order}")
        if where:
            self.clauses.extend([*before_where, f"FILTER {where}"])
        if clause.keyword == "RETURN":
            self.clauses.append(f"RETURN {', '.join(columns)}")

    def _order(self, clause: syntax.Projection, scope: Scope) -> str:
        keys = [value_of(self.context, key.value, scope).text + " DESC" * key.descending for key in clause.order]
        text = " ORDER BY " + ", ".join(keys) if keys else ""
        for keyword, count in (("SKIP", clause.skip), ("LIMIT", clause.limit)):
            if count:
                text += f" {keyword} {self._row_count(count, keyword)}"
        return text

    def _row_count(self, part: syntax.Expression, keyword: str) -> str:
        if any(isinstance(inner, syntax.Variable) for inner in syntax.descendants(part)):
            raise self.context.refuse(part.at, f"{keyword} takes no variable", "Write collect(x)[0..n] and UNWIND it.")
        count = self.context.require(value_of(self.context, part, Scope({}, None)), {Kind.INTEGER}, part.at, keyword)
        if not count.type.kinds or (isinstance(count.constant, int) and count.constant < 0):
            raise self.context.refuse(part.at, f"{keyword} takes a whole number from 0")
        return count.text


def _returned_by(call: str) -> str:
    """Each clause of a prelude ends in `AS name }`."""
    return call.split()[-2]


def _already_projected(items: list[syntax.Item], projected: Variables) -> dict[syntax.Expression, Value]:
    """An expression means its column, unless a column has taken the name of one of its variables."""
    renamed = {item.name for item in items if item.value != syntax.Variable(item.name, at=0)}
    return {
        item.value: projected[item.name]
        for item in items
        if not syntax.mentioned(item.value) & renamed or next(aggregates_in(item), None)
    }


def _listed(columns: Mapping[str, str]) -> str:
    return ", ".join(name if text == name else f"{text} AS {name}" for name, text in columns.items())
