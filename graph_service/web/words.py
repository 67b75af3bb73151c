"""Plain words for every code that a page shows. The files in vocabularies/ hold them, and the glossary lists them."""

from dataclasses import dataclass
from pathlib import Path

import yaml


@dataclass(frozen=True, slots=True)
class Word:
    label: str
    meaning: str = ""


def _read() -> dict[str, dict[str, Word]]:
    vocabularies: dict[str, dict[str, list[str]]] = {}
    for path in sorted(Path(__file__).with_name("vocabularies").glob("*.yaml")):
        vocabularies |= yaml.safe_load(path.read_text(encoding="utf-8"))
    return {name: {code: Word(*words) for code, words in codes.items()} for name, codes in vocabularies.items()}


WORDS = _read()
