"""Tagging every drug against one condition at once, on arrays."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from domain.biology import Biology
from domain.support import Level, Thresholds

# `Tagger.tag` gives each drug its level as an index into this, so a higher number is a closer link.
LEVELS = (None, Level.PATHWAY, Level.INTERACTION, Level.TARGET)

_NO_SCORE = -1.0

Numbers = NDArray[np.intp]
Mask = NDArray[np.bool_]


class _Scores(NamedTuple):
    """A condition's best score for each gene, and the genes that were supplied without one."""

    best: NDArray[np.float64]
    unscored: Numbers


class _Pairs(NamedTuple):
    """Pairs of numbers, in the order of their `size`, so that those within a size limit come first."""

    first: Numbers
    second: Numbers
    size: Numbers

    @classmethod
    def sorted(cls, first: Numbers, second: Numbers, size: Numbers) -> "_Pairs":
        order = size.argsort(kind="stable")
        return cls(first[order], second[order], size[order])

    def up_to(self, limit: int) -> tuple[Numbers, Numbers]:
        end = self.size.searchsorted(limit, side="right")
        return self.first[:end], self.second[:end]


class Tagger:
    """`position` gives the place of each drug with a target in the arrays that `tag` returns."""

    def __init__(self, biology: Biology) -> None:
        self._biology = biology
        self.position = _numbered(biology.targets)

        # Only targets and associated genes can lie on a path. Targets get the lowest numbers.
        targeted: set[str] = set().union(*biology.targets.gene_ids.values())
        associated = set().union(*biology.associations.values(), *biology.supplied_associations.values())
        self._genes = _numbered([*targeted, *(associated - targeted)])
        self._target_count = len(targeted)

        actions = {
            (self.position[drug_id], self._genes[gene_id])
            for drug_id, gene_ids in biology.targets.gene_ids.items()
            for gene_id in gene_ids
        }
        self._acting_drugs, self._acted_on = _columns(sorted(actions), width=2)
        self._scores: dict[str, _Scores] = {}

    def tag(self, condition_id: str, thresholds: Thresholds) -> NDArray[np.uint8]:
        """Each drug's closest level, as an index into LEVELS."""
        scores = self._scores_of(condition_id)
        levels = np.zeros(len(self.position), np.uint8)
        for code, level in enumerate(LEVELS):
            if level in thresholds.levels:
                linked_targets = self._linked_targets(level, scores, thresholds)
                levels[self._acting_drugs.compress(linked_targets.take(self._acted_on))] = code
        return levels

    def _linked_targets(self, level: Level | None, scores: _Scores, thresholds: Thresholds) -> Mask:
        if level is Level.PATHWAY:
            return self._sharing_a_pathway(scores.best >= thresholds.pathway_min_score, thresholds.max_pathway_size)
        if level is Level.INTERACTION:
            return self._interacting_with(scores.best >= thresholds.interaction_min_score, thresholds.max_partners)
        associated = scores.best >= thresholds.min_score
        associated[scores.unscored] = True
        return associated

    def _sharing_a_pathway(self, associated: Mask, max_pathway_size: int) -> Mask:
        """The genes that share a small pathway with an associated gene other than themselves."""
        pathways, members = self._memberships.up_to(max_pathway_size)
        is_associated = associated.take(members)
        associated_count = np.bincount(pathways.compress(is_associated), minlength=len(self._biology.pathways))
        has_another = associated_count.take(pathways) > is_associated  # a member that is associated needs a second
        return self._mask(members.compress(has_another))

    def _interacting_with(self, associated: Mask, max_partners: int) -> Mask:
        """The targets that interact with an associated gene, where neither of the two is a hub."""
        targets, partners = self._interactions.up_to(max_partners)
        return self._mask(targets.compress(associated.take(partners)))

    def _mask(self, genes: Numbers) -> Mask:
        mask = np.zeros(len(self._genes), np.bool_)
        mask[genes] = True
        return mask

    def _scores_of(self, condition_id: str) -> _Scores:
        if condition_id not in self._scores:
            self._scores[condition_id] = self._read_scores(condition_id)
        return self._scores[condition_id]

    def _read_scores(self, condition_id: str) -> _Scores:
        best = np.full(len(self._genes), _NO_SCORE)
        for gene_id, association in self._biology.associations.get(condition_id, {}).items():
            best[self._genes[gene_id]] = association.score

        unscored = []
        for gene_id, rows in self._biology.supplied_associations.get(condition_id, {}).items():
            gene = self._genes[gene_id]
            for row in rows:
                if row.score is None:
                    unscored.append(gene)
                else:
                    best[gene] = max(best[gene], row.score)
        return _Scores(best, np.array(unscored, np.intp))

    @cached_property
    def _memberships(self) -> _Pairs:
        """(pathway, member), sized by the pathway's number of genes."""
        pathways = self._biology.pathways
        pathway_numbers = _numbered(pathways)
        rows = [
            (pathway_numbers[pathway_id], gene, pathways[pathway_id].gene_count)
            for gene_id, gene in self._genes.items()
            for pathway_id in self._biology.memberships.get(gene_id, ())
        ]
        return _Pairs.sorted(*_columns(rows, width=3))

    @cached_property
    def _interactions(self) -> _Pairs:
        """(target, partner), sized by the number of partners of whichever has more."""
        interactions = self._biology.interactions
        one_end = np.concatenate([interactions.first, interactions.second])
        other_end = np.concatenate([interactions.second, interactions.first])
        partner_count = np.maximum(interactions.partner_counts[one_end], interactions.partner_counts[other_end])

        our_numbers = np.array([self._genes.get(gene_id, -1) for gene_id in interactions.genes], np.intp)
        targets = our_numbers[one_end]
        partners = our_numbers[other_end]
        kept = (targets >= 0) & (targets < self._target_count) & (partners >= 0) & (targets != partners)
        return _Pairs.sorted(targets[kept], partners[kept], partner_count[kept].astype(np.intp))


def _numbered(ids: Iterable[str]) -> dict[str, int]:
    return {key: number for number, key in enumerate(ids)}


def _columns(rows: Iterable[tuple[int, ...]], width: int) -> list[Numbers]:
    table = np.array(list(rows), np.intp).reshape(-1, width)
    return [column.copy() for column in table.T]
