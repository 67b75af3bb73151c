"""Tagging every drug against one condition at once, on arrays."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from domain.biology import Biology
from domain.support import Level, Thresholds

# What `Tagger.tag` writes for a drug.
LEVELS = (None, Level.PATHWAY, Level.TARGET)

_NO_ASSOCIATION = -1.0


class Tagger:
    """`position` gives the place of each drug with a target in the arrays that `tag` returns."""

    def __init__(self, biology: Biology) -> None:
        self.position = _numbered(biology.targets)
        targeted = {each.gene_id for targets in biology.targets.values() for each in targets}
        genes = _numbered([*targeted, *biology.genes.keys() - targeted])
        self._target_count = len(targeted)
        self._acting_drug, self._acted_on = _columns(
            {(self.position[drug], genes[each.gene_id]) for drug, edges in biology.targets.items() for each in edges}
        )

        # Only pathways that hold a target matter. Smallest first, so that a size limit is a prefix.
        reached = {pathway for gene in targeted for pathway in biology.memberships.get(gene, ())}
        by_size = sorted(reached, key=lambda pathway: biology.pathways[pathway].gene_count)
        pathways = _numbered(by_size)
        self._pathway, self._member = _columns(
            (pathways[each], genes[gene])
            for gene, own in biology.memberships.items()
            for each in own
            if each in reached
        )
        self._size = np.array([biology.pathways[each].gene_count for each in by_size], np.int64)[self._pathway]

        self._absent = np.full(len(genes), _NO_ASSOCIATION)
        self._scores = {condition: self._absent.copy() for condition in biology.associations}
        for condition, associations in biology.associations.items():
            self._scores[condition][[genes[gene] for gene in associations]] = [a.score for a in associations.values()]

    def tag(self, condition_id: str, thresholds: Thresholds) -> NDArray[np.uint8]:
        """Each drug's level, as an index into LEVELS."""
        scores, levels = self._scores.get(condition_id, self._absent), np.zeros(len(self.position), np.uint8)
        if Level.PATHWAY in thresholds.levels:
            levels[self._drugs_on(self._neighbours(scores, thresholds))] = LEVELS.index(Level.PATHWAY)
        if Level.TARGET in thresholds.levels:
            levels[self._drugs_on(scores[: self._target_count] >= thresholds.min_score)] = LEVELS.index(Level.TARGET)
        return levels

    def _drugs_on(self, genes: NDArray[np.bool_]) -> NDArray[np.intp]:
        return self._acting_drug.compress(genes.take(self._acted_on))

    def _neighbours(self, scores: NDArray[np.float64], thresholds: Thresholds) -> NDArray[np.bool_]:
        """The genes that share a small pathway with an associated gene other than themselves."""
        end = self._size.searchsorted(thresholds.max_pathway_size, side="right")
        pathway, member = self._pathway[:end], self._member[:end]
        anchored = scores.take(member) >= thresholds.pathway_min_score
        anchors = np.bincount(pathway.compress(anchored), minlength=pathway[-1] + 1 if end else 0)
        near = np.zeros(len(scores), np.bool_)
        near[member.compress(anchors.take(pathway) > anchored)] = True
        return near


def _numbered(ids: Iterable[str]) -> dict[str, int]:
    return {key: number for number, key in enumerate(ids)}


def _columns(pairs: Iterable[tuple[int, int]]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    table = np.array(sorted(pairs), np.intp).reshape(-1, 2)
    return table[:, 0].copy(), table[:, 1].copy()
