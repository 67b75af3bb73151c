"""The Cypher console. An address can fill it in, but only console.js, at a person's word, runs a query."""

import json

from fastapi import Request, Response

from domain.outside_graphs import Source
from graph_service.web.rendering import Link, page_router, render
from stores.cypher.cookbook import recipes

router = page_router()
NAVIGATION = Link(80, "Cypher", "/cypher")


@router.get("/cypher")
def console(request: Request, recipe: str = "", query: str = "") -> Response:
    cookbook = recipes()
    chosen = None if query else next((each for each in cookbook if each.id == recipe), cookbook[0])
    return render(
        request,
        "console.html",
        cookbook=cookbook,
        chosen=chosen,
        query=chosen.query if chosen else query,
        parameters=json.dumps(chosen.parameters if chosen else {}, ensure_ascii=False),
        graphs=[(source, source.label) for source in Source],
    )
