"""What the checks say about a record."""

from dataclasses import dataclass, replace
from enum import StrEnum


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


class Problem(StrEnum):
    MISSING_VALUE = "missing_value"
    IMPOSSIBLE_VALUE = "impossible_value"
    INCONSISTENT_VALUES = "inconsistent_values"
    AMBIGUOUS_SCALE = "ambiguous_scale"
    SUSPECTED_ARM_SWAP = "suspected_arm_swap"
    REPEATED_ACROSS_OUTCOMES = "repeated_across_outcomes"
    DUPLICATE_STUDY = "duplicate_study"
    SUMMARY_ROW = "summary_row"
    INEXACT_EVENTS = "inexact_events"
    SKEWED_DATA = "skewed_data"
    ASYMMETRIC_INTERVAL = "asymmetric_interval"
    IMPLAUSIBLE_EFFECT = "implausible_effect"
    WIDE_INTERVAL = "wide_interval"
    UNEQUAL_SPREAD = "unequal_spread"


@dataclass(frozen=True, slots=True)
class Finding:
    """An error makes its record invalid; a warning asks for a second look."""

    problem: Problem
    severity: Severity
    message: str


@dataclass(frozen=True, slots=True)
class Derivation:
    """`formula`, given `inputs`, equals `value`."""

    field: str
    value: float
    formula: str
    inputs: dict[str, float]
    method: str


@dataclass(frozen=True, slots=True)
class Counts:
    events_t: float
    n_t: float
    events_c: float
    n_c: float

    @property
    def has_zero_cell(self) -> bool:
        return self.events_t in (0, self.n_t) or self.events_c in (0, self.n_c)

    @property
    def is_double_zero(self) -> bool:
        """Nobody had the event, or everybody did."""
        return self.events_t + self.events_c in (0, self.n_t + self.n_c)


@dataclass(frozen=True, slots=True)
class Effect:
    """On the analysis scale. `counts` are uncorrected, and present only if the effect comes from them."""

    estimate: float
    variance: float
    counts: Counts | None = None


@dataclass(frozen=True, slots=True)
class CheckedRecord:
    """`values` holds the reported numbers and the derived ones. An invalid record may still have an effect."""

    study: str
    outcome: str | None
    valid: bool
    effect: Effect | None
    values: dict[str, float]
    derivations: tuple[Derivation, ...]
    findings: tuple[Finding, ...]

    def with_finding(self, finding: Finding) -> "CheckedRecord":
        valid = self.valid and finding.severity is not Severity.ERROR
        return replace(self, valid=valid, findings=(*self.findings, finding))
