"""Systematic reviews: the list, and each review's flow, screening, extraction, results and reports."""

from typing import Annotated, Any

from fastapi import Query, Request, Response

from domain.errors import InputError, NotFoundError
from domain.paging import page_of
from graph_service.api.dependencies import ServiceDep
from graph_service.web.rendering import Link, page_router, render
from systematic_review.checks.records import NUMBER_FIELDS
from systematic_review.contents.screening_decisions import Status
from systematic_review.reports.audiences import STYLES
from systematic_review.reports.drafts import list_drafts, load_draft
from systematic_review.reports.exhibits import findings_table
from systematic_review.reports.flow_diagram import stages
from systematic_review.screening.record_views import list_records
from systematic_review.storage.parts import load_review
from systematic_review.storage.synthesis import load_synthesis
from systematic_review.summary import list_studies, show_study
from systematic_review.synthesis.reading import ReadingChoices, review_reading
from systematic_review.synthesis.runs import history

router = page_router()
NAVIGATION = Link(60, "Studies", "/studies")

_RECORDS_A_PAGE = 25


@router.get("/studies")
def studies(request: Request, service: ServiceDep) -> Response:
    return render(request, "studies.html", studies=list_studies(service))


@router.get("/studies/{study_id}")
def study(request: Request, study_id: str, service: ServiceDep) -> Response:
    summary = show_study(service, study_id)
    return render(request, "study_flow.html", review=summary, stages=stages(summary.flow))


@router.get("/studies/{study_id}/screening")
def screening(
    request: Request,
    study_id: str,
    service: ServiceDep,
    status: Status | None = None,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
) -> Response:
    page = page_of(list_records(service, study_id, status), _RECORDS_A_PAGE, offset)
    review = load_review(service, study_id)
    return render(request, "study_screening.html", review=review, page=page, status=status, statuses=list(Status))


@router.get("/studies/{study_id}/extraction")
def extraction(request: Request, study_id: str, service: ServiceDep, trial: str | None = None) -> Response:
    state = load_synthesis(service, study_id)
    shown = next((row for row in state.matrix.rows if row.trial == trial), None)
    if trial and shown is None:
        raise NotFoundError("The review includes no such trial. Choose one in its matrix.")
    return render(request, "study_extraction.html", review=state.review, state=state, shown=shown, fields=NUMBER_FIELDS)


@router.get("/studies/{study_id}/results")
def results(request: Request, study_id: str, service: ServiceDep, run: int | None = None) -> Response:
    state = load_synthesis(service, study_id)
    graded: dict[str, Any]
    try:
        graded = {"graded": review_reading(service, study_id, ReadingChoices()), "ungraded": None}
    except InputError as error:
        graded = {"graded": None, "ungraded": str(error)}
    return render(
        request,
        "study_results.html",
        review=state.review,
        findings=findings_table(state.review.question, state.outcomes, state.main_runs),
        shown=list(state.main_runs.values()) if run is None else [state.run(run)],
        history={each.id: each for each in history(state)},
        **graded,
    )


@router.get("/studies/{study_id}/reports")
def reports(request: Request, study_id: str, service: ServiceDep, draft: int | None = None) -> Response:
    state = load_synthesis(service, study_id)
    drafts = {each.id: each for each in list_drafts(service, state)}
    shown = load_draft(service, study_id, draft) if drafts or draft is not None else None
    context: dict[str, Any] = {
        "board": state.board,
        "drafts": drafts,
        "shown": shown,
        "styles": STYLES,
        "stages": stages,
    }
    return render(request, "study_reports.html", review=state.review, **context)
