"""The rubric, and the audit of imported scores."""

from dataclasses import astuple, fields, replace
from typing import Annotated

from fastapi import APIRouter, Body, Response
from fastapi.openapi.models import Example

from graph_service.api.dependencies import ServiceDep
from graph_service.api.listing import TSV_RESPONSE, ListingDep
from scoring.audit import ScoreDisagreement
from scoring.rubric_requests import ScoredSignal, ScoreRequest, score_signal
from scoring.served_audit import ScoreAudit, audit_scores

router = APIRouter(prefix="/v1", tags=["Scoring"])

_ONE_TRIAL_TWICE = Example(
    summary="Two reports of one small trial",
    value={
        "readings": [
            {
                "arm": "direct",
                "band": "F1",
                "dimensions": {"corroboration": 2, "rigor": 2, "specificity": 2, "plausibility": 1, "consistency": 2},
                "sources": [
                    {"id": "main-report", "design": "rct", "trial_ids": ["NCT00000001"], "sample_size": 24},
                    {"id": "follow-up", "design": "rct", "trial_ids": ["NCT00000001"], "sample_size": 21},
                ],
            }
        ]
    },
)


@router.post("/score", summary="Apply the rubric to proposed scores")
def score(request: Annotated[ScoreRequest, Body(openapi_examples={"one_trial": _ONE_TRIAL_TWICE})]) -> ScoredSignal:
    """Caps each reading by the facts of its sources, names every cap, and gives the headline. No model is called."""
    return score_signal(request)


@router.get(
    "/audit/scores",
    summary="List where imported scores and the rules disagree",
    response_model=ScoreAudit,
    responses=TSV_RESPONSE,
)
def score_audit(service: ServiceDep, listing: ListingDep, condition: str | None = None) -> ScoreAudit | Response:
    """The served signals keep their imported scores. A reading whose sources were not imported cannot be checked."""
    audit = audit_scores(service, condition)
    page = listing.answer(audit.items, [field.name for field in fields(ScoreDisagreement)], astuple)
    if isinstance(page, Response):
        return page
    return replace(audit, items=page.items, limit=page.limit, offset=page.offset)
