"""A systematic review's risk of bias and certainty of evidence."""

from typing import Annotated

from fastapi import APIRouter, Body
from fastapi.openapi.models import Example

from domain.paging import Page, page_of
from graph_service.api.access import ActorDep
from graph_service.api.dependencies import ServiceDep
from systematic_review.appraisal.appraising import Appraised, appraise, bias_rows
from systematic_review.appraisal.certainty import CertaintyRating
from systematic_review.appraisal.grading import CertaintyDecision, OutcomeCertainty, list_certainty, rate_certainty
from systematic_review.appraisal.risk_of_bias import Appraisal, BiasRow
from systematic_review.storage.synthesis import load_synthesis

router = APIRouter(prefix="/v1/studies/{study_id}", tags=["Systematic review"])

_TRIAL = {"reviewer": "reviewer-1", "study": "NCT00763412"}
_APPRAISAL = {
    "bias": Example(value=_TRIAL | {"risk_of_bias": "low"}),
    "domain": Example(value={**_TRIAL, "domains": {"missing_data": {"risk": "high", "note": "A third dropped out."}}}),
}
_LOWERED = {
    "risk_of_bias": {"levels": 1, "reason": "Nobody was blinded."},
    "indirectness": {"levels": 0},
    "publication_bias": {"levels": 0},
}
_RATING = {"reviewer": "reviewer-1", "outcome": "ovulation", "lowered": _LOWERED}


@router.post("/appraisals", summary="Record a trial's risk of bias or design")
def appraisals(
    study_id: str, asked: Annotated[Appraised, Body(openapi_examples=_APPRAISAL)], service: ServiceDep, actor: ActorDep
) -> Appraisal:
    """They bear on the certainty and on the reading's rigor, and never on a pooled effect."""
    return appraise(service, study_id, asked.signed_by(actor))


@router.get("/appraisals", summary="List the risks of bias")
def list_appraisals(study_id: str, service: ServiceDep) -> Page[BiasRow]:
    """`domains` are randomisation, deviations, missing data, measurement and reporting, in that order."""
    return page_of(bias_rows(load_synthesis(service, study_id)))


@router.get("/certainty", summary="List each result's certainty")
def study_certainty(study_id: str, service: ServiceDep) -> Page[OutcomeCertainty]:
    """What the rules propose, beside what a person decided."""
    return page_of(list_certainty(service, load_synthesis(service, study_id)))


@router.post("/certainty", summary="Rate a result's certainty by GRADE")
def study_rating(
    study_id: str,
    asked: Annotated[CertaintyDecision, Body(openapi_examples={"lowered": Example(value=_RATING)})],
    service: ServiceDep,
    actor: ActorDep,
) -> CertaintyRating:
    """It counts until the result or its trials' appraisals change."""
    return rate_certainty(service, study_id, asked.signed_by(actor))
