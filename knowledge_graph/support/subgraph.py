"""The part of the graph that bears on one drug and one condition. Whel's own evidence is no part of it."""

from dataclasses import dataclass
from typing import Any

from domain.biology import LEAD_COUNTS, Biology, Named, Provenance, Targeting
from domain.conditions import Condition
from domain.graph import Label, Relation
from domain.support import Support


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
    drawing = _Drawing(biology, support, condition)
    for drug in drugs:
        drawing.add_drug(drug, biology.targets.get(drug.id, ()))
    for path in support.paths:
        if pathway := path.pathway:
            drawing.node(Named(pathway.id, pathway.name), Label.PATHWAY, gene_count=pathway.gene_count)
            drawing.add_gene(path.gene.id)
            for gene in (path.target, path.gene):
                drawing.edge(biology.memberships[gene.id][pathway.id], gene.id, pathway.id)
        for other in path.other_drugs:
            drawing.add_drug(other, tuple(each for each in biology.targets[other.id] if each.gene_id == path.gene.id))
    for lead in support.leads:
        drawing.node(lead.event, Label.ADVERSE_EVENT)
        drawing.edge(
            lead.provenance, lead.drug.id, lead.event.id, **{name: getattr(lead, name) for name in LEAD_COUNTS}
        )
    return Subgraph(support, tuple(drawing.nodes.values()), tuple(drawing.edges.values()))


class _Drawing:
    def __init__(self, biology: Biology, support: Support, condition: Condition) -> None:
        self._biology, self._condition_id = biology, condition.id
        self._on_path = {step.edge for path in support.paths for step in path.provenance}
        self.nodes: dict[str, SubgraphNode] = {}
        self.edges: dict[str, SubgraphEdge] = {}
        self.node(biology.conditions[condition.id], Label.CONDITION, slug=condition.slug)

    def node(self, named: Named, label: Label, **properties: Any) -> None:
        self.nodes.setdefault(named.id, SubgraphNode(named.id, label, named.name, properties))

    def edge(self, stated: Provenance, start: str, end: str, **properties: Any) -> None:
        on_path = stated.edge in self._on_path
        self.edges[stated.edge] = SubgraphEdge(
            stated.edge, stated.type, start, end, on_path, properties, stated.source, stated.version, stated.licence
        )

    def add_drug(self, drug: Named, targets: tuple[Targeting, ...]) -> None:
        self.node(drug, Label.DRUG)
        for each in targets:
            self.add_gene(each.gene_id)
            texts = {"action_type": each.action_type, "mechanism": each.mechanism, "target_name": each.target_name}
            self.edge(each.provenance, drug.id, each.gene_id, **texts)
        if indication := self._biology.indications.get(self._condition_id, {}).get(drug.id):
            self.edge(indication.provenance, drug.id, self._condition_id, stage=indication.stage)

    def add_gene(self, gene_id: str) -> None:
        """With its association, however weak: a near miss is worth seeing."""
        self.node(self._biology.genes[gene_id], Label.GENE)
        if association := self._biology.associations.get(self._condition_id, {}).get(gene_id):
            scores = {"score": association.score, **association.datatypes}
            self.edge(association.provenance, gene_id, self._condition_id, **scores)
