"""The first page: coverage, the tier crosstab, the audits, and what the graph is made of."""

from fastapi import Request, Response

from domain.errors import StorageError
from domain.support import DEFAULT_THRESHOLDS
from graph_service.api.dependencies import ServiceDep
from graph_service.web.rendering import Link, page_router, render
from knowledge_graph.signals.name_audit import audit_resolution
from knowledge_graph.signals.tallies import coverage, crosstab
from knowledge_graph.snapshots.overview import stats
from validation.citations.audit import audit_citations

router = page_router()
NAVIGATION = Link(10, "Overview", "/")


@router.get("/")
def overview(request: Request, service: ServiceDep) -> Response:
    graph = service.graph()
    try:
        citations, citation_error = audit_citations(service).audits, None
    except StorageError as error:
        citations, citation_error = (), str(error)
    return render(
        request,
        "overview.html",
        signal_count=len(graph.signals),
        coverage=coverage(graph, DEFAULT_THRESHOLDS),
        crosstab=crosstab(graph, DEFAULT_THRESHOLDS),
        stats=stats(graph.snapshot),
        names=audit_resolution(service, 0),
        citations=citations,
        citation_error=citation_error,
    )
