"""Analysts' read-only Cypher, and the cookbook."""

from typing import Annotated, Literal

from fastapi import APIRouter, Body, Response
from fastapi.openapi.models import Example

from adapters.tables import write_tsv
from domain.paging import Page
from domain.people import UserRole
from graph_service.api.access import needs_role
from graph_service.api.dependencies import ServiceDep
from graph_service.api.listing import TSV_RESPONSE, ListingDep, tsv_response
from graph_service.wiring import run_cypher
from knowledge_graph.cypher.running import CypherRequest, CypherResult
from knowledge_graph.signals.rows import json_cells
from stores.cypher.cookbook import Recipe, recipes

router = APIRouter(prefix="/v1/cypher", tags=["Cypher"])

_EXAMPLES = {
    recipe.id: Example(summary=recipe.question, value={"query": recipe.query, "parameters": recipe.parameters})
    for recipe in recipes()
}
_RECIPE_COLUMNS = ("id", "question", "note", "query", "parameters")


@router.post("", summary="Run a read-only Cypher query", response_model=CypherResult, responses=TSV_RESPONSE)
@needs_role(UserRole.READER)
def cypher(
    service: ServiceDep,
    response: Response,
    request: Annotated[CypherRequest, Body(openapi_examples=_EXAMPLES)],
    format: Literal["json", "tsv"] = "json",
) -> CypherResult | Response:
    """It takes Neo4j's Cypher on either store. Writes, files, URLs and most procedures are refused.

    Time, memory and rows are capped. With `format=tsv`, the header `X-Truncated` says whether rows were left out.
    """
    result = run_cypher(service, request)
    truncated = {"X-Truncated": str(result.truncated).lower()}
    if format == "json":
        response.headers.update(truncated)
        return result
    table = tsv_response(write_tsv(result.columns, map(json_cells, result.rows)))
    table.headers.update(truncated)
    return table


@router.get("/cookbook", summary="Questions and their queries", response_model=Page[Recipe], responses=TSV_RESPONSE)
def cookbook(listing: ListingDep) -> Page[Recipe] | Response:
    """Post a recipe's `query` and `parameters` to `/v1/cypher`. Each runs on both stores."""
    return listing.answer(
        recipes(), _RECIPE_COLUMNS, lambda recipe: json_cells(getattr(recipe, name) for name in _RECIPE_COLUMNS)
    )
