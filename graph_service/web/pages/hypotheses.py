"""The Hypotheses pages: the shortlist, one mechanism's brief, mechanisms across conditions, and the list by drug."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import Depends, Query, Request, Response
from fastapi.responses import RedirectResponse

from domain.errors import InputError, NotFoundError
from graph_service.api.dependencies import ServiceDep
from graph_service.web.chains import chains_of, link_of
from graph_service.web.diagram import EVERY_PATH
from graph_service.web.parameters import Offset, Text
from graph_service.web.rendering import Link, page_router, render
from knowledge_graph.hypotheses.overlap import condition_overlap
from knowledge_graph.hypotheses.search import HypothesisFilter, find_hypotheses
from knowledge_graph.hypotheses.shortlist.comparison import DEFAULT_TOP, compare_conditions
from knowledge_graph.hypotheses.shortlist.filters import DEFAULT_FILTERS, ShortlistFilter
from knowledge_graph.hypotheses.shortlist.search import find_shortlist, mechanism_brief
from knowledge_graph.served import ServedGraph

router = page_router()
NAVIGATION = Link(40, "Hypotheses", "/hypotheses")

_PAGE_SIZE = 20
# The list by drug once stood at /hypotheses. An address with one of its own filters still leads to it.
_FILTERS_BY_DRUG = {"pathway", "source_condition", "kind", "untested", "min_phase", "include_clinical"}


async def _filter(
    include: Annotated[list[str] | None, Query(max_length=20)] = None,
    hide_standard_care: bool = False,
    no_record: bool = False,
    drug: Text = "",
    gene: Text = "",
) -> ShortlistFilter:
    return ShortlistFilter(
        include=include or [], hide_standard_care=hide_standard_care, no_record=no_record, drug=drug, gene=gene
    )


_FilterDep = Annotated[ShortlistFilter, Depends(_filter)]


@router.get("/hypotheses")
def shortlist(
    request: Request, service: ServiceDep, wanted: _FilterDep, condition: Text = "", offset: Offset = 0
) -> Response:
    if _FILTERS_BY_DRUG.intersection(request.query_params):
        return RedirectResponse(f"/hypotheses/drugs?{request.query_params}")
    graph = service.graph()

    def answer() -> dict[str, Any]:
        slug = _slug(graph, condition)
        return {"page": find_shortlist(graph, slug, wanted, limit=_PAGE_SIZE, offset=offset, max_chains=None)}

    return _with_form(request, "shortlist.html", graph, answer, wanted=wanted, condition=condition)


@router.get("/hypotheses/conditions")
def across_conditions(request: Request, service: ServiceDep, wanted: _FilterDep, condition: Text = "") -> Response:
    graph = service.graph()

    def answer() -> dict[str, Any]:
        return {"page": compare_conditions(graph, wanted), "top": DEFAULT_TOP}

    return _with_form(request, "shortlist_comparison.html", graph, answer, wanted=wanted, condition=condition)


@router.get("/hypotheses/brief/{mechanism_id}")
def brief(request: Request, service: ServiceDep, mechanism_id: str, wanted: _FilterDep, condition: Text) -> Response:
    graph = service.graph()
    page = mechanism_brief(graph, condition, mechanism_id, wanted)
    return render(request, "shortlist_brief.html", page=page, wanted=wanted, conditions=_names(graph))


@router.get("/hypotheses/drugs")
def by_drug(
    request: Request,
    service: ServiceDep,
    condition: Text = "",
    drug: Text = "",
    gene: Text = "",
    pathway: Text = "",
    source_condition: Text = "",
    kind: Text = "",
    ranking: Text = "paths",
    untested: bool = False,
    min_phase: Annotated[int, Query(ge=0, le=4)] = 0,
    include_clinical: bool = False,
    offset: Offset = 0,
) -> Response:
    graph = service.graph()
    wanted = HypothesisFilter(
        drug=drug,
        gene=gene,
        pathway=pathway,
        source_condition=source_condition,
        kind=kind.strip(),
        untested=untested,
        min_phase=min_phase,
        ranking=ranking or "paths",
    )

    def answer() -> dict[str, Any]:
        slug = _slug(graph, condition)
        page = find_hypotheses(
            graph, slug, wanted, EVERY_PATH, include_clinical=include_clinical, limit=_PAGE_SIZE, offset=offset
        )
        overlaps = condition_overlap(graph, [slug], include_clinical=include_clinical)
        return {"page": page, "overlaps": overlaps, "chains_of": chains_of, "link_of": link_of}

    form: dict[str, Any] = {"wanted": wanted, "condition": condition, "include_clinical": include_clinical}
    return _with_form(request, "hypotheses.html", graph, answer, **form)


def _with_form(
    request: Request, template: str, graph: ServedGraph, answer: Callable[[], dict[str, Any]], **form: Any
) -> Response:
    """A choice that is not valid is explained beside the form, which keeps all that was chosen."""
    context: dict[str, Any] = form | {"conditions": _names(graph), "liftable": DEFAULT_FILTERS}
    try:
        found = answer()
    except (InputError, NotFoundError) as error:
        status_code = 404 if isinstance(error, NotFoundError) else 422
        return render(request, template, status_code=status_code, page=None, error=str(error), **context)
    return render(request, template, error=None, **found, **context)


def _slug(graph: ServedGraph, condition: str) -> str:
    """The first listed condition, if none is named."""
    return (graph.conditions.find(condition) if condition.strip() else next(iter(graph.conditions))).slug


def _names(graph: ServedGraph) -> dict[str, str]:
    return {condition.slug: condition.name for condition in graph.conditions}
