"""Systematic reviews: their questions and where they stand."""

from typing import Annotated

from fastapi import APIRouter, Body, Response
from fastapi.openapi.models import Example

from domain.paging import Page
from graph_service.api.dependencies import ServiceDep
from graph_service.api.listing import TSV_RESPONSE, ListingDep
from systematic_review.questions import Changes, NewStudy, change_study, create_study
from systematic_review.summary import COLUMNS, Summary, list_studies, row_of, show_study

router = APIRouter(prefix="/v1/studies", tags=["Systematic review"])

_NEW = {
    "pair": Example(value={"drug": "danazol", "condition": "endometriosis", "outcomes": ["pelvic pain"]}),
    "free": Example(value={"population": "vulvodynia", "intervention": "gabapentin", "comparator": "placebo"}),
}
_CHANGES = {"rules": Example(value={"include_at": 0.8, "instructions": "Count adolescents as women."})}


@router.get("", summary="List reviews", response_model=Page[Summary], responses=TSV_RESPONSE)
def studies(service: ServiceDep, listing: ListingDep) -> Page[Summary] | Response:
    """Every review in the workspace, by id."""
    return listing.answer(list_studies(service), COLUMNS, row_of)


@router.post("", summary="Start a review", status_code=201)
def new_study(asked: Annotated[NewStudy, Body(openapi_examples=_NEW)], service: ServiceDep) -> Summary:
    """A drug and a condition bring the graph's synonyms. Answers 409 if the id is taken."""
    return create_study(service, asked)


@router.get("/{study_id}", summary="Show a review")
def study(study_id: str, service: ServiceDep) -> Summary:
    """The question, the searches, the PRISMA flow and the next step."""
    return show_study(service, study_id)


@router.patch("/{study_id}", summary="Change the question or the screening rules")
def edit_study(
    study_id: str, changes: Annotated[Changes, Body(openapi_examples=_CHANGES)], service: ServiceDep
) -> Summary:
    """Decisions made so far stand."""
    return change_study(service, study_id, changes)
