"""Whisper (Radford et al. 2022) in NumPy, like the other networks here: 30 seconds of English speech to tokens."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from adapters.encoders.networks import Matrix, gelu, softmax

SAMPLE_RATE = 16_000
WINDOW_SECONDS = 30

_FRAME = 400
_HOP = 160
_MAX_TOKENS = 224
_SILENT = 0.6

_Memory = dict[str, tuple[Matrix, Matrix]]


class Whisper:
    """`weights` are named as in Hugging Face checkpoints, without the model's prefix. Decoding is greedy."""

    def __init__(self, config: Mapping[str, Any], generation: Mapping[str, Any], weights: Mapping[str, Matrix]) -> None:
        self._config = config
        self._generation = generation
        self._weights = weights
        self._filters = _mel_filters(config["num_mel_bins"])
        self._end: int = generation["eos_token_id"]
        self._untimed: int = generation["no_timestamps_token_id"]
        task = []
        if generation.get("is_multilingual"):
            task = [generation["lang_to_id"]["<|en|>"], generation["task_to_id"]["transcribe"]]
        self._opening = [generation["decoder_start_token_id"], *task, self._untimed]

    def tokens(self, samples: Matrix) -> list[int]:
        """Empty where the model hears no speech, since it would make some up."""
        heard = self._encode(self._spectrogram(samples))
        layers = [f"decoder.layers.{number}." for number in range(self._config["decoder_layers"])]
        memory = {f"{layer}encoder_attn": self._keys_and_values(f"{layer}encoder_attn", heard) for layer in layers}
        for position, token in enumerate(self._opening):
            scores = self._next(token, position, layers, memory)
            if position == 0 and softmax(scores)[self._untimed - 1] > _SILENT:
                return []
        scores[self._generation["begin_suppress_tokens"]] = -np.inf
        tokens: list[int] = []
        while len(tokens) < _MAX_TOKENS:
            scores[self._generation["suppress_tokens"]] = -np.inf
            token = int(scores[: self._end + 1].argmax())
            if token == self._end:
                break
            scores = self._next(token, len(self._opening) + len(tokens), layers, memory)
            tokens.append(token)
        return tokens

    def _spectrogram(self, samples: Matrix) -> Matrix:
        padded = np.pad(np.pad(samples, (0, WINDOW_SECONDS * SAMPLE_RATE - len(samples))), _FRAME // 2, "reflect")
        frames = sliding_window_view(padded, _FRAME)[::_HOP][:-1] * np.hanning(_FRAME + 1)[:-1]
        level = np.log10(np.maximum(np.abs(np.fft.rfft(frames)) ** 2 @ self._filters.T, 1e-10))
        return np.asarray((np.maximum(level, level.max() - 8) + 4) / 4, dtype=np.float32)

    def _encode(self, spectrogram: Matrix) -> Matrix:
        states = self._convolve("encoder.conv2", self._convolve("encoder.conv1", spectrogram, 1), 2)
        states += self._weights["encoder.embed_positions.weight"]
        for layer in (f"encoder.layers.{number}." for number in range(self._config["encoder_layers"])):
            name = f"{layer}self_attn"
            normed = self._norm(f"{name}_layer_norm", states)
            states += self._attend(name, normed, *self._keys_and_values(name, normed))
            states += self._feed_forward(layer, states)
        return self._norm("encoder.layer_norm", states)

    def _next(self, token: int, position: int, layers: list[str], memory: _Memory) -> Matrix:
        """The score of each token to follow. `memory` gains this token's keys and values."""
        vocabulary = self._weights["decoder.embed_tokens.weight"]
        states = vocabulary[[token]] + self._weights["decoder.embed_positions.weight"][position]
        for layer in layers:
            own = f"{layer}self_attn"
            across = f"{layer}encoder_attn"
            normed = self._norm(f"{own}_layer_norm", states)
            keys, values = self._keys_and_values(own, normed)
            if own in memory:
                keys = np.hstack([memory[own][0], keys])
                values = np.hstack([memory[own][1], values])
            memory[own] = keys, values
            states += self._attend(own, normed, keys, values)
            states += self._attend(across, self._norm(f"{across}_layer_norm", states), *memory[across])
            states += self._feed_forward(layer, states)
        scores: Matrix = vocabulary @ self._norm("decoder.layer_norm", states)[0]
        return scores

    def _convolve(self, name: str, rows: Matrix, stride: int) -> Matrix:
        kernel = self._weights[f"{name}.weight"]
        windows = sliding_window_view(np.pad(rows, ((1, 1), (0, 0))), 3, axis=0)[::stride]
        return gelu(windows.reshape(len(windows), -1) @ kernel.reshape(len(kernel), -1).T + self._bias(name))

    def _keys_and_values(self, name: str, rows: Matrix) -> tuple[Matrix, Matrix]:
        return self._heads(self._dense(f"{name}.k_proj", rows)), self._heads(self._dense(f"{name}.v_proj", rows))

    def _attend(self, name: str, rows: Matrix, keys: Matrix, values: Matrix) -> Matrix:
        queries = self._heads(self._dense(f"{name}.q_proj", rows)) * keys.shape[-1] ** -0.5
        attended = softmax(queries @ keys.mT) @ values
        return self._dense(f"{name}.out_proj", attended.swapaxes(0, 1).reshape(rows.shape))

    def _heads(self, rows: Matrix) -> Matrix:
        return rows.reshape(len(rows), self._config["encoder_attention_heads"], -1).swapaxes(0, 1)

    def _feed_forward(self, layer: str, rows: Matrix) -> Matrix:
        return self._dense(
            f"{layer}fc2", gelu(self._dense(f"{layer}fc1", self._norm(f"{layer}final_layer_norm", rows)))
        )

    def _dense(self, name: str, rows: Matrix) -> Matrix:
        return rows @ self._weights[f"{name}.weight"].T + self._bias(name)

    def _norm(self, name: str, rows: Matrix) -> Matrix:
        centred = rows - rows.mean(axis=-1, keepdims=True)
        scaled: Matrix = centred / np.sqrt(centred.var(axis=-1, keepdims=True) + 1e-5)
        return scaled * self._weights[f"{name}.weight"] + self._bias(name)

    def _bias(self, name: str) -> Matrix:
        """The projections of keys have none."""
        return self._weights.get(f"{name}.bias", np.zeros(1, np.float32))


def _mel_filters(bands: int) -> Matrix:
    """Triangles of equal area on Slaney's scale, which is linear up to 1 kHz (15 mel) and logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(SAMPLE_RATE / 2000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))
    hertz = np.fft.rfftfreq(_FRAME, 1 / SAMPLE_RATE)
    triangles = [np.interp(hertz, edges[band : band + 3], [0, 1, 0]) for band in range(bands)]
    return np.asarray(np.array(triangles) * 2 / (edges[2:] - edges[:-2])[:, None], dtype=np.float32)
