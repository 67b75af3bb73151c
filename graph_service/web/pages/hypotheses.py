"""Hypotheses for a condition, kept apart from the evidence, and the biology that conditions share."""

from typing import Annotated

from fastapi import Query, Request, Response

from graph_service.api.dependencies import ServiceDep
from graph_service.web.chains import chains_of, link_of
from graph_service.web.diagram import EVERY_PATH
from graph_service.web.parameters import Offset, OrAny, Text
from graph_service.web.rendering import Link, page_router, render
from knowledge_graph.hypotheses.overlap import condition_overlap
from knowledge_graph.hypotheses.results import Kind
from knowledge_graph.hypotheses.search import HypothesisFilter, find_hypotheses

router = page_router()
NAVIGATION = Link(40, "Hypotheses", "/hypotheses")

_PAGE_SIZE = 20


@router.get("/hypotheses")
def hypotheses(
    request: Request,
    service: ServiceDep,
    condition: Text = "",
    drug: Text = "",
    gene: Text = "",
    pathway: Text = "",
    source_condition: Text = "",
    kind: Annotated[Kind | None, OrAny] = None,
    untested: bool = False,
    min_phase: Annotated[int, Query(ge=0, le=4)] = 0,
    include_clinical: bool = False,
    offset: Offset = 0,
) -> Response:
    graph = service.graph()
    slug = (graph.conditions.find(condition) if condition.strip() else next(iter(graph.conditions))).slug
    wanted = HypothesisFilter(drug, gene, pathway, source_condition, kind, untested, min_phase)
    return render(
        request,
        "hypotheses.html",
        page=find_hypotheses(graph, slug, wanted, EVERY_PATH, include_clinical, _PAGE_SIZE, offset),
        overlaps=condition_overlap(graph, [slug], include_clinical=include_clinical),
        wanted=wanted,
        include_clinical=include_clinical,
        conditions={each.slug: each.name for each in graph.conditions},
        chains_of=chains_of,
        link_of=link_of,
    )
