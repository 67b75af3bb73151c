"""The paths from a drug to a condition."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from domain.biology import Association, Provenance, SuppliedAssociation, SuppliedBy, Targeting
from domain.support import Level, Path, SupportingMechanism
from knowledge_graph.support.basis import Evidence, evidence_for
from knowledge_graph.support.index import SupportIndex
from knowledge_graph.support.linked_genes import AnyAssociation, LinkedGenes


class Route(NamedTuple):
    """A path by its ids alone. There can be many, and only those that are shown become a Path.

    `gene_id` is the gene that is associated with the condition. At target level that is the target itself.
    """

    level: Level
    drug_id: str
    targeting: Targeting
    pathway_id: str | None
    gene_id: str
    association: AnyAssociation

    @property
    def supplied(self) -> tuple[SuppliedBy, ...]:
        """The knowledge rows that lie on it."""
        rows = [self.targeting.supplied] if self.targeting.supplied else []
        if isinstance(self.association, SuppliedAssociation):
            rows.append(self.association.supplied)
        return tuple(rows)


class PathFinder:
    """For one condition. `asked_ids` are the members of the class or combination that was asked about, if any."""

    def __init__(
        self, index: SupportIndex, condition_id: str, linked: LinkedGenes, asked_ids: Collection[str] = ()
    ) -> None:
        self._index = index
        self._biology = index.biology
        self._condition_id = condition_id
        self._linked = linked
        self.asked_ids = frozenset(asked_ids)
        self._evidence: dict[tuple[frozenset[str], str], Evidence] = {}

    def routes(self, drug_id: str, level: Level) -> Iterator[Route]:
        for targeting in self._biology.targets.get(drug_id, ()):
            for pathway_id, gene_id in self._next_steps(targeting.gene_id, level):
                for association in self._linked.associations(gene_id, level):
                    yield Route(
                        level=level,
                        drug_id=drug_id,
                        targeting=targeting,
                        pathway_id=pathway_id,
                        gene_id=gene_id,
                        association=association,
                    )

    def rank(self, route: Route) -> tuple[float, int, str, str, str, str]:
        """The order of the answer's Cypher: the strongest association, then the smallest pathway, then by ids."""
        pathway_size = self._biology.pathways[route.pathway_id].gene_count if route.pathway_id else 0
        return (
            -(route.association.score or 0.0),
            pathway_size,
            route.targeting.provenance.edge,
            route.pathway_id or "",
            route.gene_id,
            route.association.provenance.edge,
        )

    def evidence(self, route: Route) -> Evidence:
        asked_ids = self.asked_ids or frozenset([route.drug_id])
        key = (asked_ids, route.association.provenance.edge)
        if key not in self._evidence:
            self._evidence[key] = evidence_for(
                self._index, self._condition_id, route.gene_id, route.association, asked_ids
            )
        return self._evidence[key]

    def path(self, route: Route) -> Path:
        biology = self._biology
        targeting = route.targeting
        association = route.association
        evidence = self.evidence(route)
        return Path(
            level=route.level,
            drug=biology.drugs[route.drug_id],
            action_type=targeting.action_type,
            mechanism=targeting.mechanism,
            target_name=targeting.target_name,
            annotated_on=targeting.annotated_on,
            target=biology.genes[targeting.gene_id],
            pathway=biology.pathways[route.pathway_id] if route.pathway_id else None,
            gene=biology.genes[route.gene_id],
            score=association.score or 0.0,
            has_score=association.score is not None,
            datatypes=association.datatypes if isinstance(association, Association) else {},
            basis=evidence.basis,
            circular=evidence.circular if route.level is Level.TARGET else None,
            other_drugs=evidence.other_drugs,
            supplied=route.supplied,
            provenance=(targeting.provenance, *self._middle_edges(route), association.provenance),
        )

    def mechanisms(self, routes: Iterable[Route]) -> tuple[SupportingMechanism, ...]:
        """The routes' first steps. The genes of one complex or family make one mechanism."""
        symbols: dict[tuple[str, str | None, str | None, str | None], set[str]] = {}
        for route in routes:
            targeting = route.targeting
            key = (route.drug_id, targeting.action_type, targeting.mechanism, targeting.target_name)
            symbols.setdefault(key, set()).add(self._biology.genes[targeting.gene_id].name)
        return tuple(
            SupportingMechanism(self._biology.drugs[drug_id], action_type, mechanism, target_name, tuple(sorted(genes)))
            for (drug_id, action_type, mechanism, target_name), genes in symbols.items()
        )

    def _next_steps(self, target_id: str, level: Level) -> list[tuple[str | None, str]]:
        """The genes that a target leads to at this level, each with the pathway that lies between them, if any."""
        if level is Level.TARGET:
            return [(None, target_id)]
        if level is Level.INTERACTION:
            return [(None, gene_id) for gene_id in self._linked.interacting_with(target_id) if gene_id != target_id]
        return [
            (pathway_id, gene_id)
            for pathway_id in self._biology.memberships.get(target_id, ())
            for gene_id in self._linked.in_pathway(pathway_id)
            if gene_id != target_id
        ]

    def _middle_edges(self, route: Route) -> list[Provenance]:
        ends = (route.targeting.gene_id, route.gene_id)
        if route.pathway_id:
            return [self._biology.memberships[gene_id][route.pathway_id] for gene_id in ends]
        if route.level is Level.INTERACTION:
            return [self._biology.interactions.provenance(*ends)]
        return []
