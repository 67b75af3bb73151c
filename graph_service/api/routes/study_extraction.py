"""A systematic review's outcomes and extractions."""

from typing import Annotated

from fastapi import APIRouter, Body, Query
from fastapi.openapi.models import Example

from domain.paging import Page, page_of
from graph_service.api.dependencies import ServiceDep
from systematic_review.extraction.defining import define_outcome, remove_outcome
from systematic_review.extraction.entering import Appraised, Entries, appraise, enter
from systematic_review.extraction.extracting import Extracted, extract
from systematic_review.extraction.matrix import Matrix
from systematic_review.extraction.outcomes import Outcome
from systematic_review.reports.characteristics import Appraisal
from systematic_review.storage.synthesis import load_synthesis

router = APIRouter(prefix="/v1/studies/{study_id}", tags=["Systematic review"])

_OUTCOME = {"pain": Example(value={"name": "pelvic pain", "measure": "smd", "better": "lower", "timepoint": "week 12"})}
_ROW = {"study": "NCT00763412", "outcome": "relapse", "events_t": 12, "n_t": 80, "events_c": 24, "n_c": 78}
_ENTRIES = {"invented": Example(value={"reviewer": "reviewer-1", "source": "Table 2", "rows": [_ROW]})}
_APPRAISAL = {"bias": Example(value={"reviewer": "reviewer-1", "study": "NCT00763412", "risk_of_bias": "low"})}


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


@router.post("/extract", summary="Extract every outcome")
def extract_outcomes(study_id: str, service: ServiceDep, rules_only: bool = False) -> Extracted:
    """Registry results by rule, and papers by a model if there is a key. Doubts go to the review queue."""
    return extract(service, study_id, rules_only=rules_only)


@router.post("/entries", summary="Enter numbers yourself")
def entries(study_id: str, asked: Annotated[Entries, Body(openapi_examples=_ENTRIES)], service: ServiceDep) -> Matrix:
    """Records all the rows or none."""
    return enter(service, study_id, asked)


@router.post("/appraisals", summary="Record a trial's risk of bias or design")
def appraisals(
    study_id: str, asked: Annotated[Appraised, Body(openapi_examples=_APPRAISAL)], service: ServiceDep
) -> Appraisal:
    """They bear on the reading's rigor, and never on a pooled effect."""
    return appraise(service, study_id, asked)


@router.get("/matrix", summary="Show the trials by the outcomes")
def matrix(study_id: str, service: ServiceDep) -> Matrix:
    """Each cell has its candidates, and each value its snippet, confidence and provenance."""
    return load_synthesis(service, study_id).matrix
