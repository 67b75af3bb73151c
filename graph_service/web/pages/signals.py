"""The table of signals, and one signal."""

from dataclasses import asdict
from typing import Annotated, Literal

from fastapi import Depends, Request, Response

from domain.identifiers import fold
from domain.paging import page_of
from domain.signals import Aspect, Tier, ValidationStatus
from domain.support import DEFAULT_THRESHOLDS, Basis, Level, SilenceReason, Tag
from graph_service.api.dependencies import ServiceDep
from graph_service.web.diagram import EVERY_PATH, diagram_of
from graph_service.web.parameters import Offset, OrAny, Text
from graph_service.web.rendering import Link, page_router, render
from graph_service.wiring import signal_detail
from knowledge_graph.signals.search import SignalFilter, find_signals

router = page_router()
NAVIGATION = Link(20, "Signals", "/signals")

_PAGE_SIZE = 50


async def _filter(
    q: Text = "",
    drug: Text = "",
    condition: Text = "",
    tier: Annotated[Tier | None, OrAny] = None,
    validation_status: Annotated[ValidationStatus | None, OrAny] = None,
    headline_aspect: Annotated[Aspect | None, OrAny] = None,
    tag: Annotated[Tag | None, OrAny] = None,
    level: Annotated[Level | None, OrAny] = None,
    reason: Annotated[SilenceReason | None, OrAny] = None,
    basis: Annotated[Basis | None, OrAny] = None,
    circular: Annotated[bool | None, OrAny] = None,
) -> SignalFilter:
    named = condition.strip() or None, drug.strip() or None, q.strip() or None
    return SignalFilter(*named, (), tier, validation_status, headline_aspect, None, tag, level, reason, basis, circular)


@router.get("/signals")
def signals(
    request: Request,
    service: ServiceDep,
    wanted: Annotated[SignalFilter, Depends(_filter)],
    sort: Annotated[Literal["drug", "condition"] | None, OrAny] = None,
    offset: Offset = 0,
) -> Response:
    graph = service.graph()
    names = {condition.slug: condition.name for condition in graph.conditions}
    found = find_signals(graph, wanted, DEFAULT_THRESHOLDS)
    if sort:
        found.sort(key=lambda each: fold(each.drug if sort == "drug" else names[each.condition]))
    return render(
        request,
        "signals.html",
        page=page_of(found, _PAGE_SIZE, offset),
        signal_count=len(graph.signals),
        wanted=wanted,
        filters={name: value for name, value in asdict(wanted).items() if value not in (None, ())},
        slug=graph.conditions.find(wanted.condition).slug if wanted.condition else None,
        sort=sort,
        conditions=names,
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
        related=[graph.signal(each).signal for each in detail.related],
    )
