"""A review with its outcomes, extractions and runs, as they stand at one moment."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from domain.errors import InputError, NotFoundError
from domain.identifiers import content_id, fold
from domain.resolution import Candidate as QueuedCandidate
from domain.review_queue import Flag, ReviewItem, ReviewStatus, Topic
from knowledge_graph.service import Service
from systematic_review.contents.state import Review
from systematic_review.contents.trials import CanonicalTrial, LinkType
from systematic_review.extraction.cells import Candidate, Cell, Chooser, Status, TrialReports
from systematic_review.extraction.matrix import Matrix, MatrixRow, matrix_of
from systematic_review.extraction.outcomes import Comparison, Outcome
from systematic_review.extraction.records import Attempt
from systematic_review.reports.characteristics import Appraisal
from systematic_review.reports.document import BoardItem, Report
from systematic_review.reports.runs import Run
from systematic_review.storage.database import Part, StoredStudy, studies_of
from systematic_review.storage.parts import read_review

OUTCOMES = Part("outcomes", list[Outcome])
ATTEMPTS = Part("extractions", Attempt)
APPRAISALS = Part("appraisals", Appraisal)  # by record id, since a link can change a trial's
RUNS = Part("runs", Run)
BOARD = Part("board", BoardItem)
DRAFTS = Part("drafts", Report)

_STANDING = {LinkType.SECONDARY: 1, LinkType.PROTOCOL: 2}
_CHOICE = "Accept it, reject all the candidates, or override with another's id or with numbers as in n_t=80."


@dataclass(frozen=True)
class Synthesis:
    review: Review
    outcomes: Sequence[Outcome]
    attempts: Sequence[Attempt]
    appraisals: Mapping[str, Appraisal]
    runs: Mapping[int, Run]
    board: Sequence[BoardItem]
    queue: Mapping[str, ReviewItem]

    @cached_property
    def comparison(self) -> Comparison:
        question = self.review.question
        controls = (question.comparator or "").replace(",", " or ").split(" or ")
        return Comparison((question.intervention, *question.intervention_terms), tuple(filter(str.strip, controls)))

    @cached_property
    def labels(self) -> Mapping[str, str]:
        """By trial id. Two trials never share one, or pooling would take them for one study."""
        own = {trial.id: self.review.data_sources(trial)[0].label[:200] for trial in self.review.included_trials}
        uses = Counter(map(fold, own.values()))
        return {key: label if uses[fold(label)] == 1 else f"{label} {key}" for key, label in own.items()}

    @cached_property
    def matrix(self) -> Matrix:
        chooser = Chooser(
            self.outcomes, self.comparison, lambda key: item.decision if (item := self.queue.get(key)) else None
        )
        rows = [
            MatrixRow(
                t.id, self.labels[t.id], self.review.may_pool(t), tuple(chooser.cells(self._reports(t), self.attempts))
            )
            for t in self.review.included_trials
        ]
        return matrix_of(self.outcomes, rows)

    @cached_property
    def main_runs(self) -> Mapping[str, Run]:
        """By outcome: the latest run that is not exploratory and whose data have not changed since."""
        return {run.outcome.name: run for run in self.runs.values() if not run.exploratory and self.is_current(run)}

    def is_current(self, run: Run) -> bool:
        return run.outcome in self.outcomes and run.fingerprint == self.fingerprint(run.outcome)

    def cells_of(self, outcome: Outcome) -> list[tuple[MatrixRow, Cell]]:
        return [(row, cell) for row, cell in self.matrix.cells if cell.outcome == outcome.name]

    def fingerprint(self, outcome: Outcome) -> str:
        seen = (
            (r.trial, r.label, r.may_pool, c.is_settled, c.chosen and c.chosen.id) for r, c in self.cells_of(outcome)
        )
        return content_id(*map(str, seen))

    def outcome(self, name: str) -> Outcome:
        if found := next((each for each in self.require_outcomes() if fold(each.name) == fold(name)), None):
            return found
        known = "; ".join(each.name for each in self.outcomes)
        raise NotFoundError(f"The review has no outcome {name[:100]!r}. Its outcomes are: {known}.")

    def require_outcomes(self) -> Sequence[Outcome]:
        if self.outcomes:
            return self.outcomes
        raise InputError(
            "The review has no outcome to extract yet. Define one, as in "
            f'`whel study outcome {self.review.id} "pelvic pain" --measure smd --better lower`.'
        )

    def require_trials(self) -> Sequence[CanonicalTrial]:
        if self.review.included_trials:
            return self.review.included_trials
        raise InputError(f"The review includes no study yet. `whel study show {self.review.id}` gives the next step.")

    def run(self, run_id: int) -> Run:
        if run_id in self.runs:
            return self.runs[run_id]
        raise NotFoundError(f"The review has no run {run_id}. `whel study runs {self.review.id}` lists them.")

    def item_id(self, cell: Cell) -> str | None:
        """The id of the cell's item in the review queue."""
        return content_id(Topic.EXTRACTION, f"{self.review.id}/{cell.review_key}") if cell.review_key else None

    def _reports(self, trial: CanonicalTrial) -> TrialReports:
        later = {report.record.id: _STANDING.get(report.type, 0) for report in trial.reports if report.type}
        standing = {record.id: later.get(record.id, 0) for record in self.review.data_sources(trial)}
        return TrialReports(trial.id, self.labels[trial.id], standing)


def load_synthesis(service: Service, study_id: str) -> Synthesis:
    """Any step can change which extractions are in doubt, so the review queue is brought up to date here."""
    items = service.workspace.review.items(Topic.EXTRACTION)
    with studies_of(service).open(study_id) as study:
        queue = {item.key.partition("/")[2]: item for item in items if item.key.startswith(f"{study.id}/")}
        state = Synthesis(
            review=read_review(study),
            outcomes=study.get(OUTCOMES) or [],
            attempts=list(study.all(ATTEMPTS).values()),
            appraisals=study.all(APPRAISALS),
            runs={run.id: run for run in study.all(RUNS).values()},
            board=list(study.all(BOARD).values()),
            queue=queue,
        )
    flags = list(_flags(state))
    if {flag.id for flag in flags} != {item.id for item in queue.values() if item.status is ReviewStatus.OPEN}:
        service.workspace.review.raise_flags(f"extraction:{state.review.id}", flags)
    return state


def attempt_key(attempt: Attempt) -> str:
    return content_id(attempt.report, attempt.outcome, attempt.method)


def store_attempts(study: StoredStudy, attempts: Sequence[Attempt]) -> None:
    for attempt in attempts:
        study.put(ATTEMPTS, attempt, attempt_key(attempt))


def numbers_of(candidate: Candidate) -> str:
    return ", ".join(f"{field}={value:.10g}" for field, value in candidate.extraction.numbers.items()) or "no numbers"


def _flags(state: Synthesis) -> Iterator[Flag]:
    condition = state.review.question.condition
    for row, cell in state.matrix.cells:
        if cell.status is Status.NEEDS_REVIEW:
            first = _described(cell.candidates[0])
            yield Flag(
                topic=Topic.EXTRACTION,
                key=f"{state.review.id}/{cell.review_key}",
                text=f"{row.label}: {cell.outcome} ({state.review.id})",
                reason=cell.concerns[0].reason,
                detail=" ".join((*(each.detail for each in cell.concerns[:10]), f"The first is {first}.", _CHOICE)),
                conditions=(condition,) if condition else (),
                candidates=tuple(QueuedCandidate(each.id, _described(each)) for each in cell.candidates),
            )


def _described(candidate: Candidate) -> str:
    read = candidate.extraction
    about = (read.report, read.method, read.arm_t and f"{read.arm_t} against {read.arm_c}", read.timepoint)
    return f"{'; '.join(filter(None, about))}: {numbers_of(candidate)} (confidence {candidate.confidence:.2f})"
