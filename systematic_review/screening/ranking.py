"""An order for screening by hand, from the question and the review's own decisions. Nothing is stored.

This is continuous active learning (Cormack and Grossman, 2015): TF-IDF, the question as a first relevant record,
and a logistic regression in which undecided records weakly stand for irrelevant ones.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise

import numpy as np
import snowballstemmer
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from systematic_review.contents.records import Record

Vector = NDArray[np.float64]

_WORD = re.compile(r"[^\W\d_]\w+")
_UNDECIDED_WEIGHT = 10.0  # all of them together count as this many exclusions


def ranking_text(record: Record) -> str:
    """The title counts twice."""
    headings = record.publication.mesh_terms if record.publication else ()
    return "\n".join((record.title, record.title, record.abstract, *headings))


class Ranker:
    def __init__(self, question: str, texts: Sequence[str]) -> None:
        self._rows = _tf_idf([*texts, question])

    def scores(self, decided: Mapping[int, bool]) -> Vector:
        """A score for each text, given whether some of them were included. It orders them, and is no probability."""
        if not any(decided.values()):  # the regression would penalise the question's words for being common
            return np.asarray(self._rows @ self._rows[[-1]].toarray()[0], dtype=np.float64)[:-1]
        count = self._rows.shape[0]
        relevant, weights = np.zeros(count, bool), np.full(count, _UNDECIDED_WEIGHT / count)
        for index, included in {**decided, count - 1: True}.items():
            relevant[index], weights[index] = included, 1.0
        weights[relevant] = max(weights[~relevant].sum(), 1.0) / relevant.sum()
        signs = np.where(relevant, 1.0, -1.0)

        def loss(theta: Vector) -> tuple[float, Vector]:
            margins = signs * (self._rows @ theta[1:] + theta[0])
            slopes = -weights * signs * expit(-margins)
            value = weights @ np.logaddexp(0, -margins) + theta[1:] @ theta[1:] / 2
            return float(value), np.concatenate(([slopes.sum()], slopes @ self._rows + theta[1:]))

        theta = minimize(loss, np.zeros(self._rows.shape[1] + 1), jac=True, method="L-BFGS-B").x
        return np.asarray(expit(self._rows @ theta[1:] + theta[0]), dtype=np.float64)[:-1]


def _tf_idf(texts: Sequence[str]) -> sparse.csr_array:
    """Stems and pairs of stems that at least two texts have; each row has length 1."""
    stem = cache(snowballstemmer.stemmer("english").stemWord)
    stems = ([stem(word) for word in _WORD.findall(text.lower())] for text in texts)
    counts = [Counter((*words, *map(" ".join, pairwise(words)))) for words in stems]
    frequency = Counter(term for each in counts for term in each)
    column = {term: index for index, term in enumerate(term for term, n in frequency.items() if n > 1)}
    cells = [(i, column[t], n, frequency[t]) for i, each in enumerate(counts) for t, n in each.items() if t in column]
    rows, columns, times, spread = np.array(cells, dtype=np.int64).reshape(-1, 4).T
    values = (1 + np.log(times)) * np.log((len(texts) + 1) / spread)
    values /= np.sqrt(np.bincount(rows, values**2, len(texts)))[rows]
    return sparse.csr_array((values, (rows, columns)), shape=(len(texts), len(column)))
