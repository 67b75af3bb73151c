"""Looking up any drug, for one condition or for all."""

from dataclasses import replace
from typing import Any, Literal

from fastapi import Request, Response

from domain.errors import NotFoundError
from domain.support import DEFAULT_THRESHOLDS, MAX_PATHS, Thresholds
from graph_service.api.dependencies import ServiceDep, ThresholdsDep
from graph_service.web.diagram import diagram_of
from graph_service.web.parameters import Text
from graph_service.web.rendering import Link, page_router, render
from graph_service.web.suggestions import Suggestion, suggest_conditions, suggest_drugs
from knowledge_graph.served import ServedGraph
from knowledge_graph.signals.search import SignalFilter, find_signals

router = page_router()
NAVIGATION = Link(30, "Look up", "/lookup")

_EXAMPLES = 4


@router.get("/lookup")
def lookup(
    request: Request, service: ServiceDep, thresholds: ThresholdsDep, drug: Text = "", condition: Text = ""
) -> Response:
    graph, drug, condition = service.graph(), drug.strip(), condition.strip()
    form: dict[str, Any] = {
        "drug": drug,
        "asked_condition": condition,
        "thresholds": thresholds,
        "adjusted": thresholds != DEFAULT_THRESHOLDS,
        "conditions": {each.slug: each.name for each in graph.conditions},
    }
    if not drug:
        supported = {each.condition.slug: each for each in reversed(graph.signals) if graph.support_of(each).level}
        return render(request, "lookup.html", **form, examples=list(supported.values())[:_EXAMPLES])
    try:
        return render(request, "lookup.html", **form, **_answer(graph, drug, condition, thresholds))
    except NotFoundError as error:
        return render(request, "lookup.html", status_code=404, **form, unlisted=str(error))


@router.get("/lookup/suggestions/{kind}")
def suggestions(service: ServiceDep, kind: Literal["drug", "condition"], q: Text = "") -> list[Suggestion]:
    return (suggest_drugs if kind == "drug" else suggest_conditions)(service.graph(), q)


def _answer(graph: ServedGraph, drug: str, asked: str, thresholds: Thresholds) -> dict[str, Any]:
    answer: dict[str, Any] = {
        "resolution": graph.resolver.drug(drug),
        "signals": find_signals(graph, SignalFilter(condition=asked, drug=drug), thresholds),
    }
    if not asked:
        return answer | {"supports": [graph.support(drug, each.slug, thresholds) for each in graph.conditions]}
    condition = graph.conditions.find(asked)
    support = graph.support(drug, condition.slug, replace(thresholds, max_paths=MAX_PATHS))
    return answer | {"condition": condition, "support": support, "diagram": diagram_of(support, condition.name)}
