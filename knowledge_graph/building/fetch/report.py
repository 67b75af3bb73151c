"""What a fetch tells its user."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class FetchedDataset:
    source: str
    release: str
    name: str
    rows: int


@dataclass(frozen=True, slots=True)
class FetchedCondition:
    """`targets` counts the associated targets under each id that was asked, the empty ones too."""

    condition: str
    id: str
    proxy: bool
    targets: dict[str, int]


@dataclass(frozen=True, slots=True)
class FetchReport:
    folder: Path
    releases: dict[str, str]
    datasets: list[FetchedDataset]
    conditions: list[FetchedCondition]
    notes: list[str]
    graph_files: Sequence[Path] = ()
