"""A whole query, clause by clause."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from stores.cypher.dialect import procedures, syntax, types
from stores.cypher.dialect.aggregates import aggregates_in
from stores.cypher.dialect.catalog import Catalog
from stores.cypher.dialect.context import STOPPED, Context, Scope, Value, has_kind
from stores.cypher.dialect.expressions import value_of, variable
from stores.cypher.dialect.parse_expressions import HIDDEN
from stores.cypher.dialect.parser import parse
from stores.cypher.dialect.patterns import Matcher, filtered, finished, needs_a_path
from stores.cypher.dialect.projections import Projector, Variables
from stores.cypher.dialect.shortest import shortest_paths, with_named_ends
from stores.cypher.dialect.types import Kind
from stores.cypher.spelling import did_you_mean


@dataclass(frozen=True)
class Translation:
    """`columns` are the analyst's names for kglite's, in order. `stops` are the refusals that a row may set off."""

    text: str
    parameters: dict[str, Any]
    columns: list[str]
    warnings: list[str]
    stops: list[str]

    def stop_in(self, error: str) -> str | None:
        found = STOPPED.search(error)
        return self.stops[int(found[1])] if found and int(found[1]) < len(self.stops) else None


def translate(
    query: str, parameters: Mapping[str, Any], catalog: Catalog, *, max_rows: int, refuse_misspellings: bool = True
) -> Translation:
    """Takes a query that has passed the guard. Raises InputError for what kglite cannot answer as Neo4j does."""
    context = Context(query, catalog, parameters, _subquery)
    try:
        text, columns = _union(context, _completed(context, parse(query), max_rows), {}, imports_by_with=False)
    except RecursionError:
        reason = "An expression is too long for the embedded store"
        raise context.refuse(0, reason, "Split it with WITH, or pass its values as a list.") from None
    if context.misspellings and refuse_misspellings:
        raise context.misspellings[0]
    return Translation(text, context.parameters, list(columns), context.warnings, context.stops)


def _completed(context: Context, query: syntax.Query, max_rows: int) -> syntax.Query:
    """A lone procedure returns its columns. A LIMIT beyond the row cap lets kglite stop early."""
    if len(query.branches) > 1:
        return query
    *earlier, last = query.branches[0]
    if isinstance(last, syntax.CallProcedure) and not earlier:
        names = [item.name for item in last.yields] if last.yields else procedures.rows_of(context, last.name)
        items = tuple(syntax.Item(syntax.Variable(name, at=last.at), name, at=last.at) for name in names)
        earlier = [last]
        last = syntax.Projection("RETURN", items, at=last.at)
    if isinstance(last, syntax.Projection) and last.limit is None:
        last = replace(last, limit=syntax.constant(max_rows + 1, last.at))
    return replace(query, branches=((*earlier, last),))


def _union(context: Context, query: syntax.Query, outer: Variables, *, imports_by_with: bool) -> tuple[str, Variables]:
    names: dict[str, str] = {}
    texts = []
    returned: list[Variables] = []
    for *earlier, last in query.branches:
        if not (isinstance(last, syntax.Projection) and last.keyword == "RETURN"):
            raise context.refuse(last.at, "The query must end with RETURN", "Add one, such as RETURN *.")
        opens_with_with = bool(earlier) and isinstance(earlier[0], syntax.Projection)
        branch = _Branch(context, {} if imports_by_with else outer)
        if imports_by_with and opens_with_with:
            branch.variables = dict(outer)
        branch.add(earlier)
        returned.append(branch.projector.project(last, branch.variables, names))
        if returned[-1].keys() != returned[0].keys():
            raise context.refuse(last.at, "The parts of a UNION return different columns", "Name them alike with AS.")
        texts.append(" ".join(branch.clauses))
    columns = {name: Value(names[name], types.union(part[name].type for part in returned)) for name in names}
    if len(texts) == 1 or query.union_all or not any(column.type.mixes_numbers for column in columns.values()):
        return (" UNION ALL " if query.union_all else " UNION ").join(texts), columns
    # Only our own DISTINCT takes 1 and 1.0 for one value.
    clauses = [_call(outer, " UNION ALL ".join(texts))]
    items = tuple(syntax.Item(syntax.Variable(name, at=query.at), name, at=query.at) for name in columns)
    columns = Projector(context, clauses, {}).project(
        syntax.Projection("RETURN", items, distinct=True, at=query.at), columns, {}
    )
    return " ".join(clauses), columns


class _Branch:
    """The clauses before a RETURN."""

    def __init__(self, context: Context, imported: Variables) -> None:
        self._context = context
        self._imported = imported
        self.variables = dict(imported)
        self.clauses: list[str] = []
        self.projector = Projector(context, self.clauses, imported)

    def add(self, clauses: Sequence[syntax.Clause]) -> None:
        for clause in clauses:
            match clause:
                case syntax.Match():
                    self._match(clause)
                case syntax.Unwind():
                    self._unwind(clause)
                case syntax.Projection():
                    self.variables = self._imported | self.projector.project(clause, self.variables)
                case syntax.CallSubquery():
                    self._call_subquery(clause)
                case syntax.CallProcedure():
                    self._call_procedure(clause)

    def _bind(self, name: str, value: Value, at: int) -> str:
        if name in self.variables:
            raise self._context.refuse(at, f"The variable {name[:50]} is defined already", "Give this one a new name.")
        self.variables[name] = value
        return value.text

    def _match(self, clause: syntax.Match) -> None:
        present = _present(self._context, clause, self.variables)
        clauses, bound = self.matched(clause)
        if present:
            clauses.insert(0, f"FILTER {present}")
        if not clause.optional:
            self.clauses += clauses
            self._context.never_null.update(value.text for value in bound.values())
        elif len(clauses) == 1:
            self.clauses.append(f"OPTIONAL {clauses[0]}")
        elif bound:
            used = syntax.mentioned(clause)
            imported = {name: value for name, value in self.variables.items() if name in used}
            self.clauses.append(self._or_nulls(imported, " ".join(clauses), list(bound.values())))
        self.variables |= bound

    def matched(self, clause: syntax.Match, *, may_split: bool = True) -> tuple[list[str], Variables]:
        """The clauses of a MATCH as if it were not optional, and the variables that it binds."""
        context = self._context
        matcher = Matcher(context, self.variables, may_split=may_split)
        searches = [with_named_ends(context, pattern, matcher) for pattern in clause.patterns if pattern.shortest]
        ends = [syntax.Pattern(None, (node,), (), at=node.at) for pattern in searches for node in pattern.nodes]
        plain = [pattern for pattern in clause.patterns if not pattern.shortest]
        chains = [matcher.chain(pattern) for pattern in (*plain, *ends)]
        conditions = _conjuncts(clause.where)
        unbound = syntax.mentioned(*searches) - matcher.variables.keys()
        on_paths = [test for test in conditions if syntax.mentioned(test) & unbound]
        clauses = finished(context, chains, matcher, [test for test in conditions if test not in on_paths])
        for pattern in searches:
            own = syntax.mentioned(pattern) - matcher.variables.keys()
            obeys_where = pattern.shortest is not None and pattern.shortest.is_function
            tests = [test for test in on_paths if obeys_where and syntax.mentioned(test) & own]
            on_paths = [test for test in on_paths if test not in tests]
            clauses += shortest_paths(context, pattern, matcher, tests)
        clauses += filtered(context, on_paths, matcher.variables)
        new = {name: value for name, value in matcher.variables.items() if name not in self.variables}
        return clauses, {name: value for name, value in new.items() if not name.startswith(HIDDEN + "v")}

    def _or_nulls(self, imported: Variables, body: str, results: Sequence[Value]) -> str:
        """The body's rows, or one row of nulls if it has none."""
        rows = self._context.variable(types.NULL).text
        row = self._context.variable(types.NULL).text
        collected = f"WITH collect([{', '.join(result.text for result in results)}]) AS {rows}"
        unwound = f"UNWIND CASE WHEN size({rows}) = 0 THEN [null] ELSE {rows} END AS {row}"
        columns = ", ".join(f"{row}[{position}] AS {result.text}" for position, result in enumerate(results))
        return _call(imported, f"{body} {collected} {unwound} RETURN {columns}")

    def _unwind(self, clause: syntax.Unwind) -> None:
        """What is no list unwinds to itself. kglite would read text such as '[1, 2]' as a list."""
        source = value_of(self._context, clause.source, Scope(self.variables, self.clauses))
        text = source.text
        item = source.type.item
        if not source.type.only(Kind.LIST):
            text = self._context.let(
                source, lambda x: f"CASE WHEN {x} IS NULL OR {has_kind(x, Kind.LIST)} THEN {x} ELSE [{x}] END"
            )
            item = types.union([item, source.type.without_lists()])
        self.clauses.append(f"UNWIND {text} AS {self._bind(clause.variable, self._context.variable(item), clause.at)}")

    def _call_subquery(self, clause: syntax.CallSubquery) -> None:
        imported = dict(self.variables)
        if isinstance(clause.imports, tuple):
            imported = {part.name: variable(self._context, part, Scope(imported, None)) for part in clause.imports}
        elif clause.imports is None:
            imported = _imported_by_with(clause.query, imported)
        body, columns = _union(self._context, clause.query, imported, imports_by_with=clause.imports is None)
        call = _call(imported, body)
        self.clauses.append(self._or_nulls(imported, call, list(columns.values())) if clause.optional else call)
        for name, column in columns.items():
            self._bind(name, column, clause.at)

    def _call_procedure(self, clause: syntax.CallProcedure) -> None:
        columns = procedures.rows_of(self._context, clause.name)
        wanted = [(syntax.mentioned(item).pop(), item.name, item.at) for item in clause.yields or ()]
        for column, name, at in wanted or [(column, column, clause.at) for column in columns]:
            if column not in columns:
                remedy = did_you_mean(column, columns) or f"It yields {', '.join(columns)}."
                raise self._context.refuse(at, f"{clause.name}() yields no {column[:50]}", remedy)
            bound = self._bind(name, self._context.variable(columns[column].type.item), at)
            self.clauses.append(f"UNWIND {columns[column].text} AS {bound}")
        self.clauses += filtered(self._context, _conjuncts(clause.where), self.variables)


def _imported_by_with(query: syntax.Query, variables: Variables) -> Variables:
    openings = [branch[0] for branch in query.branches if isinstance(branch[0], syntax.Projection) and len(branch) > 1]
    if any(opening.star for opening in openings):
        return variables
    names = syntax.mentioned(*openings)
    return {name: value for name, value in variables.items() if name in names}


def _subquery(context: Context, part: syntax.Subquery, scope: Scope) -> Value:
    """kglite takes one MATCH within an expression. Anything longer runs beforehand, as a CALL."""
    used = syntax.mentioned(part)
    outer = {name: value for name, value in scope.variables.items() if name in used}
    inline = _inline_subquery(context, part, outer)
    if inline:
        return inline
    if scope.prelude is None or used & scope.local:
        raise context.refuse(
            part.at,
            "The embedded store takes only a single MATCH in a subquery at this place",
            "Work it out in a WITH of its own, after UNWIND if it goes through a list, and use its name here.",
        )
    branches = tuple(branch if _returns(branch) else (*branch, _return_one(part.at)) for branch in part.query.branches)
    union_all = part.query.union_all or not _returns(part.query.branches[0])
    body, columns = _union(
        context, replace(part.query, branches=branches, union_all=union_all), outer, imports_by_with=False
    )
    if part.form == "COLLECT":
        if len(columns) != 1 or not _returns(part.query.branches[0]):
            raise context.refuse(part.at, "COLLECT { } must RETURN one column", "Put several in a map or a list.")
        (column,) = columns.values()
        found = context.variable(types.list_of(column.type))
        # In a list of its own each value is kept, where collect() would drop a null.
        scope.prelude.append(_call(outer, f"{_call(outer, body)} RETURN collect([{column.text}]) AS {found.text}"))
        row = context.variable(types.NULL).text
        return Value(f"[{row} IN {found.text} | {row}[0]]", found.type)
    count = context.variable(types.INTEGER)
    scope.prelude.append(_call(outer, f"{_call(outer, body)} RETURN count(*) AS {count.text}"))
    return count if part.form == "COUNT" else Value(f"({count.text} > 0)", types.BOOLEAN)


def _inline_subquery(context: Context, part: syntax.Subquery, outer: Variables) -> Value | None:
    match, *rest = part.query.branches[0]
    if len(part.query.branches) > 1 or not isinstance(match, syntax.Match) or match.optional or len(rest) > 1:
        return None
    returned = rest[0] if rest else _return_one(part.at)
    if not isinstance(returned, syntax.Projection) or not _keeps_every_row(returned):
        return None
    if part.form == "COLLECT" and (len(match.patterns) > 1 or len(returned.items) != 1 or not rest):
        return None
    # kglite takes no lone node in a pattern comprehension, and no named path in EXISTS or COUNT.
    if part.form == "COLLECT" and not match.patterns[0].relationships:
        return None
    if part.form != "COLLECT" and any(pattern.variable or needs_a_path(pattern) for pattern in match.patterns):
        return None
    clauses, bound = _Branch(context, outer).matched(match, may_split=part.form != "COLLECT")
    values = [value_of(context, item.value, Scope(outer | bound, clauses)) for item in returned.items]
    if len(clauses) > 1:
        return None
    if part.form == "PATTERN" and bound:
        raise context.refuse(part.at, f"A pattern in a condition cannot bind {min(bound)[:50]}", "Write EXISTS { … }.")
    (clause,) = clauses
    if part.form == "COLLECT":
        found = Value(f"[{clause.removeprefix('MATCH ')} | {values[0].text}]", types.list_of(values[0].type))
    elif part.form == "COUNT":
        # Straight after a bracket, kglite would take COUNT { for a node with properties.
        found = Value(f"(0 + COUNT {{ {clause} }})", types.INTEGER)
    else:
        found = Value(f"(EXISTS {{ {clause} }})", types.BOOLEAN)
    present = _present(context, match, outer)
    if not present:
        return found
    nothing = {"COLLECT": "[]", "COUNT": "0"}.get(part.form, "false")
    return Value(f"(CASE WHEN {present} THEN {found.text} ELSE {nothing} END)", found.type)


def _present(context: Context, match: syntax.Match, variables: Variables) -> str:
    """A test that the bound nodes of a MATCH are not null. For a null one kglite scans the graph, to find nothing."""
    nodes = [node.variable for pattern in match.patterns for node in pattern.nodes]
    doubtful = {variables[name].text for name in nodes if name in variables} - context.never_null
    return " AND ".join(f"{text} IS NOT NULL" for text in sorted(doubtful))


def _keeps_every_row(clause: syntax.Projection) -> bool:
    changes_rows = clause.distinct or clause.order or clause.skip or clause.limit or next(aggregates_in(clause), None)
    return clause.keyword == "RETURN" and not changes_rows


def _returns(branch: Sequence[syntax.Clause]) -> bool:
    return isinstance(branch[-1], syntax.Projection) and branch[-1].keyword == "RETURN"


def _return_one(at: int) -> syntax.Projection:
    return syntax.Projection("RETURN", (syntax.Item(syntax.constant(1, at), HIDDEN + "row", at=at),), at=at)


def _call(imported: Variables, body: str) -> str:
    return f"CALL ({', '.join(dict.fromkeys(value.text for value in imported.values()))}) {{ {body} }}"


def _conjuncts(where: syntax.Expression | None) -> list[syntax.Expression]:
    if isinstance(where, syntax.Logical) and where.operator == "AND":
        return [test for operand in where.operands for test in _conjuncts(operand)]
    return [where] if where else []
