"""The one JSON shape that values take, whichever store they come from."""

import datetime
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

Json = Any

# The bookkeeping of 0.1.0's loader, which stays in Neo4j until the next load.
_UNSHOWN = frozenset({"whel_snapshot"})


def node(labels: Sequence[str], properties: Mapping[str, Json], drawn_as: str | None = None) -> dict[str, Json]:
    """A node of db.schema.visualization() is `drawn_as` its label, having no id of its own."""
    node_id = drawn_as or properties.get("id")
    return {"kind": "node", "id": node_id, "labels": sorted(labels), "properties": _shown(properties)}


def duration(months: int, days: int) -> str:
    years = int(months / 12)
    parts = {"Y": years, "M": months - 12 * years, "D": days}
    return "P" + ("".join(f"{count}{unit}" for unit, count in parts.items() if count) or "T0S")


def path(nodes: list[Json], edges: list[Json]) -> dict[str, Json]:
    return {"kind": "path", "nodes": nodes, "edges": edges}


class Edges:
    """Stores give an edge's ends by internal keys, which are exchanged for the nodes' ids once all rows are read."""

    def __init__(self) -> None:
        self._pending: list[tuple[dict[str, Json], Any, Any]] = []

    def edge(self, relation: str, start_key: Any, end_key: Any, properties: Mapping[str, Json]) -> dict[str, Json]:
        shaped = {"kind": "edge", "id": properties.get("id"), "type": relation, "start": None, "end": None}
        shaped["properties"] = _shown(properties)
        self._pending.append((shaped, start_key, end_key))
        return shaped

    def name_ends(self, ids_of: Callable[[set[Any]], Mapping[Any, Json]]) -> None:
        if self._pending:
            ids = ids_of({key for _, *keys in self._pending for key in keys})
            for shaped, start_key, end_key in self._pending:
                shaped.update(start=ids.get(start_key), end=ids.get(end_key))


def scalar(value: object) -> Json:
    """What JSON has no type for becomes text."""
    match value:
        case float() if not math.isfinite(value):
            return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
        case None | bool() | int() | float() | str():
            return value
        case datetime.date() | datetime.time():
            return value.isoformat()
        case bytes() | bytearray():
            return value.hex()
        case _:
            return str(value)


def _shown(properties: Mapping[str, Json]) -> dict[str, Json]:
    return {name: value for name, value in sorted(properties.items()) if value is not None and name not in _UNSHOWN}
