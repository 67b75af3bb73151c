"""Claim verdicts."""

import logging
from typing import Annotated

from fastapi import APIRouter, Body, Depends, Query, Response
from fastapi.openapi.models import Example
from pydantic import BaseModel, ConfigDict, Field

from claim_verdicts.extraction import cues_of
from claim_verdicts.feed import DEFAULT_READER, FEED_COLUMNS, FeedItem, Saved, feed, feed_row, save_claim
from claim_verdicts.gates import GateResult, gate_results
from claim_verdicts.intake import Intake, Origin, add_claim, add_transcript, regrade
from claim_verdicts.names import checked_text
from claim_verdicts.speakers import SPEAKER_COLUMNS, TrackRecord, speaker_row, track_records
from claim_verdicts.views import COLUMNS, ClaimDetail, ClaimFilter, ClaimSummary, list_claims, row_of, show_claims
from domain.errors import InputError, TooLargeError
from domain.paging import Page, page_of
from graph_service.api.dependencies import ServiceDep
from graph_service.api.listing import TSV_RESPONSE, ListingDep

router = APIRouter(prefix="/v1/claims", tags=["Claims"])

MAX_TRANSCRIPT_CHARS = 200_000

_progress = logging.getLogger("whel").debug
_EXAMPLES = {
    "claim": Example(value={"claim": "Metformin may restore ovulation in PCOS.", "speaker": "Speaker A"}),
    "transcript": Example(value={"transcript": "Guest: Danazol does not cure endometriosis.", "source": "Episode 1"}),
}


class Submission(BaseModel):
    model_config = ConfigDict(extra="forbid")

    claim: str | None = Field(default=None, description="One claim, taken word for word.")
    transcript: str | None = Field(default=None, description="Or plain text, SRT or WebVTT.")
    speaker: str | None = Field(default=None, description="Who speaks, where the transcript does not say.")
    source: str | None = Field(default=None, description="The episode or the post.")
    drug: str | None = Field(default=None, description="With `claim`: its drug, if its text does not show it.")
    condition: str | None = Field(default=None, description="With `claim`: its condition, likewise.")


class Saving(BaseModel):
    model_config = ConfigDict(extra="forbid")

    reader: str = DEFAULT_READER
    saved: bool = True


@router.post("", summary="Grade a claim, or the claims of a transcript")
def add(given: Annotated[Submission, Body(openapi_examples=_EXAMPLES)], service: ServiceDep) -> Intake:
    """A known claim gains the utterance and keeps its verdict. An outage gives the status `could_not_check`."""
    origin = Origin(given.speaker, given.source)
    if given.claim is not None and given.transcript is None:
        return add_claim(service, given.claim, origin, given.drug, given.condition, _progress)
    if given.transcript is None or given.claim is not None or given.drug or given.condition:
        raise InputError("Give either `claim`, with any of `drug` and `condition`, or `transcript`.")
    if len(given.transcript) > MAX_TRANSCRIPT_CHARS:
        raise TooLargeError(f"A transcript may have {MAX_TRANSCRIPT_CHARS:,} characters here. Use `whel claims add`.")
    checked_text(given.transcript, "transcript")
    return add_transcript(service, cues_of(given.transcript, "The transcript"), origin, _progress)


@router.get("", summary="List claims", response_model=Page[ClaimSummary], responses=TSV_RESPONSE)
def claims(
    service: ServiceDep, wanted: Annotated[ClaimFilter, Depends()], listing: ListingDep
) -> Page[ClaimSummary] | Response:
    """The newest first. `condition` is a slug, and `signal` a signal's id."""
    return listing.answer(list_claims(service, wanted), COLUMNS, row_of)


@router.get("/feed", summary="Changes to saved claims", response_model=Page[FeedItem], responses=TSV_RESPONSE)
def changes(
    service: ServiceDep,
    listing: ListingDep,
    reader: str = DEFAULT_READER,
    after: Annotated[int, Query(ge=0, description="The highest `number` already seen.")] = 0,
) -> Page[FeedItem] | Response:
    """The changes of verdict since each claim was saved, the newest first."""
    return listing.answer(feed(service, reader, after), FEED_COLUMNS, feed_row)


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
def save(
    claim_id: str,
    saving: Annotated[Saving, Body(openapi_examples={"save": Example(value={"reader": "reader-1", "saved": True})})],
    service: ServiceDep,
) -> Saved:
    """`reader` is a label that keeps feeds apart. It is not verified."""
    return save_claim(service, claim_id, saving.reader, saving.saved)
