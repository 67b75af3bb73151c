"""MATCH. kglite gets plain chains of nodes and relationships, and all else becomes a condition on them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from stores.cypher.dialect import maps, operators, syntax, types
from stores.cypher.dialect.context import Context, Scope, Value
from stores.cypher.dialect.expressions import condition, value_of
from stores.cypher.dialect.parse_expressions import HIDDEN
from stores.cypher.dialect.syntax import Expression, Variable
from stores.cypher.dialect.types import Kind
from stores.cypher.stored_keys import quoted, stored_key

# Given no upper bound, kglite stops at 10 steps without a word.
_UNBOUNDED = 1_000_000
_NO_LABEL = "NoSuchLabel"


@dataclass
class Chain:
    """One pattern. `lists` are the variables of a quantified path's nodes, each of which stands for a list.

    `pivot` is the place and the name of an inner node at which the pattern is written as two.
    """

    path: Value | None
    nodes: list[str] = field(default_factory=list)
    relationships: list[str] = field(default_factory=list)
    node_conditions: list[Expression] = field(default_factory=list)
    step_conditions: list[Expression] = field(default_factory=list)
    lists: dict[str, Expression] = field(default_factory=dict)
    pivot: tuple[int, str] | None = None

    @property
    def text(self) -> str:
        steps = [arrow + node for arrow, node in zip(self.relationships, self.nodes[1:], strict=True)]
        if self.pivot:
            place, name = self.pivot
            steps.insert(place, f", ({name})")
        return (f"{self.path.text} = " if self.path else "") + self.nodes[0] + "".join(steps)


class Matcher:
    """Binds the variables of one MATCH, pattern by pattern."""

    def __init__(self, context: Context, variables: Mapping[str, Value], *, may_split: bool = True) -> None:
        self._may_split = may_split
        self._context = context
        self._outer = variables
        self._relationship_names: set[str] = set()
        self.variables = dict(variables)

    def hidden_name(self) -> str:
        return HIDDEN + self._context.variable(types.NULL).text

    def chain(self, pattern: syntax.Pattern) -> Chain:
        if needs_a_path(pattern):
            pattern = self._with_names(pattern)
        chain = Chain(self.bind(pattern.variable, types.PATH, pattern.at) if pattern.variable else None)
        chain.pivot = self._pivot(pattern)
        ends = [self._node(node, chain) for node in pattern.nodes]
        steps_before: Expression = syntax.constant(0, pattern.at)
        for relationship, left, right in zip(pattern.relationships, ends, ends[1:], strict=False):
            self._relationship(relationship, chain, left, right)
            steps: Expression = syntax.constant(1, pattern.at)
            if relationship.repetition and pattern.variable and relationship.element.variable:
                steps = syntax.Call("size", (Variable(relationship.element.variable, at=pattern.at),), at=pattern.at)
                if _tests_nodes(relationship):
                    self._each_step(relationship, chain, Variable(pattern.variable, at=pattern.at), steps_before)
            steps_before = _plus(steps_before, steps)
        return chain

    def bind(self, name: str, of_type: types.Type, at: int) -> Value:
        if name in self.variables:
            raise self._context.refuse(at, f"The variable {name[:50]} is defined already", "Give this one a new name.")
        self.variables[name] = self._context.variable(of_type)
        return self.variables[name]

    def labels(self, element: syntax.Element, every: types.Type) -> frozenset[str]:
        return maps.matching_labels(self._context, element.labels, every) if element.labels else every.labels

    def _pivot(self, pattern: syntax.Pattern) -> tuple[int, str] | None:
        """kglite starts from an end. If only an inner node is bound, it would scan the graph for every row."""
        bound = [place for place, node in enumerate(pattern.nodes) if node.variable in self.variables]
        if not self._may_split or pattern.variable or not bound or bound[0] == 0 or bound[-1] == len(pattern.nodes) - 1:
            return None
        return bound[0], self.variables[str(pattern.nodes[bound[0]].variable)].text

    def _with_names(self, pattern: syntax.Pattern) -> syntax.Pattern:
        """The nodes within a repetition are found by their place in the path, so the parts before it need names."""
        relationships = tuple(
            replace(part, element=replace(part.element, variable=part.element.variable or self.hidden_name()))
            for part in pattern.relationships
        )
        return replace(pattern, variable=pattern.variable or self.hidden_name(), relationships=relationships)

    def _named(self, name: str | None, of_type: types.Type, at: int) -> str:
        if name is None:
            return ""
        if name not in self.variables:
            return self.bind(name, of_type, at).text
        bound = self.variables[name]
        if not bound.type.kinds <= of_type.kinds:
            reason = f"{name[:50]} is {bound.type}, where the pattern needs {of_type}"
            raise self._context.refuse(at, reason, "Give one of them another name.")
        return bound.text

    def _node(self, node: syntax.Element, chain: Chain) -> frozenset[str]:
        labels = self.labels(node, self._context.catalog.any_node)
        inline = {}
        tested = []
        for entry in node.properties:
            text = self._inline_value(entry, labels) if node.variable not in self.variables else None
            if text is None or entry.key in inline:
                tested.append(entry)
            else:
                inline[entry.key] = f"{stored_key(entry.key)}: {text}"
        name = node.variable or (self.hidden_name() if tested or node.where else None)
        text = self._named(name, types.entity(Kind.NODE, labels), node.at) + _written(labels, node)
        chain.nodes.append(f"({text} {{{', '.join(inline.values())}}})" if inline else f"({text})")
        if name:
            chain.node_conditions += _conditions(name, replace(node, properties=tuple(tested), labels=None))
            return labels & self.variables[name].type.labels
        return labels

    def _inline_value(self, entry: syntax.Entry, labels: frozenset[str]) -> str | None:
        """kglite starts from a node that is picked out within the pattern, so plain text to compare stays there."""
        is_plain = isinstance(
            entry.value, syntax.Constant | syntax.Parameter | Variable | syntax.Property | syntax.Call
        )
        if not is_plain or not syntax.mentioned(entry.value) <= self._outer.keys():
            return None
        if any(isinstance(part, syntax.Subquery) for part in syntax.descendants(entry.value)):
            return None
        if not labels or not self._context.catalog.all_have(labels, entry.key):
            return None
        value = value_of(self._context, entry.value, Scope(self._outer, prelude=None))
        are_texts = value.type == self._context.catalog.properties(labels)[entry.key] == types.STRING
        return value.text if are_texts and not operators.looks_like_a_list(value) else None

    def _relationship(
        self, part: syntax.Relationship, chain: Chain, left: frozenset[str], right: frozenset[str]
    ) -> None:
        element = part.element
        labels = self.labels(element, self._context.catalog.any_relationship)
        single = types.entity(Kind.RELATIONSHIP, labels)
        is_tested = bool(element.properties or element.where)
        name = element.variable or (self.hidden_name() if is_tested else None)
        if name in self._relationship_names:
            raise self._context.refuse(element.at, "One MATCH names a relationship twice", "Give each its own name.")
        if name:
            self._relationship_names.add(name)
        tests = _conditions(name, replace(element, labels=None)) if name else []
        if part.repetition is None:
            self._check_direction(part, labels, left, right)
            chain.relationships.append(arrow(part, self._named(name, single, element.at), labels))
            chain.step_conditions += tests
            return
        variable = self.bind(name, types.list_of(single), element.at).text if name else ""
        chain.relationships.append(arrow(part, variable, labels, part.repetition.least, part.repetition.most))
        if name and tests and not _tests_nodes(part):
            steps = Variable(name, at=part.at)
            chain.step_conditions.append(syntax.Iteration("all", name, steps, syntax.all_of(tests), at=part.at))

    def _each_step(self, part: syntax.Relationship, chain: Chain, path: Variable, steps_before: Expression) -> None:
        """`((x)-[r]->(y) WHERE test)+` holds if the test does for each i, with x, r and y at that place in the path."""
        at = part.at
        repetition = part.repetition
        assert repetition and repetition.left and repetition.right and part.element.variable
        steps = Variable(part.element.variable, at=at)
        last = _plus(syntax.Call("size", (steps,), at=at), syntax.constant(-1, at))
        places = syntax.Call("range", (syntax.constant(0, at), last), at=at)
        place = Variable(self.hidden_name(), at=at)
        members: dict[str, Expression] = {}
        tests = _conditions(steps.name, replace(part.element, labels=None))
        for offset, node in enumerate((repetition.left, repetition.right)):
            name = node.variable or self.hidden_name()
            if name in members:
                raise self._context.refuse(node.at, "A repeated step names a node twice", "Add WHERE x = y inside it.")
            index = _plus(_plus(steps_before, place), syntax.constant(offset, at))
            members[name] = syntax.Index(syntax.Call("nodes", (path,), at=at), index, at=at)
            tests += _conditions(name, node)
            if node.variable:
                chain.lists[name] = syntax.Iteration("list", place.name, places, None, members[name], at=at)
        members[steps.name] = syntax.Index(steps, place, at=at)
        test = syntax.all_of([*tests, *filter(None, [repetition.where])])
        if test:
            for name, member in members.items():
                test = syntax.Iteration("all", name, syntax.ListOf((member,), at=at), test, at=at)
            chain.step_conditions.append(syntax.Iteration("all", place.name, places, test, at=at))

    def _check_direction(
        self, part: syntax.Relationship, labels: frozenset[str], left: frozenset[str], right: frozenset[str]
    ) -> None:
        edges = [edge for edge in self._context.catalog.schema.edges if edge.name in labels]
        fits_right = any(edge.start in left and edge.end in right for edge in edges)
        fits_left = any(edge.start in right and edge.end in left for edge in edges)
        fits = {"right": fits_right, "left": fits_left, "either": fits_right or fits_left}[part.direction]
        if part.element.labels and edges and left and right and not fits:
            real = ", ".join(f"(:{edge.start})-[:{edge.name}]->(:{edge.end})" for edge in edges[:3])
            self._context.warn(part.at, "No relationship joins such nodes in this direction", f"The graph has {real}.")


def needs_a_path(pattern: syntax.Pattern) -> bool:
    """Unless the path has a name, kglite may walk it backwards, and then lists the relationships backwards too."""
    return any(_tests_nodes(part) or (part.repetition and part.element.variable) for part in pattern.relationships)


def arrow(
    part: syntax.Relationship, variable: str, labels: frozenset[str], least: int | None = None, most: int | None = None
) -> str:
    bounds = (
        "" if least is None else f"*{min(least, _UNBOUNDED)}..{_UNBOUNDED if most is None else min(most, _UNBOUNDED)}"
    )
    body = f"-[{variable}{_written(labels, part.element)}{bounds}]-"
    return {"right": body + ">", "left": "<" + body, "either": body}[part.direction]


def finished(context: Context, chains: list[Chain], matcher: Matcher, where: list[Expression]) -> list[str]:
    """The MATCH clause, and any clauses that must follow it."""
    match = "MATCH " + ", ".join(chain.text for chain in chains)
    conditions = [test for chain in chains for test in (*chain.node_conditions, *chain.step_conditions)]
    lists = {name: source for chain in chains for name, source in chain.lists.items()}
    waiting = [test for test in where if syntax.mentioned(test) & lists.keys()]
    following: list[str] = []
    inline = []
    for test in (*conditions, *(test for test in where if test not in waiting)):
        prelude: list[str] = []
        text = condition(context, test, Scope(matcher.variables, prelude))
        if prelude:
            following += [*prelude, f"FILTER {text}"]
        else:
            inline.append(text)
    following += bound_lists(context, lists, matcher)
    following += filtered(context, waiting, matcher.variables)
    steps = [step for chain in chains for step in chain.relationships]
    if not inline and (len(steps) > 1 or any("*" in step for step in steps)):
        # With no WHERE, kglite applies LIMIT and EXISTS before it drops the matches that repeat a relationship.
        inline.append("true")
    return [match + (" WHERE " + " AND ".join(inline) if inline else ""), *following]


def bound_lists(context: Context, lists: Mapping[str, Expression], matcher: Matcher) -> list[str]:
    clauses = []
    for name, source in lists.items():
        value = value_of(context, source, Scope(matcher.variables, prelude=None))
        clauses.append(f"UNWIND [{value.text}] AS {matcher.bind(name, value.type, source.at).text}")
    return clauses


def filtered(context: Context, conditions: list[Expression], variables: Mapping[str, Value]) -> list[str]:
    clauses: list[str] = []
    for test in conditions:
        text = condition(context, test, Scope(variables, prelude=clauses))
        clauses.append(f"FILTER {text}")
    return clauses


def _tests_nodes(part: syntax.Relationship) -> bool:
    return part.repetition is not None and part.repetition.left is not None


def _written(labels: frozenset[str], element: syntax.Element) -> str:
    return ":" + ("|".join(map(quoted, sorted(labels))) or _NO_LABEL) if element.labels else ""


def _conditions(name: str, element: syntax.Element) -> list[Expression]:
    subject = Variable(name, at=element.at)
    conditions: list[Expression] = [
        syntax.Binary("=", syntax.Property(subject, entry.key, at=entry.at), entry.value, at=entry.at)
        for entry in element.properties
    ]
    if element.labels:
        conditions.append(syntax.HasLabels(subject, element.labels, at=element.at))
    return [*conditions, element.where] if element.where else conditions


def _plus(left: Expression, right: Expression) -> Expression:
    return syntax.Binary("+", left, right, at=left.at)
