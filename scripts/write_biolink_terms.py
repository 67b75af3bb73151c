"""Write adapters/biolink_terms.json from the pinned biolink-model package, which users then need not install.

Run it as `python -m scripts.write_biolink_terms` after changing the pin.
"""

import json
from importlib.resources import files
from typing import Any

import yaml

from adapters.biolink import TERMS_FILE

_ENUMS = (
    "AgentTypeEnum",
    "CausalMechanismQualifierEnum",
    "ChemicalOrGeneOrGeneProductFormOrVariantEnum",
    "DirectionQualifierEnum",
    "KnowledgeLevelEnum",
)
_ROOT_PREDICATE = "related to"


def terms_text() -> str:
    model = yaml.load((files("biolink_model") / "schema" / "biolink_model.yaml").read_text("utf-8"), yaml.CSafeLoader)
    classes = model["classes"]
    slots = model["slots"]
    terms = {
        "version": model["version"],
        "licence": model["license"],
        "parents": {
            _class_curie(name): [_class_curie(parent) for parent in _parents(entry)] for name, entry in classes.items()
        },
        "predicates": {
            "biolink:" + name.replace(" ", "_"): [_inherited(name, end, slots) for end in ("domain", "range")]
            for name, entry in slots.items()
            if _ROOT_PREDICATE in _lineage(name, slots) and not entry.get("deprecated")
        },
        "enums": {name: list(model["enums"][name]["permissible_values"]) for name in _ENUMS},
    }
    return json.dumps(terms, sort_keys=True, separators=(",", ":")).replace("],", "],\n") + "\n"


def _class_curie(name: str) -> str:
    return "biolink:" + "".join(word[0].upper() + word[1:] for word in name.split())


def _parents(entry: dict[str, Any] | None) -> list[str]:
    entry = entry or {}
    return [parent for parent in (entry.get("is_a"), *entry.get("mixins", ())) if parent]


def _lineage(name: str, slots: dict[str, Any]) -> list[str]:
    parent = (slots.get(name) or {}).get("is_a")
    return [name, *_lineage(parent, slots)] if parent else [name]


def _inherited(name: str, end: str, slots: dict[str, Any]) -> str:
    return _class_curie(next(slots[slot][end] for slot in _lineage(name, slots) if end in slots[slot]))


if __name__ == "__main__":
    TERMS_FILE.write_text(terms_text(), encoding="utf-8")
