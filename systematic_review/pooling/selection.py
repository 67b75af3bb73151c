"""Which records are pooled, and why the others are not."""

from collections.abc import Sequence

from domain.errors import InputError
from systematic_review.checks import CheckedRecord, Effect, Severity
from systematic_review.checks.records import label_key
from systematic_review.pooling.options import Model, PoolingOptions
from systematic_review.pooling.results import ExcludedRecord, Exclusion

_LISTED = 10


def choose_outcome(records: Sequence[CheckedRecord], wanted: str | None) -> str | None:
    """The outcome to pool, as the records spell it. Different outcomes are never pooled together."""
    outcomes = {label_key(record.outcome): record.outcome for record in reversed(records) if record.outcome}
    names = ", ".join(map(repr, sorted(outcomes.values())[:_LISTED])) or "none"
    if wanted is not None:
        if label_key(wanted) not in outcomes:
            raise InputError(f"No record has the outcome {wanted!r}. The outcomes are: {names}.")
        return outcomes[label_key(wanted)]
    if len(outcomes) > 1:
        raise InputError(f"The records have {len(outcomes)} outcomes: {names}. Choose one with the outcome option.")
    return next(iter(outcomes.values()), None)


def select(
    records: Sequence[CheckedRecord], outcome: str | None, options: PoolingOptions
) -> tuple[dict[int, Effect], list[ExcludedRecord]]:
    """The effects to pool by their records' positions, and the records left out."""
    effects = {}
    excluded = []
    for index, record in enumerate(records):
        if exclusion := _exclusion(record, outcome, options):
            excluded.append(ExcludedRecord(index, record.study, *exclusion))
        elif record.effect:
            effects[index] = record.effect
    if not effects:
        relevant = [record for record in excluded if record.reason is not Exclusion.OTHER_OUTCOME]
        lines = [f"{record.study}: {record.detail}" for record in relevant[:_LISTED]]
        lines += [f"and {len(relevant) - _LISTED:,} more."] if len(relevant) > _LISTED else []
        raise InputError("\n  ".join([f"No study can be pooled as {options.measure.abbreviation}:", *lines]))
    return effects, excluded


def _exclusion(record: CheckedRecord, outcome: str | None, options: PoolingOptions) -> tuple[Exclusion, str] | None:
    if label_key(record.outcome) != label_key(outcome):
        detail = f"Its outcome is {record.outcome!r}." if record.outcome else "It names no outcome, and others do."
        return Exclusion.OTHER_OUTCOME, detail
    if record.effect is None or not (record.valid or options.include_invalid):
        return Exclusion.INVALID, " ".join(f.message for f in record.findings if f.severity is Severity.ERROR)
    counts = record.effect.counts
    if options.model is Model.MH and counts is None:
        return Exclusion.NO_COUNTS, "Mantel-Haenszel needs events and totals. The other models can use this study."
    if options.drop_double_zeros and options.measure.is_ratio and counts and counts.is_double_zero:
        return Exclusion.DOUBLE_ZERO, "No participant had the event, or all did."
    return None
