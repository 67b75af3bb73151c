"""The math checks: reported numbers in; an effect, its workings and what is wrong with it out. No I/O."""

from literature.checks.checking import check_records
from literature.checks.measures import Measure
from literature.checks.records import Conversions, EffectRecord
from literature.checks.results import CheckedRecord, Derivation, Effect, Finding, Problem, Severity

__all__ = [
    "CheckedRecord",
    "Conversions",
    "Derivation",
    "Effect",
    "EffectRecord",
    "Finding",
    "Measure",
    "Problem",
    "Severity",
    "check_records",
]
