"""The biology of any diseases, straight from a source folder, for measuring the direction rule."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from adapters.configuration import CONDITIONS, parse_conditions
from domain.biology import AllIndications, Biology, Interactions
from domain.conditions import Condition, Term
from domain.drugs import Drug
from domain.rejections import Rejections
from knowledge_graph.building.snapshot import SnapshotWriter
from knowledge_graph.building.sources import open_sources
from stores import snapshots
from stores.biology_reads import read_biology
from stores.snapshots import SnapshotFiles

T = TypeVar("T")


def read_direction_inputs(
    sources: Path, disease_ids: Collection[str], configuration: Mapping[str, str]
) -> tuple[Biology, dict[str, Drug]]:
    """A snapshot is written with those diseases listed, so that the rule sees exactly what it would be served.

    An obsolete Mondo id gets the evidence of the term that replaced it. An id that Mondo lacks gets none, unless
    conditions.yaml lists it.
    """
    opened = open_sources(sources, Rejections())
    listed = parse_conditions(configuration[CONDITIONS])
    current = {disease_id: _current_id(disease_id, listed, opened.mondo.terms) for disease_id in disease_ids}
    added = sorted(set(filter(None, current.values())) - {condition.id for condition in listed})
    conditions = [
        *listed,
        *(Condition(slug=f"disease-{number}", id=term_id, name=term_id) for number, term_id in enumerate(added)),
    ]
    widened = {**configuration, CONDITIONS: json.dumps({"conditions": list(map(asdict, conditions))})}
    with TemporaryDirectory(prefix="whel-direction-") as folder:
        written = SnapshotFiles(Path(folder))
        SnapshotWriter(opened, widened, decisions={}, progress=lambda _: None).write(written.folder)
        biology = read_biology(written, conditions)
        drugs = {drug.id: drug for drug in written.read(snapshots.DRUGS)}

    def also_as_asked(by_condition: Mapping[str, T]) -> dict[str, T]:
        found = {
            asked: by_condition[node_id] for asked, node_id in current.items() if node_id and node_id in by_condition
        }
        return {**by_condition, **found}

    # The files are gone, so what is read only on first use is left empty. Direction needs none of it.
    return replace(
        biology,
        conditions=also_as_asked(biology.conditions),
        filed_indications=also_as_asked(biology.filed_indications),
        genetic_directions=also_as_asked(biology.genetic_directions),
        supplied_directions=also_as_asked(biology.supplied_directions),
        pathways={},
        memberships={},
        bindings={},
        read_interactions=Interactions.none,
        read_all_indications=AllIndications,
    ), drugs


def _current_id(disease_id: str, listed: Sequence[Condition], terms: Mapping[str, Term]) -> str | None:
    for condition in listed:
        if disease_id in (condition.id, *condition.xrefs):
            return condition.id
    term = terms.get(disease_id)
    if term and term.obsolete:
        term = terms.get(term.replaced_by[0]) if len(term.replaced_by) == 1 else None
    return term.id if term and not term.obsolete else None
