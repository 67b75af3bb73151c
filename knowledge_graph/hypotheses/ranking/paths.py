"""The paths behind one mechanism's score. Their points add up to it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from knowledge_graph.hypotheses.ranking.axes import entries
from knowledge_graph.hypotheses.ranking.facts import MechanismKey
from knowledge_graph.hypotheses.ranking.lines import EvidenceLine
from knowledge_graph.hypotheses.ranking.ranker import Ranker

_DIGITS = 9  # weights that agree this far differ by rounding alone


@dataclass(frozen=True, slots=True)
class CountedPaths:
    """All the paths of one line that run through one node, `via`. `members` are the nodes in which they differ.

    line               via                  members
    same_mechanism     a drug that works    none
    related_mechanism  a related disease    the drugs that work in it
    target             an associated gene   none
    interaction        an associated gene   the targets that interact with it
    pathway            a pathway            its associated genes
    """

    line: EvidenceLine
    points: float
    via: str
    members: tuple[str, ...]


_Path = tuple[EvidenceLine, str, str | None, float]  # line, via, member and weight


class PathTracer:
    """For one disease."""

    def __init__(self, ranker: Ranker, disease: str) -> None:
        self._ranker = ranker
        ends = ranker.path_ends([disease])
        self._benefits: list[float] = ends.benefits[:, 0].tolist()
        self._borrowed: list[float] = ends.borrowed[:, 0].tolist()
        self._genes: list[float] = ends.genes[:, 0].tolist()
        self._anchors: list[float] = ends.anchors[:, 0].tolist()
        lending = ranker.relatedness.lending[:, ranker.diseases.position[disease]]
        self._lenders = {int(lender): float(lending[lender]) for lender in np.flatnonzero(lending)}

    def of(self, mechanism: MechanismKey) -> list[CountedPaths]:
        """The most points first."""
        row = self._ranker.mechanisms.position[mechanism]
        weights: dict[tuple[EvidenceLine, str], dict[str | None, float]] = defaultdict(lambda: defaultdict(float))
        for line, via, member, weight in (*self._through_drugs(row), *self._through_genes(row)):
            weights[line, via][member] += weight
        found = [
            CountedPaths(
                line=line,
                points=sum(by_member.values()) * self._ranker.points_per_path[line],
                via=via,
                members=_weightiest_first(by_member),
            )
            for (line, via), by_member in weights.items()
        ]
        return sorted(found, key=lambda paths: (-round(paths.points, _DIGITS), paths.via))

    def _through_drugs(self, row: int) -> Iterator[_Path]:
        ranker = self._ranker
        for drug, to_drug in entries(ranker.mechanism_to_drug, row):
            drug_id = ranker.drugs.ids[drug]
            if self._benefits[drug]:
                yield EvidenceLine.SAME_MECHANISM, drug_id, None, to_drug * self._benefits[drug]
            if not self._borrowed[drug]:
                continue
            for disease, to_disease in entries(ranker.drug_to_relative, drug):
                if disease in self._lenders:
                    weight = to_drug * to_disease * self._lenders[disease]
                    yield EvidenceLine.RELATED_MECHANISM, ranker.diseases.ids[disease], drug_id, weight

    def _through_genes(self, row: int) -> Iterator[_Path]:
        ranker = self._ranker
        gene_ids = ranker.genes.ids
        for target, to_target in entries(ranker.mechanism_to_gene, row):
            if self._genes[target]:
                yield EvidenceLine.TARGET, gene_ids[target], None, to_target * self._genes[target]
            for partner, to_partner in entries(ranker.gene_to_partner, target):
                if self._anchors[partner]:
                    weight = to_target * to_partner * self._anchors[partner]
                    yield EvidenceLine.INTERACTION, gene_ids[partner], gene_ids[target], weight
            for pathway, to_pathway in entries(ranker.gene_to_pathway, target):
                for gene, to_gene in entries(ranker.pathway_to_gene, pathway):
                    if self._anchors[gene] and gene != target:
                        weight = to_target * to_pathway * to_gene * self._anchors[gene]
                        yield EvidenceLine.PATHWAY, ranker.pathways.ids[pathway], gene_ids[gene], weight


def _weightiest_first(weights: dict[str | None, float]) -> tuple[str, ...]:
    """Among equals the lowest number comes first, which is usually the best known."""
    members = [member for member in weights if member]
    return tuple(sorted(members, key=lambda member: (-round(weights[member], _DIGITS), len(member), member)))
