"""A fetched folder holds the associations of the conditions that were listed at the time, and of no others."""

import json
from collections.abc import Sequence
from pathlib import Path

from adapters.opentargets.datasets import curie_of
from adapters.tables import read_text
from adapters.yaml_files import validated
from domain.conditions import Condition
from domain.errors import InputError
from knowledge_graph.building.fetch.report import FetchedCondition


def require_fetched(folder: Path, conditions: Sequence[Condition], all_diseases: bool) -> None:
    """Refuse to build a condition that the fetch never asked about, which would pass for absent from the source.

    A folder of bulk downloads has no record of conditions, and covers them all.
    """
    path = folder / "releases.json"
    record = json.loads(read_text(path)).get("conditions") if path.is_file() else None
    if record is None:
        return
    if all_diseases:
        raise InputError(
            f"`whel fetch` wrote the associations of the listed conditions alone into {folder}. For --all-diseases, "
            "put Open Targets' whole association datasets there, and remove `conditions` from releases.json."
        )
    fetched = validated(record, str(path), list[FetchedCondition])
    asked = {curie_of(disease_id).upper() for condition in fetched for disease_id in condition.targets}
    for condition in conditions:
        term_ids = (condition.id, *condition.xrefs, *condition.proxies)
        if new := [term_id for term_id in term_ids if term_id.upper() not in asked]:
            raise InputError(
                f"{folder} was fetched before conditions.yaml listed {new[0]} under {condition.slug}, so it lacks "
                f"those associations. Run `whel fetch --out {folder}` again; it reuses the files that are current."
            )
