"""The in-memory index that decides tags. It works outwards from a condition, so one pass settles every drug."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from domain.biology import Association, Biology
from domain.support import Level, Thresholds

_CACHED_REACHES = 512


@dataclass(frozen=True, slots=True)
class Reach:
    """What one condition reaches under one set of thresholds.

    `genes` are associated at `min_score`. `anchors` gives each small pathway's genes that are associated at
    `pathway_min_score`. A drug is in `by_pathway` only if it is not in `by_target`.
    """

    genes: frozenset[str]
    anchors: Mapping[str, list[str]]
    by_target: frozenset[str]
    by_pathway: frozenset[str]

    def level_of(self, drug_id: str) -> Level | None:
        if drug_id in self.by_target:
            return Level.TARGET
        return Level.PATHWAY if drug_id in self.by_pathway else None


class SupportIndex:
    def __init__(self, biology: Biology) -> None:
        self.biology = biology
        drugs_on: defaultdict[str, set[str]] = defaultdict(set)
        for drug_id, targets in biology.targets.items():
            for target in targets:
                drugs_on[target.gene_id].add(drug_id)
        self.drugs_on: Mapping[str, set[str]] = dict(drugs_on)
        self._targets_in: dict[str, list[str]] = {}
        for gene_id in drugs_on:
            for pathway_id in biology.memberships.get(gene_id, ()):
                self._targets_in.setdefault(pathway_id, []).append(gene_id)
        self._cached = lru_cache(_CACHED_REACHES)(self.compute_reach)

    def reach(self, condition_id: str, thresholds: Thresholds) -> Reach:
        return self._cached(condition_id, thresholds)

    def compute_reach(self, condition_id: str, thresholds: Thresholds) -> Reach:
        associations = self.biology.associations.get(condition_id, {})
        genes: frozenset[str] = frozenset()
        if Level.TARGET in thresholds.levels:
            lowest = thresholds.min_score
            genes = frozenset(
                [gene for gene in self.drugs_on.keys() & associations if associations[gene].score >= lowest]
            )
        anchors = self._anchors(associations, thresholds) if Level.PATHWAY in thresholds.levels else {}
        neighbours = {
            target
            for pathway_id, anchored in anchors.items()
            for target in self._targets_in[pathway_id]
            if len(anchored) > 1 or anchored[0] != target
        }
        by_target = frozenset[str]().union(*map(self.drugs_on.__getitem__, genes))
        by_pathway = frozenset[str]().union(*map(self.drugs_on.__getitem__, neighbours - genes)) - by_target
        return Reach(genes, anchors, by_target, by_pathway)

    def background_rate(self, reach: Reach, level: Level | None) -> float:
        """The share of drugs with a target that are supported at this level or a closer one; with None, at any."""
        supported = len(reach.by_target) + (0 if level is Level.TARGET else len(reach.by_pathway))
        return supported / len(self.biology.targets) if supported else 0.0

    def _anchors(self, associations: Mapping[str, Association], thresholds: Thresholds) -> dict[str, list[str]]:
        anchors: dict[str, list[str]] = {}
        pathways, lowest, largest = self.biology.pathways, thresholds.pathway_min_score, thresholds.max_pathway_size
        for gene_id in [gene_id for gene_id, association in associations.items() if association.score >= lowest]:
            for pathway_id in self.biology.memberships.get(gene_id, ()):
                if pathway_id in self._targets_in and pathways[pathway_id].gene_count <= largest:
                    anchors.setdefault(pathway_id, []).append(gene_id)
        return anchors
