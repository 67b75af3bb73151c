"""Is each sentence of a summary supported by its source?"""

from typing import Annotated

from fastapi import APIRouter, Body
from fastapi.openapi.models import Example
from pydantic import BaseModel, ConfigDict, Field

from graph_service.api.dependencies import ServiceDep
from validation.grounding.checks import Check, Grounding, ground_summary
from validation.grounding.results import PUBLISHED_SIMILARITY, Method

router = APIRouter(prefix="/v1", tags=["Grounding"])

_DRIFT = Example(
    summary="A faithful sentence, and one that turns a finding round",
    value={
        "summary": "Metformin lowered fasting insulin. Metformin increased body weight.",
        "source": "In 120 women with PCOS, metformin reduced fasting insulin. Metformin decreased body weight.",
    },
)


class GroundingRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    summary: str
    source: str
    method: Method = Field(Method.FULL, description="`cosine` is Whel's published check, alone.")
    threshold: float = Field(PUBLISHED_SIMILARITY, ge=0, le=1, description="The least cosine.")


@router.post("/grounding", summary="Check a summary against its source")
def grounding(
    service: ServiceDep, request: Annotated[GroundingRequest, Body(openapi_examples={"drift": _DRIFT})]
) -> Grounding:
    """Similarity, then rules on numbers, direction and drugs, then entailment. Needs the `grounding` extra."""
    return ground_summary(service, request.summary, request.source, Check(request.method, request.threshold))
