"""Load a transformer by its Hugging Face name or from a folder, and run it in batches."""

import importlib.util
import json
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from adapters.encoders.networks import NETWORKS, Bert, Matrix, Tokens
from domain.errors import UnavailableError, WhelError

if TYPE_CHECKING:
    from tokenizers import CompiledTokenizer

_LIBRARIES = ("huggingface_hub", "safetensors", "tokenizers")
_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_BATCH_TOKENS = 512
_CONTROL_TOKEN = re.compile(r"[\[［](CLS|SEP|PAD|UNK|MASK)[\]］]")

Row = str | tuple[str, str]


def require_libraries() -> None:
    if missing := [name for name in _LIBRARIES if importlib.util.find_spec(name) is None]:
        raise UnavailableError(
            f"Grounding needs {' and '.join(missing)}. In Whel Graph's clone, run: pip install '.[grounding]'"
        )


@dataclass(frozen=True, slots=True)
class _Loaded:
    tokenizer: "CompiledTokenizer"
    network: Bert
    labels: dict[str, int]


class Pretrained:
    """A model and its tokenizer, loaded on first use. Only data is read: code that comes with a model never runs."""

    def __init__(self, name: str, max_tokens: int) -> None:
        self.name = name
        self._max_tokens = max_tokens
        self._loaded: _Loaded | None = None
        self._loading = threading.Lock()

    @property
    def labels(self) -> dict[str, int]:
        """The column of each label, in lower case."""
        return self._parts().labels

    def run(self, rows: Sequence[Row], read: Callable[[Bert, Matrix], Matrix]) -> list[Matrix]:
        """A vector for each row, which `read` takes from the row's token vectors."""
        model = self._parts()
        distinct = list(dict.fromkeys(rows))
        encodings = (model.tokenizer.encode(_plain(r) if isinstance(r, str) else [*map(_plain, r)]) for r in distinct)
        batches = _batches((encoding.ids, encoding.type_ids) for encoding in encodings)
        vectors = (read(model.network, states) for batch in batches for states in model.network.encode(batch))
        by_row = dict(zip(distinct, vectors, strict=True))
        return [by_row[row] for row in rows]

    def _parts(self) -> _Loaded:
        with self._loading:
            self._loaded = self._loaded or _load(self.name, self._max_tokens)
            return self._loaded


def _load(name: str, max_tokens: int) -> _Loaded:
    require_libraries()
    from tokenizers import Tokenizer, Truncation

    try:
        config = json.loads(model_file(name, "config.json").read_bytes())
        network = _architecture(name, config)
        tokenizer = Tokenizer.from_file(str(model_file(name, "tokenizer.json")))
        tokenizer.padding = None
        tokenizer.truncation = Truncation(max_length=min(max_tokens, config["max_position_embeddings"]))
        labels = {label.lower(): int(column) for column, label in config.get("id2label", {}).items()}
        loaded = _Loaded(
            tokenizer.compile(), network(config, model_weights(model_file(name, "model.safetensors"))), labels
        )
        # Weights that do not fit their configuration or vocabulary fail here, and not in the middle of a job.
        [states] = loaded.network.encode([([loaded.tokenizer.get_vocab_size() - 1], [0])])
        if "entailment" in labels:
            loaded.network.classify(states)
    except WhelError:
        raise
    except Exception as error:  # The hub, the tokenizers and safetensors share no base class of errors.
        cause = str(error).strip().partition("\n")[0]
        raise UnavailableError(
            f"The model {name} could not be loaded ({cause}). Give a Hugging Face name that this machine can reach, "
            f"or a folder with {', '.join(_FILES)}."
        ) from error
    return loaded


def model_file(name: str, filename: str) -> Path:
    """A download is kept, and used from then on without asking the hub."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if name.startswith(("/", ".", "~")) or Path(name).is_dir():
        path = Path(name, filename).expanduser()
        if not path.is_file():
            raise UnavailableError(f"{name} has no {filename}. A model's folder holds {', '.join(_FILES)}.")
        return path
    kept = try_to_load_from_cache(name, filename)
    return Path(kept if isinstance(kept, str) else hf_hub_download(name, filename))


def _architecture(name: str, config: dict[str, Any]) -> type[Bert]:
    network = NETWORKS.get(config.get("model_type", ""))
    if network is None or any(config.get(key, value) != value for key, value in network.REQUIRED.items()):
        raise UnavailableError(
            f"The model {name} is of a kind that cannot be run ({config.get('model_type')}, as it is configured). "
            "Choose a BERT or a DeBERTa-v3 model."
        )
    return network


def model_weights(path: Path) -> dict[str, Matrix]:
    """At single precision: some are published at half, which is slow on a processor."""
    from safetensors.numpy import load_file

    return {
        key.removeprefix("bert.").removeprefix("deberta."): np.asarray(value, dtype=np.float32)
        for key, value in load_file(path).items()
    }


def _plain(text: str) -> str:
    """A user's "[SEP]" must not end the premise; and JSON can carry half a surrogate pair, which tokenizers refuse."""
    return _CONTROL_TOKEN.sub(r"(\1)", text.encode(errors="replace").decode())


def _batches(texts: Iterator[Tokens]) -> Iterator[list[Tokens]]:
    batch: list[Tokens] = []
    for text in texts:
        batch.append(text)
        if sum(len(ids) for ids, _ in batch) >= _BATCH_TOKENS:
            yield batch
            batch = []
    if batch:
        yield batch
