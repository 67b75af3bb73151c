"""The results that a trial has posted in its registry. Numbers are kept as the registry's text."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Group:
    id: str
    title: str
    description: str = ""


@dataclass(frozen=True, slots=True)
class Measurement:
    """`participants` is None where the denominator is missing, or counts something else, such as eyes or cycles."""

    value: str
    participants: str | None = None
    spread: str | None = None
    lower: str | None = None
    upper: str | None = None


@dataclass(frozen=True, slots=True)
class ResultRow:
    """A row of an outcome's table, such as one visit or one category. `measurements` is keyed by group id."""

    titles: tuple[str, ...]
    measurements: Mapping[str, Measurement]


@dataclass(frozen=True, slots=True)
class Contrast:
    """A comparison of groups. The registry has no field for which of them is the reference."""

    groups: tuple[str, ...]
    kind: str
    value: str
    level: str | None
    lower: str | None
    upper: str | None
    comment: str = ""


@dataclass(frozen=True, slots=True)
class PostedOutcome:
    """`statistic` and `dispersion` are the registry's terms in lower case, with spaces for underscores."""

    title: str
    time_frame: str
    statistic: str
    dispersion: str
    unit: str
    groups: tuple[Group, ...]
    rows: tuple[ResultRow, ...]
    contrasts: tuple[Contrast, ...]
