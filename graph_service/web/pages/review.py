"""The review queue. Decisions go from review.js to the API."""

from typing import Annotated

from fastapi import Request, Response

from domain.paging import page_of
from domain.review_queue import Topic
from graph_service.api.dependencies import ServiceDep
from graph_service.web.formats import plain, sentence
from graph_service.web.parameters import Offset, OrAny, Text
from graph_service.web.rendering import Link, page_router, render
from graph_service.web.words import WORDS
from knowledge_graph.decisions.items import ItemFilter, StatusFilter, list_items, show_item

router = page_router()
NAVIGATION = Link(90, "Review", "/review")

_PAGE_SIZE = 25


@router.get("/review")
def queue(
    request: Request,
    service: ServiceDep,
    status: StatusFilter = StatusFilter.OPEN,
    topic: Annotated[Topic | None, OrAny] = None,
    reason: Text = "",
    pipeline: Text = "",
    condition: Text = "",
    offset: Offset = 0,
) -> Response:
    wanted = ItemFilter(status, topic, reason or None, pipeline or None, condition or None)
    everything = list_items(service, ItemFilter(StatusFilter.ALL))
    pipelines = sorted({name for item in everything for name in item.pipelines})
    return render(
        request,
        "review.html",
        page=page_of(list_items(service, wanted), _PAGE_SIZE, offset),
        wanted=wanted,
        queue_size=len(everything),
        reasons=sorted({(item.reason, sentence(plain(item.reason))) for item in everything}),
        pipelines=[(name, WORDS["pipeline"].get(name, name)) for name in pipelines],
        conditions=sorted({(slug, slug) for item in everything for slug in item.conditions}),
    )


@router.get("/review/{item_id}")
def item(request: Request, service: ServiceDep, item_id: str) -> Response:
    return render(request, "review_item.html", item=show_item(service, item_id))
