"""What the profiles share: how a drug, an indication and a gene's link to a condition are listed."""

from dataclasses import dataclass

from domain.biology import FiledIndication, Named, Provenance, SuppliedBy, WarningKind
from domain.conditions import Condition
from domain.effect_direction import DirectionEvidenceKind, TargetEffect
from domain.signal_filter import SignalFilter
from domain.support import DEFAULT_THRESHOLDS
from knowledge_graph.served import ServedGraph
from knowledge_graph.signals.cards import SignalCard, signal_card, warning_kinds
from knowledge_graph.signals.search import find_signals


@dataclass(frozen=True, slots=True)
class ListedDrug:
    """A `max_phase` of 4 means approved for some disease. An empty `warnings` does not mean that it is safe."""

    id: str
    name: str
    max_phase: float | None
    warnings: tuple[WarningKind, ...]


@dataclass(frozen=True, slots=True)
class IndicationRecord:
    """An approval or a trial. `term` is the condition, or the subtype or symptom that the source files it under.

    A trial's listing is no evidence of benefit.
    """

    approved: bool
    stage: str
    term: Named
    source: str


@dataclass(frozen=True, slots=True)
class HelpfulEffect:
    """Evidence that raising or lowering the gene helps the condition."""

    effect: TargetEffect
    kind: DirectionEvidenceKind
    finding: str
    model_labelled: bool


@dataclass(frozen=True, slots=True)
class GeneConditionLink:
    """`score` and `datatypes` are Open Targets'. `supplied_by` names the knowledge tables that also state the link."""

    gene: Named
    condition: str
    condition_name: str
    score: float | None
    datatypes: dict[str, float]
    provenance: Provenance | None
    supplied_by: tuple[SuppliedBy, ...]
    helpful_effects: tuple[HelpfulEffect, ...]


def listed_drug(graph: ServedGraph, drug_id: str) -> ListedDrug:
    registered = graph.drugs.get(drug_id)
    return ListedDrug(
        id=drug_id,
        name=graph.biology.drugs[drug_id].name,
        max_phase=registered.max_phase if registered else None,
        warnings=warning_kinds(graph.biology.warnings_of(drug_id), [drug_id]),
    )


def indication_record(filed: FiledIndication) -> IndicationRecord:
    return IndicationRecord(approved=filed.approved, stage=filed.stage, term=filed.term, source=filed.provenance.source)


def gene_condition_link(graph: ServedGraph, gene: Named, condition: Condition) -> GeneConditionLink:
    association = graph.biology.associations.get(condition.id, {}).get(gene.id)
    supplied = graph.biology.supplied_associations.get(condition.id, {}).get(gene.id, ())
    return GeneConditionLink(
        gene=gene,
        condition=condition.slug,
        condition_name=condition.name,
        score=association.score if association else None,
        datatypes=association.datatypes if association else {},
        provenance=association.provenance if association else None,
        supplied_by=tuple(dict.fromkeys(row.supplied for row in supplied)),
        helpful_effects=tuple(
            HelpfulEffect(
                effect=wanted.effect, kind=wanted.kind, finding=wanted.finding, model_labelled=wanted.model_labelled
            )
            for wanted in graph.index.directions(condition.id).wanted.on(gene.id)
        ),
    )


def cards(graph: ServedGraph, wanted: SignalFilter) -> tuple[SignalCard, ...]:
    return tuple(map(signal_card, find_signals(graph, wanted, DEFAULT_THRESHOLDS)))
