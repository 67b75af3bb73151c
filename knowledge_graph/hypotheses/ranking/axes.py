"""Matrices whose rows and columns stand for ids."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import chain
from typing import Generic, TypeVar

import numpy as np
from scipy import sparse

from knowledge_graph.hypotheses.dwpc import Matrix

Row = TypeVar("Row", bound=Hashable)
Column = TypeVar("Column", bound=Hashable)


class Axis(Generic[Row]):
    """Ids in the order of their first mention. `position` gives each one's number."""

    def __init__(self, ids: Iterable[Row]) -> None:
        self.ids = list(dict.fromkeys(ids))
        self.position = {key: number for number, key in enumerate(self.ids)}

    def __len__(self) -> int:
        return len(self.ids)


def matrix_of(links: Mapping[Row, Iterable[Column]], rows: Axis[Row], columns: Axis[Column]) -> Matrix:
    """Ones where a row's id lists a column's id, or the weights if it lists them in a mapping."""
    listed = [links.get(key, ()) for key in rows.ids]
    positions = [[columns.position[key] for key in keys] for keys in listed]
    weights = [
        keys.values() if isinstance(keys, Mapping) else [1.0] * len(found)
        for keys, found in zip(listed, positions, strict=True)
    ]
    values = np.fromiter(chain.from_iterable(weights), np.float64)
    indices = np.fromiter(chain.from_iterable(positions), np.int32)
    row_starts = np.cumsum([0, *map(len, positions)])
    matrix: Matrix = sparse.csr_array((values, indices, row_starts), shape=(len(rows), len(columns)))
    matrix.sort_indices()  # sums then run in one order, whatever order a set gave
    return matrix


def entries(matrix: Matrix, row: int) -> Iterator[tuple[int, float]]:
    """The columns and values of one row."""
    stored = slice(matrix.indptr[row], matrix.indptr[row + 1])
    return zip(matrix.indices[stored].tolist(), matrix.data[stored].tolist(), strict=True)
