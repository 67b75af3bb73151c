"""What routes ask FastAPI for."""

from dataclasses import fields
from typing import Annotated

from fastapi import Depends, Query, Request
from fastapi.concurrency import run_in_threadpool

from domain.errors import InputError
from domain.support import DEFAULT_THRESHOLDS, MAX_PATHS, Thresholds, parse_levels
from graph_service.api.caching import tag_answer
from knowledge_graph.served import ServedGraph
from knowledge_graph.service import Service


def _bare(name: str) -> str:
    return "".join(filter(str.isalpha, name.lower()))


_SPELLINGS = {_bare(field.name): field.name for field in fields(Thresholds)}


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


async def live_graph(request: Request) -> ServedGraph:
    service: Service = request.app.state.service
    return service.watched_graph() or await run_in_threadpool(service.graph)


async def tagged_graph(request: Request) -> ServedGraph:
    """For an answer that depends on the snapshot alone, and so gets its ETag."""
    graph = await live_graph(request)
    tag_answer(request, graph.snapshot.id)
    return graph


async def _thresholds(
    request: Request,
    min_score: Annotated[
        float, Query(ge=0, le=1, description="The least association of a target with the condition.")
    ] = DEFAULT_THRESHOLDS.min_score,
    pathway_min_score: Annotated[
        float, Query(ge=0, le=1, description="The least association of a gene that shares a pathway with a target.")
    ] = DEFAULT_THRESHOLDS.pathway_min_score,
    max_pathway_size: Annotated[
        int, Query(ge=0, le=10**9, description="The most genes that a shared pathway may have.")
    ] = DEFAULT_THRESHOLDS.max_pathway_size,
    levels: Annotated[
        list[str] | None, Query(description="target, pathway or both, which is the default.", examples=[["target"]])
    ] = None,
    max_paths: Annotated[
        int, Query(ge=0, le=MAX_PATHS, description="How many paths to list. It never changes a tag.")
    ] = DEFAULT_THRESHOLDS.max_paths,
) -> Thresholds:
    # Other unknown parameters are ignored, but to ignore one of these would answer another question than was asked.
    for given in request.query_params:
        if (meant := _SPELLINGS.get(_bare(given), given)) != given:
            raise InputError(f"There is no parameter {given[:50]!r}. Write {meant}.")
    asked = DEFAULT_THRESHOLDS.levels if levels is None else parse_levels(",".join(levels))
    return Thresholds(min_score, pathway_min_score, max_pathway_size, asked, max_paths)


ServiceDep = Annotated[Service, Depends(_service)]
GraphDep = Annotated[ServedGraph, Depends(tagged_graph)]
ThresholdsDep = Annotated[Thresholds, Depends(_thresholds)]
DrugQuery = Annotated[str, Query(description="A name or an id, in any usual spelling.", examples=["danazol"])]
ConditionQuery = Annotated[str, Query(description="A slug, a name or an id.", examples=["endometriosis"])]
