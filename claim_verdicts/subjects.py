"""The drug and the condition that a claim is about."""

from dataclasses import dataclass

from claim_verdicts.rules.ranking import Question, is_named
from claim_verdicts.rules.terms import terms
from claim_verdicts.vocabulary import CanonicalClaim, Entry
from domain.conditions import Condition
from domain.grades import GradedSignal
from domain.identifiers import fold
from domain.resolution import EntityKind, Resolution, ResolutionStatus
from domain.support import Support
from knowledge_graph.served import ServedGraph
from knowledge_graph.service import Service
from knowledge_graph.subgraph_prompt import render_prompt
from validation.grounding.drug_names import named_drugs
from validation.grounding.registry import drug_finder


@dataclass(frozen=True, slots=True)
class Subject:
    """`drug_ids`, `condition` and `subgraph` are empty for whatever does not resolve.

    `drugs_named` holds each word of the claim that reads as a drug, if only by its ending.
    """

    question: Question
    drug: str | None = None
    drug_ids: tuple[str, ...] = ()
    condition: Condition | None = None
    subgraph: str | None = None
    drugs_named: tuple[str, ...] = ()


def built_graph(service: Service) -> ServedGraph | None:
    """Claims can be graded before anything is built."""
    return service.graph() if service.workspace.snapshots.current_id() else None


def subject_of(service: Service, claim: CanonicalClaim) -> Subject:
    """A name that was not given is taken from the claim's text, if that names just one."""
    graph = built_graph(service)
    drugs_named = named_drugs(claim.text, drug_finder(service))
    drug = claim.drug or _only_drug(graph, claim.text, drugs_named)
    if graph is None:
        question = Question(claim.text, _names(drug), _names(claim.condition))
        return Subject(question, drug, drugs_named=tuple(drugs_named))
    resolution = graph.resolver.drug(drug) if drug else None
    resolved = resolution if resolution and resolution.status is ResolutionStatus.RESOLVED else None
    condition = graph.conditions.get(claim.condition) if claim.condition else _only_condition(graph, claim.text)
    question = Question(
        claim.text,
        _names(*(_drug_names(graph, resolved) if resolved else ()), drug),
        _names(*(_condition_names(condition) if condition else ()), claim.condition),
    )
    subgraph = render_prompt(graph, drug, condition.slug).text if drug and resolved and condition else None
    return Subject(
        question,
        drug,
        drug_ids=resolved.ids if resolved else (),
        condition=condition,
        subgraph=subgraph,
        drugs_named=tuple(drugs_named),
    )


def standing_alone(service: Service, text: str, drug: str | None, condition: str | None) -> str:
    """ "It does not work" is another claim for each drug, so the text gains the names that it lacks."""
    question = subject_of(service, CanonicalClaim("", text, drug, condition)).question
    held = set(terms(text))
    given = ((drug, question.drug_names), (condition, question.condition_names))
    lacking = [name for name, names in given if name and not is_named(names, held)]
    return f"{text} [about {', '.join(lacking)}]" if lacking else text


def linked_signals(graph: ServedGraph | None, entry: Entry) -> list[GradedSignal]:
    if graph is None or not entry.drug_ids:
        return []
    ids = set(entry.drug_ids)
    return [
        graded
        for graded in graph.signals
        if graded.condition.slug == entry.condition and set(graded.resolution.ids) == ids
    ]


def graph_support(graph: ServedGraph | None, entry: Entry) -> Support | None:
    """What shared biology says of the claim's drug and condition. A class or a combination needs a signal."""
    if graph is None or entry.condition is None or graph.conditions.get(entry.condition) is None:
        return None
    signals = linked_signals(graph, entry)
    if signals:
        return graph.support_of(signals[0])
    if len(entry.drug_ids) == 1 and entry.drug_ids[0] in graph.drugs:
        return graph.support(entry.drug_ids[0], entry.condition)
    return None


def _only_drug(graph: ServedGraph | None, text: str, found: dict[str, frozenset[str]]) -> str | None:
    """`found` has the text's drug names with their ids, so that a brand and its generic name count as one drug."""
    if graph and len(found) > 1:
        for graded in graph.signals:
            if graded.resolution.kind is EntityKind.COMBINATION and fold(graded.signal.drug) in fold(text):
                return graded.signal.drug
    if graph and not found:
        held = set(terms(text))
        # Classes and supplements have no mark in their names, but the signals name those that matter here.
        found = {
            graded.signal.drug: frozenset(graded.resolution.ids)
            for graded in graph.signals
            if graded.resolution.ids and is_named([graded.signal.drug], held)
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
