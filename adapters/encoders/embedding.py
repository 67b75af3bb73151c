"""Sentence embeddings, as the Sentence-BERT models make them: the mean of the token vectors."""

from collections.abc import Sequence

import numpy as np

from adapters.encoders.networks import Matrix
from adapters.encoders.pretrained import Pretrained

_MAX_TOKENS = 256


class SentenceEncoder:
    def __init__(self, name: str) -> None:
        self._model = Pretrained(name, _MAX_TOKENS)

    def embed(self, texts: Sequence[str]) -> Matrix:
        means = np.array(self._model.run(texts, lambda _, states: states.mean(axis=0)), dtype=np.float32)
        means /= np.linalg.norm(means, axis=-1, keepdims=True)
        return means
