"""The path count, checked against the values that hetnetpy and hetmatpy publish."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from adapters.tables import Row, read_table
from knowledge_graph.hypotheses.dwpc import Floats, dwpc
from knowledge_graph.hypotheses.evaluation.hetionet import Hetnet, read_graph_json

_TOLERANCE = 1e-7  # most published values have eight decimals
_COLUMNS = ("graph", "metapath", "source", "target", "metric", "damping", "value")


@dataclass(frozen=True, slots=True)
class Reproduction:
    total: int
    reproduced: int
    largest_error: float
    differing: tuple[str, ...]


def reproduce(values: Path) -> Reproduction:
    """Each row's value, and its number of paths where it gives one. The graphs lie beside the table."""

    @cache
    def graph(name: str) -> Hetnet:
        return read_graph_json(values.parent / Path(name).name)

    @cache
    def counts(name: str, metapath: str, *, damping: float, walks: bool) -> Floats:
        steps = graph(name).metapath(metapath, damping)
        if walks:  # A walk may repeat a node. With a kind of its own at each position, no repeat is taken out.
            steps = [replace(step, start=str(place), end=str(place + 1)) for place, step in enumerate(steps)]
        return dwpc(steps)

    errors = []
    differing = []
    for row in read_table(values, _COLUMNS, ["path_count"]):
        name = row.text("graph")
        metapath = row.text("metapath")
        walks = row.text("metric") == "DWWC"
        cell = _cell(graph(name), row)
        value = float(counts(name, metapath, damping=row.number("damping", 0, 1), walks=walks)[cell])
        path_count = round(counts(name, metapath, damping=0, walks=walks)[cell])
        error = abs(value - row.number("value"))
        errors.append(error)
        if error > _TOLERANCE or row.optional_integer("path_count") not in (None, path_count):
            differing.append(f"{metapath} from {row.text('source')} to {row.text('target')}")
    return Reproduction(
        total=len(errors),
        reproduced=len(errors) - len(differing),
        largest_error=max(errors, default=0),
        differing=tuple(differing),
    )


def _cell(graph: Hetnet, row: Row) -> tuple[int, int]:
    steps = graph.metapath(row.text("metapath"), 0)
    try:
        return graph.nodes[steps[0].start][row.text("source")], graph.nodes[steps[-1].end][row.text("target")]
    except KeyError as missing:
        raise row.error(None, f"{row.text('graph')} has no node {missing}. Check the row.") from None
