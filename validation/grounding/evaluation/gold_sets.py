"""The human-labelled sets that grounding is calibrated and measured on, and how each is divided."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from adapters.tables import Row, read_table
from domain.errors import InputError
from domain.identifiers import content_id

# Citation-Integrity puts placeholders where the citations stood.
_PLACEHOLDER = re.compile(r"\s*(?:[\[(][^\[\]()]{0,80}<\|\w+\|>[^\[\]()]{0,80}[\])]|<\|\w+\|>)")


class Label(StrEnum):
    SUPPORTS = "supports"
    REFUTES = "refutes"
    NEUTRAL = "neutral"


_SPELLINGS = {"support": Label.SUPPORTS, "refute": Label.REFUTES, "contradict": Label.REFUTES, "nei": Label.NEUTRAL}


@dataclass(frozen=True, slots=True)
class GoldPair:
    claim: str
    source: str
    label: Label
    held_out: bool


def read_gold_sets(folder: Path, *, held_out: bool, sample: int | None = None) -> dict[str, list[GoldPair]]:
    """One part of each set in the folder. A `sample` is the same pairs on every run, chosen by their hash."""
    sets = {}
    for name, (prefix, columns, read) in _SETS.items():
        paths = sorted(folder.glob(f"{prefix}*"))
        pairs = [pair for path in paths for pair in read_table(path, ("claim", "label", *columns)).convert(read)]
        pairs.sort(key=lambda pair: content_id(pair.claim, pair.source))
        if part := [pair for pair in pairs if pair.held_out == held_out]:
            sets[name] = part[:sample]
    if not sets:
        wanted = ", ".join(f"{prefix}*" for prefix, _, _ in _SETS.values())
        raise InputError(
            f"{folder} holds no gold pairs. Name a folder with any of {wanted}; see docs/check/grounding.md."
        )
    return sets


def _scifact(row: Row) -> GoldPair:
    """All of it is held out."""
    return _pair(row, f"{row.text('title')}\n\n{row.text('abstract')}", held_out=True)


def _healthver(row: Row) -> GoldPair:
    """Divided by topic, since the pairs of a topic share their claims and evidence."""
    return _pair(row, row.text("evidence"), held_out=row.integer("topic_ip") % 2 == 1)


def _citation_integrity(row: Row) -> GoldPair:
    try:
        source = "\n\n".join(json.loads(row.text("retrieved_sentences")))
    except (ValueError, TypeError):
        raise row.error("retrieved_sentences", "not a list of sentences. Write a JSON list of strings.") from None
    return _pair(row, source, held_out=row.text("split") == "test")


def _pair(row: Row, source: str, *, held_out: bool) -> GoldPair:
    claim = _PLACEHOLDER.sub("", row.text("claim")).strip()
    return GoldPair(claim, source, row.choice("label", Label, _SPELLINGS), held_out)


_SETS: dict[str, tuple[str, tuple[str, ...], Callable[[Row], GoldPair]]] = {
    "SciFact": ("scifact", ("title", "abstract"), _scifact),
    "HealthVer": ("healthver", ("evidence", "topic_ip"), _healthver),
    "Citation-Integrity": ("citation_integrity", ("retrieved_sentences", "split"), _citation_integrity),
}
