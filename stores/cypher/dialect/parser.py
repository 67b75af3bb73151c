"""The grammar of the clauses that read."""

from typing import Literal

from stores.cypher.dialect import syntax
from stores.cypher.dialect.parse_expressions import ExpressionParser


def parse(query: str) -> syntax.Query:
    parser = _Parser(query)
    parsed = parser.union()
    if parser.peek().text:
        raise parser.unexpected("the end of the query")
    return parsed


class _Parser(ExpressionParser):
    def union(self) -> syntax.Query:
        at = self.at
        branches = [self._branch()]
        joins = set()
        while join := self.accept("UNION ALL", "UNION DISTINCT", "UNION"):
            joins.add(join == "UNION ALL")
            if len(joins) > 1:
                raise self.refuse("UNION and UNION ALL are mixed", "Use one of them, or put the other in CALL { }.")
            branches.append(self._branch())
        return syntax.Query(tuple(branches), union_all=True in joins, at=at)

    def _branch(self) -> tuple[syntax.Clause, ...]:
        clauses = []
        while True:
            clause = self._clause()
            clauses.append(clause)
            returned = isinstance(clause, syntax.Projection) and clause.keyword == "RETURN"
            if returned or not self.peek().text or self.sees("}") or self.sees("UNION"):
                return tuple(clauses)

    def _clause(self) -> syntax.Clause:
        at = self.at
        if words := self.accept("MATCH", "OPTIONAL MATCH"):
            patterns = self.separated(self.pattern)
            if self.sees("USING") or self.sees("HINT"):
                raise self.refuse("The embedded store takes no hints for its planner", "Leave the hint out.")
            return syntax.Match(patterns, self.where(), optional=words != "MATCH", at=at)
        if self.accept("UNWIND"):
            source = self.expression()
            self.expect("AS")
            return syntax.Unwind(source, self.name(), at=at)
        if self.accept("WITH"):
            return self._projection("WITH", at)
        if self.accept("RETURN"):
            return self._projection("RETURN", at)
        if words := self.accept("CALL", "OPTIONAL CALL"):
            return self._procedure(at) if self.sees_name() else self._call_subquery(at, optional=words != "CALL")
        if any(map(self.sees, ("ORDER BY", "SKIP", "OFFSET", "LIMIT"))):
            return self._ordered("WITH", (), star=True, distinct=False, at=at)
        self.accept("OPTIONAL")
        raise self.unexpected("a clause such as MATCH, WHERE, WITH or RETURN")

    def _projection(self, keyword: Literal["WITH", "RETURN"], at: int) -> syntax.Projection:
        distinct = self.accept("DISTINCT") is not None
        star = self.accept("*") is not None
        items = self.separated(lambda: self._item(keyword)) if not star or self.accept(",") else ()
        return self._ordered(keyword, items, star=star, distinct=distinct, at=at)

    def _ordered(
        self, keyword: Literal["WITH", "RETURN"], items: tuple[syntax.Item, ...], *, star: bool, distinct: bool, at: int
    ) -> syntax.Projection:
        return syntax.Projection(
            keyword,
            items,
            star=star,
            distinct=distinct,
            order=self.separated(self._sort_key) if self.accept("ORDER BY") else (),
            skip=self.expression() if self.accept("SKIP", "OFFSET") else None,
            limit=self.expression() if self.accept("LIMIT") else None,
            where=self.where() if keyword == "WITH" else None,
            at=at,
        )

    def _item(self, keyword: str) -> syntax.Item:
        at = self.at
        value = self.expression()
        if self.accept("AS"):
            return syntax.Item(value, self.name(), at=at)
        if isinstance(value, syntax.Variable):
            return syntax.Item(value, value.name, at=at)
        if isinstance(value, syntax.MapProjection) and isinstance(value.subject, syntax.Variable):
            return syntax.Item(value, value.subject.name, at=at)
        if keyword == "WITH":
            raise self.unexpected("AS and a name")
        return syntax.Item(value, self.text_since(at), at=at)

    def _sort_key(self) -> syntax.SortKey:
        value = self.expression()
        direction = self.accept("ASC", "ASCENDING", "DESC", "DESCENDING") or "ASC"
        return syntax.SortKey(value, descending=direction.startswith("DESC"), at=value.at)

    def _call_subquery(self, at: int, *, optional: bool) -> syntax.CallSubquery:
        imports: tuple[syntax.Variable, ...] | Literal["*"] | None = None
        if self.accept("( * )"):
            imports = "*"
        elif self.accept("("):
            imports = self.until(")", self._variable)
        self.expect("{")
        query = self.union()
        self.expect("}")
        return syntax.CallSubquery(query, imports, optional, at=at)

    def _variable(self) -> syntax.Variable:
        at = self.at
        return syntax.Variable(self.name(), at=at)

    def _procedure(self, at: int) -> syntax.CallProcedure:
        name = ".".join(self.separated(self.name, "."))
        self.accept("( )")
        if self.accept("YIELD *") or not self.accept("YIELD"):
            return syntax.CallProcedure(name, None, None, at=at)
        return syntax.CallProcedure(name, self.separated(self._yielded), self.where(), at=at)

    def _yielded(self) -> syntax.Item:
        column = self._variable()
        return syntax.Item(column, self.name() if self.accept("AS") else column.name, at=column.at)
