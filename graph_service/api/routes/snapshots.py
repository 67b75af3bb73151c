"""The stored snapshots, and what changed between two. Rolling back and pruning are commands only."""

from dataclasses import fields
from typing import Annotated

from fastapi import APIRouter, Query, Response

from adapters.tables import write_tsv
from domain.paging import Page
from graph_service.api.dependencies import ServiceDep
from graph_service.api.listing import TSV_RESPONSE, ListingDep, tsv_response
from knowledge_graph.signals.rows import json_cells
from knowledge_graph.snapshots.diff import diff
from knowledge_graph.snapshots.history import StoredSnapshot, list_snapshots
from knowledge_graph.snapshots.results import Diff
from knowledge_graph.snapshots.wording import CHANGE_COLUMNS, change_row

router = APIRouter(prefix="/v1", tags=["Snapshots"])

_COLUMNS = tuple(field.name for field in fields(StoredSnapshot))
_Name = Annotated[str, Query(description="`live`, `previous`, or an id or its start.", examples=["live"])]


@router.get("/snapshots", response_model=Page[StoredSnapshot], responses=TSV_RESPONSE)
def snapshots(service: ServiceDep, listing: ListingDep) -> Page[StoredSnapshot] | Response:
    """The live snapshot, then the others from the one that was live last."""
    return listing.answer(
        list_snapshots(service), _COLUMNS, lambda stored: json_cells(getattr(stored, name) for name in _COLUMNS)
    )


@router.get("/diff", summary="What changed between two snapshots", response_model=Diff, responses=TSV_RESPONSE)
def changes(
    service: ServiceDep, listing: ListingDep, before: _Name = "previous", after: _Name = "live"
) -> Diff | Response:
    """The signals whose tag, basis, direction or tier differs, each with what caused it."""
    limit = None if listing.whole else listing.limit
    found = diff(service, before, after, limit, listing.offset)
    if listing.format == "json":
        return found
    table = write_tsv(CHANGE_COLUMNS, map(change_row, found.items))
    return tsv_response(table, total=found.total, rows=len(found.items))
