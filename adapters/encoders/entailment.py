"""Natural-language inference by a cross-encoder."""

from collections.abc import Sequence

from adapters.encoders.interface import Inference
from adapters.encoders.pretrained import Pretrained
from domain.errors import UnavailableError

_MAX_TOKENS = 512


class CrossEncoder:
    def __init__(self, name: str) -> None:
        self._model = Pretrained(name, _MAX_TOKENS)

    def infer(self, pairs: Sequence[tuple[str, str]]) -> list[Inference]:
        if not pairs:
            return []
        entailment = self._column("entailment")
        contradiction = self._column("contradiction")
        rows = self._model.run(pairs, lambda network, states: network.classify(states))
        return [Inference(float(row[entailment]), float(row[contradiction])) for row in rows]

    def _column(self, wanted: str) -> int:
        """Models order their labels differently, so the order is read and never assumed."""
        if wanted in self._model.labels:
            return self._model.labels[wanted]
        raise UnavailableError(
            f"{self._model.name} is not an entailment model: it has no label {wanted!r}. "
            "Choose one whose labels are entailment, neutral and contradiction."
        )
