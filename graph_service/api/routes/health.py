"""Health checks. They need no token, so they tell nothing of paths or servers."""

from fastapi import APIRouter

from domain.errors import UnavailableError
from graph_service.api.dependencies import ServiceDep
from graph_service.health import Health, health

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
