"""Numbers that would count twice."""

import re
from collections.abc import Iterator, Sequence

from systematic_review.checks.records import label_key
from systematic_review.checks.results import CheckedRecord, Finding, Problem, Severity
from systematic_review.checks.sheet import Sheet

_SUMMARY = re.compile(
    r"(?:(?:grand |sub-?)?totals?|sum|overall|pooled|combined|summary|all (?:studies|trials)"
    r"|(?:fixed|common|random)[ -]effects?|[rf]e model)(?: (?:effect|estimate|model|events|result))?\s*(?:\(.*\))?:?",
    re.IGNORECASE,
)


def check_summary_row(sheet: Sheet, study: str) -> None:
    if _SUMMARY.fullmatch(study):
        sheet.error(Problem.SUMMARY_ROW, f"{study!r} looks like a summary of other rows. If it is a study, rename it.")


def duplicate_rows(study: Sequence[CheckedRecord]) -> Iterator[tuple[int, Finding]]:
    """Among one study's records, a copy is an error. Other numbers for the same outcome may be a further arm."""
    seen = set()
    outcomes = set()
    for index, record in enumerate(study):
        outcome = label_key(record.outcome)
        if (content := (outcome, *record.values.items())) in seen:
            yield index, Finding(Problem.DUPLICATE_STUDY, Severity.ERROR, "An earlier row has the same numbers.")
            continue
        if outcome in outcomes:
            message = "An earlier row has the same study and outcome. Check that no participant counts twice."
            yield index, Finding(Problem.DUPLICATE_STUDY, Severity.WARNING, message)
        seen.add(content)
        outcomes.add(outcome)


def repeated_across_outcomes(study: Sequence[CheckedRecord]) -> Iterator[tuple[int, Finding]]:
    """One reported effect, with the same precision, under several outcomes. Which is right is unknown, so all fail.

    Counts are exempt: two rare outcomes often have the same ones.
    """
    uses: dict[tuple[float, float], list[int]] = {}
    for index, record in enumerate(study):
        if record.effect and not record.effect.counts and {"ratio", "estimate"} & record.values.keys():
            uses.setdefault((record.effect.estimate, record.effect.variance), []).append(index)
    for indices in uses.values():
        outcomes = {label_key(study[index].outcome): study[index].outcome or "no outcome" for index in indices}
        if len(outcomes) > 1:
            names = " and ".join(map(repr, list(outcomes.values())[:3]))
            message = f"The same effect and precision are given for {names}. Keep it for the outcome it belongs to."
            yield from (
                (index, Finding(Problem.REPEATED_ACROSS_OUTCOMES, Severity.ERROR, message)) for index in indices
            )
