"""Walkthroughs, and the guard that holds prose to its sources."""

from typing import Annotated

from fastapi import APIRouter, Body
from fastapi.openapi.models import Example
from pydantic import BaseModel, ConfigDict, Field

from graph_service.api.dependencies import ServiceDep
from validation.prose.inputs import MAX_SOURCES
from validation.prose.tally import ProseAudit, prose_audit
from validation.prose.verification import ProseReport, stated_source, verify_prose
from validation.prose.walkthrough import Walkthrough, write_walkthrough

router = APIRouter(prefix="/v1/prose", tags=["Prose"])

_GROUND = "Also require each sentence to be supported in meaning. Needs the `grounding` extra."
_FIRST = Example(summary="The signal with the highest score", value={"signal": "WHEL-C-001"})
_INVENTED = Example(
    summary="A sound sentence, and one with an invented figure and reference",
    value={
        "text": "The trial enrolled 120 women [S1]. Pain fell by 45% (Smith et al., 2019) [S1].",
        "sources": [{"id": "S1", "text": "We enrolled 120 women. Pain fell by 30%."}],
    },
)


class SourceText(BaseModel):
    model_config = ConfigDict(extra="forbid")

    id: str = Field(description="What sentences name it by, in square brackets.")
    text: str
    identifier: str | None = Field(None, max_length=400, description="The PMID, DOI, arXiv or NCT id that it is from.")


class ProseRequest(BaseModel):
    """Give either `sources` or `signal`."""

    model_config = ConfigDict(extra="forbid")

    text: str
    sources: list[SourceText] = Field([], max_length=MAX_SOURCES)
    signal: str | None = Field(None, description="Use the sources of this signal's walkthrough.")
    ground: bool = Field(False, description=_GROUND)


class WalkthroughRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    signal: str = Field(description="A signal's id or alias.", examples=["WHEL-C-001"])
    ground: bool = Field(False, description=_GROUND)


@router.post("/verify", summary="Hold a text to its sources")
def verify(
    service: ServiceDep, request: Annotated[ProseRequest, Body(openapi_examples={"invented": _INVENTED})]
) -> ProseReport:
    """Blocks each sentence with an unverified reference, a number that its sources lack, or no source."""
    sources = [stated_source(given.id, given.text, given.identifier) for given in request.sources]
    return verify_prose(service, request.text, sources=sources, signal_id=request.signal, ground=request.ground)


@router.post("/walkthrough", summary="Write a signal's walkthrough")
def walkthrough(
    service: ServiceDep, request: Annotated[WalkthroughRequest, Body(openapi_examples={"first": _FIRST})]
) -> Walkthrough:
    """Verifies the signal's references, asks the language model (which costs money) and guards its draft."""
    return write_walkthrough(service, request.signal, ground=request.ground)


@router.get("/audit", summary="Count what the guard has blocked")
def audit(service: ServiceDep) -> ProseAudit:
    """Over the latest walkthrough of each signal."""
    return prose_audit(service)
