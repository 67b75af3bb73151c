"""Signals, and their graph support counted by condition and by tier."""

from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Request, Response
from pydantic import BeforeValidator
from pydantic_core import to_json

from domain.identifiers import content_id
from domain.paging import Page
from domain.resolution import ResolutionStatus
from domain.signals import Aspect, Tier, ValidationStatus
from domain.support import Basis, Level, SilenceReason, Tag
from graph_service.api.caching import tag_answer
from graph_service.api.dependencies import GraphDep, ServiceDep, ThresholdsDep
from graph_service.api.listing import TSV_RESPONSE, ListingDep
from graph_service.wiring import signal_detail
from knowledge_graph.signals import tallies
from knowledge_graph.signals.rows import COVERAGE_COLUMNS, CROSSTAB_COLUMNS, SIGNAL_COLUMNS, signal_row, tally_row
from knowledge_graph.signals.search import SignalFilter, find_signals
from knowledge_graph.signals.views import SignalDetail, SignalView

router = APIRouter(prefix="/v1", tags=["Signals"])

_AnyCase = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)


async def _filter(
    condition: Annotated[str | None, Query(description="A slug, a name or an id.", examples=["pcos"])] = None,
    drug: Annotated[str | None, Query(description="Also finds the combinations and classes that hold it.")] = None,
    q: Annotated[str | None, Query(max_length=300, description="Words within a name, alias or target.")] = None,
    ids: Annotated[list[str] | None, Query(alias="id", description="Signal ids or aliases; repeat it.")] = None,
    tier: Annotated[Tier | None, _AnyCase, Query()] = None,
    validation_status: Annotated[ValidationStatus | None, _AnyCase, Query()] = None,
    headline_aspect: Annotated[Aspect | None, _AnyCase, Query()] = None,
    resolution: Annotated[ResolutionStatus | None, _AnyCase, Query()] = None,
    tag: Annotated[Tag | None, _AnyCase, Query()] = None,
    level: Annotated[Level | None, _AnyCase, Query()] = None,
    reason: Annotated[SilenceReason | None, _AnyCase, Query()] = None,
    basis: Annotated[Basis | None, _AnyCase, Query()] = None,
    circular: bool | None = None,
) -> SignalFilter:
    grade = tier, validation_status, headline_aspect, resolution
    return SignalFilter(condition, drug, q, ids or (), *grade, tag, level, reason, basis, circular)


@router.get("/signals", response_model=Page[SignalView], responses=TSV_RESPONSE)
def signals(
    graph: GraphDep, wanted: Annotated[SignalFilter, Depends(_filter)], thresholds: ThresholdsDep, listing: ListingDep
) -> Page[SignalView] | Response:
    """Signals with their grade and graph support, from the best tier down."""
    return listing.answer(find_signals(graph, wanted, thresholds), SIGNAL_COLUMNS, signal_row)


@router.get("/signals/{id}")
def signal(
    request: Request,
    service: ServiceDep,
    id: Annotated[str, Path(description="Whel's signalId, or its alias.", examples=["WHEL-C-001"])],
    thresholds: ThresholdsDep,
) -> SignalDetail:
    """One signal, with its claims, its contradictions and what outside graphs say."""
    detail = signal_detail(service, id, thresholds)
    outside = f"-{content_id(to_json(detail.validation).decode())}" if detail.validation else ""
    tag_answer(request, detail.graph_support.snapshot + outside)
    return detail


@router.get("/coverage", response_model=Page[tallies.Coverage], responses=TSV_RESPONSE)
def coverage(graph: GraphDep, thresholds: ThresholdsDep, listing: ListingDep) -> Page[tallies.Coverage] | Response:
    """For each condition, how many of its signals' interventions the graph supports."""
    return listing.answer(tallies.coverage(graph, thresholds), COVERAGE_COLUMNS, tally_row)


@router.get("/crosstab", response_model=Page[tallies.CrosstabRow], responses=TSV_RESPONSE)
def crosstab(graph: GraphDep, thresholds: ThresholdsDep, listing: ListingDep) -> Page[tallies.CrosstabRow] | Response:
    """For each tier, how many signals the graph supports. The rows add up to all signals."""
    return listing.answer(tallies.crosstab(graph, thresholds), CROSSTAB_COLUMNS, tally_row)
