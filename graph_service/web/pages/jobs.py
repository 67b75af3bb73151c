"""The list of jobs, and one job's page, from which any page's progress widget is refreshed."""

from fastapi import Request, Response

from graph_service.api.dependencies import ServiceDep
from graph_service.web.parameters import Offset
from graph_service.web.rendering import page_router, render

router = page_router()

_PAGE_SIZE = 25


@router.get("/jobs")
def jobs_page(request: Request, service: ServiceDep, offset: Offset = 0) -> Response:
    return render(request, "jobs.html", page=service.workspace.jobs.page(limit=_PAGE_SIZE, offset=offset))


@router.get("/jobs/{job_id}")
def job_page(request: Request, service: ServiceDep, job_id: str) -> Response:
    return render(request, "job.html", job=service.workspace.jobs.get(job_id))
