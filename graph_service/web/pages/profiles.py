"""The conditions, and the pages about one condition, one drug and one gene."""

from fastapi import Request, Response

from graph_service.api.dependencies import ServiceDep
from graph_service.web.parameters import Offset
from graph_service.web.rendering import Link, page_router, render
from knowledge_graph.profiles.conditions import condition_genes, condition_profile, condition_summaries
from knowledge_graph.profiles.drugs import drug_profile
from knowledge_graph.profiles.genes import gene_profile

router = page_router()
NAVIGATION = Link(15, "Conditions", "/conditions")

_GENES_PER_PAGE = 100


@router.get("/conditions")
def conditions(request: Request, service: ServiceDep) -> Response:
    return render(request, "conditions.html", conditions=condition_summaries(service.graph()))


@router.get("/conditions/{slug}")
def condition(request: Request, service: ServiceDep, slug: str) -> Response:
    return render(request, "condition.html", condition=condition_profile(service.graph(), slug))


@router.get("/conditions/{slug}/genes")
def genes(request: Request, service: ServiceDep, slug: str, offset: Offset = 0) -> Response:
    graph = service.graph()
    page = condition_genes(graph, slug, limit=_GENES_PER_PAGE, offset=offset)
    return render(request, "condition_genes.html", condition=graph.conditions.find(slug), page=page)


@router.get("/drugs/{key:path}")
def drug(request: Request, service: ServiceDep, key: str) -> Response:
    return render(request, "drug.html", drug=drug_profile(service.graph(), key))


@router.get("/genes/{key}")
def gene(request: Request, service: ServiceDep, key: str) -> Response:
    return render(request, "gene.html", gene=gene_profile(service.graph(), key))
