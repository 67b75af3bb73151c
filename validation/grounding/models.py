"""Which models ground summaries, and the memory of what they have already judged."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from pydantic import Field

from adapters.encoders.embedding import SentenceEncoder
from adapters.encoders.entailment import CrossEncoder
from adapters.encoders.interface import EntailmentModel, Inference, TextEncoder
from adapters.encoders.pretrained import require_libraries
from adapters.settings import EnvironmentSettings
from domain.identifiers import content_id
from knowledge_graph.service import Service
from stores.records import Shelf

_FORMAT = "1"


class GroundingSettings(EnvironmentSettings):
    embedding_model: str = Field(
        default="sentence-transformers/all-MiniLM-L6-v2",
        description="The model that finds similar sentences: a Hugging Face name or a folder.",
    )
    entailment_model: str = Field(
        default="MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli",
        description="The model that judges whether a source entails a sentence: a Hugging Face name or a folder.",
    )


@lru_cache(maxsize=1)
def open_models(settings: GroundingSettings) -> tuple[TextEncoder, EntailmentModel]:
    """One copy for the process. Each model loads when it is first used."""
    require_libraries()
    return SentenceEncoder(settings.embedding_model), CrossEncoder(settings.entailment_model)


class RememberedEntailment:
    """Keeps each judgement in the workspace, by a hash of its texts, so that a long job can stop and go on."""

    def __init__(self, model: EntailmentModel, name: str, shelf: Shelf) -> None:
        self._model = model
        self._shelf = shelf
        # New weights in the same folder are another model.
        weights = sorted(Path(name).expanduser().glob("*.safetensors"))
        self._identity = content_id(_FORMAT, name, *(str(file.stat().st_mtime_ns) for file in weights))

    def infer(self, pairs: Sequence[tuple[str, str]]) -> list[Inference]:
        keys = {pair: content_id(self._identity, *pair) for pair in pairs}
        known = {pair: Inference(*record.value) for pair, key in keys.items() if (record := self._shelf.get(key))}
        new = [pair for pair in keys if pair not in known]
        for pair, inference in zip(new, self._model.infer(new), strict=True):
            self._shelf.put(keys[pair], [inference.entailment, inference.contradiction])
            known[pair] = inference
        return [known[pair] for pair in pairs]


def remembered_entailment(service: Service) -> RememberedEntailment:
    settings = GroundingSettings.load()
    _, model = open_models(settings)
    return RememberedEntailment(model, settings.entailment_model, service.workspace.shelf("entailment"))
