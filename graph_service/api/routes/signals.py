"""Signals, and their graph support counted by condition and by tier."""

from typing import Annotated

from fastapi import APIRouter, Path, Query, Request, Response
from pydantic_core import to_json

from domain.identifiers import content_id
from domain.paging import Page, page_of
from graph_service.api.caching import tag_answer
from graph_service.api.dependencies import GraphDep, ServiceDep, SignalFilterDep, ThresholdsDep
from graph_service.api.listing import TSV_RESPONSE, ListingDep, PagingDep
from graph_service.wiring import signal_detail
from knowledge_graph.signals import tallies
from knowledge_graph.signals.cards import SignalCard, signal_card
from knowledge_graph.signals.rows import COVERAGE_COLUMNS, CROSSTAB_COLUMNS, SIGNAL_COLUMNS, signal_row, tally_row
from knowledge_graph.signals.search import find_signals
from knowledge_graph.signals.views import SignalDetail, SignalView

router = APIRouter(prefix="/v1", tags=["Signals"])


@router.get("/signals", response_model=Page[SignalView], responses=TSV_RESPONSE)
def signals(
    graph: GraphDep, wanted: SignalFilterDep, thresholds: ThresholdsDep, listing: ListingDep
) -> Page[SignalView] | Response:
    """Signals with their grade and graph support, from the best tier down. `/v1/signal-cards` is the compact view."""
    return listing.answer(find_signals(graph, wanted, thresholds), SIGNAL_COLUMNS, signal_row)


@router.get("/signal-cards")
def signal_cards(
    graph: GraphDep, wanted: SignalFilterDep, thresholds: ThresholdsDep, paging: PagingDep
) -> Page[SignalCard]:
    """The same list as `/v1/signals`, with only what a card or a row shows."""
    cards = [signal_card(view) for view in find_signals(graph, wanted, thresholds)]
    return page_of(cards, paging.limit, paging.offset)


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
def crosstab(
    graph: GraphDep,
    thresholds: ThresholdsDep,
    listing: ListingDep,
    condition: Annotated[str | None, Query(description="Count this condition's signals alone.")] = None,
) -> Page[tallies.CrosstabRow] | Response:
    """For each tier, how many signals the graph supports. The rows add up to all signals."""
    return listing.answer(tallies.crosstab(graph, thresholds, condition), CROSSTAB_COLUMNS, tally_row)
