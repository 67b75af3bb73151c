"""Verifying citations, and their stored audit."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Body, Query, Response
from fastapi.openapi.models import Example

from graph_service.api.dependencies import ServiceDep
from graph_service.api.listing import TSV_RESPONSE, ListingDep
from validation.citations.audit import AuditPage, CitationAudit, audit_citations
from validation.citations.inputs import CitationRequest, verify_request
from validation.citations.results import Outcome

router = APIRouter(prefix="/v1", tags=["Citations"])

_COLUMNS = ("audit", "key", "identifiers", "outcome", "mismatched", "retracted", "blocked", "canonical_id", "summary")
_EXAMPLES = {
    "fields": Example(
        summary="One reference, field by field",
        value={"references": [{"pmid": "8350884", "first_author": "Raz", "container": "N Engl J Med", "year": 1993}]},
    ),
    "prose": Example(
        summary="Prose, under a name",
        value={"name": "uti-draft", "text": "Raz et al. 1993 (PMID: 8350884) tested intravaginal estriol."},
    ),
}


@router.post("/citations", summary="Verify references against their registries")
def verify(service: ServiceDep, request: Annotated[CitationRequest, Body(openapi_examples=_EXAMPLES)]) -> CitationAudit:
    """Stores the audit and sends failures to review. A registry's outage is `could_not_check`, never an error."""
    return verify_request(service, request)


@router.get("/audit/citations", summary="The stored citation audits", response_model=AuditPage, responses=TSV_RESPONSE)
def audit(
    service: ServiceDep,
    listing: ListingDep,
    name: Annotated[str | None, Query(description="One audit, in place of all.", max_length=500)] = None,
    outcome: Outcome | None = None,
    blocked: bool | None = None,
) -> AuditPage | Response:
    """Each reference as it was last checked, with the reviewers' decisions as they stand. No registry is asked."""
    found = audit_citations(service, name, outcome, blocked)
    page = listing.answer(found.items, _COLUMNS, lambda item: [getattr(item, column) for column in _COLUMNS])
    if isinstance(page, Response):
        return page
    return replace(found, items=page.items, limit=page.limit, offset=page.offset)
