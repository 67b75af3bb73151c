"""The grammar of expressions, from the loosest operator down to single values."""

import math
import re
from abc import abstractmethod
from collections.abc import Callable

from stores.cypher.dialect import syntax
from stores.cypher.dialect.parse_patterns import PatternParser
from stores.cypher.dialect.syntax import Expression, constant
from stores.cypher.spelling import LADYBUG_FUNCTIONS
from stores.cypher.tokens import Kind

_COMPARISONS = ("< >", "! =", "< =", "> =", "=", "<", ">")
_PREDICATES = ("= ~", "STARTS WITH", "ENDS WITH", "CONTAINS", "IN")
_WORD_CONSTANTS = {"TRUE": True, "FALSE": False, "NULL": None}
_QUANTIFIERS = ("any", "all", "none", "single")
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)", re.DOTALL)
_ESCAPED = {"t": "\t", "b": "\b", "n": "\n", "r": "\r", "f": "\f", "'": "'", '"': '"', "\\": "\\"}
_LARGEST_INTEGER = 2**63 - 1
# No query can spell a variable that starts with this, since a NUL is refused.
HIDDEN = "\0"


class ExpressionParser(PatternParser):
    _bar_ends_expression = False

    @abstractmethod
    def union(self) -> syntax.Query: ...

    def expression(self, *, bar_ends_it: bool = False) -> Expression:
        outer = self._bar_ends_expression
        self._bar_ends_expression = bar_ends_it
        found = self._logical(("OR", "XOR", "AND"))
        self._bar_ends_expression = outer
        return found

    def _logical(self, operators: tuple[str, ...]) -> Expression:
        if not operators:
            return self._negation()
        operands = self.separated(lambda: self._logical(operators[1:]), operators[0])
        return operands[0] if len(operands) == 1 else syntax.Logical(operators[0], operands, at=operands[0].at)

    def _negation(self) -> Expression:
        at = self.at
        return syntax.Unary("NOT", self._negation(), at=at) if self.accept("NOT") else self._comparison()

    def _comparison(self) -> Expression:
        """`a < b < c` means `a < b AND b < c`."""
        left = self._predicate()
        comparisons: list[Expression] = []
        while operator := self._operator(_COMPARISONS):
            right = self._predicate()
            comparisons.append(syntax.Binary(operator, left, right, at=left.at))
            left = right
        return syntax.all_of(comparisons) or left

    def _operator(self, spellings: tuple[str, ...]) -> str | None:
        if self.sees("! ="):
            raise self.refuse("Cypher has no !=", "Write <>.")
        found = self.accept(*spellings)
        return found if found is None or found[0].isalpha() else found.replace(" ", "")

    def _predicate(self) -> Expression:
        return self._test_of(self._sum())

    def _test_of(self, left: Expression) -> Expression:
        at = self.at
        if operator := self._operator(_PREDICATES):
            return syntax.Binary(operator, left, self._sum(), at=at)
        if self.accept("IS NULL"):
            return syntax.Unary("IS NULL", left, at=at)
        if self.accept("IS NOT NULL"):
            return syntax.Unary("IS NOT NULL", left, at=at)
        if words := self.accept("IS : :", "IS NOT : :", "IS TYPED", "IS NOT TYPED"):
            type_name = self.name("a type").upper()
            test = syntax.HasType(left, type_name, allows_null=not self.accept("NOT NULL"), at=at)
            return syntax.Unary("NOT", test, at=at) if "NOT" in words else test
        if self.sees("NOT IN"):
            raise self.refuse("Cypher has no NOT IN", "Write NOT x IN list.")
        return left

    def _sum(self) -> Expression:
        return self._from_the_left(("+", "-", "| |"), self._product)

    def _product(self) -> Expression:
        return self._from_the_left(("*", "/", "%"), self._power)

    def _power(self) -> Expression:
        return self._from_the_left(("^",), self._signed)

    def _from_the_left(self, operators: tuple[str, ...], operand: Callable[[], Expression]) -> Expression:
        left = operand()
        while operator := self.accept(*operators):
            left = syntax.Binary(operator.replace("| |", "+"), left, operand(), at=left.at)
        return left

    def _signed(self) -> Expression:
        at = self.at
        if not self.accept("-"):
            self.accept("+")
            return self._with_suffixes(self._value())
        if self.peek().kind is Kind.NUMBER:
            return self._number("-" + self.advance().text, at)
        return syntax.Unary("-", self._signed(), at=at)

    def _with_suffixes(self, subject: Expression) -> Expression:
        while True:
            if self.accept("."):
                at = self.at
                subject = syntax.Property(subject, self.name("a property's name"), at=at)
            elif self.accept("["):
                subject = self._index_or_slice(subject)
            elif self.sees(":") and not self.sees(": :"):
                self.advance()
                labels = self.labels(bar_continues=not self._bar_ends_expression or self._sees_another_label())
                return syntax.HasLabels(subject, labels, at=subject.at)
            else:
                return subject

    def _sees_another_label(self) -> bool:
        """In `[x IN xs WHERE x:A|B]` the bar joins labels, and in `[x IN xs WHERE x:A | x.name]` it does not."""
        return self.sees("|", 1) and self.peek(2).text[:1].isupper() and not self.sees("(", 3) and self.sees("]", 3)

    def _index_or_slice(self, subject: Expression) -> Expression:
        at = self.at
        low = None if self.sees("..") else self.expression()
        if low and self.accept("]"):
            return syntax.Index(subject, low, at=at)
        self.expect("..")
        high = None if self.sees("]") else self.expression()
        self.expect("]")
        return syntax.Slice(subject, low, high, at=at)

    def _value(self) -> Expression:
        at = self.at
        kind = self.peek().kind
        if kind is Kind.NUMBER:
            return self._number(self.advance().text, at)
        if self.sees(".") and self.peek(1).kind is Kind.NUMBER:
            return self._number(self.advance().text + self.advance().text, at)
        if kind is Kind.STRING:
            return constant(self._unescaped(self.advance().text[1:-1], at), at)
        if kind is Kind.PARAMETER:
            return syntax.Parameter(self.advance().name, at=at)
        if self.sees_pattern():
            return syntax.Subquery("PATTERN", _query_of(syntax.Match((self.pattern(),), None, at=at)), at=at)
        if self.accept("("):
            inner = self.expression()
            self.expect(")")
            return inner
        if self.accept("["):
            return self._list(at)
        if self.accept("{"):
            return syntax.MapOf(self.until("}", self.entry), at=at)
        return self._named_value(at)

    def _named_value(self, at: int) -> Expression:
        if word := self.accept(*_WORD_CONSTANTS):
            return constant(_WORD_CONSTANTS[word], at)
        if self.accept("CASE"):
            return self._case(at)
        if opening := self.accept("EXISTS {", "COUNT {", "COLLECT {"):
            return self._subquery(opening.split()[0], at)
        if self.sees("SHORTESTPATH (") or self.sees("ALLSHORTESTPATHS ("):
            return self._shortest_paths(at)
        dots = 0
        while self.sees(".", 2 * dots + 1) and self.sees_name(2 * dots + 2):
            dots += 1
        if self.sees_name() and self.sees("(", 2 * dots + 1):
            return self._call(".".join(self.separated(self.name, ".")).lower(), at)
        variable = syntax.Variable(self.name("a value"), at=at)
        return self._map_projection(variable) if self.accept("{") else variable

    def _number(self, text: str, at: int) -> Expression:
        digits = text.removeprefix("-")
        if digits.isdigit() and len(digits) > 1 and digits[0] == "0":
            raise self.refuse("An integer cannot start with 0", "Leave the 0 out, or put it in quotes.", at)
        is_integer = digits.isdigit() or digits[:2] in ("0x", "0o")
        value = int(text[:30], 0) if is_integer else float(text)
        if math.isinf(value) or (is_integer and not -_LARGEST_INTEGER - 1 <= value <= _LARGEST_INTEGER):
            raise self.refuse("This number needs over 64 bits", "Put it in quotes, as text.", at)
        return constant(value, at)

    def _unescaped(self, text: str, at: int) -> str:
        def character(escape: re.Match[str]) -> str:
            return chr(int(escape[1][1:], 16)) if len(escape[1]) > 1 else _ESCAPED.get(escape[1], escape[0])

        try:
            # Two escapes may be the halves of one character.
            return _ESCAPE.sub(character, text).encode("utf-16", "surrogatepass").decode("utf-16")
        except UnicodeDecodeError:
            raise self.refuse("An escape gives half a character", "Write the character itself.", at) from None

    def _list(self, at: int) -> Expression:
        found: Expression
        if self.sees_name() and self.sees("IN", 1):
            found = self._iteration("list", at)
        elif self.sees_pattern() or (self.sees_name() and self.sees("=", 1) and self.sees_pattern(2)):
            pattern = self.pattern()
            where = self.expression(bar_ends_it=True) if self.accept("WHERE") else None
            self.expect("|")
            found = _collected(syntax.Match((pattern,), where, at=at), self.expression())
        else:
            return syntax.ListOf(self.until("]", self.expression), at=at)
        self.expect("]")
        return found

    def _iteration(self, form: str, at: int) -> Expression:
        variable = self.name()
        self.expect("IN")
        source = self.expression(bar_ends_it=True)
        where = self.expression(bar_ends_it=form == "list") if self.accept("WHERE") else None
        if form != "list" and where is None:
            raise self.unexpected("WHERE")
        result = self.expression() if form == "list" and self.accept("|") else None
        return syntax.Iteration(form, variable, source, where, result, at=at)

    def _call(self, name: str, at: int) -> Expression:
        if name in LADYBUG_FUNCTIONS:
            raise self.refuse(f"Cypher has no {name}()", f"Write {LADYBUG_FUNCTIONS[name]}.", at)
        self.expect("(")
        if name == "trim" and any(map(self.sees, ("BOTH", "LEADING", "TRAILING"))):
            raise self.refuse("The embedded store trims only white space", "Write trim(x), ltrim(x) or rtrim(x).", at)
        if name in _QUANTIFIERS or name == "reduce":
            found = self._reduce(at) if name == "reduce" else self._iteration(name, at)
            self.expect(")")
            return found
        if name == "count" and self.accept("* )"):
            return syntax.Call(name, (), at=at)
        distinct = self.accept("DISTINCT") is not None
        if name == "count" and self.sees(")"):
            raise self.unexpected("a value or *")
        return syntax.Call(name, self.until(")", self.expression), distinct, at=at)

    def _reduce(self, at: int) -> Expression:
        accumulator = self.name()
        self.expect("=")
        initial = self.expression()
        self.expect(",")
        variable = self.name()
        self.expect("IN")
        source = self.expression(bar_ends_it=True)
        self.expect("|")
        return syntax.Reduce(accumulator, initial, variable, source, self.expression(), at=at)

    def _case(self, at: int) -> Expression:
        subject = None if self.sees("WHEN") else self.expression()
        conditions = []
        results = []
        self.expect("WHEN")
        while True:
            conditions.append(self._any_test_of(subject) if subject else self.expression())
            self.expect("THEN")
            results.append(self.expression())
            if not self.accept("WHEN"):
                break
        otherwise = self.expression() if self.accept("ELSE") else None
        self.expect("END")
        return syntax.Case(tuple(conditions), tuple(results), otherwise, at=at)

    def _any_test_of(self, subject: Expression) -> Expression:
        """What follows WHEN in `CASE x WHEN 1, 2`, `WHEN > 3` or `WHEN IS NULL`."""

        def test() -> Expression:
            tested = self._test_of(subject)
            if tested is not subject:
                return tested
            operator = self._operator(_COMPARISONS) or "="
            return syntax.Binary(operator, subject, self.expression(), at=subject.at)

        tests = self.separated(test)
        return tests[0] if len(tests) == 1 else syntax.Logical("OR", tests, at=subject.at)

    def _subquery(self, form: str, at: int) -> Expression:
        if self.sees("(") or self.sees("=", 1):
            query = _query_of(syntax.Match(self.separated(self.pattern), self.where(), at=at))
        else:
            query = self.union()
        self.expect("}")
        return syntax.Subquery(form, query, at=at)

    def _shortest_paths(self, at: int) -> Expression:
        found = self.pattern()
        named = syntax.Pattern(HIDDEN + "path", found.nodes, found.relationships, found.shortest, at=at)
        paths = _collected(syntax.Match((named,), None, at=at), syntax.Variable(HIDDEN + "path", at=at))
        return syntax.Call("head", (paths,), at=at) if found.shortest and found.shortest.count else paths

    def _map_projection(self, subject: syntax.Variable) -> Expression:
        def selector() -> syntax.Entry | None:
            at = self.at
            if self.accept(". *"):
                return None
            if self.accept("."):
                key = self.name("a property's name")
                return syntax.Entry(key, syntax.Property(subject, key, at=at + 1), at=at)
            if self.sees(":", 1):
                return self.entry()
            name = self.name()
            return syntax.Entry(name, syntax.Variable(name, at=at), at=at)

        selectors = self.until("}", selector)
        return syntax.MapProjection(subject, tuple(filter(None, selectors)), None in selectors, at=subject.at)


def _query_of(*clauses: syntax.Clause) -> syntax.Query:
    return syntax.Query((clauses,), at=clauses[0].at)


def _collected(match: syntax.Match, result: Expression) -> Expression:
    returned = syntax.Projection("RETURN", (syntax.Item(result, HIDDEN + "item", at=result.at),), at=result.at)
    return syntax.Subquery("COLLECT", _query_of(match, returned), at=match.at)
