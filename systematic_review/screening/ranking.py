"""An order for screening by hand, from the question and the review's own decisions. Nothing is stored.

This is continuous active learning (Cormack and Grossman, 2015): TF-IDF, the question as a first relevant record,
and a logistic regression in which undecided records weakly stand for irrelevant ones.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise

import numpy as np
import snowballstemmer
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.linear_model import LogisticRegression

from systematic_review.contents.records import Record

Scores = NDArray[np.float64]

_WORD = re.compile(r"[^\W\d_]\w+")
_HASHED_TERMS = 2**22
_UNDECIDED_WEIGHT = 10.0  # all of them together count as this many exclusions
_MOST_NEGATIVES = 1000  # of each sort; a sample of this size stands for the rest, so that a fit stays quick


def ranking_text(record: Record) -> str:
    """The title counts twice."""
    headings = record.publication.mesh_terms if record.publication else ()
    return "\n".join((record.title, record.title, record.abstract, *headings))


class Ranker:
    def __init__(self, question: str, texts: Sequence[str]) -> None:
        rows = _tf_idf([*texts, question])
        self._records = rows[:-1]
        self._question = rows[[-1]]

    def scores(self, decided: Mapping[int, bool]) -> Scores:
        """A score for each text, given whether some of them were included. It orders them, and is no probability."""
        included = [index for index, is_included in decided.items() if is_included]
        if not included:  # the regression would penalise the question's words for being common
            return np.asarray((self._records @ self._question.T).toarray()[:, 0], dtype=np.float64)
        count = self._records.shape[0]
        excluded = [index for index, is_included in decided.items() if not is_included]
        undecided = [index for index in range(count) if index not in decided]
        if not excluded and not undecided:
            return np.ones(count)
        excluded_rows, excluded_weights = _sample(excluded, weight_each=1.0)
        undecided_rows, undecided_weights = _sample(undecided, weight_each=_UNDECIDED_WEIGHT / count)
        negative_weights = [*excluded_weights, *undecided_weights]
        positives = len(included) + 1
        positive_weights = [max(sum(negative_weights), 1.0) / positives] * positives
        examples = sparse.vstack([self._question, self._records[[*included, *excluded_rows, *undecided_rows]]]).tocsr()
        # Terms that no example has would get no weight, and leaving them out makes the fit many times quicker.
        terms = np.unique(examples.indices)
        if not terms.size:
            return np.zeros(count)
        model = LogisticRegression(solver="liblinear", intercept_scaling=10, random_state=0).fit(
            examples[:, terms],
            [True] * positives + [False] * len(negative_weights),
            sample_weight=[*positive_weights, *negative_weights],
        )
        weights = np.zeros(self._records.shape[1], dtype=np.float32)
        weights[terms] = model.coef_[0]
        return np.asarray(expit(self._records @ weights + model.intercept_[0]), dtype=np.float64)


def _sample(indices: list[int], weight_each: float) -> tuple[list[int], list[float]]:
    """Evenly spaced rows that together weigh as much as all of them."""
    chosen = indices[:: len(indices) // _MOST_NEGATIVES + 1]
    return chosen, [weight_each * len(indices) / len(chosen) for _ in chosen]


def _tf_idf(texts: Sequence[str]) -> sparse.csr_matrix:
    """Stems and pairs of stems that at least two texts have. They are hashed, as a vocabulary would take gigabytes."""
    stem = cache(snowballstemmer.stemmer("english").stemWord)

    def terms(text: str) -> list[str]:
        stems = list(map(stem, _WORD.findall(text.lower())))
        return [*stems, *map(" ".join, pairwise(stems))]

    hasher = HashingVectorizer(
        analyzer=terms, n_features=_HASHED_TERMS, alternate_sign=False, norm=None, dtype=np.float32
    )
    counts = hasher.transform(texts)
    shared = np.flatnonzero(np.bincount(counts.indices) > 1)
    if not shared.size:
        return sparse.csr_matrix(np.zeros((len(texts), 1)))
    return sparse.csr_matrix(TfidfTransformer(sublinear_tf=True).fit_transform(counts[:, shared]))
