"""The math checks: reported numbers in; an effect, its workings and what is wrong with it out. No I/O."""

from systematic_review.checks.checking import check_records
from systematic_review.checks.measures import Measure
from systematic_review.checks.records import Conversions, EffectRecord
from systematic_review.checks.results import CheckedRecord, Derivation, Effect, Finding, Problem, Severity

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
