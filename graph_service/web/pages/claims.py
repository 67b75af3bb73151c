"""Claims and their verdicts."""

from typing import Annotated, Literal

from fastapi import Query, Request, Response

from claim_verdicts.feed import DEFAULT_READER, feed, is_saved
from claim_verdicts.gates import gate_results
from claim_verdicts.speakers import track_records
from claim_verdicts.views import ClaimFilter, list_claims, show_claims
from claim_verdicts.vocabulary import MAX_CLAIM_LENGTH, Verdict
from domain.paging import page_of
from graph_service.api.dependencies import ServiceDep
from graph_service.web.rendering import Link, page_router, render

router = page_router()
NAVIGATION = Link(50, "Claims", "/claims")

_PAGE_SIZE = 50
_CHANGES = 10


@router.get("/claims")
def claims(
    request: Request,
    service: ServiceDep,
    verdict: Verdict | Literal[""] = "",
    speaker: str = "",
    signal: str = "",
    offset: Annotated[int, Query(ge=0)] = 0,
) -> Response:
    wanted = ClaimFilter(verdict=verdict or None, speaker=speaker, signal=signal)
    return render(
        request,
        "claims.html",
        page=page_of(list_claims(service, wanted), _PAGE_SIZE, offset),
        wanted=wanted,
        changes=feed(service, DEFAULT_READER)[:_CHANGES],
        speakers=track_records(service),
        gates=gate_results(service),
        max_length=MAX_CLAIM_LENGTH,
    )


@router.get("/claims/{claim_id}")
def claim(request: Request, service: ServiceDep, claim_id: str) -> Response:
    [found] = show_claims(service, [claim_id])
    return render(request, "claim.html", claim=found, saved=is_saved(service, found.id, DEFAULT_READER))
