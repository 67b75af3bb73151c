"""Resolving names, and the audit of how the signals' names resolved."""

from typing import Annotated, Literal

from fastapi import APIRouter, Body, Query, Response
from fastapi.openapi.models import Example
from pydantic import BaseModel, ConfigDict, Field

from adapters.tables import write_tsv
from domain.paging import MAX_LIMIT, Page, page_of
from domain.resolution import Resolution
from graph_service.api.dependencies import ServiceDep
from graph_service.api.listing import TSV_RESPONSE, tsv_response
from knowledge_graph.resolution.names import COLUMNS, NameType, resolve_names, row_of
from knowledge_graph.signals.name_audit import ResolutionAudit, audit_resolution

router = APIRouter(prefix="/v1", tags=["Names"])

MAX_NAMES = 10_000
_EXAMPLES = {
    "drugs": Example(value={"kind": "drug", "names": ["Metformin HCl 500 mg", "Prempro", "SSRIs", "acupuncture"]}),
    "conditions": Example(value={"kind": "condition", "names": ["PCOS", "EFO_0001065"]}),
}


class ResolveRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    kind: NameType = NameType.DRUG
    names: list[str] = Field(max_length=MAX_NAMES)


@router.post(
    "/resolve", summary="Resolve names to identifiers", response_model=Page[Resolution], responses=TSV_RESPONSE
)
def resolve(
    request: Annotated[ResolveRequest, Body(openapi_examples=_EXAMPLES)],
    service: ServiceDep,
    format: Literal["json", "tsv"] = "json",
) -> Page[Resolution] | Response:
    """One answer for each name, in order. A near match is only ever a candidate. Nothing is stored or queued."""
    found = resolve_names(service.resolver(), request.kind, request.names)
    if format == "tsv":
        return tsv_response(write_tsv(COLUMNS, map(row_of, found)))
    return page_of(found)


@router.get("/audit/resolution", summary="How well the signals' names resolved")
def audit(service: ServiceDep, sample: Annotated[int, Query(ge=0, le=MAX_LIMIT)] = 20) -> ResolutionAudit:
    """Rates count distinct names. `sample` is the number of unresolved names to show."""
    return audit_resolution(service, sample)
