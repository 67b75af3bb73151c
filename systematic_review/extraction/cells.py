"""One effect for each trial and outcome: which extraction stands, and when a person has to decide."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from domain.identifiers import content_id
from domain.review_queue import Action, Decision
from systematic_review.checks import CheckedRecord, Problem, check_records
from systematic_review.checks.sheet import rounding
from systematic_review.extraction.corrections import parse_correction
from systematic_review.extraction.outcomes import Comparison, Outcome
from systematic_review.extraction.quality import Concern, Quality, Reason, concerns, quality_of
from systematic_review.extraction.records import Attempt, Extraction, Method

CLEAR_LEAD = 0.3
_SAME_EFFECT_IN_SE = 0.1
_SAME_SE = 0.1


class Status(StrEnum):
    EMPTY = "empty"
    PARTIAL = "partial"
    NEEDS_REVIEW = "needs_review"
    REJECTED = "rejected"
    EXTRACTED = "extracted"
    VALIDATED = "validated"


@dataclass(frozen=True, slots=True)
class Candidate:
    """`checked` has the effect, the derived values with their formulas, and the math checks' findings."""

    id: str
    extraction: Extraction
    confidence: float
    quality: Quality
    checked: CheckedRecord
    concerns: tuple[Concern, ...]


@dataclass(frozen=True, slots=True)
class Cell:
    """`chosen` stands, or is proposed if the cell needs review. `review_key` names its item in the review queue."""

    trial: str
    outcome: str
    status: Status
    chosen: Candidate | None = None
    candidates: tuple[Candidate, ...] = ()
    concerns: tuple[Concern, ...] = ()
    notes: tuple[str, ...] = ()
    review_key: str | None = None

    @property
    def is_settled(self) -> bool:
        return self.status in (Status.EXTRACTED, Status.VALIDATED)


@dataclass(frozen=True, slots=True)
class TrialReports:
    """`standing` ranks each report, the lowest first. Reports that should agree, because both give the trial's main
    results, share a rank; `standing`'s own order breaks the tie."""

    id: str
    label: str
    standing: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Chooser:
    """`decision_on` gives the standing decision on a cell's `review_key`."""

    outcomes: Sequence[Outcome]
    comparison: Comparison
    decision_on: Callable[[str], Decision | None]

    def cells(self, trial: TrialReports, attempts: Sequence[Attempt]) -> list[Cell]:
        """A cell for each outcome, in order."""
        own = [attempt for attempt in attempts if attempt.report in trial.standing]
        return [self._cell(trial, outcome, own) for outcome in self.outcomes]

    def _cell(self, trial: TrialReports, outcome: Outcome, attempts: Sequence[Attempt]) -> Cell:
        tried = [attempt for attempt in attempts if attempt.outcome == outcome.name]
        notes = tuple(f"{attempt.report} ({attempt.method}): {attempt.note}" for attempt in tried if attempt.note)
        found = [self._assess(trial, outcome, each, attempts) for attempt in tried for each in attempt.extractions]
        if not found:
            return Cell(trial.id, outcome.name, Status.EMPTY, notes=notes)
        found.sort(key=lambda each: _precedence(trial, each))
        lead, doubts = found[0], _doubts(trial, found)
        status = Status.VALIDATED if lead.extraction.method is Method.MANUAL else Status.EXTRACTED
        cell = Cell(trial.id, outcome.name, status, lead, tuple(found), doubts, notes)
        if not doubts:
            return cell
        key = content_id(outcome.name, outcome.measure, *(each.id for each in found))
        cell = replace(cell, status=Status.NEEDS_REVIEW, review_key=key)
        return self._decided(trial, outcome, cell, decision) if (decision := self.decision_on(key)) else cell

    def _decided(self, trial: TrialReports, outcome: Outcome, cell: Cell, decision: Decision) -> Cell:
        """No decision makes impossible numbers valid."""
        if decision.action is Action.REJECT:
            return replace(cell, status=Status.REJECTED, chosen=None)
        by_id = {each.id: each.extraction for each in cell.candidates}
        correction = parse_correction(decision.value.get("to", ()), list(by_id))
        extraction = correction.applied(by_id[correction.candidate], decision.reviewer, decision.note)
        chosen = self._assess(trial, outcome, extraction, ())
        errors = tuple(each for each in chosen.concerns if each.reason is Reason.INVALID)
        return replace(cell, status=Status.PARTIAL if errors else Status.VALIDATED, chosen=chosen, concerns=errors)

    def _assess(
        self, trial: TrialReports, outcome: Outcome, extraction: Extraction, attempts: Sequence[Attempt]
    ) -> Candidate:
        checked = check_records([extraction.record(trial.label)], outcome.measure)[0]
        same_report = [a for a in attempts if (a.report, a.method) == (extraction.report, extraction.method)]
        if others := [each for a in same_report if a.outcome != outcome.name for each in a.extractions]:
            together = check_records([each.record(trial.label) for each in (extraction, *others)], outcome.measure)[0]
            for finding in together.findings:
                if finding.problem in (Problem.REPEATED_ACROSS_OUTCOMES, Problem.SUSPECTED_ARM_SWAP):
                    checked = checked if finding in checked.findings else checked.with_finding(finding)
        quality = quality_of(extraction, checked, outcome.measure, self.comparison)
        found = tuple(concerns(extraction, checked, quality))
        return Candidate(extraction.id, extraction, extraction.confidence, quality, checked, found)


def _precedence(trial: TrialReports, candidate: Candidate) -> tuple[int, bool, bool, int, float]:
    extraction = candidate.extraction
    return (
        trial.standing[extraction.report],
        extraction.method is not Method.MANUAL,
        bool(candidate.concerns),
        list(trial.standing).index(extraction.report),
        -candidate.confidence,
    )


def _doubts(trial: TrialReports, ranked: Sequence[Candidate]) -> tuple[Concern, ...]:
    """A later analysis of a trial may well differ from its main results, so only reports of one rank can conflict."""
    lead, *rest = ranked
    is_manual = lead.extraction.method is Method.MANUAL
    conflicts = [
        Concern(Reason.CONFLICT, f"{_named(lead)} and {_named(rival)} disagree on {difference}.")
        for rival in rest
        if trial.standing[rival.extraction.report] == trial.standing[lead.extraction.report]
        and (rival.extraction.method is Method.MANUAL or not is_manual)
        and round(lead.confidence - rival.confidence, 6) <= CLEAR_LEAD
        and (difference := _difference(lead, rival))
    ]
    return (*conflicts, *lead.concerns)


def _difference(one: Candidate, other: Candidate) -> str | None:
    a, b = one.extraction.numbers, other.extraction.numbers
    if differing := [field for field in a if field in b and not _same(field, a[field], b[field])]:
        return ", ".join(f"{field} ({a[field]:g} against {b[field]:g})" for field in differing)
    if (first := one.checked.effect) is None or (second := other.checked.effect) is None:
        return None
    se, other_se = math.sqrt(first.variance), math.sqrt(second.variance)
    alike = abs(first.estimate - second.estimate) <= _SAME_EFFECT_IN_SE * se and abs(se - other_se) <= _SAME_SE * se
    return None if alike else "the effect"


def _same(field: str, one: float, other: float) -> bool:
    """Counts must be equal. Other numbers may be printed to different decimals."""
    tolerance = 0 if field.startswith(("n_", "events_")) else max(rounding(one), rounding(other))
    return abs(one - other) <= tolerance


def _named(candidate: Candidate) -> str:
    return f"{candidate.id} ({candidate.extraction.report}, {candidate.extraction.method})"
