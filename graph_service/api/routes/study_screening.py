"""A systematic review's records and their screening."""

from typing import Annotated

from fastapi import APIRouter, Body, Query, Response
from fastapi.openapi.models import Example

from adapters.tables import write_tsv
from domain.paging import Page
from graph_service.api.access import ActorDep
from graph_service.api.dependencies import ServiceDep
from graph_service.api.listing import TSV_RESPONSE, ListingDep, tsv_response
from systematic_review.contents.screening_decisions import Status
from systematic_review.screening import record_views
from systematic_review.screening.by_model import ScreenRequest, screen_study
from systematic_review.screening.deciding import Screened, Verdicts, decide
from systematic_review.screening.diagnostics import Diagnosis, diagnose
from systematic_review.screening.record_views import RecordDetail, RecordRow
from systematic_review.screening.worklist import Worklist, worklist
from systematic_review.storage.parts import load_review

router = APIRouter(prefix="/v1/studies/{study_id}", tags=["Systematic review"])

_SCREEN = {"example": Example(value={"records": "unscreened"})}
_DECISIONS = {
    "example": Example(value={"reviewer": "reviewer-1", "decisions": [{"record": "26036434", "action": "include"}]})
}
Screener = Annotated[str, Query(max_length=200, description="Who is screening, unless you are signed in.")]


@router.get("/records", summary="List records, ranked", response_model=Page[RecordRow], responses=TSV_RESPONSE)
def study_records(
    study_id: str,
    service: ServiceDep,
    listing: ListingDep,
    status: Status | None = None,
    q: Annotated[str, Query(max_length=300, description="Words of the title, the first author or an id.")] = "",
) -> Page[RecordRow] | Response:
    """Undecided records come first, ranked by the question and the decisions so far. Needs no model.

    Over 500 records, the order is refitted in the background and may lag a few decisions behind.
    """
    limit = None if listing.whole else listing.limit
    page = record_views.list_records(service, study_id, status=status, text=q, limit=limit, offset=listing.offset)
    if listing.format == "json":
        return page
    table = write_tsv(record_views.RECORD_COLUMNS, map(record_views.record_row, page.items))
    return tsv_response(table, total=page.total, rows=len(page.items))


@router.get("/records/{record_id}", summary="Show a record with its history")
def study_record(study_id: str, record_id: str, service: ServiceDep, actor: ActorDep) -> RecordDetail:
    """By its id or PMID. A blind vote that awaits a second is shown only to its author, once signed in."""
    return record_views.show_record(service, study_id, record_id, viewer=actor.name)


@router.get("/worklist", summary="Show one screener's next records")
def study_worklist(
    study_id: str,
    service: ServiceDep,
    actor: ActorDep,
    reviewer: Screener = "",
    limit: Annotated[int, Query(ge=1, le=50)] = 5,
) -> Worklist:
    """The most relevant first, with the question's terms marked."""
    return worklist(service, study_id, screener=actor.name or " ".join(reviewer.split()), limit=limit)


@router.post("/decisions", summary="Include, exclude or undo")
def study_decisions(
    study_id: str, asked: Annotated[Verdicts, Body(openapi_examples=_DECISIONS)], service: ServiceDep, actor: ActorDep
) -> Screened:
    """Records all or none, and answers 409 if one contradicts another person's decision without naming it."""
    return decide(service, study_id, asked.signed_by(actor))


@router.post("/screening", summary="Screen with a model")
def study_screening(
    study_id: str, asked: Annotated[ScreenRequest, Body(openapi_examples=_SCREEN)], service: ServiceDep
) -> Screened:
    """People's decisions stand. Answers 503 without a model key. The job `study-screening` does not wait."""
    return screen_study(service, study_id, asked)


@router.get("/unsure", summary="Diagnose the unsure records")
def study_unsure(study_id: str, service: ServiceDep) -> Diagnosis:
    """Their causes, each with a remedy."""
    return diagnose(load_review(service, study_id))
