"""Models from a folder."""

import json
import shutil
from pathlib import Path

import pytest

from adapters.encoders.embedding import SentenceEncoder
from adapters.encoders.entailment import CrossEncoder
from domain.errors import UnavailableError
from tests.harness import unavailable

NAME = "sentence-transformers/all-MiniLM-L6-v2"
TEXTS = ["Hot flushes eased.", "Half a surrogate \ud83d and an emoji 🙂", "word " * 2000]


@pytest.fixture(scope="module")
def by_name():
    try:
        return SentenceEncoder(NAME).embed(TEXTS)
    except UnavailableError as error:
        unavailable(str(error))


@pytest.fixture
def folder(by_name, tmp_path):
    from huggingface_hub import try_to_load_from_cache

    shutil.copy(try_to_load_from_cache(NAME, "config.json"), tmp_path)
    for name in ("tokenizer.json", "model.safetensors"):
        (tmp_path / name).symlink_to(Path(try_to_load_from_cache(NAME, name)))
    return tmp_path


def test_a_folder_gives_what_the_name_gives(folder, by_name):
    assert SentenceEncoder(str(folder)).embed(TEXTS) == pytest.approx(by_name, abs=1e-5)


def test_a_missing_or_damaged_file_is_named(folder):
    (folder / "model.safetensors").unlink()
    with pytest.raises(UnavailableError, match=r"has no model\.safetensors"):
        SentenceEncoder(str(folder)).embed(TEXTS)
    (folder / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(UnavailableError, match="could not be loaded"):
        SentenceEncoder(str(folder)).embed(TEXTS)


@pytest.mark.parametrize("change", [{"model_type": "bart"}, {"hidden_act": "relu"}])
def test_another_architecture_is_refused_and_not_run_wrongly(folder, change):
    config = folder / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | change))
    with pytest.raises(UnavailableError, match="BERT or a DeBERTa-v3"):
        SentenceEncoder(str(folder)).embed(TEXTS)


def test_an_embedding_model_cannot_judge_entailment(folder):
    with pytest.raises(UnavailableError, match="not an entailment model"):
        CrossEncoder(str(folder)).infer([("It helped.", "It helped.")])
