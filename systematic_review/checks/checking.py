"""Every check, in order: each record alone, then each study's records, then each outcome's."""

from collections.abc import Callable, Iterator, Sequence

from systematic_review.checks import arm_swaps, repeats
from systematic_review.checks.contrasts import effect_from_contrast, reported_estimate, unlogged_ratios
from systematic_review.checks.counts import effect_from_counts
from systematic_review.checks.invariants import check_invariants
from systematic_review.checks.means import effect_from_means
from systematic_review.checks.measures import Measure
from systematic_review.checks.plausibility import check_effect
from systematic_review.checks.records import Conversions, EffectRecord, label_key
from systematic_review.checks.results import CheckedRecord, Effect, Finding, Problem, Severity
from systematic_review.checks.sheet import Sheet

GroupCheck = Callable[[Sequence[CheckedRecord]], Iterator[tuple[int, Finding]]]


def check_records(
    records: Sequence[EffectRecord], measure: Measure, conversions: Conversions | None = None
) -> list[CheckedRecord]:
    """One answer for each record, in order. Pass every outcome at once: some checks compare them."""
    checked = [_check(record, measure, conversions or Conversions()) for record in records]
    studies = [record.study for record in records]
    outcomes = [record.outcome for record in records]
    for check in (repeats.duplicate_rows, repeats.repeated_across_outcomes, arm_swaps.mirrored_sizes):
        _check_groups(checked, studies, check)
    _check_groups(checked, outcomes, arm_swaps.mirrored_effects)
    if measure.is_ratio:
        _check_groups(checked, outcomes, unlogged_ratios)
    return checked


def _check_groups(checked: list[CheckedRecord], labels: Sequence[str | None], check: GroupCheck) -> None:
    groups: dict[str, list[int]] = {}
    for index, label in enumerate(labels):
        groups.setdefault(label_key(label), []).append(index)
    for indices in groups.values():
        for position, finding in check([checked[index] for index in indices]):
            checked[indices[position]] = checked[indices[position]].with_finding(finding)


def _check(record: EffectRecord, measure: Measure, conversions: Conversions) -> CheckedRecord:
    sheet = Sheet(record.numbers())
    repeats.check_summary_row(sheet, record.study)
    arm_swaps.check_arm_names(sheet, record)
    effect = _effect(sheet, measure, conversions) if check_invariants(sheet, measure) else None
    if effect and not check_effect(sheet, measure, effect):
        effect = None
    if effect is None and _is_valid(sheet):
        sheet.error(Problem.MISSING_VALUE, _what_is_missing(sheet, measure))
    derivations = tuple(sheet.derivations)
    findings = tuple(sheet.findings)
    return CheckedRecord(
        study=record.study,
        outcome=record.outcome,
        valid=_is_valid(sheet),
        effect=effect,
        values=sheet.values,
        derivations=derivations,
        findings=findings,
    )


def _is_valid(sheet: Sheet) -> bool:
    return all(finding.severity is not Severity.ERROR for finding in sheet.findings)


def _effect(sheet: Sheet, measure: Measure, conversions: Conversions) -> Effect | None:
    """The arms' own numbers come before a reported contrast, so that every study is treated alike."""
    effect = None
    if measure.from_counts:
        effect = effect_from_counts(sheet, measure)
    elif measure.from_means:
        effect = effect_from_means(sheet, measure, conversions)
    if effect is None:
        if (effect := effect_from_contrast(sheet, measure)) and measure.is_ratio:
            arm_swaps.compare_with_events(sheet, effect)
    elif reported := reported_estimate(sheet, measure):
        arm_swaps.compare_with_reported(sheet, measure, effect, *reported)
    return effect


def _what_is_missing(sheet: Sheet, measure: Measure) -> str:
    contrast = (
        "ratio, ci_low and ci_high, or the logarithm's estimate and se" if measure.is_ratio else "estimate and se"
    )
    if reported_estimate(sheet, measure):
        return "The effect has no precision. Give se, or both ci_low and ci_high."
    if not measure.from_counts and not measure.from_means:
        return f"{measure.abbreviation} needs {contrast}."
    needed = ("events", "n") if measure.from_counts else ("mean", "sd", "n")
    missing = [arm.name(name) for arm in sheet.arms() for name in needed if not arm.has(name)]
    return f"{measure.abbreviation} needs {', '.join(missing)}; or else {contrast}."
