"""A worker's side of a kglite file. It runs the text that `dialect` has written, never an analyst's own."""

from typing import Any

import kglite

from stores.cypher import shapes
from stores.cypher.protocol import Failure, FileTarget, Request, Table, capped, deeper
from stores.cypher.stored_keys import unprefixed

_IDS = "UNWIND $keys AS key MATCH (n) WHERE elementId(n) = key RETURN key, n.id AS id"
# How kglite words its own bounds on the rows and items that a query holds.
_TOO_MUCH = ("max_work_units", "backstop", "safety limit", "memory")
# Only the optimisations that pay are on. Some of the others change answers: fuse_chain_path_count miscounts
# count(DISTINCT x) in a subquery, and the folding of WITH loses variables that a CALL imports.
_WANTED_PASSES = {
    "anchor_element_id",
    "extract_pushable_rel_predicates",
    "fuse_count_short_circuits",
    "fuse_order_by_top_k",
    "lower_fixed_var_length_hops",
    "mark_disjoint_fixed_trails",
    "mark_fast_var_length_paths",
    "optimize_nested_queries",
    "optimize_pattern_start_node",
    "push_limit_into_match",
    "push_where_into_match.1",
    "push_where_into_match.2",
    "reorder_match_patterns",
}
_DISABLED_PASSES = [name for name in kglite.cypher_pass_names() if name not in _WANTED_PASSES]


class KgliteEngine:
    def __init__(self, target: FileTarget) -> None:
        kglite.set_query_warning_policy("silent")
        try:
            self._graph = kglite.load(target.path, columns="memory")
        except (kglite.KgError, OSError) as error:
            raise Failure("store", f"The embedded store cannot be opened: {error}") from error
        self._graph.read_only(True)
        kglite.trim_memory()

    def run(self, request: Request) -> Table:
        try:
            result: Any = self._graph.cypher(
                request.query,
                params=request.parameters,
                timeout_ms=max(1, round(request.seconds * 1000)),
                row_limit=request.max_rows + 1,
                hide_structural_keys=True,
                disabled_passes=_DISABLED_PASSES,
            )
            edges = shapes.Edges()
            columns = result.columns
            table = capped(columns, ([_shaped(row[column], edges) for column in columns] for row in result), request)
            edges.name_ends(self._ids)
        except kglite.CypherTimeoutError as error:
            raise Failure("time") from error
        except kglite.KgError as error:
            raise _failure(str(error)) from error
        return table

    def _ids(self, keys: set[int | str]) -> dict[int | str, str]:
        """The ends of a drawing of the schema are labels, which stand for themselves."""
        numbers = [str(key) for key in keys if isinstance(key, int)]
        found: Any = self._graph.cypher(_IDS, params={"keys": numbers})
        return {int(row["key"]): row["id"] for row in found} | {key: key for key in keys if isinstance(key, str)}


def _failure(message: str) -> Failure:
    if any(words in message for words in _TOO_MUCH):
        return Failure("memory")
    # The later lines quote the translated text, which the analyst has never seen.
    return Failure("query", message.partition("\n")[0].removeprefix("Cypher execution error: "))


def _shaped(value: Any, edges: shapes.Edges, depth: int = 0) -> shapes.Json:
    """An analyst's own maps have only prefixed keys, so none is taken for a node."""
    depth = deeper(depth)
    match value:
        case list():
            return [_shaped(item, edges, depth) for item in value]
        case {"labels": list(labels), "properties": properties}:
            return shapes.node(labels, _shaped(properties, edges, depth), drawn_as=value.get("drawn"))
        case {"start": start, "end": end, "type": str(relation), "properties": properties}:
            return edges.edge(relation, start, end, _shaped(properties, edges, depth))
        case {"nodes": nodes, "relationships": relationships}:
            return shapes.path(_shaped(nodes, edges, depth), _shaped(relationships, edges, depth))
        case {"months": int(months), "days": int(days)}:
            return shapes.duration(months, days)
        case dict():
            named = ((unprefixed(key), item) for key, item in value.items())
            return {name: _shaped(item, edges, depth) for name, item in named if name is not None}
        case _:
            return shapes.scalar(value)
