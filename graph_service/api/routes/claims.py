"""Claim verdicts."""

import logging
from typing import Annotated

from fastapi import APIRouter, Body, Depends, Query, Response
from fastapi.openapi.models import Example
from pydantic import BaseModel, ConfigDict

from claim_verdicts.feed import FEED_COLUMNS, FeedItem, feed, feed_row
from claim_verdicts.gates import GateResult, gate_results
from claim_verdicts.intake import Intake, Submission, regrade, submit
from claim_verdicts.saved import DEFAULT_READER, Follower, Saved, save_claim
from claim_verdicts.speakers import SPEAKER_COLUMNS, TrackRecord, speaker_row, track_records
from claim_verdicts.views import COLUMNS, ClaimDetail, ClaimFilter, ClaimSummary, list_claims, row_of, show_claims
from domain.paging import Page, page_of
from domain.people import UserRole
from graph_service.api.access import ActorDep, needs_role
from graph_service.api.dependencies import ServiceDep
from graph_service.api.listing import TSV_RESPONSE, ListingDep

router = APIRouter(prefix="/v1/claims", tags=["Claims"])

ReaderLabel = Annotated[str, Query(description="Whose saved claims, where the caller is no user. It is not verified.")]

_progress = logging.getLogger("whel").debug
_EXAMPLES = {
    "claim": Example(value={"claim": "Metformin may restore ovulation in PCOS.", "speaker": "Speaker A"}),
    "transcript": Example(value={"transcript": "Guest: Danazol does not cure endometriosis.", "source": "Episode 1"}),
}


class Saving(BaseModel):
    model_config = ConfigDict(extra="forbid")

    reader: str = DEFAULT_READER
    saved: bool = True


@router.post("", summary="Grade a claim, or the claims of a transcript")
def add(given: Annotated[Submission, Body(openapi_examples=_EXAMPLES)], service: ServiceDep) -> Intake:
    """A known claim gains the utterance and keeps its verdict. An outage gives the status `could_not_check`.

    This waits for the graders, which can take minutes. `POST /v1/jobs/claim-check` does the same as a job.
    """
    return submit(service, given, _progress)


@router.get("", summary="List claims", response_model=Page[ClaimSummary], responses=TSV_RESPONSE)
def claims(
    service: ServiceDep,
    wanted: Annotated[ClaimFilter, Depends()],
    listing: ListingDep,
    actor: ActorDep,
    reader: ReaderLabel = DEFAULT_READER,
) -> Page[ClaimSummary] | Response:
    """The newest first. `condition` is a slug, and `signal` a signal's id. `saved` keeps the caller's saved claims."""
    return listing.answer(list_claims(service, wanted, Follower(reader, user=actor.name)), COLUMNS, row_of)


@router.get("/feed", summary="Changes to saved claims", response_model=Page[FeedItem], responses=TSV_RESPONSE)
def changes(
    service: ServiceDep,
    listing: ListingDep,
    actor: ActorDep,
    reader: ReaderLabel = DEFAULT_READER,
    after: Annotated[int, Query(ge=0, description="The highest `number` already seen.")] = 0,
) -> Page[FeedItem] | Response:
    """The changes of verdict since each claim was saved, the newest first."""
    return listing.answer(feed(service, Follower(reader, user=actor.name), after), FEED_COLUMNS, feed_row)


@router.get("/speakers", summary="Track records", response_model=Page[TrackRecord], responses=TSV_RESPONSE)
def speakers(service: ServiceDep, listing: ListingDep) -> Page[TrackRecord] | Response:
    """Each speaker's mean evidence score, over their distinct claims that have one."""
    return listing.answer(track_records(service), SPEAKER_COLUMNS, speaker_row)


@router.get("/gates", summary="The evaluation gates")
def gates(service: ServiceDep) -> Page[GateResult]:
    """The results for the present prompts and models. `whel eval` measures them."""
    return page_of(gate_results(service))


@router.get("/{claim_id}", summary="Show a claim with its papers and its history")
def claim(claim_id: str, service: ServiceDep) -> ClaimDetail:
    """`history` stands the oldest first."""
    return show_claims(service, [claim_id])[0]


@router.post("/{claim_id}/regrade", summary="Search and grade again")
def again(claim_id: str, service: ServiceDep) -> ClaimDetail:
    """Adds an entry to the history. If the check cannot be made, the earlier verdict stands."""
    return regrade(service, [claim_id], _progress).items[0]


@router.post("/{claim_id}/saved", summary="Save a claim, or stop following it")
@needs_role(UserRole.READER)
def save(
    claim_id: str,
    saving: Annotated[Saving, Body(openapi_examples={"save": Example(value={"reader": "reader-1", "saved": True})})],
    service: ServiceDep,
    actor: ActorDep,
) -> Saved:
    """A user saves to their own list. For any other caller, `reader` is an unverified label that keeps lists apart."""
    return save_claim(service, claim_id, Follower(saving.reader, user=actor.name), saved=saving.saved)
