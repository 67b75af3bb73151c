"""The genes that count as linked to one condition, under one set of thresholds."""

from collections.abc import Iterable, Set
from functools import cached_property

import numpy as np

from domain.biology import Association, Biology, SuppliedAssociation
from domain.support import Level, Thresholds

AnyAssociation = Association | SuppliedAssociation


class LinkedGenes:
    """Genes in `left_out` never count."""

    def __init__(
        self, biology: Biology, condition_id: str, thresholds: Thresholds, left_out: Set[str] = frozenset()
    ) -> None:
        self._biology = biology
        self._thresholds = thresholds
        self._left_out = left_out
        self._public = biology.associations.get(condition_id, {})
        self._supplied = biology.supplied_associations.get(condition_id, {})

    @cached_property
    def gene_ids(self) -> frozenset[str]:
        """Every gene that a source associates with the condition, however weakly."""
        return frozenset(self._public.keys() | self._supplied.keys())

    @cached_property
    def all_below_threshold(self) -> bool:
        """Whether the condition has genes, but none that counts at any level that was asked for."""
        counts = (self.associations(gene_id, level) for level in self._thresholds.levels for gene_id in self.gene_ids)
        return bool(self.gene_ids) and not any(counts)

    def associations(self, gene_id: str, level: Level) -> list[AnyAssociation]:
        """The gene's associations that are strong enough for a path at this level."""
        if gene_id not in self.gene_ids or gene_id in self._left_out:
            return []
        stated: list[AnyAssociation] = list(self._supplied.get(gene_id, ()))
        if gene_id in self._public:
            stated.append(self._public[gene_id])
        return [association for association in stated if self._thresholds.admits(association.score, level)]

    def in_pathway(self, pathway_id: str) -> Iterable[str]:
        """The linked genes of a pathway. A pathway that is too large has none."""
        return self._by_pathway.get(pathway_id, ())

    def interacting_with(self, gene_id: str) -> Iterable[str]:
        """The linked genes that interact with a gene. A hub has none, and is nobody's."""
        return self._by_partner.get(gene_id, ())

    def _linked_at(self, level: Level) -> set[str]:
        return {gene_id for gene_id in self.gene_ids if self.associations(gene_id, level)}

    @cached_property
    def _by_pathway(self) -> dict[str, list[str]]:
        by_pathway: dict[str, list[str]] = {}
        for gene_id in self._linked_at(Level.PATHWAY):
            for pathway_id in self._biology.memberships.get(gene_id, ()):
                if self._biology.pathways[pathway_id].gene_count <= self._thresholds.max_pathway_size:
                    by_pathway.setdefault(pathway_id, []).append(gene_id)
        return by_pathway

    @cached_property
    def _by_partner(self) -> dict[str, list[str]]:
        interactions = self._biology.interactions
        genes = interactions.genes
        linked = self._linked_at(Level.INTERACTION)
        is_linked = np.array([gene_id in linked for gene_id in genes], np.bool_)
        is_hub = interactions.partner_counts > self._thresholds.max_partners
        without_hubs = ~(is_hub[interactions.first] | is_hub[interactions.second])

        by_partner: dict[str, list[str]] = {}
        for one_end, other_end in (interactions.first, interactions.second), (interactions.second, interactions.first):
            kept = without_hubs & is_linked[other_end]
            for partner, linked_gene in zip(one_end[kept].tolist(), other_end[kept].tolist(), strict=True):
                by_partner.setdefault(genes[partner], []).append(genes[linked_gene])
        return by_partner
