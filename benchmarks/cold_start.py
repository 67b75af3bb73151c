"""`whel support` in a new process, beside `whel --help`. The goal is at most four times as long."""

import argparse
import statistics
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import WHEL, cost_of
from benchmarks.synthetic import Size, build, drug_name

_RUNS = 7


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, help="A built workspace, in place of generated sources of real size.")
    parser.add_argument("--pair", nargs=2, default=["danazol", "endometriosis"], help="What to ask of --home.")
    options = parser.parse_args()
    if options.home:
        _measure(options.home, options.pair)
        return
    with TemporaryDirectory() as scratch:
        build(Path(scratch), Size())
        _measure(Path(scratch, "home"), [drug_name(0), "condition-0"])


def _measure(home: Path, pair: Sequence[str]) -> None:
    help_wall, help_cpu = _median_seconds(home, ["--help"])
    support_wall, support_cpu = _median_seconds(home, ["support", *pair])
    print(f"whel --help: {help_wall:.2f} s wall, {help_cpu:.2f} s CPU")
    print(f"whel support: {support_wall:.2f} s wall, {support_cpu:.2f} s CPU")
    print(f"  {support_wall / help_wall:.1f} times as long by the wall, {support_cpu / help_cpu:.1f} by CPU")


def _median_seconds(home: Path, arguments: Sequence[str]) -> tuple[float, float]:
    costs = [cost_of([WHEL, *arguments], {"WHEL_HOME": home}) for _ in range(_RUNS)]
    wall = statistics.median(cost.wall_seconds for cost in costs)
    cpu = statistics.median(cost.cpu_seconds for cost in costs)
    return wall, cpu


if __name__ == "__main__":
    main()
