"""Drugs, targets, genes and pathways as matrices, and the path counts that order the list by drug."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from knowledge_graph.hypotheses.dwpc import (
    DAMPING,
    Floats,
    Step,
    adjacency,
    damped,
    degree_weighted,
    dwpc,
    scaled,
    times,
)
from knowledge_graph.hypotheses.permutations import Permutations, benjamini_hochberg


@dataclass(frozen=True, slots=True)
class Scores:
    """One value for each of the network's drugs."""

    by_target: Floats
    by_pathway: Floats
    p_value: Floats
    p_adjusted: Floats

    @property
    def dwpc(self) -> Floats:
        return self.by_target + self.by_pathway


class Network:
    """A target is a set of genes: a protein, a complex or a family.

    It counts once in its drug's degree, each of its n genes carries 1/n of it, and a permutation moves it whole.
    Damping alone would still let 50 subunits count ten times as much as one protein. Where every target is one gene,
    this is the published DWPC.
    """

    def __init__(
        self,
        targets: Mapping[str, Collection[frozenset[str]]],
        memberships: Mapping[str, Iterable[str]],
        pathway_sizes: Mapping[str, int],
    ) -> None:
        self.drugs = sorted(drug for drug, own in targets.items() if own)
        gene_sets = sorted(set(chain(*targets.values())), key=sorted)
        self._genes = _numbered(sorted({*memberships, *chain(*gene_sets)}))
        numbers = {genes: number for number, genes in enumerate(gene_sets)}
        pathways = _numbered(sorted(pathway_sizes))
        self._acts_on = adjacency(
            ((row, numbers[genes]) for row, drug in enumerate(self.drugs) for genes in targets[drug]),
            (len(self.drugs), len(gene_sets)),
        )
        holds = adjacency(
            ((row, self._genes[gene]) for row, genes in enumerate(gene_sets) for gene in genes),
            (len(gene_sets), len(self._genes)),
        )
        drugs_on = np.bincount((self._acts_on @ holds).indices, minlength=len(self._genes)).astype(np.float64)
        to_genes = scaled(holds, rows=1 / holds.sum(axis=1), columns=damped(drugs_on, DAMPING))
        self._to_genes = Step("target", "gene", to_genes)
        self._in_pathway = adjacency(
            ((self._genes[gene], pathways[pathway]) for gene, own in memberships.items() for pathway in own),
            (len(self._genes), len(pathways)),
        )
        self._sizes = np.array([pathway_sizes[pathway] for pathway in pathways], dtype=np.float64)
        self._permutations = Permutations(self._acts_on)

    def scores(
        self,
        associated: Sequence[Collection[str]],
        column: int,
        genes: Collection[str],
        anchors: Collection[str],
        max_pathway_size: int,
    ) -> Scores:
        """Rank for the condition at `column` of `associated`, which holds every condition's genes and sets the degrees.

        A path ends on one of its `genes` directly, or on one of its `anchors` by way of a small pathway.
        """
        rows = self._genes | _numbered(sorted(set(chain(*associated)) - self._genes.keys()), len(self._genes))
        edges = ((rows[gene], number) for number, own in enumerate(associated) for gene in own)
        all_weights = degree_weighted(adjacency(edges, (len(rows), len(associated))), DAMPING)
        weights = all_weights[: len(self._genes), [column]]
        direct = Step("gene", "condition", scaled(weights, rows=self._mask(genes)))
        anchored = Step("gene", "condition", scaled(weights, rows=self._mask(anchors)))
        pathway = self._pathway_step(max_pathway_size)
        by_target = dwpc([self._to_genes, direct])[:, 0]
        by_pathway = dwpc([self._to_genes, pathway, pathway.backwards(), anchored])[:, 0]
        to_targets = scaled(self._acts_on, rows=damped(self._acts_on.sum(axis=1), DAMPING))
        p_values = self._permutations.p_values(by_target + by_pathway)
        return Scores(
            by_target=times(to_targets, by_target),
            by_pathway=times(to_targets, by_pathway),
            p_value=p_values,
            p_adjusted=benjamini_hochberg(p_values),
        )

    def _pathway_step(self, max_size: int) -> Step:
        """A pathway's degree is its full size, which counts the genes that are not in the graph too."""
        by_gene = damped(self._in_pathway.sum(axis=1), DAMPING)
        by_pathway = damped(self._sizes, DAMPING) * (self._sizes <= max_size)
        return Step("gene", "pathway", scaled(self._in_pathway, rows=by_gene, columns=by_pathway))

    def _mask(self, genes: Collection[str]) -> Floats:
        mask = np.zeros(len(self._genes))
        mask[[self._genes[gene] for gene in genes if gene in self._genes]] = 1
        return mask


def _numbered(names: Iterable[str], start: int = 0) -> dict[str, int]:
    return {name: number for number, name in enumerate(names, start)}
