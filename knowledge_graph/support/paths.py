"""The paths from a drug to a condition, and what each rests on."""

from collections.abc import Iterator
from typing import NamedTuple

from domain.biology import Association, Named, Targeting
from domain.support import NOT_INDEPENDENT, Basis, Level, Path
from knowledge_graph.support.index import Reach, SupportIndex

DATATYPE_FLOOR = 0.1
GENETIC = ("genetic_association", "genetic_literature", "somatic_mutation")
EXPERIMENTAL = ("animal_model", "rna_expression", "affected_pathway")


class Route(NamedTuple):
    """A path by its ids alone. There can be many, and only those that are shown become a Path."""

    drug_id: str
    targeting: Targeting
    pathway_id: str | None
    gene_id: str


class Footing(NamedTuple):
    """What one gene's association means for one drug."""

    basis: Basis
    self_derived: bool
    other_drugs: tuple[Named, ...]


class PathFinder:
    def __init__(self, index: SupportIndex, condition_id: str, reach: Reach) -> None:
        self._index, self._biology, self._reach = index, index.biology, reach
        self._associations = index.biology.associations.get(condition_id, {})
        self._indications = index.biology.indications.get(condition_id, {})
        self._footings: dict[tuple[str, str], Footing] = {}

    def routes(self, drug_id: str, level: Level) -> Iterator[Route]:
        if level is Level.INTERACTION:
            return
        for targeting in self._biology.targets.get(drug_id, ()):
            if level is Level.TARGET:
                if self._reach.holds(targeting.gene_id):
                    yield Route(drug_id, targeting, None, targeting.gene_id)
                continue
            for pathway_id in self._biology.memberships.get(targeting.gene_id, ()):
                for gene_id in self._reach.anchors(pathway_id):
                    if gene_id != targeting.gene_id:
                        yield Route(drug_id, targeting, pathway_id, gene_id)

    def rank(self, route: Route) -> tuple[float, int, str, str, str]:
        """The order of the answer's Cypher: the strongest association, then the smallest pathway."""
        size = self._biology.pathways[route.pathway_id].gene_count if route.pathway_id else 0
        score = self._associations[route.gene_id].score
        return -score, size, route.targeting.provenance.edge, route.pathway_id or "", route.gene_id

    def footing(self, drug_id: str, gene_id: str) -> Footing:
        if (known := self._footings.get((drug_id, gene_id))) is None:
            association = self._associations[gene_id]
            clinical = association.datatypes.get("clinical", 0) > 0
            indicated = self._indications.keys() & self._index.drugs_on.get(gene_id, ()) if clinical else set()
            others = tuple(sorted((self._biology.drugs[other] for other in indicated - {drug_id}), key=_by_name))
            basis = _basis(association, bool(others))
            self_derived = clinical and drug_id in self._indications and basis in NOT_INDEPENDENT
            known = self._footings[drug_id, gene_id] = Footing(basis, self_derived, others)
        return known

    def path(self, route: Route) -> Path:
        biology, (drug_id, targeting, pathway_id, gene_id) = self._biology, route
        association, footing = self._associations[gene_id], self.footing(drug_id, gene_id)
        shared = [biology.memberships[gene][pathway_id] for gene in (targeting.gene_id, gene_id)] if pathway_id else ()
        return Path(
            Level.PATHWAY if pathway_id else Level.TARGET,
            biology.drugs[drug_id],
            targeting.action_type,
            targeting.mechanism,
            targeting.target_name,
            targeting.annotated_on,
            biology.genes[targeting.gene_id],
            biology.pathways[pathway_id] if pathway_id else None,
            biology.genes[gene_id],
            association.score,
            association.datatypes,
            footing.basis,
            None if pathway_id else footing.self_derived,
            footing.other_drugs,
            (targeting.provenance, *shared, association.provenance),
        )


def _basis(association: Association, has_other_drugs: bool) -> Basis:
    scored = {name for name, score in association.datatypes.items() if score >= DATATYPE_FLOOR}
    if not scored.isdisjoint(GENETIC):
        return Basis.GENETIC
    if not scored.isdisjoint(EXPERIMENTAL):
        return Basis.EXPERIMENTAL
    if has_other_drugs:
        return Basis.OTHER_DRUGS
    return Basis.LITERATURE if "literature" in scored else Basis.NONE


def _by_name(drug: Named) -> tuple[str, str]:
    return drug.name, drug.id
