"""What the rest of the product knows of a text model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, slots=True)
class Inference:
    """The probabilities that a premise entails and contradicts a hypothesis. The remainder is "neither"."""

    entailment: float
    contradiction: float


class TextEncoder(Protocol):
    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One unit vector for each text, so that a dot product is a cosine."""


class EntailmentModel(Protocol):
    def infer(self, pairs: Sequence[tuple[str, str]]) -> list[Inference]:
        """Judge `(premise, hypothesis)` pairs, in order."""
