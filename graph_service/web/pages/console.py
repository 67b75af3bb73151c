"""The Cypher console. An address can fill it in, but only console.js, at a person's word, runs a query."""

import json

from fastapi import Request, Response

from domain.errors import WhelError
from domain.outside_graphs import Source
from graph_service.api.dependencies import ServiceDep
from graph_service.web.rendering import Link, page_router, render
from knowledge_graph.service import Service
from stores.cypher.cookbook import recipes
from stores.cypher.dialect.catalog import Catalog
from stores.embedded import stored_graph
from stores.outside_graphs import schema as outside

router = page_router()
NAVIGATION = Link(80, "Cypher", "/cypher")


@router.get("/cypher")
def console(
    request: Request, service: ServiceDep, recipe: str = "", query: str = "", parameters: str = "{}", graph: str = ""
) -> Response:
    cookbook = recipes()
    chosen = None if query else next((listed for listed in cookbook if listed.id == recipe), cookbook[0])
    return render(
        request,
        "console.html",
        cookbook=cookbook,
        chosen=chosen,
        query=chosen.query if chosen else query,
        parameters=json.dumps(chosen.parameters, ensure_ascii=False) if chosen else parameters,
        graph=graph,
        graphs=[(source, source.label) for source in Source],
        catalog=_main_catalog(service),
        outside_schema=outside.SCHEMA,
    )


def _main_catalog(service: Service) -> Catalog | None:
    """An outside graph can be queried before any snapshot is built."""
    try:
        return stored_graph(service.graph().snapshot).catalog
    except WhelError:
        return None
