"""A systematic review's outcomes and extractions."""

from typing import Annotated

from fastapi import APIRouter, Body, Query
from fastapi.openapi.models import Example

from domain.paging import Page, page_of
from graph_service.api.access import ActorDep
from graph_service.api.dependencies import ServiceDep
from graph_service.api.files import File
from systematic_review.extraction.defining import define_outcome, put_first, remove_outcome
from systematic_review.extraction.entering import Entries, enter, read_entries
from systematic_review.extraction.extracting import Extracted, extract
from systematic_review.extraction.matrix import Matrix
from systematic_review.extraction.outcomes import Outcome
from systematic_review.requests import Signed
from systematic_review.storage.synthesis import load_synthesis

router = APIRouter(prefix="/v1/studies/{study_id}", tags=["Systematic review"])

_OUTCOME = {"pain": Example(value={"name": "pelvic pain", "measure": "smd", "better": "lower", "timepoint": "week 12"})}
_ROW = {"study": "NCT00763412", "outcome": "relapse", "events_t": 12, "n_t": 80, "events_c": 24, "n_c": 78}
_ENTRIES = {"invented": Example(value={"reviewer": "reviewer-1", "source": "Table 2", "rows": [_ROW]})}
_SHEET = {"name": "numbers.csv", "content": "c3R1ZHksZXZlbnRzX3Qsbl90LGV2ZW50c19jLG5fYwpQTUlEMSwxMiw4MCwyNCw3OAo="}
_FILE = {"invented": Example(value={"reviewer": "reviewer-1", "file": _SHEET})}


class EntriesFile(Signed):
    file: File


@router.post("/outcomes", summary="Define an outcome")
def new_outcome(
    study_id: str, outcome: Annotated[Outcome, Body(openapi_examples=_OUTCOME)], service: ServiceDep
) -> Page[Outcome]:
    """Replaces the outcome of that name. The first that is not a safety outcome is the primary one."""
    return page_of(define_outcome(service, study_id, outcome))


@router.delete("/outcomes", summary="Remove an outcome")
def delete_outcome(
    study_id: str, name: Annotated[str, Query(examples=["pelvic pain"])], service: ServiceDep
) -> Page[Outcome]:
    """Answers with the outcomes that are left."""
    return page_of(remove_outcome(service, study_id, name))


@router.post("/outcomes/first", summary="Make an outcome the primary one")
def first_outcome(
    study_id: str, name: Annotated[str, Query(examples=["pelvic pain"])], service: ServiceDep
) -> Page[Outcome]:
    """It moves to the top of the list."""
    return page_of(put_first(service, study_id, name))


@router.post("/extract", summary="Extract every outcome")
def extract_outcomes(study_id: str, service: ServiceDep, rules_only: bool = False) -> Extracted:
    """Registry results by rule, and papers by a model if there is a key. Doubts go to the curation queue."""
    return extract(service, study_id, rules_only=rules_only)


@router.post("/entries", summary="Enter numbers yourself")
def entries(
    study_id: str, asked: Annotated[Entries, Body(openapi_examples=_ENTRIES)], service: ServiceDep, actor: ActorDep
) -> Matrix:
    """Records all the rows or none."""
    return enter(service, study_id, asked.signed_by(actor))


@router.post("/entries/file", summary="Enter numbers from a spreadsheet")
def entries_file(
    study_id: str, asked: Annotated[EntriesFile, Body(openapi_examples=_FILE)], service: ServiceDep, actor: ActorDep
) -> Matrix:
    """It has the columns of `POST /v1/meta-analysis`. Rows without a number change nothing."""
    rows, _ = read_entries(service, study_id, asked.file.name, asked.file.read())
    return enter(service, study_id, Entries(reviewer=actor.reviewer(asked.reviewer), rows=rows, source=asked.file.name))


@router.get("/matrix", summary="Show the trials by the outcomes")
def matrix(study_id: str, service: ServiceDep) -> Matrix:
    """Each cell has its candidates, and each value its snippet, confidence and provenance."""
    return load_synthesis(service, study_id).matrix
