"""A systematic review's searches, trials and screening."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Response
from fastapi.openapi.models import Example

from domain.paging import Page, page_of
from graph_service.api.dependencies import ServiceDep
from graph_service.api.files import File
from graph_service.api.listing import TSV_RESPONSE, ListingDep
from systematic_review.contents.screening_decisions import Status
from systematic_review.screening import deciding as screening
from systematic_review.screening import record_views
from systematic_review.screening.deciding import Screened, ScreenRequest, Verdicts
from systematic_review.screening.diagnostics import Diagnosis
from systematic_review.screening.record_views import RecordDetail, RecordRow
from systematic_review.search import importing, searching
from systematic_review.search.intake import Taken
from systematic_review.search.searching import Searched, SearchRequest
from systematic_review.trials import completing as linking
from systematic_review.trials.completing import LinkRequest, TrialView

router = APIRouter(prefix="/v1/studies/{study_id}", tags=["Systematic review"])


def _like(**value: object) -> Any:
    return Body(openapi_examples={"example": Example(value=value)})


_SEARCH, _SCREEN = _like(dry_run=True), _like(records="unscreened")
_EXPORT = _like(name="export.ris", content="VFkgIC0gSk9VUgpUSSAgLSBBIHRyaWFsCkVSICAtIAo=")
_LINK = _like(reviewer="reviewer-1", trial="NCT01690000", report="26036434", type="primary")
_DECISIONS = _like(reviewer="reviewer-1", decisions=[{"record": "26036434", "action": "include"}])


@router.post("/searches", summary="Search PubMed and ClinicalTrials.gov")
def study_search(study_id: str, asked: Annotated[SearchRequest, _SEARCH], service: ServiceDep) -> Searched:
    """A source that fails is marked `failed`; what it gave until then is kept."""
    return searching.search(service, study_id, asked)


@router.post("/imports", summary="Import a RIS or NBIB file")
def study_import(study_id: str, file: Annotated[File, _EXPORT], service: ServiceDep) -> Taken:
    """Duplicates are merged, and counted in the PRISMA flow."""
    return importing.import_files(service, study_id, [(file.name, file.read())])[0]


@router.post("/linking", summary="Follow the links between trials and papers")
def study_linking(study_id: str, service: ServiceDep) -> Page[Taken]:
    """Fetches the trials that papers name, then the other papers of registered trials."""
    return page_of(linking.follow_links(service, study_id))


@router.post("/links", summary="Set or correct a link")
def study_link(study_id: str, asked: Annotated[LinkRequest, _LINK], service: ServiceDep) -> TrialView:
    """A person's link takes the place of the rules' link between the two."""
    return linking.set_link(service, study_id, asked)


@router.get("/trials", summary="List canonical trials", response_model=Page[TrialView], responses=TSV_RESPONSE)
def study_trials(study_id: str, service: ServiceDep, listing: ListingDep) -> Page[TrialView] | Response:
    """Every record is in exactly one."""
    return listing.answer(linking.list_trials(service, study_id), linking.TRIAL_COLUMNS, linking.trial_row)


@router.get("/records", summary="List records, ranked", response_model=Page[RecordRow], responses=TSV_RESPONSE)
def study_records(
    study_id: str, service: ServiceDep, listing: ListingDep, status: Status | None = None
) -> Page[RecordRow] | Response:
    """Undecided records come first, ranked by the question and the decisions so far. Needs no model."""
    rows = record_views.list_records(service, study_id, status)
    return listing.answer(rows, record_views.RECORD_COLUMNS, record_views.record_row)


@router.get("/records/{record_id}", summary="Show a record with its history")
def study_record(study_id: str, record_id: str, service: ServiceDep) -> RecordDetail:
    """By its id or PMID."""
    return record_views.show_record(service, study_id, record_id)


@router.post("/decisions", summary="Include, exclude or undo")
def study_decisions(study_id: str, asked: Annotated[Verdicts, _DECISIONS], service: ServiceDep) -> Screened:
    """Records all or none, and answers 409 if one contradicts another person's decision."""
    return screening.decide(service, study_id, asked)


@router.post("/screening", summary="Screen with a model")
def study_screening(study_id: str, asked: Annotated[ScreenRequest, _SCREEN], service: ServiceDep) -> Screened:
    """People's decisions stand. Answers 503 without a model key."""
    return screening.screen_study(service, study_id, asked)


@router.get("/unsure", summary="Diagnose the unsure records")
def study_unsure(study_id: str, service: ServiceDep) -> Diagnosis:
    """Their causes, each with a remedy."""
    return screening.diagnose_study(service, study_id)
