"""A worker's side of a Ladybug file."""

from collections import defaultdict
from contextlib import closing
from typing import Any

import ladybug

from stores.cypher import shapes
from stores.cypher.protocol import Failure, FileTarget, Request, Table, capped, deeper
from stores.cypher.tokens import Kind, tokenise

_MAX_FILE_BYTES = 1 << 35
_THREADS = 2
_OUT_OF_MEMORY = ("Buffer manager exception", "std::bad_alloc")
_INTERNAL = frozenset({"_ID", "_LABEL", "_SRC", "_DST"})

_Key = tuple[int, int]


class LadybugEngine:
    def __init__(self, target: FileTarget, pool_bytes: int) -> None:
        try:
            self._database = ladybug.Database(
                target.path,
                read_only=True,
                buffer_pool_size=pool_bytes,
                max_db_size=_MAX_FILE_BYTES,
                max_num_threads=_THREADS,
            )
        except RuntimeError as error:
            raise Failure("store", f"The embedded store cannot be opened: {error}") from error

    def run(self, request: Request) -> Table:
        for name, value in request.parameters.items():
            _check_lists(name, [value])
        # A connection keeps every query that it has prepared, so each query gets its own.
        with closing(ladybug.Connection(self._database)) as connection:
            connection.set_query_timeout(max(1, round(request.seconds * 1000)))
            edges = shapes.Edges()
            try:
                result: Any = connection.execute(*_with_nulls_written(request))
                with closing(result):
                    rows = ([_shaped(value, edges) for value in row] for row in result)
                    table = capped(result.get_column_names(), rows, request)
                edges.name_ends(lambda keys: _ids(connection, keys))
            except (RuntimeError, ValueError, TypeError, LookupError, ArithmeticError) as error:
                raise _failure(str(error)) from error
            return table


def _with_nulls_written(request: Request) -> tuple[str, dict[str, Any]]:
    """Ladybug gives a null parameter one type for all its uses, which breaks `$name IS NULL OR d.name = $name`."""
    given = {name: value for name, value in request.parameters.items() if value is not None}
    texts = (
        " NULL" if token.kind is Kind.PARAMETER and token.name not in given else token.text
        for token in tokenise(request.query)
    )
    return "".join(texts), given


def _check_lists(name: str, values: list[Any]) -> None:
    """Ladybug silently casts a list's items to one type: `['1', 1]` to numbers, and maps to the last one's keys."""
    given = [value for value in values if value is not None]
    kinds = {tuple(each) if isinstance(each, dict) else float if type(each) is int else type(each) for each in given}
    if len(kinds) > 1:
        raise Failure("query", f"A list in ${name} mixes types, or maps with different keys. Make its items alike.")
    if given and isinstance(given[0], list):
        _check_lists(name, [item for each in given for item in each])
    elif given and isinstance(given[0], dict):
        for key in given[0]:
            _check_lists(name, [each[key] for each in given])


def _failure(message: str) -> Failure:
    if message.startswith("Interrupted"):
        return Failure("time")
    if "parsed_parameter_expression" in message:
        return Failure("query", "It takes no parameter in the test of any(), all() or the like. Start: WITH $x AS x")
    return Failure("memory") if message.startswith(_OUT_OF_MEMORY) else Failure("query", message)


def _shaped(value: Any, edges: shapes.Edges, depth: int = 0) -> shapes.Json:
    depth = deeper(depth)
    match value:
        case {"_NODES": list(nodes), "_RELS": list(steps)}:
            if any(isinstance(each, dict) and each.get("_ID") is None for each in nodes):
                return None  # an OPTIONAL MATCH that found nothing
            shaped = _shaped(steps, edges, depth)
            # A variable-length relationship comes as a path without its two ends. On Neo4j it is a list.
            return shapes.path(_shaped(nodes, edges, depth), shaped) if len(nodes) > len(steps) else shaped
        case {"_ID": {"table": int()}, "_LABEL": str(label)}:
            properties = {name: _shaped(item, edges, depth) for name, item in value.items() if name not in _INTERNAL}
            if "_SRC" in value:
                return edges.edge(label, _key(value["_SRC"]), _key(value["_DST"]), properties)
            return shapes.node([label], properties)
        case dict():
            return {str(name): _shaped(item, edges, depth) for name, item in value.items()}
        case list():
            return [_shaped(item, edges, depth) for item in value]
        case _:
            return shapes.scalar(value)


def _key(internal_id: dict[str, int]) -> _Key:
    return internal_id["table"], internal_id["offset"]


def _ids(connection: ladybug.Connection, keys: set[_Key]) -> dict[_Key, str]:
    offsets = defaultdict(list)
    for table, offset in keys:
        offsets[table].append(offset)
    tables: Any = connection.execute("CALL show_tables() WHERE type = 'NODE' RETURN id, name")
    ids: dict[_Key, str] = {}
    for table, label in tables.get_all():
        if table in offsets:
            lookup = f"UNWIND $offsets AS wanted MATCH (n:`{label}`) WHERE offset(id(n)) = wanted RETURN id(n), n.id"
            found: Any = connection.execute(lookup, {"offsets": offsets[table]})
            ids |= {_key(internal_id): node_id for internal_id, node_id in found}
    return ids
