"""Graph support for one pair or many, and a pair's subgraph."""

from collections.abc import Callable, Coroutine, Iterator
from dataclasses import replace
from itertools import islice
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import PlainTextResponse, StreamingResponse
from fastapi.routing import APIRoute
from pydantic import BaseModel, ConfigDict, TypeAdapter

from adapters.tables import write_tsv
from domain.paging import Page
from domain.support import DEFAULT_THRESHOLDS, Level, Support, Thresholds, parse_levels
from graph_service.api.caching import tag_answer
from graph_service.api.dependencies import ConditionQuery, DrugQuery, GraphDep, ThresholdsDep
from graph_service.api.listing import TSV_RESPONSE, tsv_response
from graph_service.api.problems import FailedPair, failed_pair
from knowledge_graph.signals.pairs import MAX_PAIRS, Unanswered, support_many
from knowledge_graph.signals.rows import SUPPORT_COLUMNS, support_row
from knowledge_graph.subgraph_prompt import DEFAULT_TOKENS, MAX_TOKENS, MIN_TOKENS, render_prompt
from knowledge_graph.support.subgraph import Subgraph

router = APIRouter(prefix="/v1", tags=["Support"])

_SUPPORT = TypeAdapter(Support)
_FAILED = TypeAdapter(FailedPair)
_ITEMS_A_CHUNK = 100


class Pair(BaseModel):
    drug: str | None = None
    condition: str | None = None


class SupportBatch(BaseModel):
    """The thresholds may be given here or in the query; these win."""

    model_config = ConfigDict(
        extra="forbid",
        json_schema_extra={"examples": [{"pairs": [{"drug": "danazol", "condition": "endometriosis"}]}]},
    )

    pairs: list[Pair]
    min_score: float | None = None
    pathway_min_score: float | None = None
    max_pathway_size: int | None = None
    levels: list[Level] | str | None = None
    max_paths: int | None = None
    interaction_min_score: float | None = None
    max_partners: int | None = None

    def override(self, thresholds: Thresholds) -> Thresholds:
        given = self.model_dump(exclude={"pairs"}, exclude_none=True)
        if self.levels is not None:
            given["levels"] = parse_levels(self.levels if isinstance(self.levels, str) else ",".join(self.levels))
        return replace(thresholds, **given)


class _QuickRoute(APIRoute):
    """Answers the plain question on the event loop: parameter checks and a thread would cost more than the answer."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        general = super().get_route_handler()

        async def handle(request: Request) -> Response:
            query = request.query_params
            graph = request.app.state.service.watched_graph()
            if graph is None or query.keys() != {"drug", "condition"}:
                return await general(request)
            tag_answer(request, graph.snapshot.id)
            return support(graph, query["drug"], query["condition"], DEFAULT_THRESHOLDS)

        return handle


def support(graph: GraphDep, drug: DrugQuery, condition: ConditionQuery, thresholds: ThresholdsDep) -> Response:
    """Whether shared biology links a drug to a condition, what that link rests on, and its direction."""
    return Response(_SUPPORT.dump_json(graph.support(drug, condition, thresholds)), media_type="application/json")


router.add_api_route("/support", support, response_model=Support, route_class_override=_QuickRoute)


@router.post(
    "/support",
    response_model=Page[Support | FailedPair],
    responses=TSV_RESPONSE,
    description=f"An item for each of up to {MAX_PAIRS:,} pairs, in order: its Support, or its `error`.",
)
def support_batch(
    graph: GraphDep, batch: SupportBatch, thresholds: ThresholdsDep, format: Literal["json", "tsv"] = "json"
) -> Response:
    pairs = [(pair.drug or "", pair.condition or "") for pair in batch.pairs]
    answers = support_many(graph, pairs, batch.override(thresholds))
    if format == "tsv":
        return tsv_response(write_tsv(SUPPORT_COLUMNS, map(support_row, answers)))
    return StreamingResponse(_streamed(answers, len(pairs)), media_type="application/json")


@router.get("/subgraph", response_model=Subgraph, responses={200: {"content": {"text/plain": {}}}})
def subgraph(
    graph: GraphDep,
    drug: DrugQuery,
    condition: ConditionQuery,
    thresholds: ThresholdsDep,
    format: Literal["json", "prompt"] = "json",
    max_tokens: Annotated[int, Query(ge=MIN_TOKENS, le=MAX_TOKENS, description="For `prompt`.")] = DEFAULT_TOKENS,
) -> Subgraph | Response:
    """The nodes and edges that bear on a pair. `format=prompt` gives the text that a scoring model sees."""
    if format == "prompt":
        return PlainTextResponse(render_prompt(graph, drug, condition, max_tokens, thresholds).text)
    return graph.subgraph(drug, condition, thresholds)


def _streamed(answers: Iterator[Support | Unanswered], total: int) -> Iterator[bytes]:
    """A whole batch with its paths can run to hundreds of megabytes, so it is never held at once."""
    yield b'{"items":['
    separator = b""
    while chunk := list(islice(answers, _ITEMS_A_CHUNK)):
        yield separator + b",".join(map(_encoded, chunk))
        separator = b","
    yield b'],"total":%d,"limit":%d,"offset":0}' % (total, total)


def _encoded(answer: Support | Unanswered) -> bytes:
    if isinstance(answer, Support):
        return _SUPPORT.dump_json(answer)
    return _FAILED.dump_json(failed_pair(answer))
