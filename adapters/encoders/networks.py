"""The forward pass of BERT and of DeBERTa-v3, in NumPy.

The entailment models are published for PyTorch only, whose wheels take gigabytes; inference needs just these lines.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]
Tokens = tuple[Sequence[int], Sequence[int]]
"""A text's token ids, and for each the half of a pair that it belongs to."""


class Bert:
    """Devlin et al. 2019. `weights` are named as in Hugging Face checkpoints, without the model's prefix."""

    REQUIRED: Mapping[str, object] = {"hidden_act": "gelu", "position_embedding_type": "absolute"}
    _PROJECTIONS = ("query", "key", "value")

    def __init__(self, config: Mapping[str, Any], weights: Mapping[str, Matrix]) -> None:
        self._config = config
        self._weights = weights
        self._layers = [f"encoder.layer.{number}." for number in range(config["num_hidden_layers"])]

    def encode(self, texts: Sequence[Tokens]) -> list[Matrix]:
        """A vector for each token of each text. The texts are laid end to end, so nothing is padded."""
        bounds = np.cumsum([len(ids) for ids, _ in texts])[:-1]
        states = self._norm("embeddings.LayerNorm", np.concatenate([self._embed(text) for text in texts]))
        for layer in self._layers:
            parts = [
                np.split(self._dense(f"{layer}attention.self.{name}", states), bounds) for name in self._PROJECTIONS
            ]
            attended = np.concatenate([self._attend(layer, *text) for text in zip(*parts, strict=True)])
            states = self._add(f"{layer}attention.output.", attended, states)
            states = self._add(f"{layer}output.", gelu(self._dense(f"{layer}intermediate.dense", states)), states)
        return np.split(states, bounds)

    def classify(self, states: Matrix) -> Matrix:
        """The probability of each label, from one text's token vectors."""
        return softmax(self._dense("classifier", self._pool(self._dense("pooler.dense", states[0]))))

    def _pool(self, first: Matrix) -> Matrix:
        return np.tanh(first)

    def _embed(self, text: Tokens) -> Matrix:
        ids, halves = map(list, text)
        words, places, kinds = (
            self._weights[f"embeddings.{n}_embeddings.weight"] for n in ("word", "position", "token_type")
        )
        return words[ids] + places[: len(ids)] + kinds[halves]

    def _scores(self, layer: str, query: Matrix, key: Matrix) -> Matrix:
        scores = query @ key.mT
        scores *= query.shape[-1] ** -0.5
        return scores

    def _attend(self, layer: str, query: Matrix, key: Matrix, value: Matrix) -> Matrix:
        attention = softmax(self._scores(layer, self._heads(query), self._heads(key)))
        return (attention @ self._heads(value)).swapaxes(0, 1).reshape(value.shape)

    def _heads(self, rows: Matrix) -> Matrix:
        return rows.reshape(len(rows), self._config["num_attention_heads"], -1).swapaxes(0, 1)

    def _add(self, block: str, inputs: Matrix, residual: Matrix) -> Matrix:
        return self._norm(f"{block}LayerNorm", self._dense(f"{block}dense", inputs) + residual)

    def _dense(self, name: str, rows: Matrix) -> Matrix:
        result = rows @ self._weights[f"{name}.weight"].T
        result += self._weights[f"{name}.bias"]
        return result

    def _norm(self, name: str, rows: Matrix) -> Matrix:
        result: Matrix = rows - rows.mean(axis=-1, keepdims=True)
        result /= np.sqrt(np.square(result).mean(axis=-1, keepdims=True) + self._config["layer_norm_eps"])
        result *= self._weights[f"{name}.weight"]
        result += self._weights[f"{name}.bias"]
        return result


class Deberta(Bert):
    """He et al. 2021: attention also weighs each token's content against its distance from the other."""

    REQUIRED: Mapping[str, object] = {
        "hidden_act": "gelu",
        "pooler_hidden_act": "gelu",
        "relative_attention": True,
        "share_att_key": True,
        "position_biased_input": False,
        "norm_rel_ebd": "layer_norm",
        "position_buckets": 256,
        "max_position_embeddings": 512,
        "type_vocab_size": 0,
        "conv_kernel_size": 0,
    }
    _PROJECTIONS = ("query_proj", "key_proj", "value_proj")

    def _pool(self, first: Matrix) -> Matrix:
        return gelu(first)

    def _embed(self, text: Tokens) -> Matrix:
        return self._weights["embeddings.word_embeddings.weight"][list(text[0])]

    def _scores(self, layer: str, query: Matrix, key: Matrix) -> Matrix:
        length = query.shape[1]
        buckets = self._buckets[:length, :length]
        lowest = buckets[0, -1]
        highest = buckets[-1, 0]
        distance_query, distance_key = (table[:, lowest : highest + 1] for table in self._distances[layer])
        # Where each pair of tokens lies in a flattened table of tokens by distances.
        row_starts = np.arange(length) * (highest + 1 - lowest) - lowest
        scores = query @ key.mT
        scores += (query @ distance_key.mT).reshape(len(query), -1).take(buckets + row_starts[:, None], axis=1)
        scores += (key @ distance_query.mT).reshape(len(key), -1).take(buckets + row_starts, axis=1)
        scores *= (3 * query.shape[-1]) ** -0.5
        return scores

    @cached_property
    def _distances(self) -> dict[str, list[Matrix]]:
        """Each layer's queries and keys for the distances. No text changes them."""
        distances = self._norm("encoder.LayerNorm", self._weights["encoder.rel_embeddings.weight"])
        return {
            layer: [
                self._heads(self._dense(f"{layer}attention.self.{name}", distances)) for name in self._PROJECTIONS[:2]
            ]
            for layer in self._layers
        }

    @cached_property
    def _buckets(self) -> NDArray[np.int64]:
        """The distance embedding for each pair of positions: exact when they are near, logarithmic beyond."""
        longest = self._config["max_position_embeddings"]
        span = self._config["position_buckets"]
        near = span // 2
        apart = np.subtract.outer(np.arange(longest), np.arange(longest))
        far = np.ceil(np.log(np.maximum(abs(apart), near) / near) / np.log((longest - 1) / near) * (near - 1)) + near
        signed = np.where(abs(apart) <= near, apart, far * np.sign(apart))
        return np.asarray(np.clip(signed + span, 0, 2 * span - 1), dtype=np.int64)


NETWORKS: Mapping[str, type[Bert]] = {"bert": Bert, "deberta-v2": Deberta}
"""By the `model_type` in config.json, where DeBERTa-v3 keeps its predecessor's name."""


def softmax(scores: Matrix) -> Matrix:
    scores -= scores.max(axis=-1, keepdims=True)
    np.exp(scores, out=scores)
    scores /= scores.sum(axis=-1, keepdims=True)
    return scores


def gelu(values: Matrix) -> Matrix:
    """The tanh form of Hendrycks and Gimpel, within 0.0005 of the exact one: NumPy has no error function."""
    result = np.square(values)
    result *= 0.0356774081
    result += 0.7978845608
    result *= values
    np.tanh(result, out=result)
    result += 1
    result *= values
    result *= 0.5
    return result
