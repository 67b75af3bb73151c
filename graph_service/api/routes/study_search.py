"""A systematic review's searches, imports, duplicates and trials."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Query, Response
from fastapi.openapi.models import Example
from pydantic import BaseModel, ConfigDict, Field

from domain.paging import Page, page_of
from graph_service.api.access import ActorDep
from graph_service.api.dependencies import ServiceDep
from graph_service.api.files import File
from graph_service.api.listing import TSV_RESPONSE, ListingDep, PagingDep
from systematic_review.contents.records import Record, WithdrawnSearch
from systematic_review.requests import Signed
from systematic_review.search import duplicate_review, importing, searching
from systematic_review.search.duplicate_review import MergedRecord, PairDecision, PossibleDuplicate, SplitRequest
from systematic_review.search.intake import Taken
from systematic_review.search.searching import Searched, SearchRequest
from systematic_review.search.withdrawing import withdraw_search
from systematic_review.trials import completing as linking
from systematic_review.trials.completing import LinkRequest, TrialView

router = APIRouter(prefix="/v1/studies/{study_id}", tags=["Systematic review"])


class StudyExports(BaseModel):
    model_config = ConfigDict(extra="forbid")

    files: list[File] = Field(min_length=1, max_length=50)
    database: str | None = Field(None, max_length=200, description="Its name in the PRISMA flow. Default: each file's.")


class SearchWithdrawal(Signed):
    search: str = Field(description="The id of a search or an import, as the review lists it.")


def _like(**value: object) -> Any:
    return Body(openapi_examples={"example": Example(value=value)})


_RIS = {"name": "export.ris", "content": "VFkgIC0gSk9VUgpUSSAgLSBBIHRyaWFsCkVSICAtIAo="}
_SEARCH = _like(dry_run=True)
_EXPORT = _like(**_RIS)
_EXPORTS = _like(files=[_RIS], database="Embase")
_WITHDRAWAL = _like(reviewer="reviewer-1", search="ClinicalTrials.gov")
_PAIR = _like(reviewer="reviewer-1", first="PMID1", second="PMID2", verdict="same")
_SPLIT = _like(reviewer="reviewer-1", record="PMID26036434", copy_id="1a2b3c4d5e6f")
_LINK = _like(reviewer="reviewer-1", trial="NCT01690000", report="26036434", type="primary")


@router.post("/searches", summary="Search PubMed and ClinicalTrials.gov")
def study_search(study_id: str, asked: Annotated[SearchRequest, _SEARCH], service: ServiceDep) -> Searched:
    """A source that fails is marked `failed`; what it gave until then is kept. The job `study-search` does not wait."""
    return searching.search(service, study_id, asked)


@router.post("/imports", summary="Import a database's export")
def study_import(study_id: str, file: Annotated[File, _EXPORT], service: ServiceDep) -> Taken:
    """Duplicates are merged, and counted in the PRISMA flow. The same records again change no count."""
    return importing.import_files(service, study_id, [(file.name, file.read())])[0]


@router.post("/imports/batch", summary="Import several exports")
def study_imports(study_id: str, asked: Annotated[StudyExports, _EXPORTS], service: ServiceDep) -> Page[Taken]:
    """If one file cannot be read, none is stored."""
    files = [(file.name, file.read()) for file in asked.files]
    return page_of(importing.import_files(service, study_id, files, asked.database))


@router.post("/withdrawals", summary="Take back an import or a search")
def study_withdrawal(
    study_id: str, asked: Annotated[SearchWithdrawal, _WITHDRAWAL], service: ServiceDep, actor: ActorDep
) -> WithdrawnSearch:
    """The records that only it gave leave the review. Their decisions count again if they come back."""
    return withdraw_search(service, study_id, asked.search, actor.reviewer(asked.reviewer))


@router.get("/duplicates", summary="List possible duplicates")
def study_duplicates(
    study_id: str,
    service: ServiceDep,
    paging: PagingDep,
    decided: Annotated[bool, Query(description="List the pairs that have a verdict.")] = False,
) -> Page[PossibleDuplicate]:
    """Both records of a pair count until a person says that they are the same."""
    return duplicate_review.list_pairs(service, study_id, decided=decided, limit=paging.limit, offset=paging.offset)


@router.post("/duplicates", summary="Confirm or dismiss a duplicate")
def study_duplicate(
    study_id: str, asked: Annotated[PairDecision, _PAIR], service: ServiceDep, actor: ActorDep
) -> PossibleDuplicate:
    """Answers 409 if it contradicts a verdict that stands."""
    return duplicate_review.decide_pair(service, study_id, asked.signed_by(actor))


@router.get("/merges", summary="List the records that the rules merged")
def study_merges(study_id: str, service: ServiceDep, paging: PagingDep) -> Page[MergedRecord]:
    """Each with its copies as they were found. The least alike come first."""
    return duplicate_review.list_merges(service, study_id, limit=paging.limit, offset=paging.offset)


@router.post("/splits", summary="Split a copy off a merged record")
def study_split(study_id: str, asked: Annotated[SplitRequest, _SPLIT], service: ServiceDep, actor: ActorDep) -> Record:
    """Answers with the new record, which awaits screening."""
    return duplicate_review.split_record(service, study_id, asked.signed_by(actor))


@router.post("/linking", summary="Follow the links between trials and papers")
def study_linking(study_id: str, service: ServiceDep) -> Page[Taken]:
    """Fetches the trials that papers name, then the other papers of registered trials."""
    return page_of(linking.follow_links(service, study_id))


@router.post("/links", summary="Set or correct a link")
def study_link(study_id: str, asked: Annotated[LinkRequest, _LINK], service: ServiceDep, actor: ActorDep) -> TrialView:
    """A person's link takes the place of the rules' link between the two."""
    return linking.set_link(service, study_id, asked.signed_by(actor))


@router.get("/trials", summary="List canonical trials", response_model=Page[TrialView], responses=TSV_RESPONSE)
def study_trials(study_id: str, service: ServiceDep, listing: ListingDep) -> Page[TrialView] | Response:
    """Every record is in exactly one."""
    return listing.answer(linking.list_trials(service, study_id), linking.TRIAL_COLUMNS, linking.trial_row)
