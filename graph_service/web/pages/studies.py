"""Systematic reviews: the list, and each review's overview, question, searches and duplicates."""

from typing import Literal

from fastapi import Request, Response

from graph_service.api.dependencies import ServiceDep
from graph_service.web.parameters import Offset
from graph_service.web.rendering import Link, page_router, render
from graph_service.web.study_pages import ITEMS_A_PAGE, render_step
from systematic_review.contents.prisma import flow
from systematic_review.next_step import next_step
from systematic_review.reports.flow_diagram import stages
from systematic_review.search.duplicate_review import list_merges, list_pairs
from systematic_review.search.importing import FORMATS
from systematic_review.search.queries import build_queries
from systematic_review.search.withdrawing import withdrawn_searches
from systematic_review.storage.parts import load_review
from systematic_review.summary import list_studies

router = page_router()
NAVIGATION = Link(60, "Systematic reviews", "/studies")


@router.get("/studies")
def studies(request: Request, service: ServiceDep) -> Response:
    """A review of a free question needs no graph."""
    has_graph = service.workspace.snapshots.current_id() is not None
    conditions = [(condition.slug, condition.name) for condition in service.graph().conditions] if has_graph else []
    return render(request, "studies/list.html", studies=list_studies(service), conditions=conditions)


@router.get("/studies/{study_id}")
def overview(request: Request, study_id: str, service: ServiceDep) -> Response:
    review = load_review(service, study_id)
    counts = flow(review)
    return render_step(request, "overview", review, stages=stages(counts), next=next_step(service, review, counts))


@router.get("/studies/{study_id}/question")
def question(request: Request, study_id: str, service: ServiceDep) -> Response:
    return render_step(request, "question", load_review(service, study_id))


@router.get("/studies/{study_id}/search")
def search(request: Request, study_id: str, service: ServiceDep) -> Response:
    review = load_review(service, study_id)
    return render_step(
        request,
        "search",
        review,
        queries=build_queries(review.question),
        withdrawn=withdrawn_searches(service, study_id),
        import_formats=FORMATS,
    )


@router.get("/studies/{study_id}/duplicates")
def duplicates(
    request: Request,
    study_id: str,
    service: ServiceDep,
    show: Literal["open", "decided", "merged"] = "open",
    offset: Offset = 0,
) -> Response:
    review = load_review(service, study_id)
    if show == "merged":
        merges = list_merges(service, study_id, limit=ITEMS_A_PAGE, offset=offset)
        return render_step(request, "duplicates", review, show=show, page=merges)
    pairs = list_pairs(service, study_id, decided=show == "decided", limit=ITEMS_A_PAGE, offset=offset)
    return render_step(request, "duplicates", review, show=show, page=pairs)
