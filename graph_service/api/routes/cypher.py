"""Analysts' read-only Cypher, and the cookbook."""

from typing import Annotated, Literal

from fastapi import APIRouter, Body, Response
from fastapi.openapi.models import Example

from adapters.tables import write_tsv
from domain.paging import Page
from graph_service.api.dependencies import ServiceDep
from graph_service.api.listing import TSV_RESPONSE, ListingDep, tsv_response
from graph_service.wiring import run_cypher
from knowledge_graph.cypher.running import CypherRequest, CypherResult
from knowledge_graph.signals.rows import json_cells
from stores.cypher.cookbook import Recipe, recipes

router = APIRouter(prefix="/v1/cypher", tags=["Cypher"])

_EXAMPLES = {
    each.id: Example(summary=each.question, value={"query": each.query, "parameters": each.parameters})
    for each in recipes()
}
_RECIPE_COLUMNS = ("id", "question", "note", "query", "parameters")


@router.post("", summary="Run a read-only Cypher query", response_model=CypherResult, responses=TSV_RESPONSE)
def cypher(
    service: ServiceDep,
    request: Annotated[CypherRequest, Body(openapi_examples=_EXAMPLES)],
    format: Literal["json", "tsv"] = "json",
) -> CypherResult | Response:
    """Writes, files, URLs, procedures and several statements are refused. Time, memory and rows are capped.

    With `format=tsv`, the header `X-Truncated` says whether rows were left out.
    """
    result = run_cypher(service, request)
    if format == "json":
        return result
    response = tsv_response(write_tsv(result.columns, map(json_cells, result.rows)))
    response.headers["X-Truncated"] = str(result.truncated).lower()
    return response


@router.get("/cookbook", summary="Questions and their queries", response_model=Page[Recipe], responses=TSV_RESPONSE)
def cookbook(listing: ListingDep) -> Page[Recipe] | Response:
    """Post a recipe's `query` and `parameters` to `/v1/cypher`. Each runs on both stores."""
    return listing.answer(
        recipes(), _RECIPE_COLUMNS, lambda each: json_cells(getattr(each, n) for n in _RECIPE_COLUMNS)
    )
