"""Builds: at real size and with ten times the conditions; of 2M edges against BioCypher alone; and rebuilds."""

import argparse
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
from benchmarks.synthetic import Size, build, drug_name

REAL = Size()
TENFOLD = replace(REAL, conditions=10 * REAL.conditions, signals=10 * REAL.signals)
TWO_MILLION = replace(REAL, association_rows=1_840_000)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="the share of the full sizes to run at")
    parser.add_argument("--alone", nargs=2, type=Path, metavar=("GRAPH", "OUTPUT"), help="time BioCypher alone")
    options = parser.parse_args()
    if options.alone:
        print(biocypher_alone(*options.alone))
        return
    with TemporaryDirectory() as scratch:
        _listed_conditions(Path(scratch), options.scale)
        _all_diseases(Path(scratch), _scaled(TWO_MILLION, options.scale))


def _listed_conditions(folder: Path, scale: float) -> None:
    size = _scaled(REAL, scale)
    real = _built(folder / "real", size)
    _rebuild(folder / "real", size, real)
    tenfold = _built(folder / "tenfold", _scaled(TENFOLD, scale))
    _compare("ten times the conditions and signals", tenfold, real)


def _all_diseases(folder: Path, size: Size) -> None:
    tenth = _built(folder / "tenth", _scaled(size, 0.1), "--all-diseases")
    whole = _built(folder / "whole", size, "--all-diseases")
    _compare("ten times all the input", whole, tenth)
    (graph,) = folder.glob("whole/home/snapshots/*/graph")
    alone = float(cost_of([sys.executable, "-m", "benchmarks.building", "--alone", graph, folder / "alone"], {}).output)
    print(f"BioCypher alone, the same edges: {alone:.1f} s. The whole build takes {whole.wall_seconds / alone:.2f} x.")
    _rebuild(folder / "whole", size, whole, "--all-diseases")


def _rebuild(folder: Path, size: Size, full: Cost, *options: str) -> None:
    """The same sources, with one signal fewer and a new knowledge table."""
    signals = folder / "signals.csv"
    signals.write_text("".join(signals.read_text().splitlines(keepends=True)[:-1]))
    rows = [f"GENE{number},associated_with,condition-0,Benchmark\n" for number in range(20)]
    rows += [f"{drug_name(number)},has_warning,other,Benchmark\n" for number in range(20)]
    knowledge = folder / "knowledge.csv"
    knowledge.write_text("".join(["subject,relation,object,source\n", *rows]))
    cost = build(folder, size, "--knowledge", str(knowledge), *options)
    print(f"{folder.name}, rebuilt: {cost}. That is {cost.wall_seconds / full.wall_seconds:.2f} of the full build.")


def _scaled(size: Size, scale: float) -> Size:
    counts = ("genes", "drugs", "pathways", "diseases", "association_rows", "signals")
    return replace(size, **{name: round(getattr(size, name) * scale) for name in counts})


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
    main()
