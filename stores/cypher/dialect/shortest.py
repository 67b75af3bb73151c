"""Shortest paths between two nodes that are bound already."""

from dataclasses import replace

from stores.cypher.dialect import syntax, types
from stores.cypher.dialect.context import Context, Scope, Value
from stores.cypher.dialect.expressions import condition
from stores.cypher.dialect.patterns import Matcher, arrow, bound_lists

# A search under conditions tries one length after another, and each is a clause of its own.
_LONGEST_TRIED = 12


def with_named_ends(context: Context, pattern: syntax.Pattern, matcher: Matcher) -> syntax.Pattern:
    if len(pattern.relationships) != 1:
        raise context.refuse(
            pattern.at,
            "The embedded store finds shortest paths over one repeated relationship",
            "Write p = shortestPath((a)-[:A|B*..6]->(b)), or match every path and ORDER BY length(p) LIMIT 1.",
        )
    nodes = tuple(replace(node, variable=node.variable or matcher.hidden_name()) for node in pattern.nodes)
    return replace(pattern, variable=pattern.variable or matcher.hidden_name(), nodes=nodes)


def shortest_paths(
    context: Context, pattern: syntax.Pattern, matcher: Matcher, conditions: list[syntax.Expression]
) -> list[str]:
    """`conditions` choose among the paths before the shortest is taken, as Neo4j has it."""
    assert pattern.shortest and pattern.variable
    before = dict(matcher.variables)
    start, end = (before[str(node.variable)] for node in pattern.nodes)
    relationship = pattern.relationships[0]
    repetition = relationship.repetition or syntax.Repetition(1, 1, at=pattern.at)
    steps_name = relationship.element.variable or matcher.hidden_name()
    relationship = replace(
        relationship, repetition=repetition, element=replace(relationship.element, variable=steps_name)
    )
    bare_ends = tuple(syntax.Element(node.variable, at=node.at) for node in pattern.nodes)
    chain = matcher.chain(replace(pattern, nodes=bare_ends, relationships=(relationship,)))
    path = matcher.variables[pattern.variable]
    steps = matcher.variables[steps_name]
    labels = steps.type.item.labels
    tests = [condition(context, test, Scope(matcher.variables, None)) for test in (*chain.step_conditions, *conditions)]
    count = pattern.shortest.count

    if not tests and repetition.least <= 1 and count in (1, None):
        function = "shortestPath" if count else "allShortestPaths"
        between = arrow(relationship, "", labels, repetition.least, repetition.most)
        clauses = [f"MATCH {path.text} = {function}(({start.text}){between}({end.text}))"]
        if repetition.least and start.type.labels & end.type.labels:
            stop = context.stop(pattern.at, "Some row has one node at both ends of this path", "Add WHERE a <> b.")
            clauses.insert(0, f"FILTER CASE WHEN {start.text} = {end.text} THEN {stop} ELSE true END")
    else:
        imported = [value.text for value in before.values()]
        found = "[]"
        clauses = []
        longest = min(_LONGEST_TRIED if repetition.most is None else repetition.most, _LONGEST_TRIED)
        for length in range(repetition.least, longest + 1):
            between = arrow(relationship, steps.text, labels, length, length)
            match = f"MATCH {path.text} = ({start.text}){between}({end.text}) WHERE {' AND '.join(tests) or 'true'}"
            more = context.variable(types.NULL).text
            clauses.append(
                f"CALL ({', '.join(dict.fromkeys(imported))}) {{ FILTER size({found}) < {count or 1} {match} "
                f"{f'WITH {path.text} LIMIT {count}' if count else ''} RETURN collect({path.text}) AS {more} }}"
            )
            imported.append(more)
            found = f"{found} + {more}"
        if longest != repetition.most:
            clauses.append(_stop_unless_found(context, pattern, Value(found, types.NULL), count or 1))
        clauses.append(f"UNWIND ({found}){f'[0 .. {count}]' if count else ''} AS {path.text}")
    clauses.append(f"UNWIND [relationships({path.text})] AS {steps.text}")
    return clauses + bound_lists(context, chain.lists, matcher)


def _stop_unless_found(context: Context, pattern: syntax.Pattern, found: Value, count: int) -> str:
    reason = f"Under conditions, the embedded store looks for shortest paths of up to {_LONGEST_TRIED} steps"
    stop = context.stop(pattern.at, reason, "Give the relationship an upper bound, as in [*..6] or {1,6}.")
    return f"FILTER CASE WHEN size({found.text}) < {count} THEN {stop} ELSE true END"
