"""The part of the graph that bears on one drug and one condition. Whel's own evidence is no part of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from domain.biology import LEAD_COUNTS, Biology, Lead, Named, Provenance, Targeting
from domain.conditions import Condition
from domain.graph import Label, Relation
from domain.support import Level, Path, Support


@dataclass(frozen=True, slots=True)
class SubgraphNode:
    id: str
    label: Label
    name: str
    properties: dict[str, Any]


@dataclass(frozen=True, slots=True)
class SubgraphEdge:
    """`on_path` is true for the edges of the supporting paths, and false for their context."""

    id: str
    type: Relation
    start: str
    end: str
    on_path: bool
    properties: dict[str, Any]
    source: str
    version: str
    licence: str


@dataclass(frozen=True, slots=True)
class Subgraph:
    support: Support
    nodes: tuple[SubgraphNode, ...]
    edges: tuple[SubgraphEdge, ...]


def subgraph_of(biology: Biology, support: Support, condition: Condition, drugs: list[Named]) -> Subgraph:
    builder = _SubgraphBuilder(biology, support, condition)
    for drug in drugs:
        builder.add_drug(drug, biology.targets.get(drug.id, ()))
    for path in support.paths:
        builder.add_path(path)
    for reason in support.direction.reasons:
        for approved in reason.drugs:
            builder.add_drug_on(approved.id, reason.gene)
    for lead in support.leads:
        builder.add_lead(lead)
    return Subgraph(support, tuple(builder.nodes.values()), tuple(builder.edges.values()))


class _SubgraphBuilder:
    def __init__(self, biology: Biology, support: Support, condition: Condition) -> None:
        self._biology = biology
        self._condition_id = condition.id
        self._on_path = {step.edge for path in support.paths for step in path.provenance}
        self.nodes: dict[str, SubgraphNode] = {}
        self.edges: dict[str, SubgraphEdge] = {}
        self._add_node(biology.conditions[condition.id], Label.CONDITION, slug=condition.slug)

    def add_drug(self, drug: Named, targetings: Iterable[Targeting]) -> None:
        self._add_node(drug, Label.DRUG)
        for targeting in targetings:
            self._add_gene(targeting.gene_id)
            self._add_edge(
                targeting.provenance,
                drug.id,
                targeting.gene_id,
                action_type=targeting.action_type,
                mechanism=targeting.mechanism,
                target_name=targeting.target_name,
            )
        indication = self._biology.indications.get(self._condition_id, {}).get(drug.id)
        if indication:
            self._add_edge(indication.provenance, drug.id, self._condition_id, stage=indication.stage)

    def add_drug_on(self, drug_id: str, symbol: str | None) -> None:
        """Another drug that is evidence on one gene, without its other targets."""
        biology = self._biology
        on_gene = [found for found in biology.targets[drug_id] if biology.genes[found.gene_id].name == symbol]
        self.add_drug(biology.drugs[drug_id], on_gene)

    def add_path(self, path: Path) -> None:
        if path.pathway:
            self._add_node(Named(path.pathway.id, path.pathway.name), Label.PATHWAY, gene_count=path.pathway.gene_count)
            self._add_gene(path.gene.id)
            for gene in (path.target, path.gene):
                self._add_edge(self._biology.memberships[gene.id][path.pathway.id], gene.id, path.pathway.id)
        elif path.level is Level.INTERACTION:
            self._add_gene(path.gene.id)
            start, end = sorted((path.target.id, path.gene.id))
            self._add_edge(self._biology.interactions.provenance(start, end), start, end)
        for other in path.other_drugs:
            self.add_drug_on(other.id, path.gene.name)

    def add_lead(self, lead: Lead) -> None:
        self._add_node(lead.event, Label.ADVERSE_EVENT)
        counts = {name: getattr(lead, name) for name in LEAD_COUNTS}
        self._add_edge(lead.provenance, lead.drug.id, lead.event.id, **counts)

    def _add_gene(self, gene_id: str) -> None:
        """With its associations, however weak: a near miss is worth seeing."""
        biology = self._biology
        condition_id = self._condition_id
        self._add_node(biology.genes[gene_id], Label.GENE)

        public = biology.associations.get(condition_id, {}).get(gene_id)
        if public:
            self._add_edge(public.provenance, gene_id, condition_id, score=public.score, **public.datatypes)
        for row in biology.supplied_associations.get(condition_id, {}).get(gene_id, ()):
            self._add_edge(row.provenance, gene_id, condition_id, score=row.score, citation=row.supplied.citation)
        for statement in biology.supplied_directions.get(condition_id, {}).get(gene_id, ()):
            citation = statement.supplied.citation
            self._add_edge(statement.provenance, gene_id, condition_id, why=statement.why, citation=citation)

    def _add_node(self, named: Named, label: Label, **properties: Any) -> None:
        self.nodes.setdefault(named.id, SubgraphNode(named.id, label, named.name, properties))

    def _add_edge(self, provenance: Provenance, start: str, end: str, **properties: Any) -> None:
        self.edges[provenance.edge] = SubgraphEdge(
            id=provenance.edge,
            type=provenance.type,
            start=start,
            end=end,
            on_path=provenance.edge in self._on_path,
            properties=properties,
            source=provenance.source,
            version=provenance.version,
            licence=provenance.licence,
        )
