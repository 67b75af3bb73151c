"""Jobs: starting one of each kind, following it, cancelling it and running it again."""

import inspect
from typing import Annotated, Any

from fastapi import APIRouter, Query

from domain.jobs import Job
from domain.paging import DEFAULT_LIMIT, MAX_LIMIT, Page
from graph_service.api.access import ActorDep, JobsDep
from graph_service.api.dependencies import ServiceDep
from graph_service.jobs import job_kinds
from knowledge_graph.jobs.kinds import JobKind

router = APIRouter(prefix="/v1/jobs", tags=["Jobs"])


@router.get("", summary="List jobs")
def list_jobs(
    service: ServiceDep,
    subject: Annotated[str | None, Query(description="What the jobs work on, such as `graph`.")] = None,
    kind: str | None = None,
    limit: Annotated[int, Query(ge=1, le=MAX_LIMIT)] = DEFAULT_LIMIT,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
) -> Page[Job]:
    """The newest comes first."""
    return service.workspace.jobs.page(subject=subject, kind=kind, limit=limit, offset=offset)


@router.get("/{job_id}", summary="Show a job's progress or outcome")
def show_job(job_id: str, service: ServiceDep) -> Job:
    """Ask again until `state` is neither `queued` nor `running`."""
    return service.workspace.jobs.get(job_id)


@router.post("/{job_id}/cancel", summary="Cancel a job")
def cancel_job(job_id: str, service: ServiceDep) -> Job:
    """A running job stops at its next step, and keeps what it has stored. One that has ended stays as it is."""
    return service.workspace.jobs.request_cancel(job_id)


@router.post("/{job_id}/retry", summary="Run a failed or cancelled job again", status_code=202)
def retry_job(job_id: str, jobs: JobsDep, actor: ActorDep) -> Job:
    """Answers with a new job that has the same parameters."""
    return jobs.retry(job_id, started_by=actor.name)


def _add_start_route(kind: JobKind[Any]) -> None:
    def start(parameters: Any, jobs: JobsDep, actor: ActorDep) -> Job:
        return jobs.start(kind, parameters, started_by=actor.name)

    start.__annotations__["parameters"] = kind.parameters  # FastAPI checks and documents the body by this
    router.add_api_route(
        f"/{kind.name}",
        start,
        methods=["POST"],
        status_code=202,
        summary=f"Start a job: {kind.name.replace('-', ' ')}",
        description=inspect.cleandoc(kind.parameters.__doc__ or "Answers at once, with the job to follow."),
    )


for _kind in job_kinds():
    if not _kind.upkeep:
        _add_start_route(_kind)
