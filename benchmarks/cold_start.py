"""`whel support` in a new process, beside `whel --help`. The goal is at most four times as long."""

import argparse
import statistics
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import WHEL, cost_of
from benchmarks.synthetic import Size, build, drug_name

_RUNS = 15


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reference", type=Path, required=True, help="the folder of reference data")
    reference = parser.parse_args().reference
    with TemporaryDirectory() as scratch:
        home = Path(scratch, "reference")
        inputs = ["--sources", reference / "sources", "--signals", reference / "whel" / "corpus-snapshot.json"]
        print(f"The reference data, built in {cost_of([WHEL, 'build', *inputs], {'WHEL_HOME': home})}")
        _measure(home, ["danazol", "endometriosis"])
        _measure(home, ["Glucophage", "pcos"])

        print("Generated sources of real size")
        build(Path(scratch), Size())
        _measure(Path(scratch, "home"), [drug_name(0), "condition-0"])


def _measure(home: Path, pair: Sequence[str]) -> None:
    """The two take turns, so that a slow moment of the machine falls on both."""
    environment = {"WHEL_HOME": home}
    helps = []
    supports = []
    for _ in range(_RUNS):
        helps.append(cost_of([WHEL, "--help"], environment).wall_seconds)
        supports.append(cost_of([WHEL, "support", *pair], environment).wall_seconds)
    help_seconds = statistics.median(helps)
    support_seconds = statistics.median(supports)
    ratio = support_seconds / help_seconds
    print(f"  whel support {pair[0]}: {support_seconds:.2f} s, or {ratio:.1f} times the {help_seconds:.2f} s of --help")


if __name__ == "__main__":
    main()
