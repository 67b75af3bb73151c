"""The grammar of patterns: nodes, relationships, labels, repetitions and shortest paths."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Literal

from stores.cypher.dialect import syntax
from stores.cypher.dialect.cursor import Cursor
from stores.cypher.tokens import Kind

_ARROWS = ("- [", "- - (", "- - >", "< - [", "< - -")
_LADYBUG_PATH_WORDS = ("SHORTEST", "ALL", "WSHORTEST", "TRAIL", "ACYCLIC")


class PatternParser(Cursor, ABC):
    @abstractmethod
    def expression(self) -> syntax.Expression: ...

    def where(self) -> syntax.Expression | None:
        return self.expression() if self.accept("WHERE") else None

    def entry(self) -> syntax.Entry:
        at = self.at
        key = self.name("a property's name")
        self.expect(":")
        return syntax.Entry(key, self.expression(), at=at)

    def sees_pattern(self, ahead: int = 0) -> bool:
        """Whether a bracket opens a node with a relationship after it, and not an expression."""
        if not self.sees("(", ahead):
            return False
        after = self.past_brackets(ahead)
        return any(self.sees(arrow, after) for arrow in _ARROWS)

    def pattern(self) -> syntax.Pattern:
        at = self.at
        variable = None
        if self.sees_name() and self.sees("=", 1):
            variable = self.name()
            self.expect("=")
        if function := self.accept("SHORTESTPATH (", "ALLSHORTESTPATHS ("):
            path = self._path(variable, at)
            self.expect(")")
            return replace(path, shortest=syntax.Shortest(1 if function == "SHORTESTPATH (" else None, True))
        shortest = self._selector()
        return replace(self._path(variable, at), shortest=shortest)

    def labels(self, *, bar_continues: bool = True) -> syntax.Labels:
        """After the colon. In a comprehension's WHERE, a bar may instead start the result."""
        at = self.at
        options = [self._all_labels()]
        while bar_continues and self.accept("|"):
            self.accept(":")
            options.append(self._all_labels())
        return options[0] if len(options) == 1 else syntax.Labels("|", operands=tuple(options), at=at)

    def _all_labels(self) -> syntax.Labels:
        at = self.at
        required = [self._label()]
        while self.accept("&", ":"):
            required.append(self._label())
        return required[0] if len(required) == 1 else syntax.Labels("&", operands=tuple(required), at=at)

    def _label(self) -> syntax.Labels:
        at = self.at
        if self.accept("!"):
            return syntax.Labels("!", operands=(self._label(),), at=at)
        if self.accept("%"):
            return syntax.Labels("%", at=at)
        if self.accept("("):
            inner = self.labels()
            self.expect(")")
            return inner
        if self.peek().kind is Kind.PARAMETER:
            raise self.refuse("A label cannot be a parameter", "Write WHERE $x IN labels(n), or WHERE type(r) = $x.")
        return syntax.Labels("name", self.name("a label"), at=at)

    def _selector(self) -> syntax.Shortest | None:
        shortest = None
        if self.accept("ALL SHORTEST"):
            shortest = syntax.Shortest(None, False)
        elif self.accept("ANY SHORTEST", "SHORTEST", "ANY"):
            shortest = syntax.Shortest(self.whole_number() or 1, False)
        else:
            self.accept("ALL")
        self.accept("PATHS", "PATH")
        if self.sees("GROUP") or self.sees("GROUPS"):
            raise self.refuse("The embedded store has no SHORTEST GROUPS", "Write ALL SHORTEST, or SHORTEST 10.")
        return shortest

    def _path(self, variable: str | None, at: int) -> syntax.Pattern:
        nodes = [self._node_beside_group() if self.sees("( (") else self._node()]
        relationships = []
        while True:
            if self.sees("( ("):
                relationships.append(self._quantified_group())
                nodes.append(self._node_beside_group())
            elif self.sees("-") or self.sees("< -"):
                relationships.append(self._relationship())
                nodes.append(self._node_beside_group() if self.sees("( (") else self._node())
            else:
                return syntax.Pattern(variable, tuple(nodes), tuple(relationships), at=at)

    def _node_beside_group(self) -> syntax.Element:
        """A quantified path needs no node before or after it."""
        return self._node() if self.sees("(") and not self.sees("( (") else syntax.Element(at=self.at)

    def _node(self) -> syntax.Element:
        self.expect("(")
        node = self._conditions(self._variable_and_labels())
        self.expect(")")
        return node

    def _variable_and_labels(self) -> syntax.Element:
        at = self.at
        variable = self.name() if self.sees_name() and not self.sees("WHERE") else None
        labels = self.labels() if self.accept(":", "IS") else None
        return syntax.Element(variable, labels, at=at)

    def _conditions(self, element: syntax.Element) -> syntax.Element:
        properties = self.until("}", self.entry) if self.accept("{") else ()
        return replace(element, properties=properties, where=self.where())

    def _relationship(self) -> syntax.Relationship:
        at = self.at
        points_left = self.accept("<") is not None
        self.expect("-")
        element = syntax.Element(at=at)
        repetition = None
        if self.accept("["):
            element = self._variable_and_labels()
            repetition = self._star() if self.accept("*") else None
            element = self._conditions(element)
            self.expect("]")
        self.expect("-")
        points_right = self.accept(">") is not None
        direction: Literal["right", "left", "either"] = "either"
        if points_left != points_right:
            direction = "left" if points_left else "right"
        return syntax.Relationship(element, direction, repetition or self._quantifier(), at=at)

    def _star(self) -> syntax.Repetition:
        at = self.at
        if any(map(self.sees, _LADYBUG_PATH_WORDS)):
            raise self.refuse(
                f"{self.peek().text} does not go inside a relationship",
                "Write p = shortestPath((a)-[*1..4]->(b)) or allShortestPaths(…). No path repeats a relationship.",
            )
        least = self.whole_number()
        most = self.whole_number() if self.accept("..") else least
        return self._repetition(1 if least is None else least, most, at)

    def _repetition(self, least: int, most: int | None, at: int) -> syntax.Repetition:
        if most is not None and most < least:
            raise self.refuse("The upper bound is below the lower one", "Put the smaller number first.", at)
        return syntax.Repetition(least, most, at=at)

    def _quantifier(self) -> syntax.Repetition | None:
        at = self.at
        if mark := self.accept("+", "*"):
            return syntax.Repetition(1 if mark == "+" else 0, None, at=at)
        if not self.accept("{"):
            return None
        least = self.whole_number()
        most = self.whole_number() if self.accept(",") else least
        self.expect("}")
        return self._repetition(least or 0, most, at)

    def _quantified_group(self) -> syntax.Relationship:
        at = self.at
        self.expect("(")
        step = self._path(None, at)
        where = self.where()
        self.expect(")")
        repetition = self._quantifier()
        if repetition is None:
            raise self.refuse("The embedded store takes no brackets around a plain pattern", "Leave them out.", at)
        if len(step.relationships) != 1 or step.relationships[0].repetition:
            raise self.refuse(
                "The embedded store repeats one relationship at a time",
                "Write the pattern out once for each number of repeats, and join the queries with UNION ALL.",
                at,
            )
        repetition = replace(repetition, left=step.nodes[0], right=step.nodes[1], where=where)
        return replace(step.relationships[0], repetition=repetition)
