"""The table of signals, and one signal."""

from fastapi import Request, Response

from domain.paging import page_of
from domain.signal_filter import FILTER_PARAMETERS, SignalFilter
from domain.support import DEFAULT_THRESHOLDS
from graph_service.api.dependencies import ServiceDep, SignalFilterDep
from graph_service.api.parameter_warnings import parameter_warnings
from graph_service.web.diagram import EVERY_PATH, diagram_of
from graph_service.web.parameters import Offset
from graph_service.web.rendering import Link, page_router, render
from graph_service.wiring import signal_detail
from knowledge_graph.served import ServedGraph
from knowledge_graph.signals.cards import signal_card
from knowledge_graph.signals.search import find_signals

router = page_router()
NAVIGATION = Link(20, "Signals", "/signals")

_PAGE_SIZE = 50


@router.get("/signals")
def signals(request: Request, service: ServiceDep, wanted: SignalFilterDep, offset: Offset = 0) -> Response:
    graph = service.graph()
    cards = [signal_card(view) for view in find_signals(graph, wanted, DEFAULT_THRESHOLDS)]
    query = wanted.as_query()
    if wanted.condition:
        query["condition"] = [graph.conditions.find(name).slug for name in wanted.condition]
    return render(
        request,
        "signals.html",
        page=page_of(cards, _PAGE_SIZE, offset),
        signal_count=len(graph.signals),
        query=query,
        parameters=FILTER_PARAMETERS,
        conditions={condition.slug: condition.name for condition in graph.conditions},
        published=_published_choices(graph),
        guesses=[] if cards else _guesses(graph, wanted),
        ignored=parameter_warnings(request.scope),
    )


@router.get("/signals/{key:path}")
def signal(request: Request, service: ServiceDep, key: str) -> Response:
    graph = service.graph()
    detail = signal_detail(service, key, EVERY_PATH)
    condition = graph.conditions.find(detail.condition)
    return render(
        request,
        "signal.html",
        signal=detail,
        condition=condition,
        diagram=diagram_of(detail.graph_support, condition.name),
        claims={claim.id: claim for claim in detail.claims},
        related=[graph.signal(other_id).signal for other_id in detail.related],
    )


def _published_choices(graph: ServedGraph) -> dict[str, list[str]] | None:
    """The values of the publisher's open vocabularies, or None if no signal has a publisher's fields."""
    published = [graded.signal.published for graded in graph.signals if graded.signal.published]
    if not published:
        return None
    values = {
        "orange_book_supply": {fields.orange_book.supply for fields in published if fields.orange_book},
        "trial_activity": {fields.trial_status.activity for fields in published if fields.trial_status},
        "drug_class": {fields.drug_class for fields in published},
    }
    return {name: sorted(filter(None, found), key=str.casefold) for name, found in values.items()}


def _guesses(graph: ServedGraph, wanted: SignalFilter) -> list[str]:
    if not wanted.q:
        return []
    conditions = [condition.name for condition in graph.conditions.suggestions(wanted.q)]
    return conditions or [candidate.name for candidate in graph.resolver.drug(wanted.q).candidates]
