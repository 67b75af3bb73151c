"""The curation queue."""

from typing import Annotated

from fastapi import APIRouter, Body, Depends, Response
from fastapi.openapi.models import Example
from pydantic import BaseModel, ConfigDict, Field

from domain.paging import Page, page_of
from domain.review_queue import ReviewItem
from graph_service.api.access import ActorDep
from graph_service.api.dependencies import ServiceDep
from graph_service.api.listing import TSV_RESPONSE, ListingDep, tsv_response
from graph_service.wiring import topic_handlers
from knowledge_graph.decisions.deciding import MAX_BATCH, DecidedItems, decide, with_consequences
from knowledge_graph.decisions.handlers import Ruling
from knowledge_graph.decisions.items import COLUMNS, ItemFilter, list_items, row_of, show_item
from knowledge_graph.decisions.pending import pending_items
from knowledge_graph.decisions.sssom_export import export_sssom
from knowledge_graph.decisions.sssom_import import Imported, import_sssom

router = APIRouter(prefix="/v1/review", tags=["Review"])

_BATCH = Example(
    value={
        "reviewer": "reviewer-1",
        "decisions": [
            {"item": "vitamin D", "action": "accept", "to": ["CHEMBL1042"]},
            {"item": "hormonal therapy", "action": "reject", "note": "The source does not say which."},
        ],
    }
)
_ONE_MAPPING = Example(
    value={
        "reviewer": "reviewer-1",
        "text": "subject_label\tpredicate_id\tobject_id\nspiro\tskos:exactMatch\tCHEMBL.COMPOUND:CHEMBL1393\n",
    }
)


class Batch(BaseModel):
    model_config = ConfigDict(extra="forbid")

    reviewer: str | None = Field(default=None, description="Needed unless a user is acting, whose own name is used.")
    decisions: list[Ruling] = Field(min_length=1, max_length=MAX_BATCH)


class MappingSet(BaseModel):
    model_config = ConfigDict(extra="forbid")

    reviewer: str | None = Field(default=None, description="For rows that name no author, unless a user is acting.")
    text: str = Field(description="The content of an SSSOM TSV file.")


@router.get("", summary="List the items of the curation queue", response_model=Page[ReviewItem], responses=TSV_RESPONSE)
def items(
    service: ServiceDep, wanted: Annotated[ItemFilter, Depends()], listing: ListingDep
) -> Page[ReviewItem] | Response:
    """The open items, unless `status` says otherwise. `condition` is a slug."""
    return listing.answer(list_items(service, wanted), COLUMNS, row_of)


@router.post("/decisions", summary="Accept, override, reject or undo")
def decisions(
    batch: Annotated[Batch, Body(openapi_examples={"batch": _BATCH})], service: ServiceDep, actor: ActorDep
) -> DecidedItems:
    """Records all or none, and answers 409 if an item is decided already. Names change at the next build."""
    decided = decide(service, actor.reviewer(batch.reviewer), batch.decisions, handlers=topic_handlers())
    return with_consequences(service, decided)


@router.get("/pending", summary="List the decisions that wait for a rebuild")
def pending(service: ServiceDep) -> Page[ReviewItem]:
    """The items that were decided or undone since the live graph was built. `POST /v1/jobs/rebuild` applies them."""
    return page_of(pending_items(service))


@router.get("/sssom", summary="Export decisions on names", response_class=Response, responses=TSV_RESPONSE)
def export(service: ServiceDep) -> Response:
    """The standing decisions on names, as SSSOM TSV."""
    return tsv_response(export_sssom(service))


@router.post("/sssom", summary="Import decisions on names")
def import_(
    mappings: Annotated[MappingSet, Body(openapi_examples={"one": _ONE_MAPPING})], service: ServiceDep, actor: ActorDep
) -> Imported:
    """Imports all the rows or none, and answers 409 if a name is decided otherwise here."""
    return import_sssom(service, actor.reviewer(mappings.reviewer), mappings.text, signed_in=actor.name is not None)


@router.get("/{item_id}", summary="Show an item with its history")
def item(item_id: str, service: ServiceDep) -> ReviewItem:
    """Every decision and undoing is in `history`, the oldest first."""
    return show_item(service, item_id)
