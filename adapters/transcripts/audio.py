"""Transcribe a recording with a Whisper model, named on Hugging Face or in a folder."""

import importlib.util
import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from scipy.signal import resample_poly

from adapters.encoders.networks import Matrix
from adapters.encoders.pretrained import model_file, model_weights
from adapters.transcripts.reading import Cue
from adapters.transcripts.whisper import SAMPLE_RATE, WINDOW_SECONDS, Whisper
from domain.errors import InputError, TooLargeError, UnavailableError

MAX_HOURS = 6

_LIBRARIES = ("huggingface_hub", "safetensors", "soundfile", "tokenizers")
_MAX_RATE = 192_000
_MAX_CHANNELS = 8
_PAUSE_SECONDS = 0.25
_EARLIEST_CUT_SECONDS = 18
_AUDIBLE = 1e-3
_REMEDY = "Give WAV, MP3, FLAC or Ogg. `ffmpeg -i FILE out.mp3` converts anything else."


def is_recording(head: bytes) -> bool:
    """By a file's first 12 bytes. MP4 and WebM count, so that they get a remedy and are not read as text."""
    mpeg_frame = head[:2] in (b"\xff\xfb", b"\xff\xfa", b"\xff\xf3", b"\xff\xf2", b"\xff\xe3", b"\xff\xf1")
    marks = (b"ID3\x02", b"ID3\x03", b"ID3\x04", b"OggS", b"fLaC", b"\x1aE\xdf\xa3")
    return mpeg_frame or head.startswith(marks) or head[4:8] == b"ftyp" or head[8:12] in (b"WAVE", b"AIFF")


def transcribe(path: Path, model: str, progress: Callable[[str], None]) -> list[Cue]:
    """A cue for each stretch of up to 30 seconds. Speakers are not told apart."""
    missing = [name for name in _LIBRARIES if importlib.util.find_spec(name) is None]
    if missing:
        raise UnavailableError(
            f"Audio needs {' and '.join(missing)}. In Whel Graph's clone, run: pip install '.[audio]'"
        )
    import soundfile

    cues = []
    try:
        with soundfile.SoundFile(path) as recording:
            seconds = recording.frames / recording.samplerate
            if seconds > MAX_HOURS * 3600 or recording.samplerate > _MAX_RATE or recording.channels > _MAX_CHANNELS:
                limits = f"{MAX_HOURS} hours, {_MAX_RATE:,} Hz or {_MAX_CHANNELS} channels"
                raise TooLargeError(f"{path} is over {limits}. Split or convert it.")
            hear = _listener(model)
            for start, samples in _windows(recording):
                progress(f"Transcribing: {start:.0f} of {seconds:.0f} s")
                text = hear(samples) if np.abs(samples).max() > _AUDIBLE else ""
                if text:
                    cues.append(Cue(text, seconds=round(start, 2)))
    except soundfile.SoundFileError:
        raise InputError(f"{path} cannot be read as audio. {_REMEDY}") from None
    if not cues:
        raise InputError(f"No speech was heard in {path}. Check the recording.")
    return cues


def _listener(name: str) -> Callable[[Matrix], str]:
    from tokenizers import Tokenizer

    try:
        config = json.loads(model_file(name, "config.json").read_bytes())
        if config.get("model_type") != "whisper":
            raise ValueError("it is not a Whisper model")
        generation = json.loads(model_file(name, "generation_config.json").read_bytes())
        tokenizer = Tokenizer.from_file(str(model_file(name, "tokenizer.json"))).compile()
        weights = model_weights(model_file(name, "model.safetensors"))
        network = Whisper(config, generation, {key.removeprefix("model."): value for key, value in weights.items()})
    except Exception as error:  # The hub, the tokenizers and safetensors share no base class of errors.
        cause = str(error).strip().partition("\n")[0].partition(". ")[0]
        raise UnavailableError(
            f"The model {name} could not be loaded ({cause}). Set WHEL_WHISPER_MODEL to a Hugging Face name that this "
            "machine can reach, or to a folder with config.json, generation_config.json, tokenizer.json and "
            "model.safetensors."
        ) from error
    return lambda samples: " ".join(tokenizer.decode(network.tokens(samples)).split())


def _windows(recording: Any) -> Iterator[tuple[float, Matrix]]:
    """Mono at the model's rate, read as it is needed. A full window ends at its quietest moment, not in a word."""
    rate = recording.samplerate
    start = 0
    held = np.zeros(0, np.float32)
    while True:
        fresh = recording.read(WINDOW_SECONDS * rate - len(held), dtype="float32", always_2d=True)
        held = np.concatenate([held, np.nan_to_num(fresh).mean(axis=1)])
        if not len(held):
            return
        cut = _quietest(held, rate) if len(held) == WINDOW_SECONDS * rate else len(held)
        yield start / rate, np.asarray(resample_poly(held[:cut], SAMPLE_RATE, rate), dtype=np.float32)
        start += cut
        held = held[cut:]


def _quietest(samples: Matrix, rate: int) -> int:
    first = _EARLIEST_CUT_SECONDS * rate
    width = max(1, int(_PAUSE_SECONDS * rate))
    energy = np.cumsum(np.square(samples[first:], dtype=np.float64))
    return first + int((energy[width:] - energy[:-width]).argmin()) + width // 2
