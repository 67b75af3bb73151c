"""What a page about one gene needs."""

from dataclasses import dataclass

from domain.biology import Named, Pathway
from domain.effect_direction import TargetEffect
from domain.graph import Label
from domain.signal_filter import SignalFilter
from domain.support import CAVEAT
from knowledge_graph.profiles.parts import GeneConditionLink, ListedDrug, cards, gene_condition_link, listed_drug
from knowledge_graph.served import ServedGraph
from knowledge_graph.signals.cards import SignalCard
from knowledge_graph.signals.genes import find_gene
from stores.reads import NodeRead

_PARTNERS_IN_PROFILE = 100
_GENE_NAMES = NodeRead(Label.GENE, ("full_name",))


@dataclass(frozen=True, slots=True)
class DrugOnGene:
    drug: ListedDrug
    action_type: str | None
    mechanism: str | None
    effect: TargetEffect


@dataclass(frozen=True, slots=True)
class GeneProfile:
    """`conditions` has an entry for every listed condition, linked or not. `signals` are those of drugs that act on it.

    `partners` are the first of its `partner_count` interacting genes in this graph, those linked to a condition first.
    """

    id: str
    symbol: str
    full_name: str | None
    conditions: tuple[GeneConditionLink, ...]
    drugs: tuple[DrugOnGene, ...]
    pathways: tuple[Pathway, ...]
    partner_count: int
    partners: tuple[Named, ...]
    signals: tuple[SignalCard, ...]
    caveat: str
    snapshot: str


def gene_profile(graph: ServedGraph, key: str) -> GeneProfile:
    """By its symbol or its Ensembl id."""
    gene = find_gene(graph, key)
    pathways = [graph.biology.pathways[pathway_id] for pathway_id in graph.biology.memberships.get(gene.id, ())]
    partners = _partners(graph, gene.id)
    full_names = (row["full_name"] for row in _GENE_NAMES.rows(graph.snapshot) if row["id"] == gene.id)
    return GeneProfile(
        id=gene.id,
        symbol=gene.name,
        full_name=next(full_names, None) or None,
        conditions=tuple(gene_condition_link(graph, gene, condition) for condition in graph.conditions),
        drugs=_drugs(graph, gene.id),
        pathways=tuple(sorted(pathways, key=lambda pathway: (pathway.gene_count, pathway.name))),
        partner_count=len(partners),
        partners=tuple(partners[:_PARTNERS_IN_PROFILE]),
        signals=cards(graph, SignalFilter(gene=(gene.id,))),
        caveat=CAVEAT,
        snapshot=graph.snapshot.id,
    )


def _drugs(graph: ServedGraph, gene_id: str) -> tuple[DrugOnGene, ...]:
    """From the most advanced down. A drug is listed once for each kind of action."""
    found: dict[tuple[str, str | None], DrugOnGene] = {}
    targets = graph.biology.targets
    acting = [drug_id for drug_id, gene_ids in targets.gene_ids.items() if gene_id in gene_ids]
    for drug_id in acting:
        for edge in targets[drug_id]:
            if edge.gene_id == gene_id and (drug_id, edge.action_type) not in found:
                found[drug_id, edge.action_type] = DrugOnGene(
                    drug=listed_drug(graph, drug_id),
                    action_type=edge.action_type,
                    mechanism=edge.mechanism,
                    effect=graph.index.effect_of(drug_id, edge).effect,
                )
    return tuple(sorted(found.values(), key=lambda entry: (-(entry.drug.max_phase or 0), entry.drug.name)))


def _partners(graph: ServedGraph, gene_id: str) -> list[Named]:
    interactions = graph.biology.interactions
    if gene_id not in interactions.genes:
        return []
    position = interactions.genes.index(gene_id)
    positions = {
        *interactions.second[interactions.first == position],
        *interactions.first[interactions.second == position],
    }
    partners = [graph.biology.genes[interactions.genes[other]] for other in positions]
    linked = {key for condition in graph.conditions for key in graph.biology.associations.get(condition.id, ())}
    return sorted(partners, key=lambda partner: (partner.id not in linked, partner.name))
