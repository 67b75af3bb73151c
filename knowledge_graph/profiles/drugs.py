"""What a page about one drug needs."""

from collections import defaultdict
from dataclasses import dataclass

from domain.biology import Binding, DrugWarning, Named, Provenance, SuppliedBy, Targeting
from domain.conditions import Condition
from domain.drugs import Drug, DrugRoute, NameKind
from domain.effect_direction import TargetEffect
from domain.errors import NotFoundError
from domain.resolution import EntityKind
from domain.signal_filter import SignalFilter
from domain.support import CAVEAT
from domain.wording import listed
from knowledge_graph.profiles.parts import IndicationRecord, cards, indication_record
from knowledge_graph.served import ServedGraph
from knowledge_graph.signals.cards import SignalCard, SupportBrief, support_brief


@dataclass(frozen=True, slots=True)
class DrugAction:
    """One action on a protein, a complex or a family. `effect` is the net effect, which a label can hide."""

    action_type: str | None
    mechanism: str | None
    target_name: str | None
    effect: TargetEffect
    genes: tuple[Named, ...]
    provenance: Provenance
    supplied: SuppliedBy | None


@dataclass(frozen=True, slots=True)
class DrugInCondition:
    """`indications` is empty where our sources have no record, which does not mean that it was never tried."""

    condition: str
    condition_name: str
    graph_support: SupportBrief
    indications: tuple[IndicationRecord, ...]


@dataclass(frozen=True, slots=True)
class DrugProfile:
    """`bindings` are leads from assays, not mechanisms. Show `warnings_summary` where `warnings` is empty."""

    id: str
    name: str
    synonyms: tuple[str, ...]
    other_ids: tuple[str, ...]
    atc_codes: tuple[str, ...]
    classes: tuple[str, ...]
    max_phase: float | None
    routes: tuple[DrugRoute, ...]
    prodrug: bool | None
    forms: tuple[Named, ...]
    warnings: tuple[DrugWarning, ...]
    warnings_summary: str
    actions: tuple[DrugAction, ...]
    bindings: tuple[Binding, ...]
    conditions: tuple[DrugInCondition, ...]
    signals: tuple[SignalCard, ...]
    caveat: str
    snapshot: str


def drug_profile(graph: ServedGraph, key: str) -> DrugProfile:
    """By any id or name of one drug."""
    drug = _find_drug(graph, key)
    enrichment = graph.resolver.drug(drug.id).enrichment
    warnings = graph.biology.warnings_of(drug.id)
    synonyms = {name.text for name in drug.names if name.kind in (NameKind.SYNONYM, NameKind.SALT)}
    return DrugProfile(
        id=drug.id,
        name=drug.name,
        synonyms=tuple(sorted(synonyms, key=lambda text: (text.casefold(), text))),
        other_ids=drug.other_ids,
        atc_codes=drug.atc_codes,
        classes=enrichment.classes if enrichment else (),
        max_phase=drug.max_phase,
        routes=drug.routes,
        prodrug=drug.prodrug,
        forms=tuple(form for form in graph.biology.forms.get(drug.id, ()) if form.id in graph.drugs),
        warnings=warnings,
        warnings_summary=" ".join(warning.summary for warning in warnings) or graph.biology.no_warning_note,
        actions=_actions(graph, drug.id),
        bindings=graph.biology.bindings.get(drug.id, ()),
        conditions=tuple(_in_condition(graph, drug.id, condition) for condition in graph.conditions),
        signals=cards(graph, SignalFilter(drug=(drug.id,))),
        caveat=CAVEAT,
        snapshot=graph.snapshot.id,
    )


def _find_drug(graph: ServedGraph, key: str) -> Drug:
    resolution = graph.resolver.drug(key)
    if resolution.kind is EntityKind.DRUG:
        return graph.drugs[resolution.ids[0]]
    if resolution.ids:
        parts = listed(sorted(graph.drugs[drug_id].name.lower() for drug_id in resolution.ids))
        message = f"{key[:100]!r} is a {resolution.kind}, not one drug. Look it up, or ask for one of: {parts}."
    elif resolution.candidates:
        guesses = listed([candidate.name for candidate in resolution.candidates])
        message = f"{key[:100]!r} is no known drug. Did you mean {guesses}?"
    else:
        message = f"{key[:100]!r} is no known drug. Give a name, or a ChEMBL or DrugBank id."
    raise NotFoundError(message, code="unknown_drug", fields=("id",))


def _actions(graph: ServedGraph, drug_id: str) -> tuple[DrugAction, ...]:
    """The graph has an edge for each gene of a complex, which are one action here."""
    groups: defaultdict[tuple[object, ...], list[Targeting]] = defaultdict(list)
    for edge in graph.biology.targets.get(drug_id, ()):
        effect = graph.index.effect_of(drug_id, edge).effect
        groups[edge.action_type, edge.mechanism, edge.target_name, edge.provenance.source, effect].append(edge)
    actions = []
    for edges in groups.values():
        first = edges[0]
        genes = {graph.biology.genes[edge.gene_id] for edge in edges}
        actions.append(
            DrugAction(
                action_type=first.action_type,
                mechanism=first.mechanism,
                target_name=first.target_name,
                effect=graph.index.effect_of(drug_id, first).effect,
                genes=tuple(sorted(genes, key=lambda gene: gene.name)),
                provenance=first.provenance,
                supplied=first.supplied,
            )
        )
    return tuple(sorted(actions, key=lambda action: action.genes[0].name))


def _in_condition(graph: ServedGraph, drug_id: str, condition: Condition) -> DrugInCondition:
    filings = graph.biology.filed_indications.get(condition.id, {}).get(drug_id, ())
    return DrugInCondition(
        condition=condition.slug,
        condition_name=condition.name,
        graph_support=support_brief(graph.support(drug_id, condition.slug)),
        indications=tuple(map(indication_record, filings)),
    )
