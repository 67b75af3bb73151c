"""The shortlist of mechanisms for a condition, and mechanisms set against all the conditions."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query, Response

from domain.paging import DEFAULT_LIMIT, MAX_LIMIT, Page, page_of
from domain.support import MAX_PATHS
from graph_service.api.dependencies import ConditionQuery, GraphDep
from knowledge_graph.hypotheses.shortlist.comparison import DEFAULT_TOP, compare_conditions
from knowledge_graph.hypotheses.shortlist.filters import ALL, DEFAULT_FILTERS, ShortlistFilter
from knowledge_graph.hypotheses.shortlist.results import MechanismAcrossConditions, Shortlist
from knowledge_graph.hypotheses.shortlist.search import DEFAULT_CHAINS, find_shortlist
from knowledge_graph.hypotheses.shortlist.tables import shortlist_tsv, shortlist_xlsx

router = APIRouter(prefix="/v1", tags=["Hypotheses"])

_MEDIA_TYPES = {
    "tsv": "text/tab-separated-values",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_DOWNLOADS: dict[int | str, dict[str, Any]] = {
    200: {"content": {media_type: {"schema": {"type": "string"}} for media_type in _MEDIA_TYPES.values()}}
}

_Include = Annotated[
    list[str] | None,
    Query(
        max_length=20,
        description=f"The default filters to lift: {', '.join(DEFAULT_FILTERS)}, or {ALL}.",
        examples=[["not_approved"]],
    ),
]
_HideStandardCare = Annotated[bool, Query(description="Hide mechanisms with a drug approved for the condition.")]
_NoRecord = Annotated[bool, Query(description="Only drugs with no signal, trial or approval here, in any form.")]


async def _filter(
    include: _Include = None,
    hide_standard_care: _HideStandardCare = False,
    no_record: _NoRecord = False,
    drug: Annotated[
        str | None, Query(max_length=300, description="A name or an id; a class stands for its members.")
    ] = None,
    gene: Annotated[str | None, Query(max_length=300, description="A target's symbol or Ensembl id.")] = None,
) -> ShortlistFilter:
    return ShortlistFilter(
        include=include or (), hide_standard_care=hide_standard_care, no_record=no_record, drug=drug, gene=gene
    )


@router.get("/shortlist", response_model=Shortlist, responses=_DOWNLOADS)
def shortlist(
    graph: GraphDep,
    condition: ConditionQuery,
    wanted: Annotated[ShortlistFilter, Depends(_filter)],
    limit: Annotated[
        int | None,
        Query(ge=1, le=MAX_LIMIT, description=f"Without it, JSON holds {DEFAULT_LIMIT} and a download holds all."),
    ] = None,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
    max_chains: Annotated[int, Query(ge=0, le=MAX_PATHS, description="How many chains a row lists.")] = DEFAULT_CHAINS,
    file_format: Annotated[Literal["json", "tsv", "xlsx"], Query(alias="format")] = "json",
) -> Shortlist | Response:
    """Mechanisms worth a closer look, with their drugs, direction and warnings. Each is a hypothesis, not evidence."""
    if file_format == "json":
        limit = limit or DEFAULT_LIMIT
    found = find_shortlist(graph, condition, wanted, limit=limit, offset=offset, max_chains=max_chains)
    if file_format == "json":
        return found
    headers = {
        "Content-Disposition": f'attachment; filename="shortlist-{found.condition}.{file_format}"',
        "X-Total-Count": str(found.total),
    }
    if len(found.items) < found.total:
        headers["X-Truncated"] = "true"
    table = shortlist_tsv(found) if file_format == "tsv" else shortlist_xlsx(found)
    return Response(table, media_type=_MEDIA_TYPES[file_format], headers=headers)


@router.get("/shortlist/comparison")
def comparison(
    graph: GraphDep,
    include: _Include = None,
    hide_standard_care: _HideStandardCare = False,
    no_record: _NoRecord = False,
    top: Annotated[int, Query(ge=1, le=100, description="How far down each shortlist to look.")] = DEFAULT_TOP,
) -> Page[MechanismAcrossConditions]:
    """The leading mechanisms against every condition: where each works, and where it is only a lead."""
    wanted = ShortlistFilter(include=include or (), hide_standard_care=hide_standard_care, no_record=no_record)
    return page_of(compare_conditions(graph, wanted, top))
