"""What a comparison of two snapshots answers."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from domain.effect_direction import DirectionCall
from domain.graph import Relation
from domain.signals import Aspect, Tier
from domain.support import Basis, Level, SilenceReason, Tag


class Change(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    CHANGED = "changed"

    @classmethod
    def between(cls, before: object, after: object) -> "Change":
        if before is None:
            return cls.ADDED
        return cls.REMOVED if after is None else cls.CHANGED


class CauseKind(StrEnum):
    EDGE = "edge"
    PATHWAY_SIZE = "pathway_size"
    RESOLUTION = "resolution"
    CONDITION = "condition"
    DIRECTION_EVIDENCE = "direction_evidence"
    NET_EFFECT = "net_effect"
    FORMS = "forms"
    READING = "reading"
    CAP = "cap"
    STATED_TIER = "stated_tier"
    SIGNAL = "signal"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class InputChange:
    """An input whose content or release differs. `before` and `after` are releases, and may well be equal."""

    dataset: str
    source: str
    before: str | None
    after: str | None
    sha256_before: str | None
    sha256_after: str | None


@dataclass(frozen=True, slots=True)
class ChangedEdge:
    """A `supplied` edge is a row of a knowledge table, and `source` is then the row's own."""

    id: str
    type: Relation
    start: str
    end: str
    source: str
    supplied: bool


@dataclass(frozen=True, slots=True)
class Cause:
    """`before` or `after` is null where the thing was not there. `inputs` are the changed ones that it comes from."""

    kind: CauseKind
    change: Change
    summary: str
    before: dict[str, Any] | None = None
    after: dict[str, Any] | None = None
    edge: ChangedEdge | None = None
    inputs: tuple[InputChange, ...] = ()


@dataclass(frozen=True, slots=True)
class Standing:
    """What is compared of a signal. Support is by the default thresholds."""

    tag: Tag
    level: Level | None
    reason: SilenceReason | None
    basis: Basis | None
    circular: bool | None
    tier: Tier | None
    score: float | None
    headline_aspect: Aspect | None
    notices: tuple[str, ...]
    direction: DirectionCall


@dataclass(frozen=True, slots=True)
class SignalChange:
    """`fields` names what differs between `before` and `after`. `causes` holds the first of `cause_count`."""

    id: str
    drug: str
    condition: str
    change: Change
    fields: tuple[str, ...]
    before: Standing | None
    after: Standing | None
    cause_count: int
    causes: tuple[Cause, ...]


@dataclass(frozen=True, slots=True)
class CountChange:
    type: str
    before: int
    after: int


@dataclass(frozen=True, slots=True)
class Diff:
    """`configuration` names the edited files that differ, and `review decisions` if they do.

    `items` is a page of the `total` signals that changed, came or went.
    """

    before: str
    after: str
    inputs: tuple[InputChange, ...]
    configuration: tuple[str, ...]
    counts: tuple[CountChange, ...]
    unchanged: int
    items: tuple[SignalChange, ...]
    total: int
    limit: int
    offset: int
