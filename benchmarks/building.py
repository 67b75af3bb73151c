"""Builds: at real size and with ten times the conditions; then of 2M edges, against a tenth and against BioCypher."""

import json
import logging
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyarrow.parquet as pq

from benchmarks.measuring import Cost, cost_of
from benchmarks.synthetic import Size, build

REAL = Size()
TENFOLD = replace(REAL, conditions=10 * REAL.conditions, signals=10 * REAL.signals)
TWO_MILLION = replace(REAL, association_rows=1_840_000)
A_TENTH = Size(genes=2_000, drugs=2_000, pathways=220, diseases=2_000, association_rows=184_000, signals=20)


def main() -> None:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        real, tenfold = _built(folder / "real", REAL), _built(folder / "tenfold", TENFOLD)
        _compare("ten times the conditions and signals", tenfold, real)
        tenth = _built(folder / "tenth", A_TENTH, "--all-diseases")
        whole = _built(folder / "whole", TWO_MILLION, "--all-diseases")
        _compare("ten times all the input", whole, tenth)
        (graph,) = folder.glob("whole/home/snapshots/*/graph")
        alone = float(cost_of([sys.executable, "-m", "benchmarks.building", graph, folder / "alone"], {}).output)
        print(
            f"BioCypher alone, the same edges: {alone:.1f} s. The whole build takes {whole.wall_seconds / alone:.2f} x."
        )


def _built(folder: Path, size: Size, *options: str) -> Cost:
    cost = build(folder, size, *options)
    print(f"{folder.name}: {sum(json.loads(cost.output)['edges'].values()):,} edges, {cost}")
    return cost


def _compare(name: str, large: Cost, small: Cost) -> None:
    print(
        f"{name}: {large.wall_seconds / small.wall_seconds:.1f} x the time, "
        f"{large.peak_mib / small.peak_mib:.1f} x the memory"
    )


def biocypher_alone(graph: Path, output: Path) -> float:
    """Seconds that BioCypher takes to write a snapshot's edges again, less the time to read them from Parquet."""
    logging.getLogger("biocypher").addHandler(logging.NullHandler())
    import biocypher

    reading = 0.0

    def edges() -> Iterator[tuple[Any, ...]]:
        nonlocal reading
        for part in sorted(graph.glob("*.parquet")):
            began = time.perf_counter()
            rows = pq.read_table(part).to_pylist() if ":TYPE" in pq.read_schema(part).names else []
            tuples = [(*(row.pop(key) for key in ("id", ":START_ID", ":END_ID", ":TYPE")), row) for row in rows]
            reading += time.perf_counter() - began
            yield from tuples

    writer = biocypher.BioCypher(schema_config_path="schema_config.yaml", output_directory=str(output))
    start = time.perf_counter()
    if not writer.write_edges(edges(), batch_size=50_000):
        sys.exit("BioCypher wrote nothing")
    return time.perf_counter() - start - reading


if __name__ == "__main__":
    print(biocypher_alone(*map(Path, sys.argv[1:]))) if sys.argv[1:] else main()
