"""Analysts' read-only Cypher, on the main graph or an outside one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from adapters.settings import EnvironmentSettings
from domain.errors import InputError, UnavailableError, WhelError
from knowledge_graph.service import Service
from stores.cypher.guard import check
from stores.cypher.parameters import bound
from stores.cypher.protocol import Failure, FileTarget, Neo4jTarget, Request, Target
from stores.cypher.workers import Workers

MAIN_GRAPH = "main"
DEFAULT_ROWS = 1000


class CypherSettings(EnvironmentSettings):
    cypher_seconds: float = Field(default=10, gt=0, le=86_400)
    cypher_memory_mib: int = Field(default=1024, ge=256, le=2**20)
    cypher_max_rows: int = Field(default=10_000, ge=1)
    cypher_max_bytes: int = Field(default=8 * 2**20, ge=1)
    cypher_workers: int = Field(default=4, ge=1, le=16)


class CypherRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    query: str = Field(description="One statement that only reads.")
    parameters: dict[str, Any] | None = Field(default=None, description="A value for each $name in the query.")
    graph: str | None = Field(default=None, description="`main`, the default, or a loaded outside graph's name.")
    limit: int = Field(default=DEFAULT_ROWS, ge=1, description="The most rows, up to the server's own cap.")


@dataclass(frozen=True, slots=True)
class CypherResult:
    """Each row has a value for each column. `truncated_by` names the cap that cut the rows short.

    `snapshot` is null for an outside graph.
    """

    columns: list[str]
    rows: list[list[Any]]
    truncated: bool
    truncated_by: Literal["rows", "bytes"] | None
    graph: str
    store: str
    snapshot: str | None


def run_cypher(service: Service, asked: CypherRequest, *, outside_graph_file: Callable[[str], Path]) -> CypherResult:
    settings, query = CypherSettings.load(), check(asked.query)
    request = Request(
        query.text,
        bound(query.parameters, asked.parameters or {}),
        min(asked.limit, settings.cypher_max_rows),
        settings.cypher_max_bytes,
        settings.cypher_seconds,
    )
    graph = (asked.graph or MAIN_GRAPH).strip().lower()
    opened = _main_graph(service) if graph == MAIN_GRAPH else _outside_graph(outside_graph_file(graph))
    with opened as (target, snapshot_id):
        store = "embedded" if isinstance(target, FileTarget) else "neo4j"
        try:
            table = _workers(settings.cypher_workers, settings.cypher_memory_mib).run(target, request)
        except Failure as failure:
            raise _explained(failure, store, settings) from None
    truncated = table.truncated_by is not None
    return CypherResult(table.columns, table.rows, truncated, table.truncated_by, graph, store, snapshot_id)


@cache
def _workers(count: int, memory_mib: int) -> Workers:
    return Workers(count, memory_mib * 2**20)


@contextmanager
def _main_graph(service: Service) -> Iterator[tuple[Target, str | None]]:
    """Leaving the block fails if Neo4j began to reload meanwhile, since the rows may then be of half a graph."""
    served, settings, store = service.watched_graph(), service.settings, service.store
    is_live = served is not None and served.snapshot.id == service.workspace.snapshots.current_id()
    snapshot = served.snapshot if served and is_live else service.live_snapshot()
    store.check_at_once()
    service.restore_store(snapshot)
    if settings.neo4j_uri is None:
        from stores.embedded import EmbeddedStore

        yield _file_target(EmbeddedStore(service.workspace.home).require(snapshot)), snapshot.id
    else:
        from stores.neo4j_store import Neo4jStore

        assert isinstance(store, Neo4jStore)
        password = settings.neo4j_password.get_secret_value() if settings.neo4j_password else None
        with store.reading(snapshot):
            yield Neo4jTarget(settings.neo4j_uri, settings.neo4j_user, password, settings.neo4j_database), snapshot.id


@contextmanager
def _outside_graph(path: Path) -> Iterator[tuple[Target, str | None]]:
    yield _file_target(path), None


def _file_target(path: Path) -> FileTarget:
    status = path.stat()
    return FileTarget(str(path), f"{status.st_ino}-{status.st_mtime_ns}")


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
            hint = (
                "`whel schema` lists labels and properties, and docs/ask/cypher.md the differences between the stores."
            )
            return InputError(f"The {store} store cannot run this query. {failure.detail.rstrip()}\n{hint}")
        case "store":
            return UnavailableError(f"{failure.detail} Try again soon.")
