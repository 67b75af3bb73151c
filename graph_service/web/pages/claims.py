"""Claims and their verdicts."""

from typing import Annotated, Literal

from fastapi import Query, Request, Response

from claim_verdicts.feed import feed
from claim_verdicts.gates import gate_results
from claim_verdicts.intake import MAX_TRANSCRIPT_CHARS
from claim_verdicts.jobs import NEW_CLAIMS
from claim_verdicts.saved import Follower, saved_claims
from claim_verdicts.speakers import track_records
from claim_verdicts.subjects import built_graph, graph_support
from claim_verdicts.views import ClaimFilter, list_claims, show_claims
from claim_verdicts.vocabulary import MAX_CLAIM_LENGTH, ClaimStatus, Verdict
from domain.paging import page_of
from graph_service.api.access import ActorDep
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
    actor: ActorDep,
    verdict: Verdict | Literal[""] = "",
    status: ClaimStatus | Literal[""] = "",
    speaker: str = "",
    signal: str = "",
    saved: bool = False,
    offset: Annotated[int, Query(ge=0)] = 0,
) -> Response:
    wanted = ClaimFilter(verdict=verdict or None, status=status or None, speaker=speaker, signal=signal, saved=saved)
    follower = Follower(user=actor.name)
    # A stranger on a server with public reads has no list, and is not shown the shared one.
    is_stranger = actor.role is None
    found = [] if saved and is_stranger else list_claims(service, wanted, follower)
    return render(
        request,
        "claims.html",
        page=page_of(found, _PAGE_SIZE, offset),
        wanted=wanted,
        changes=[] if is_stranger else feed(service, follower)[:_CHANGES],
        speakers=track_records(service),
        gates=gate_results(service),
        max_length=MAX_CLAIM_LENGTH,
        max_transcript_length=MAX_TRANSCRIPT_CHARS,
    )


@router.get("/claims/{claim_id}")
def claim(request: Request, service: ServiceDep, actor: ActorDep, claim_id: str) -> Response:
    [found] = show_claims(service, [claim_id])
    return render(
        request,
        "claim.html",
        claim=found,
        saved=found.id in saved_claims(service, Follower(user=actor.name)),
        support=graph_support(built_graph(service), found.standing),
        checks_under_way=any(job.state == "running" for job in service.workspace.jobs.current(NEW_CLAIMS)),
    )
