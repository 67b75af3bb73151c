"""The drug and the condition that a claim is about."""

from dataclasses import dataclass

from claim_verdicts.rules.ranking import Question, is_named
from claim_verdicts.rules.terms import terms
from claim_verdicts.vocabulary import CanonicalClaim, Entry
from domain.conditions import Condition
from domain.grades import GradedSignal
from domain.identifiers import fold
from domain.resolution import EntityKind, Resolution, ResolutionStatus
from knowledge_graph.served import ServedGraph
from knowledge_graph.service import Service
from knowledge_graph.subgraph_prompt import render_prompt
from validation.grounding.drug_names import named_drugs
from validation.grounding.registry import drug_finder


@dataclass(frozen=True, slots=True)
class Subject:
    """`drug_ids`, `condition` and `subgraph` are empty for whatever does not resolve."""

    question: Question
    drug: str | None = None
    drug_ids: tuple[str, ...] = ()
    condition: Condition | None = None
    subgraph: str | None = None


def built_graph(service: Service) -> ServedGraph | None:
    """Claims can be graded before anything is built."""
    return service.graph() if service.workspace.snapshots.current_id() else None


def subject_of(service: Service, claim: CanonicalClaim) -> Subject:
    """A name that was not given is taken from the claim's text, if that names just one."""
    graph = built_graph(service)
    drug = claim.drug or _only_drug(service, graph, claim.text)
    if graph is None:
        return Subject(Question(claim.text, _names(drug), _names(claim.condition)), drug)
    resolution = graph.resolver.drug(drug) if drug else None
    resolved = resolution if resolution and resolution.status is ResolutionStatus.RESOLVED else None
    condition = graph.conditions.get(claim.condition) if claim.condition else _only_condition(graph, claim.text)
    question = Question(
        claim.text,
        _names(*(_drug_names(graph, resolved) if resolved else ()), drug),
        _names(*(_condition_names(condition) if condition else ()), claim.condition),
    )
    subgraph = render_prompt(graph, drug, condition.slug).text if drug and resolved and condition else None
    return Subject(question, drug, resolved.ids if resolved else (), condition, subgraph)


def standing_alone(service: Service, text: str, drug: str | None, condition: str | None) -> str:
    """ "It does not work" is another claim for each drug, so the text gains the names that it lacks."""
    question, held = subject_of(service, CanonicalClaim("", text, drug, condition)).question, set(terms(text))
    given = ((drug, question.drug_names), (condition, question.condition_names))
    lacking = [name for name, names in given if name and not is_named(names, held)]
    return f"{text} [about {', '.join(lacking)}]" if lacking else text


def linked_signals(graph: ServedGraph | None, entry: Entry) -> list[GradedSignal]:
    if graph is None or not entry.drug_ids:
        return []
    ids = set(entry.drug_ids)
    return [one for one in graph.signals if one.condition.slug == entry.condition and set(one.resolution.ids) == ids]


def _only_drug(service: Service, graph: ServedGraph | None, text: str) -> str | None:
    found = named_drugs(text, drug_finder(service))
    if graph and len(found) > 1:
        named = (one.signal.drug for one in graph.signals if one.resolution.kind is EntityKind.COMBINATION)
        if combination := next((name for name in named if fold(name) in fold(text)), None):
            return combination
    if graph and not found:
        held = set(terms(text))
        # Classes and supplements have no mark in their names, but the signals name those that matter here.
        found = {
            one.signal.drug: frozenset(one.resolution.ids)
            for one in graph.signals
            if one.resolution.ids and is_named([one.signal.drug], held)
        }
    return min(found, key=len) if len(set(found.values())) == 1 else None


def _only_condition(graph: ServedGraph, text: str) -> Condition | None:
    held = set(terms(text))
    found = [condition for condition in graph.conditions if is_named(_condition_names(condition), held)]
    return found[0] if len(found) == 1 else None


def _drug_names(graph: ServedGraph, drug: Resolution) -> tuple[str, ...]:
    """A paper on one member concerns a class, but one on a part does not concern a combination."""
    members = [graph.drugs[drug_id].name for drug_id in drug.ids if drug_id in graph.drugs]
    if drug.kind is EntityKind.DRUG:
        return (*members, drug.name)
    return (drug.name, *members) if drug.kind is EntityKind.CLASS else (drug.name, " ".join(members))


def _condition_names(condition: Condition) -> tuple[str, ...]:
    return (condition.name, condition.slug, *condition.aliases)


def _names(*names: str | None) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name.casefold() for name in names if name))
