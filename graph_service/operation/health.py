"""Whether the service can answer."""

from dataclasses import dataclass

from adapters.version import VERSION
from domain.errors import WhelError
from knowledge_graph.service import Service


@dataclass(frozen=True, slots=True)
class Health:
    """`detail` says why it is not ready."""

    status: str
    ready: bool
    snapshot: str | None
    store: str
    version: str
    detail: str | None = None


def health(service: Service, *, wait: bool) -> Health:
    """Without `wait` it reports on what is in memory, and never touches the store."""
    try:
        graph = service.graph() if wait else service.watched_graph()
        if wait and graph:
            service.restore_store(graph.snapshot)
        detail = None if graph else "No snapshot is being served yet."
    except WhelError as error:
        graph = None
        detail = str(error)
    return Health(
        status="ok" if graph else "waiting",
        ready=graph is not None,
        snapshot=graph.snapshot.id if graph else None,
        store=service.store.name,
        version=VERSION,
        detail=detail,
    )
