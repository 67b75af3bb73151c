"""The sex equity of one study, or of many."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Body
from fastapi.openapi.models import Example
from pydantic import BaseModel, Field

from domain.errors import InputError
from domain.paging import Page, page_of
from graph_service.api.dependencies import ServiceDep
from graph_service.api.problems import Problem, problem_of
from scoring.sex_equity.assessing import Assessment, assess_study
from scoring.sex_equity.differences import SexDifferences
from scoring.sex_equity.studies import StudyRequest

MAX_BATCH = 1000

router = APIRouter(prefix="/v1", tags=["Scoring"])

_TRIAL = {
    "title": "Melatonin for chronic pain: a randomised trial",
    "abstract": "We randomised 200 adults (124 women, 76 men). Pregnant women were excluded. "
    "The effect did not differ by sex.",
}
_ONE = {"abstract": Example(summary="An abstract", value=_TRIAL)}
_MANY = {
    "two": Example(
        summary="Two abstracts",
        value={"items": [{"id": "a", **_TRIAL}, {"id": "b", "abstract": "We studied 24 healthy men."}]},
    )
}


class StudyBatch(BaseModel):
    items: list[StudyRequest] = Field(max_length=MAX_BATCH)


@dataclass(frozen=True, slots=True)
class UnreadStudy:
    id: str | None
    error: Problem


@router.post("/sex-equity", summary="Read who took part in a study")
def sex_equity(service: ServiceDep, request: Annotated[StudyRequest, Body(openapi_examples=_ONE)]) -> Assessment:
    """Counts by sex, analysis by sex, exclusions, what is left unsaid, and the band; each finding with its quote."""
    return assess_study(request.study(), SexDifferences(service))


@router.post("/sex-equity/batch", summary="Read who took part in many studies")
def sex_equity_batch(
    service: ServiceDep, batch: Annotated[StudyBatch, Body(openapi_examples=_MANY)]
) -> Page[Assessment | UnreadStudy]:
    """An answer for each study, in order. One that cannot be read has an `error`, and the others are still read."""
    differences = SexDifferences(service)
    return page_of([_answer(request, differences) for request in batch.items])


def _answer(request: StudyRequest, differences: SexDifferences) -> Assessment | UnreadStudy:
    try:
        return assess_study(request.study(), differences)
    except InputError as error:
        return UnreadStudy(request.id, problem_of(error))
