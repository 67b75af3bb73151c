"""One effect for each trial and outcome: which extraction stands, and when a person has to decide."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache

from domain.identifiers import content_id
from domain.review_queue import Action, Decision
from systematic_review.checks import CheckedRecord, Measure, Problem, check_records
from systematic_review.checks.sheet import rounding
from systematic_review.extraction.corrections import parse_correction
from systematic_review.extraction.outcomes import Comparison, Outcome
from systematic_review.extraction.quality import Concern, Quality, Reason, concerns, quality_of
from systematic_review.extraction.records import Attempt, Extraction, Method

CLEAR_LEAD = 0.3
_SAME_EFFECT_IN_SE = 0.1
_SAME_SE = 0.1
_ACROSS_OUTCOMES = (Problem.REPEATED_ACROSS_OUTCOMES, Problem.SUSPECTED_ARM_SWAP)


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
    """`chosen` stands, or is proposed if the cell needs review. `review_key` names its item in the curation queue.

    `version` changes with the status and the chosen numbers.
    """

    trial: str
    outcome: str
    status: Status
    chosen: Candidate | None = None
    candidates: tuple[Candidate, ...] = ()
    concerns: tuple[Concern, ...] = ()
    notes: tuple[str, ...] = ()
    review_key: str | None = None
    version: str = ""

    @property
    def is_settled(self) -> bool:
        return self.status in (Status.EXTRACTED, Status.VALIDATED)


@dataclass(frozen=True, slots=True)
class TrialReports:
    """`ranks` has a rank for each report, the lowest first. Reports that should agree, because both give the trial's
    main results, share a rank; the mapping's own order breaks the tie."""

    id: str
    label: str
    ranks: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Chooser:
    """`decision_on` gives the standing decision on a cell's `review_key`."""

    outcomes: Sequence[Outcome]
    comparison: Comparison
    decision_on: Callable[[str], Decision | None]

    def cells(self, trial: TrialReports, attempts: Sequence[Attempt]) -> list[Cell]:
        """A cell for each outcome, in order."""
        own = [attempt for attempt in attempts if attempt.report in trial.ranks]
        return [_with_version(self._cell(trial, outcome, own)) for outcome in self.outcomes]

    def _cell(self, trial: TrialReports, outcome: Outcome, attempts: Sequence[Attempt]) -> Cell:
        tried = [attempt for attempt in attempts if attempt.outcome == outcome.name]
        notes = tuple(f"{attempt.report} ({attempt.method}): {attempt.note}" for attempt in tried if attempt.note)
        found = [self._assess(trial, outcome, read, attempts) for attempt in tried for read in attempt.extractions]
        if not found:
            return Cell(trial.id, outcome.name, Status.EMPTY, notes=notes)
        found.sort(key=lambda candidate: _precedence(trial, candidate))
        lead = found[0]
        doubts = _doubts(trial, found)
        status = Status.VALIDATED if lead.extraction.method is Method.MANUAL else Status.EXTRACTED
        cell = Cell(trial.id, outcome.name, status, chosen=lead, candidates=tuple(found), concerns=doubts, notes=notes)
        if not doubts:
            return cell
        key = content_id(outcome.name, outcome.measure, *(candidate.id for candidate in found))
        cell = replace(cell, status=Status.NEEDS_REVIEW, review_key=key)
        decision = self.decision_on(key)
        return self._decided(trial, outcome, cell, decision) if decision else cell

    def _decided(self, trial: TrialReports, outcome: Outcome, cell: Cell, decision: Decision) -> Cell:
        """No decision makes impossible numbers valid."""
        if decision.action is Action.REJECT:
            return replace(cell, status=Status.REJECTED, chosen=None)
        by_id = {candidate.id: candidate.extraction for candidate in cell.candidates}
        correction = parse_correction(decision.value.get("to", ()), list(by_id))
        extraction = correction.applied(by_id[correction.candidate], decision.reviewer, decision.note)
        chosen = self._assess(trial, outcome, extraction, ())
        errors = tuple(concern for concern in chosen.concerns if concern.reason is Reason.INVALID)
        return replace(cell, status=Status.PARTIAL if errors else Status.VALIDATED, chosen=chosen, concerns=errors)

    def _assess(
        self, trial: TrialReports, outcome: Outcome, extraction: Extraction, attempts: Sequence[Attempt]
    ) -> Candidate:
        """What the same reader took from the same report for other outcomes shows repeated or swapped numbers."""
        others = tuple(
            other
            for attempt in attempts
            if (attempt.report, attempt.method) == (extraction.report, extraction.method)
            and attempt.outcome != outcome.name
            for other in attempt.extractions
        )
        return _candidate(extraction, others, trial.label, outcome.measure, self.comparison)


@lru_cache(maxsize=10_000)  # every page of a review asks again
def _candidate(
    extraction: Extraction, others: tuple[Extraction, ...], label: str, measure: Measure, comparison: Comparison
) -> Candidate:
    checked = check_records([extraction.record(label)], measure)[0]
    if others:
        together = check_records([read.record(label) for read in (extraction, *others)], measure)[0]
        for finding in together.findings:
            if finding.problem in _ACROSS_OUTCOMES and finding not in checked.findings:
                checked = checked.with_finding(finding)
    quality = quality_of(extraction, checked, measure, comparison)
    return Candidate(
        id=extraction.id,
        extraction=extraction,
        confidence=extraction.confidence,
        quality=quality,
        checked=checked,
        concerns=tuple(concerns(extraction, checked, quality)),
    )


def _with_version(cell: Cell) -> Cell:
    return replace(cell, version=content_id(cell.status, cell.chosen.id if cell.chosen else "")[:12])


def _precedence(trial: TrialReports, candidate: Candidate) -> tuple[int, bool, bool, int, float]:
    extraction = candidate.extraction
    return (
        trial.ranks[extraction.report],
        extraction.method is not Method.MANUAL,
        bool(candidate.concerns),
        list(trial.ranks).index(extraction.report),
        -candidate.confidence,
    )


def _doubts(trial: TrialReports, ranked: Sequence[Candidate]) -> tuple[Concern, ...]:
    """A later analysis of a trial may well differ from its main results, so only reports of one rank can conflict."""
    lead = ranked[0]
    conflicts = []
    for rival in ranked[1:]:
        same_rank = trial.ranks[rival.extraction.report] == trial.ranks[lead.extraction.report]
        difference = _difference(lead, rival) if same_rank and not _clearly_leads(lead, rival) else None
        if difference:
            conflicts.append(Concern(Reason.CONFLICT, f"{_named(lead)} and {_named(rival)} disagree on {difference}."))
    return (*conflicts, *lead.concerns)


def _clearly_leads(lead: Candidate, rival: Candidate) -> bool:
    if lead.extraction.method is Method.MANUAL:
        return rival.extraction.method is not Method.MANUAL
    return round(lead.confidence - rival.confidence, 6) > CLEAR_LEAD


def _difference(one: Candidate, other: Candidate) -> str | None:
    ours = one.extraction.numbers
    theirs = other.extraction.numbers
    differing = [field for field in ours if field in theirs and not _same(field, ours[field], theirs[field])]
    if differing:
        return ", ".join(f"{field} ({ours[field]:g} against {theirs[field]:g})" for field in differing)
    first = one.checked.effect
    second = other.checked.effect
    if first is None or second is None:
        return None
    se = math.sqrt(first.variance)
    same_estimate = abs(first.estimate - second.estimate) <= _SAME_EFFECT_IN_SE * se
    same_se = abs(se - math.sqrt(second.variance)) <= _SAME_SE * se
    return None if same_estimate and same_se else "the effect"


def _same(field: str, one: float, other: float) -> bool:
    """Counts must be equal. Other numbers may be printed to different decimals."""
    tolerance = 0 if field.startswith(("n_", "events_")) else max(rounding(one), rounding(other))
    return abs(one - other) <= tolerance


def _named(candidate: Candidate) -> str:
    return f"{candidate.id} ({candidate.extraction.report}, {candidate.extraction.method})"
