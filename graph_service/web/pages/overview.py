"""The first page: coverage, the tier crosstab, the audits, and what the graph is made of."""

from fastapi import Request, Response

from domain.errors import StorageError
from domain.review_queue import Topic
from domain.support import DEFAULT_THRESHOLDS
from graph_service.api.dependencies import ServiceDep
from graph_service.web.rendering import Link, page_router, render
from knowledge_graph.decisions.items import ItemFilter, list_items
from knowledge_graph.profiles.conditions import condition_summaries
from knowledge_graph.signals.name_audit import audit_resolution
from knowledge_graph.signals.tallies import crosstab
from knowledge_graph.snapshots.overview import stats
from validation.citations.audit import audit_citations

router = page_router()
NAVIGATION = Link(10, "Overview", "/")


@router.get("/")
def overview(request: Request, service: ServiceDep) -> Response:
    graph = service.graph()
    conditions = condition_summaries(graph)
    citation_error = None
    try:
        citations = audit_citations(service).audits
    except StorageError as error:
        citations = ()
        citation_error = str(error)
    return render(
        request,
        "overview.html",
        signal_count=len(graph.signals),
        coverage=[condition.coverage for condition in conditions],
        gene_counts={condition.slug: condition.gene_count for condition in conditions},
        names_in_doubt=len(list_items(service, ItemFilter(topic=Topic.DRUG_NAME))),
        crosstab=crosstab(graph, DEFAULT_THRESHOLDS),
        stats=stats(graph.snapshot),
        names=audit_resolution(service, 0),
        citations=citations,
        citation_error=citation_error,
    )
