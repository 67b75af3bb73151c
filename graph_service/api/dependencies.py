"""What routes ask FastAPI for."""

from dataclasses import fields
from typing import Annotated

from fastapi import Depends, Query, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import BeforeValidator

from domain.errors import InputError
from domain.signal_filter import FilterParameter, SignalFilter
from domain.support import DEFAULT_THRESHOLDS, MAX_PATHS, Thresholds, parse_levels
from graph_service.api.caching import tag_answer
from graph_service.signal_parameters import value_or_list, with_signal_filter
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
        list[str] | None,
        Query(
            description="Any of target, interaction and pathway. The default is target and pathway.",
            examples=[["target"]],
        ),
    ] = None,
    max_paths: Annotated[
        int, Query(ge=0, le=MAX_PATHS, description="How many paths to list. It never changes a tag.")
    ] = DEFAULT_THRESHOLDS.max_paths,
    interaction_min_score: Annotated[
        float, Query(ge=0, le=1, description="The least association of a gene that interacts with a target.")
    ] = DEFAULT_THRESHOLDS.interaction_min_score,
    max_partners: Annotated[
        int, Query(ge=0, le=10**9, description="The most partners that an interacting gene may have. More make a hub.")
    ] = DEFAULT_THRESHOLDS.max_partners,
) -> Thresholds:
    # Other unknown parameters are ignored, but to ignore one of these would answer another question than was asked.
    for given in request.query_params:
        meant = _SPELLINGS.get(_bare(given), given)
        if meant != given:
            message = f"There is no parameter {given[:50]!r}. Write {meant}."
            raise InputError(message, code="unknown_parameter", fields=(given[:50],))
    try:
        return Thresholds(
            min_score=min_score,
            pathway_min_score=pathway_min_score,
            max_pathway_size=max_pathway_size,
            levels=DEFAULT_THRESHOLDS.levels if levels is None else parse_levels(",".join(levels)),
            max_paths=max_paths,
            interaction_min_score=interaction_min_score,
            max_partners=max_partners,
        )
    except InputError as error:  # FastAPI has checked the numbers already
        raise InputError(str(error), fields=("levels",)) from None


def _filter_query(parameter: FilterParameter) -> object:
    def read(given: object) -> object:
        if parameter.value_type is bool:  # a form sends "Any" as an empty value; Pydantic reads the rest
            return given or None
        return parameter.read(given)

    return Annotated[value_or_list(parameter), BeforeValidator(read), Query(description=parameter.description)]


@with_signal_filter(_filter_query)
def _signal_filter(wanted: SignalFilter) -> SignalFilter:
    return wanted


ServiceDep = Annotated[Service, Depends(_service)]
GraphDep = Annotated[ServedGraph, Depends(tagged_graph)]
SignalFilterDep = Annotated[SignalFilter, Depends(_signal_filter)]
ThresholdsDep = Annotated[Thresholds, Depends(_thresholds)]
DrugQuery = Annotated[str, Query(description="A name or an id, in any usual spelling.", examples=["danazol"])]
ConditionQuery = Annotated[str, Query(description="A slug, a name or an id.", examples=["endometriosis"])]
