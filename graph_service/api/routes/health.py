"""Health checks and metrics. The checks need no token, so they tell nothing of paths or servers."""

from fastapi import APIRouter, Request
from fastapi.responses import PlainTextResponse

from domain.errors import UnavailableError
from graph_service.api.dependencies import ServiceDep
from graph_service.operation.health import Health, health

router = APIRouter(tags=["Health"])


@router.get("/healthz")
async def alive(service: ServiceDep) -> Health:
    """Answers as long as the process does."""
    return health(service, wait=False)


@router.get("/readyz")
async def ready(service: ServiceDep) -> Health:
    """Answers 200 once a snapshot is being served, and 503 until then."""
    if not (state := health(service, wait=False)).ready:
        raise UnavailableError("No snapshot is being served yet. Run `whel build`; the server's log has the cause.")
    return state


@router.get("/metrics", response_class=PlainTextResponse)
def metrics(request: Request) -> PlainTextResponse:
    """This process's metrics, for Prometheus."""
    return PlainTextResponse(request.app.state.metrics.render(), media_type="text/plain; version=0.0.4")
