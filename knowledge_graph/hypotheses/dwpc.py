"""The degree-weighted path count (Himmelstein and Baranzini, 2015), on sparse matrices."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import combinations, pairwise
from operator import matmul
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from domain.errors import InputError

DAMPING = 0.4
_ROUNDING = 1e-12

Matrix: TypeAlias = "sparse.csr_array[np.float64]"
Floats: TypeAlias = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Step:
    """One edge type of a metapath: weights from nodes of the kind `start` (rows) to those of the kind `end`."""

    start: str
    end: str
    weights: Matrix

    def backwards(self) -> "Step":
        return Step(self.end, self.start, self.weights.T.tocsr())


def adjacency(edges: Iterable[tuple[int, int]], shape: tuple[int, int]) -> Matrix:
    """Ones at the edges. An edge that is given twice counts once."""
    ends = np.array(list(edges), dtype=np.int32).reshape(-1, 2)
    matrix = sparse.csr_array((np.ones(len(ends)), (ends[:, 0], ends[:, 1])), shape=shape)
    matrix.data[:] = 1
    return matrix


def damped(degrees: Floats, damping: float) -> Floats:
    """Each degree to the power of minus `damping`. A node without edges is on no path, so its factor is moot."""
    return np.power(np.maximum(degrees, 1), -damping)


def scaled(matrix: Matrix, rows: Floats | None = None, columns: Floats | None = None) -> Matrix:
    """Each entry times the factor of its row and that of its column."""
    by_row = 1 if rows is None else np.repeat(rows, np.diff(matrix.indptr))
    by_column = 1 if columns is None else columns[matrix.indices]
    weights = matrix.copy()
    weights.data *= by_row * by_column
    return weights


def without_rounding(walks: Floats, less: Floats) -> Floats:
    """The difference, with an exact zero where only a rounding error is left."""
    paths = walks - less
    paths[paths <= _ROUNDING * walks] = 0
    return paths


def times(matrix: Matrix, dense: Floats) -> Floats:
    return np.asarray(matrix @ dense)


def degree_weighted(edges: Matrix, damping: float) -> Matrix:
    """Weigh each edge down by the degrees of both its ends, counted for this edge type alone."""
    return scaled(edges, rows=damped(edges.sum(axis=1), damping), columns=damped(edges.sum(axis=0), damping))


def dwpc(metapath: Sequence[Step]) -> Floats:
    """For every start and end node, the summed weight of the paths between them. A path repeats no node.

    It multiplies from the end, so memory goes with the number of end nodes: end on the rarer kind. A step within one
    kind must have no loops.
    """
    returns = _returns([metapath[0].start, *(step.end for step in metapath)])
    counts: Floats = np.eye(metapath[-1].weights.shape[1])
    position = len(metapath)
    while position:
        start = returns.get(position, position - 1)
        stretch = [step.weights for step in metapath[start:position]]
        counts = _without_return(stretch, counts) if len(stretch) > 1 else times(stretch[0], counts)
        position = start
    return counts


def _returns(kinds: Sequence[str]) -> dict[int, int]:
    """The positions at which a walk could come back to a node, each to the position where it first stood there."""
    positions = combinations(range(len(kinds)), 2)
    spans = [(start, end) for start, end in positions if kinds[start] == kinds[end] and end - start > 1]
    if any(later[0] < earlier[1] for earlier, later in pairwise(spans)):
        raise InputError(f"The repeats in {'-'.join(kinds)} overlap, which is not counted. Use a simpler metapath.")
    return {end: start for start, end in spans}


def _without_return(stretch: Sequence[Matrix], onward: Floats) -> Floats:
    """All walks less those that end where they began, without ever forming the square matrix between the two ends."""
    walks = onward
    for weights in reversed(stretch):
        walks = times(weights, walks)
    round_trips: Floats = reduce(matmul, stretch[:-1]).multiply(stretch[-1].T).sum(axis=1)
    return without_rounding(walks, less=round_trips[:, np.newaxis] * onward)
