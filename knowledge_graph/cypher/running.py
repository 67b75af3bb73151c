"""Analysts' read-only Cypher, on the main graph or an outside one."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from adapters.settings import EnvironmentSettings
from domain.errors import InputError, UnavailableError, WhelError
from knowledge_graph.cypher.names import with_names_resolved
from knowledge_graph.service import Service
from stores.cypher.guard import check
from stores.cypher.parameters import bound
from stores.cypher.protocol import Failure, FileTarget, Neo4jTarget, Request, Table, Target
from stores.cypher.workers import Workers
from stores.embedded import stored_graph
from stores.snapshots import Snapshot

if TYPE_CHECKING:
    from stores.cypher.caches import StoredGraph

MAIN_GRAPH = "main"
DEFAULT_ROWS = 1000


class CypherSettings(EnvironmentSettings):
    cypher_seconds: float = Field(default=10, gt=0, le=86_400, description="How long one Cypher query may run.")
    cypher_memory_mib: int = Field(
        default=1024, ge=256, le=2**20, description="The memory that one Cypher query may use, beyond the graph's own."
    )
    cypher_max_rows: int = Field(default=10_000, ge=1, description="The most rows that a Cypher request can ask for.")
    cypher_max_bytes: int = Field(default=8 * 2**20, ge=1, description="The most bytes of rows in a Cypher answer.")
    cypher_workers: int = Field(default=4, ge=1, le=16, description="How many Cypher queries run at a time.")


class CypherRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    query: str = Field(description="One statement that only reads.")
    parameters: dict[str, Any] | None = Field(default=None, description="A value for each $name in the query.")
    graph: str | None = Field(default=None, description="`main`, the default, or a loaded outside graph's name.")
    limit: int = Field(default=DEFAULT_ROWS, ge=1, description="The most rows, up to the server's own cap.")


@dataclass(frozen=True, slots=True)
class CypherResult:
    """Each row has a value for each column. `truncated_by` names the cap that cut the rows short.

    `snapshot` is null for an outside graph. `warnings` say where the query may not mean what was intended, such as
    a property that no such node has, and what each name in a recipe's parameters was taken for.
    """

    columns: list[str]
    rows: list[list[Any]]
    truncated: bool
    truncated_by: Literal["rows", "bytes"] | None
    graph: str
    store: str
    snapshot: str | None
    warnings: list[str] = field(default_factory=list)


def run_cypher(
    service: Service, asked: CypherRequest, *, outside_graph_file: Callable[[str], "StoredGraph"]
) -> CypherResult:
    settings = CypherSettings.load()
    checked = check(asked.query)
    parameters = bound(checked.parameters, asked.parameters or {})
    graph = (asked.graph or MAIN_GRAPH).strip().lower()
    snapshot = _live_snapshot(service) if graph == MAIN_GRAPH else None
    readings: list[str] = []
    if snapshot:
        parameters, readings = with_names_resolved(service, asked.query, parameters)
    request = Request(
        query=asked.query,
        parameters=parameters,
        max_rows=min(asked.limit, settings.cypher_max_rows),
        max_bytes=settings.cypher_max_bytes,
        seconds=settings.cypher_seconds,
    )
    if snapshot and service.settings.neo4j_uri:
        result = _on_neo4j(service, snapshot, request, checked.text, settings)
    else:
        stored = stored_graph(snapshot) if snapshot else outside_graph_file(graph)
        result = _on_embedded(service, stored, request, settings)
    return replace(result, graph=graph, snapshot=snapshot.id if snapshot else None, warnings=readings + result.warnings)


def _live_snapshot(service: Service) -> Snapshot:
    """Opening one checks all its files, which a server has done already."""
    served = service.watched_graph()
    if served and served.snapshot.id == service.workspace.snapshots.current_id():
        return served.snapshot
    return service.live_snapshot()


def _on_embedded(service: Service, stored: "StoredGraph", request: Request, settings: CypherSettings) -> CypherResult:
    from stores.cypher.caches import cached_file
    from stores.cypher.dialect.translation import translate

    translation = translate(request.query, request.parameters, stored.catalog, max_rows=request.max_rows)
    target = FileTarget(str(cached_file(service.workspace.home, stored)))
    try:
        table = _run(target, request._replace(query=translation.text, parameters=translation.parameters), settings)
    except Failure as failure:
        stop = translation.stop_in(failure.detail)
        raise InputError(stop) if stop else _explained(failure, "embedded", settings) from None
    return _result(table._replace(columns=translation.columns), "embedded", translation.warnings)


def _on_neo4j(
    service: Service, snapshot: Snapshot, request: Request, guarded_text: str, settings: CypherSettings
) -> CypherResult:
    """Neo4j decides what the query means. Our own reading of it only adds warnings and suggestions."""
    from stores.cypher.dialect.translation import translate
    from stores.neo4j_store import Neo4jStore

    store = service.store
    server = service.settings
    assert isinstance(store, Neo4jStore) and server.neo4j_uri
    store.check_at_once()
    service.require_store(snapshot)
    password = server.neo4j_password.get_secret_value() if server.neo4j_password else None
    target = Neo4jTarget(server.neo4j_uri, server.neo4j_user, password, server.neo4j_database)
    catalog = stored_graph(snapshot).catalog
    warnings = []
    suggestion = ""
    try:
        # The database may hold other people's labels, so one that we do not know is no mistake.
        translated = translate(request.query, request.parameters, catalog, max_rows=1, refuse_misspellings=False)
        warnings = translated.warnings
    except InputError as error:
        suggestion = "" if "embedded store" in str(error) else f"{error}\n"
    try:
        with store.unchanged(snapshot):
            table = _run(target, request._replace(query=guarded_text), settings)
    except Failure as failure:
        explained = _explained(failure, "neo4j", settings)
        raise InputError(f"{suggestion}{explained}") if failure.cause == "query" else explained from None
    return _result(table, "neo4j", warnings)


def _run(target: Target, request: Request, settings: CypherSettings) -> Table:
    return _workers(settings.cypher_workers, settings.cypher_memory_mib).run(target, request)


@cache
def _workers(count: int, memory_mib: int) -> Workers:
    return Workers(count, memory_mib * 2**20)


def _result(table: Table, store: str, warnings: list[str]) -> CypherResult:
    return CypherResult(
        columns=table.columns,
        rows=table.rows,
        truncated=table.truncated_by is not None,
        truncated_by=table.truncated_by,
        graph=MAIN_GRAPH,
        store=store,
        snapshot=None,
        warnings=warnings,
    )


def _explained(failure: Failure, store: str, settings: CypherSettings) -> WhelError:
    narrow = "Narrow its patterns or add a LIMIT"
    match failure.cause:
        case "time":
            limit = f"{settings.cypher_seconds:g} s"
            return InputError(
                f"The query was stopped at its time limit of {limit}. {narrow}, or raise WHEL_CYPHER_SECONDS."
            )
        case "memory":
            return InputError(
                f"The query ran out of memory or crashed its process. {narrow}, or raise WHEL_CYPHER_MEMORY_MIB "
                f"(now {settings.cypher_memory_mib:,}){' or the limit of Neo4j' if store == 'neo4j' else ''}."
            )
        case "query":
            return InputError(f"The {store} store cannot run this query. {failure.detail.rstrip()}")
        case "store":
            return UnavailableError(f"{failure.detail} Try again soon.")
