"""A worker's side of a Neo4j server. The driver holds a whole row in memory, however large, so it runs here too."""

from typing import Any

import neo4j
from neo4j.exceptions import DriverError, Neo4jError
from neo4j.graph import Node, Path, Relationship
from neo4j.spatial import Point
from neo4j.time import Date, DateTime, Duration, Time

from stores.cypher import shapes
from stores.cypher.protocol import Failure, Neo4jTarget, Request, Table, capped, deeper

_FETCH_ROWS = 1000
_DRAWN = "label:"
_IDS = "UNWIND $keys AS key MATCH (n) WHERE elementId(n) = key RETURN key, n.id"


class Neo4jEngine:
    def __init__(self, target: Neo4jTarget) -> None:
        self._database = target.database
        self._driver = neo4j.GraphDatabase.driver(
            target.uri,
            auth=(target.user, target.password) if target.user and target.password else None,
            connection_timeout=10,
            # A pooled connection may be to a server that has been restarted since.
            liveness_check_timeout=0,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )

    def run(self, request: Request) -> Table:
        try:
            with self._driver.session(
                database=self._database,
                default_access_mode=neo4j.READ_ACCESS,
                fetch_size=min(request.max_rows + 1, _FETCH_ROWS),
            ) as session:
                transaction = session.begin_transaction(timeout=request.seconds)
                try:
                    return _read(transaction, request)
                finally:
                    transaction.close()  # it is never committed
        except Neo4jError as error:
            raise _failure(error.code or "", error.message or "") from error
        except (DriverError, OSError) as error:
            raise Failure("store", f"Neo4j cannot be reached ({str(error).partition(chr(10))[0]}).") from error


def _read(transaction: neo4j.Transaction, request: Request) -> Table:
    edges = shapes.Edges()
    result = transaction.run(request.query, request.parameters)
    table = capped(result.keys(), ([_shaped(value, edges) for value in record] for record in result), request)
    result.consume()

    def ids(keys: set[str]) -> dict[str, shapes.Json]:
        drawn = {key: key.removeprefix(_DRAWN) for key in keys if key.startswith(_DRAWN)}
        found = transaction.run(_IDS, keys=list(keys - drawn.keys()))
        return drawn | {key: _shaped(node_id, edges) for key, node_id in found}

    edges.name_ends(ids)
    return table


def _failure(code: str, message: str) -> Failure:
    if "TransactionTimedOut" in code:
        return Failure("time")
    if "Memory" in code:
        return Failure("memory")
    if ".Statement." in code or ".Procedure." in code or code.endswith(("Forbidden", "StackOverFlowError")):
        return Failure("query", message)
    return Failure("store", f"Neo4j could not run the query: {message}")


def _is_drawn(node: Node) -> bool:
    """The nodes of db.schema.visualization() are in no database, and are numbered below zero."""
    return node.element_id.startswith("-")


def _key(node: Node | None) -> str:
    if node is None or (_is_drawn(node) and "name" not in node):
        return ""
    return f"{_DRAWN}{node['name']}" if _is_drawn(node) else node.element_id


def _shaped(value: Any, edges: shapes.Edges, depth: int = 0) -> shapes.Json:
    depth = deeper(depth)
    match value:
        case Node():
            drawn_as = value["name"] if _is_drawn(value) else None
            return shapes.node(list(value.labels), _shaped(dict(value), edges, depth), drawn_as)
        case Relationship():
            start, end = map(_key, value.nodes)
            return edges.edge(value.type, start, end, _shaped(dict(value), edges, depth))
        case Path():
            return shapes.path(*(_shaped(list(part), edges, depth) for part in (value.nodes, value.relationships)))
        case Date() | Time() | DateTime():
            return shapes.scalar(value.to_native())
        case Duration():
            return value.iso_format()
        case dict():
            return {name: _shaped(item, edges, depth) for name, item in value.items()}
        case list() | Point():
            return [_shaped(item, edges, depth) for item in value]
        case _:
            return shapes.scalar(value)
