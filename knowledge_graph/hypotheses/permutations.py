"""P-values against degree-preserving permutations of the drug-target edges."""

from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from knowledge_graph.hypotheses.dwpc import Floats, Matrix, times

PERMUTATIONS = 200
SEED = 0
ALPHA = 0.05
_BURN_IN = 20
_TIE = 1e-9

_Indices: TypeAlias = NDArray[np.int64]


class Permutations:
    """Rewirings in which every drug keeps its number of targets and every target its number of drugs.

    Every row of `edges` must have an edge.
    """

    def __init__(self, edges: Matrix) -> None:
        self._edges = edges
        self._degrees = np.diff(edges.indptr)

    @cached_property
    def rewirings(self) -> list[NDArray[np.int32]]:
        """For each permutation, the target of each edge. The edges keep their drugs and their order."""
        random = np.random.default_rng(SEED)
        targets = self._edges.indices.astype(np.int64)
        # A drug's offset plus a target's number is one integer that names their edge.
        offsets = np.repeat(np.arange(len(self._degrees)) * self._edges.shape[1], self._degrees)
        rewirings = []
        for _ in range(_BURN_IN + PERMUTATIONS):
            _swap(offsets, targets, random)
            rewirings.append(targets.astype(np.int32))
        return rewirings[_BURN_IN:]

    def p_values(self, target_weights: Floats) -> Floats:
        """For each drug, how often a rewired drug with as many targets gathers at least its weight.

        Drugs of one degree are interchangeable under the null, so their permuted values are pooled (Himmelstein and
        others, 2023). The observed value counts as one draw, so no p-value is zero.
        """
        p_values = np.ones(len(self._degrees))
        observed = times(self._edges, target_weights)
        if not observed.any():
            return p_values
        first_edges = self._edges.indptr[:-1]
        null = np.array([np.add.reduceat(target_weights[targets], first_edges) for targets in self.rewirings])
        for degree in np.unique(self._degrees[observed > 0]):
            alike = self._degrees == degree
            draws = np.sort(null[:, alike], axis=None)
            as_high = draws.size - np.searchsorted(draws, observed[alike] * (1 - _TIE))
            p_values[alike] = (as_high + 1) / (draws.size + 1)
        return p_values


def benjamini_hochberg(p_values: Floats) -> Floats:
    from scipy.stats import false_discovery_control  # slow to import, and the shortlist does without it

    return np.asarray(false_discovery_control(p_values))


def _swap(offsets: _Indices, targets: _Indices, random: np.random.Generator) -> None:
    """Pair the edges at random and swap each pair's targets, unless that would double an edge.

    A tenth of the pairs sit out; without that, a graph of two edges would only ever alternate.
    """
    pairs = random.permutation(len(targets))[: len(targets) // 2 * 2].reshape(2, -1)
    pairs = pairs[:, random.random(pairs.shape[1]) < 0.9]
    proposed = offsets[pairs] + targets[pairs[::-1]]
    keys = np.sort(np.concatenate([offsets + targets, proposed.ravel()]))
    # The edges that would occur twice, and a last entry that keeps the search below within bounds.
    doubled = np.append(keys[1:][keys[1:] == keys[:-1]], np.iinfo(np.int64).max)
    allowed = pairs[:, (doubled[np.searchsorted(doubled, proposed)] != proposed).all(axis=0)]
    targets[allowed] = targets[allowed[::-1]]
