"""The curation queue. Its forms post to the API."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Request, Response

from domain.paging import page_of
from domain.review_queue import ReviewItem, ReviewStatus, Topic
from graph_service.api.dependencies import ServiceDep
from graph_service.web.formats import plain, sentence
from graph_service.web.parameters import Offset, OrAny, Text
from graph_service.web.rendering import Link, page_router, render
from graph_service.web.words import WORDS
from graph_service.wiring import topic_handlers
from knowledge_graph.decisions.items import ItemFilter, StatusFilter, list_items, show_item
from knowledge_graph.decisions.pending import pending_items
from knowledge_graph.decisions.views import ItemView
from knowledge_graph.service import Service

router = page_router()
NAVIGATION = Link(90, "Curation queue", "/review")

_PAGE_SIZE = 25


@dataclass(frozen=True, slots=True)
class Card:
    item: ReviewItem
    view: ItemView
    awaits_rebuild: bool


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
    wanted = ItemFilter(status, topic, reason=reason or None, pipeline=pipeline or None, condition=condition or None)
    page = page_of(list_items(service, wanted), _PAGE_SIZE, offset)
    everything = service.workspace.review.all_items()
    pipelines = sorted({name for item in everything for name in item.pipelines})
    return render(
        request,
        "review.html",
        page=page,
        wanted=wanted,
        queue_size=len(everything),
        open_textbook_items=sum(
            item.topic is Topic.TEXTBOOK and item.status is ReviewStatus.OPEN for item in everything
        ),
        reasons=sorted({(item.reason, sentence(plain(item.reason))) for item in everything}),
        pipelines=[(name, WORDS["pipeline"].get(name, sentence(name))) for name in pipelines],
        conditions=sorted({(slug, slug) for item in everything for slug in item.conditions}),
        **_cards_and_pending(service, page.items),
    )


@router.get("/review/{item_id}")
def item(request: Request, service: ServiceDep, item_id: str) -> Response:
    return render(request, "review_item.html", **_cards_and_pending(service, [show_item(service, item_id)]))


def _cards_and_pending(service: Service, items: Sequence[ReviewItem]) -> dict[str, Any]:
    handlers = topic_handlers()
    pending = pending_items(service)
    pending_ids = {item.id for item in pending}
    cards = [
        Card(item, handlers[item.topic].describe(service, item), awaits_rebuild=item.id in pending_ids)
        for item in items
    ]
    return {"cards": cards, "pending": pending}
