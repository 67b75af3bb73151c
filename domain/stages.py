"""How far a drug has come for a condition."""

from functools import cache

from domain.graph import Relation

APPROVAL = "approval"

# From the earliest. A withdrawn drug was once approved, but is no treatment now.
STAGES = (
    "unknown",
    "preclinical",
    "ind",
    "early_phase_1",
    "phase_1",
    "phase_1_2",
    "phase_2",
    "phase_2_3",
    "phase_3",
    "preapproval",
    "withdrawal",
    "approval",
)
_PHASES = {0.5: "early_phase_1", 1.0: "phase_1", 2.0: "phase_2", 3.0: "phase_3", 4.0: "approval"}


def stage_of(value: str | float | None) -> str:
    """The stage for ChEMBL's phase number or Open Targets' stage name."""
    if isinstance(value, str):
        name = "approval" if value.lower() == "phase_4" else value.lower()
        if name in STAGES:
            return name
    try:
        return _PHASES.get(float(value or 0), "unknown")
    except ValueError:
        return "unknown"


@cache
def phase_of(stage: str) -> float | None:
    """The last numbered phase that a stage has reached."""
    reached = [phase for phase, name in _PHASES.items() if STAGES.index(name) <= STAGES.index(stage)]
    return max(reached, default=None)


def relation_of(stage: str) -> Relation:
    return Relation.TREATS if stage == APPROVAL else Relation.STUDIED_FOR
