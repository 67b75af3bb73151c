"""Hypotheses for a condition, and the biology that conditions share."""

import sys
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response

from adapters.tables import write_tsv
from domain.paging import Page
from graph_service.api.dependencies import ConditionQuery, GraphDep, ThresholdsDep
from graph_service.api.listing import TSV_RESPONSE, ListingDep, tsv_response
from knowledge_graph.hypotheses.overlap import Overlap, condition_overlap
from knowledge_graph.hypotheses.results import Hypotheses, HypothesisOrder, Kind
from knowledge_graph.hypotheses.rows import HYPOTHESIS_COLUMNS, OVERLAP_COLUMNS, hypothesis_row, overlap_row
from knowledge_graph.hypotheses.search import HypothesisFilter, find_hypotheses

router = APIRouter(prefix="/v1", tags=["Hypotheses"])

_IncludeClinical = Annotated[bool, Query(description="Also count associations that come from drug trials alone.")]


async def _filter(
    drug: Annotated[str | None, Query(description="A name or an id; a class stands for its members.")] = None,
    gene: Annotated[
        str | None, Query(max_length=300, description="A symbol or an Ensembl id on a path.", examples=["ESR1"])
    ] = None,
    pathway: Annotated[str | None, Query(max_length=300, description="A Reactome id, or part of a name.")] = None,
    source_condition: Annotated[
        str | None, Query(description="Where the drug has a positive signal or an approval.", examples=["pcos"])
    ] = None,
    kind: Kind | None = None,
    untested: Annotated[bool, Query(description="Only drugs with no record here, in any form.")] = False,
    min_phase: Annotated[int, Query(ge=0, le=4, description="The least phase reached for any use; 4 is approval.")] = 0,
    ranking: Annotated[
        HypothesisOrder, Query(description="Order by path count, or by the shortlist's lines of evidence.")
    ] = HypothesisOrder.PATHS,
) -> HypothesisFilter:
    return HypothesisFilter(
        drug=drug,
        gene=gene,
        pathway=pathway,
        source_condition=source_condition,
        kind=kind,
        untested=untested,
        min_phase=min_phase,
        ranking=ranking,
    )


@router.get("/hypotheses", response_model=Hypotheses, responses=TSV_RESPONSE)
def hypotheses(
    graph: GraphDep,
    condition: ConditionQuery,
    wanted: Annotated[HypothesisFilter, Depends(_filter)],
    thresholds: ThresholdsDep,
    listing: ListingDep,
    include_clinical: _IncludeClinical = False,
) -> Hypotheses | Response:
    """Drugs that shared biology points to, by degree-weighted path count. Each is a hypothesis, not evidence."""
    limit = sys.maxsize if listing.whole else listing.limit
    found = find_hypotheses(
        graph,
        condition,
        wanted,
        thresholds,
        include_clinical=include_clinical,
        limit=limit,
        offset=listing.offset,
    )
    if listing.format == "json":
        return found
    table = write_tsv(HYPOTHESIS_COLUMNS, map(hypothesis_row, found.items))
    return tsv_response(table, total=found.total, rows=len(found.items))


@router.get("/conditions/overlap", response_model=Page[Overlap], responses=TSV_RESPONSE)
def overlap(
    graph: GraphDep,
    thresholds: ThresholdsDep,
    listing: ListingDep,
    condition: Annotated[
        list[str] | None,
        Query(max_length=100, description="One keeps its pairs; several, the pairs among them.", examples=[["pcos"]]),
    ] = None,
    include_clinical: _IncludeClinical = False,
) -> Page[Overlap] | Response:
    """For each pair of conditions, the genes and pathways that they share."""
    found = condition_overlap(graph, condition or (), thresholds, include_clinical)
    return listing.answer(found, OVERLAP_COLUMNS, overlap_row)
