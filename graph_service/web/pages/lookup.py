"""Looking up any drug, for one condition or for all."""

from dataclasses import replace
from typing import Any, Literal

from fastapi import Request, Response

from domain.effect_direction import DirectionCall
from domain.errors import NotFoundError
from domain.grades import GradedSignal
from domain.identifiers import parse_drug_id
from domain.resolution import EntityKind
from domain.signal_filter import SignalFilter
from domain.support import DEFAULT_THRESHOLDS, MAX_PATHS, Thresholds
from graph_service.api.dependencies import ServiceDep, ThresholdsDep
from graph_service.web.diagram import diagram_of
from graph_service.web.formats import drug_name
from graph_service.web.parameters import Text
from graph_service.web.rendering import Link, page_router, render
from graph_service.web.suggestions import Suggestion, suggest_conditions, suggest_drugs
from knowledge_graph.served import ServedGraph
from knowledge_graph.signals.cards import signal_card, support_brief
from knowledge_graph.signals.search import find_signals

router = page_router()
NAVIGATION = Link(30, "Look up", "/lookup")

_EXAMPLES = 4


@router.get("/lookup")
def lookup(
    request: Request, service: ServiceDep, thresholds: ThresholdsDep, drug: Text = "", condition: Text = ""
) -> Response:
    graph = service.graph()
    drug = drug.strip()
    condition = condition.strip()
    form: dict[str, Any] = {
        "drug": _heading(graph, drug),
        "asked_condition": condition,
        "thresholds": thresholds,
        "adjusted": thresholds != DEFAULT_THRESHOLDS,
        "conditions": {listed.slug: listed.name for listed in graph.conditions},
    }
    if not drug:
        return render(request, "lookup.html", **form, examples=_examples(graph))
    try:
        return render(request, "lookup.html", **form, **_answer(graph, drug, condition, thresholds))
    except NotFoundError as error:
        guesses = graph.conditions.suggestions(condition)
        return render(request, "lookup.html", status_code=404, **form, unlisted=str(error), guesses=guesses)


@router.get("/lookup/suggestions/{kind}")
def suggestions(service: ServiceDep, kind: Literal["drug", "condition"], q: Text = "") -> list[Suggestion]:
    return (suggest_drugs if kind == "drug" else suggest_conditions)(service.graph(), q)


def _heading(graph: ServedGraph, asked: str) -> str:
    """What was typed, unless that is an id: then the drug's name, provided that it leads back to the same drug."""
    resolution = graph.resolver.drug(asked)
    if parse_drug_id(asked) and resolution.kind is EntityKind.DRUG:
        name = drug_name(graph.drugs[resolution.ids[0]].name)
        if graph.resolver.drug(name).ids == resolution.ids:
            return name
    return asked


def _examples(graph: ServedGraph) -> list[GradedSignal]:
    """Each condition's best signal that the graph supports and does not call opposed."""
    best: dict[str, GradedSignal] = {}
    for graded in graph.signals:
        support = graph.support_of(graded)
        if support.level and support.direction.call is not DirectionCall.OPPOSED:
            best.setdefault(graded.condition.slug, graded)
    return list(best.values())[:_EXAMPLES]


def _answer(graph: ServedGraph, drug: str, asked_condition: str, thresholds: Thresholds) -> dict[str, Any]:
    found = find_signals(graph, SignalFilter.of(condition=asked_condition, drug=drug), thresholds)
    resolution = graph.resolver.drug(drug)
    answer: dict[str, Any] = {
        "resolution": resolution,
        "parts": [graph.drugs[drug_id] for drug_id in resolution.ids],
        "signals": [signal_card(view) for view in found],
    }
    if not asked_condition:
        supports = [graph.support(drug, listed.slug, thresholds) for listed in graph.conditions]
        return answer | {"supports": supports, "briefs": [support_brief(support) for support in supports]}
    condition = graph.conditions.find(asked_condition)
    support = graph.support(drug, condition.slug, replace(thresholds, max_paths=MAX_PATHS))
    return answer | {"condition": condition, "support": support, "diagram": diagram_of(support, condition.name)}
