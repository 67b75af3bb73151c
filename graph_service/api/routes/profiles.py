"""Conditions, drugs and genes: what a page about each needs, in one call."""

from typing import Annotated

from fastapi import APIRouter, Path

from domain.paging import Page, page_of
from graph_service.api.dependencies import GraphDep
from graph_service.api.listing import PagingDep
from knowledge_graph.profiles import conditions, drugs, genes
from knowledge_graph.profiles.parts import GeneConditionLink

router = APIRouter(prefix="/v1", tags=["Conditions, drugs and genes"])

_Slug = Annotated[str, Path(description="A slug, a name or an id.", examples=["pcos"])]


@router.get("/conditions")
def list_conditions(graph: GraphDep, paging: PagingDep) -> Page[conditions.ConditionSummary]:
    """The conditions that the graph covers, with their counts."""
    return page_of(conditions.condition_summaries(graph), paging.limit, paging.offset)


@router.get("/conditions/{slug}")
def condition(graph: GraphDep, slug: _Slug) -> conditions.ConditionProfile:
    """A condition with the cards of all its signals, its strongest genes and its approved drugs."""
    return conditions.condition_profile(graph, slug)


@router.get("/conditions/{slug}/genes")
def condition_genes(graph: GraphDep, slug: _Slug, paging: PagingDep) -> Page[GeneConditionLink]:
    """The genes that are linked to a condition, from the strongest link down."""
    return conditions.condition_genes(graph, slug, limit=paging.limit, offset=paging.offset)


@router.get("/drugs/{id}")
def drug(
    graph: GraphDep, id: Annotated[str, Path(description="Any id or name of one drug.", examples=["CHEMBL1431"])]
) -> drugs.DrugProfile:
    """A drug with its warnings, its actions, its standing in every condition and its signals."""
    return drugs.drug_profile(graph, id)


@router.get("/genes/{id}")
def gene(
    graph: GraphDep, id: Annotated[str, Path(description="A symbol or an Ensembl id.", examples=["ESR1"])]
) -> genes.GeneProfile:
    """A gene with its links to the conditions, the drugs that act on it and their signals."""
    return genes.gene_profile(graph, id)
