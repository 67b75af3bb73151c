"""The four quality dimensions of an extraction, and the reasons for which a person must look at it."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from enum import StrEnum
from statistics import fmean

from systematic_review.checks import CheckedRecord, Measure, Problem, Severity
from systematic_review.extraction.outcomes import Comparison, Side, is_combined
from systematic_review.extraction.records import Extraction, Method, Provenance

MIN_QUALITY = 0.7
MIN_CONFIDENCE = 0.7

_PROVENANCE = {Provenance.ABSTRACT: 0.8, Provenance.TEXT: 0.9}
_UNSOURCED = 0.5
# Warnings of the math checks that follow from how a paper prints its numbers, not from a misreading.
_HARMLESS = (Problem.INEXACT_EVENTS, Problem.SKEWED_DATA)


class Reason(StrEnum):
    CONFLICT = "conflict"
    INVALID = "invalid"
    MISSING_EVIDENCE = "missing_evidence"
    LOW_QUALITY = "low_quality"
    LOW_CONFIDENCE = "low_confidence"
    DOUBTFUL = "doubtful"


@dataclass(frozen=True, slots=True)
class Concern:
    reason: Reason
    detail: str


@dataclass(frozen=True, slots=True)
class Quality:
    """Each from 0 to 1."""

    evidence_adequacy: float
    arm_alignment: float
    schema_completeness: float
    provenance_quality: float


def quality_of(extraction: Extraction, checked: CheckedRecord, measure: Measure, comparison: Comparison) -> Quality:
    values = extraction.values
    sourced = [_PROVENANCE.get(value.provenance, 1.0) if value.snippet else _UNSOURCED for value in values]
    return Quality(
        evidence_adequacy=len(values) / (len(values) + len(extraction.refused)) if values else 0.0,
        arm_alignment=_alignment(extraction, checked, comparison),
        schema_completeness=_completeness(checked, measure),
        provenance_quality=fmean(sourced) if sourced else 0.0,
    )


def concerns(extraction: Extraction, checked: CheckedRecord, quality: Quality) -> Iterator[Concern]:
    """A person's own entry is held to the math checks' errors alone."""
    for refusal in extraction.refused:
        yield Concern(Reason.MISSING_EVIDENCE, f"{refusal.field} = {refusal.value:g} was discarded: {refusal.reason}.")
    yield from (
        Concern(Reason.INVALID, finding.message) for finding in checked.findings if finding.severity is Severity.ERROR
    )
    if extraction.method is Method.MANUAL:
        return
    yield from (Concern(Reason.DOUBTFUL, doubt) for doubt in extraction.doubts)
    if is_combined(extraction.arm_t or "") != is_combined(extraction.arm_c or ""):
        arms = f"{extraction.arm_t!r} against {extraction.arm_c!r}"
        yield Concern(Reason.DOUBTFUL, f"The arms may differ in more than the treatment: {arms}.")
    for finding in checked.findings:
        if finding.severity is Severity.WARNING and finding.problem not in _HARMLESS:
            yield Concern(Reason.DOUBTFUL, finding.message)
    for name, score in asdict(quality).items():
        if score < MIN_QUALITY:
            yield Concern(Reason.LOW_QUALITY, f"Its {name.replace('_', ' ')} is {score:.2f}, under {MIN_QUALITY}.")
    if extraction.values and extraction.confidence < MIN_CONFIDENCE:
        yield Concern(Reason.LOW_CONFIDENCE, f"Its confidence is {extraction.confidence:.2f}, under {MIN_CONFIDENCE}.")


def _alignment(extraction: Extraction, checked: CheckedRecord, comparison: Comparison) -> float:
    """Half for each arm that is named as the review names it. The registry rule has chosen its arms by name."""
    if any(finding.problem is Problem.SUSPECTED_ARM_SWAP for finding in checked.findings):
        return 0.0
    arms = ((extraction.arm_t, Side.TREATMENT), (extraction.arm_c, Side.CONTROL))
    trusted = extraction.method is not Method.MODEL
    return fmean((comparison.side(name or "") or (side if trusted else None)) is side for name, side in arms)


def _completeness(checked: CheckedRecord, measure: Measure) -> float:
    """1 if there is an effect; else the share that is present of the fullest set of fields that would give one."""
    if checked.effect:
        return 1.0
    each_arm = ("events", "n") if measure.from_counts else ("mean", "sd", "n") if measure.from_means else ()
    contrast = ["ratio" if measure.is_ratio else "estimate", "ci_low", "ci_high"]
    forms = ([name + arm for name in each_arm for arm in ("_t", "_c")], contrast)
    return max(fmean(name in checked.values for name in form) for form in forms if form)
