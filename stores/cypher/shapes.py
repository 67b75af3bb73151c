"""The one JSON shape that values take, whichever store they come from."""

import datetime
import math
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from typing import Any

Json = Any

# The Neo4j loader's bookkeeping, which the embedded store does not need.
_UNSHOWN = frozenset({"whel_snapshot"})


def node(labels: Sequence[str], properties: Mapping[str, Json]) -> dict[str, Json]:
    return {"kind": "node", "id": properties.get("id"), "labels": sorted(labels), "properties": _shown(properties)}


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
        case Decimal():
            return int(value) if value == value.to_integral_value() else float(value)
        case datetime.date() | datetime.time():
            return value.isoformat()
        case datetime.timedelta():
            seconds = f"{value.seconds}.{value.microseconds:06}".rstrip("0").rstrip(".")
            return f"P{value.days}D" + (f"T{seconds}S" if value.seconds or value.microseconds else "")
        case bytes() | bytearray():
            return value.hex()
        case _:
            return str(value)


def _shown(properties: Mapping[str, Json]) -> dict[str, Json]:
    return {name: value for name, value in sorted(properties.items()) if value is not None and name not in _UNSHOWN}
