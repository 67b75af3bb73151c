"""The rubric, and the audit of imported scores."""

from typing import Annotated

from fastapi import APIRouter, Body
from fastapi.openapi.models import Example

from graph_service.rubric import ScoredSignal, ScoreRequest, score_signal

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
