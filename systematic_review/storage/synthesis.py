"""A review with its outcomes, extractions, appraisals and runs, as they stand at one moment."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from domain.errors import InputError, NotFoundError
from domain.identifiers import content_id, fold
from domain.resolution import Candidate as QueuedCandidate
from domain.review_queue import Decision, Flag, ReviewItem, ReviewStatus, Topic
from knowledge_graph.service import Service
from systematic_review.appraisal.certainty import CertaintyRating
from systematic_review.appraisal.risk_of_bias import Appraisal, RiskOfBias, worst
from systematic_review.contents.state import Review
from systematic_review.contents.trials import CanonicalTrial, LinkType
from systematic_review.extraction.cells import Candidate, Cell, Chooser, Status, TrialReports
from systematic_review.extraction.fields import number_text
from systematic_review.extraction.matrix import Matrix, MatrixRow, matrix_of
from systematic_review.extraction.outcomes import Comparison, Outcome
from systematic_review.extraction.records import Attempt
from systematic_review.reports.document import BoardItem, Report
from systematic_review.reports.runs import Run
from systematic_review.storage.database import Part, StoredStudy, studies_of
from systematic_review.storage.parts import read_review

OUTCOMES = Part("outcomes", list[Outcome])
ATTEMPTS = Part("extractions", Attempt)
APPRAISALS = Part("appraisals", Appraisal)  # by record id, since a link can change a trial's
CERTAINTY = Part("certainty", CertaintyRating)  # by the outcome's folded name
RUNS = Part("runs", Run)
BOARD = Part("board", BoardItem)
DRAFTS = Part("drafts", Report)

_REPORT_RANKS = {LinkType.SECONDARY: 1, LinkType.PROTOCOL: 2}
_CHOICE = "Accept it, reject all the candidates, or override with another's id or with numbers as in n_t=80."


@dataclass(frozen=True)
class Synthesis:
    """`queue` holds the review's items of the curation queue, by their cells' `review_key`."""

    review: Review
    outcomes: Sequence[Outcome]
    attempts: Sequence[Attempt]
    appraisals: Mapping[str, Appraisal]
    ratings: Mapping[str, CertaintyRating]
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
        included = (assessment for assessment in self.review.assessments if assessment.data_sources)
        own = {assessment.trial.id: assessment.data_sources[0].label[:200] for assessment in included}
        uses = Counter(map(fold, own.values()))
        return {key: label if uses[fold(label)] == 1 else f"{label} {key}" for key, label in own.items()}

    @cached_property
    def matrix(self) -> Matrix:
        chooser = Chooser(self.outcomes, self.comparison, self._decision_on)
        rows = [
            MatrixRow(
                trial=trial.id,
                label=self.labels[trial.id],
                may_pool=self.review.may_pool(trial),
                cells=tuple(chooser.cells(self._reports(trial), self.attempts)),
            )
            for trial in self.review.included_trials
        ]
        return matrix_of(self.outcomes, rows)

    @cached_property
    def main_runs(self) -> Mapping[str, Run]:
        """By outcome: the latest run that is not exploratory and whose data have not changed since."""
        return {run.outcome.name: run for run in self.runs.values() if not run.exploratory and self.is_current(run)}

    @property
    def main_runs_in_order(self) -> list[Run]:
        return [self.main_runs[outcome.name] for outcome in self.outcomes if outcome.name in self.main_runs]

    @property
    def unpooled_outcomes(self) -> list[Outcome]:
        """Those that have data and no result that is up to date."""
        with_data = {cell.outcome for row, cell in self.matrix.cells if row.may_pool and cell.is_settled}
        return [outcome for outcome in self.outcomes if outcome.name in with_data - self.main_runs.keys()]

    @cached_property
    def fingerprints(self) -> Mapping[str, str]:
        """By outcome: of the data that a run would see. Runs store it, so its recipe must not change."""
        seen: dict[str, list[str]] = {outcome.name: [] for outcome in self.outcomes}
        for row, cell in self.matrix.cells:
            chosen = cell.chosen and cell.chosen.id
            seen[cell.outcome].append(str((row.trial, row.label, row.may_pool, cell.is_settled, chosen)))
        return {name: content_id(*cells) for name, cells in seen.items()}

    def is_current(self, run: Run) -> bool:
        return run.outcome in self.outcomes and run.fingerprint == self.fingerprints[run.outcome.name]

    def result_fingerprint(self, run: Run) -> str:
        """Pooling the same data in the same way again gives the same one."""
        return content_id(run.fingerprint, run.outcome.model_dump_json(), run.options.model_dump_json())

    def is_main_result(self, run: Run) -> bool:
        main = self.main_runs.get(run.outcome.name)
        return (
            main is not None and not run.exploratory and self.result_fingerprint(main) == self.result_fingerprint(run)
        )

    def staleness(self, item: BoardItem) -> str | None:
        """Why a pin no longer shows what it was pinned to show."""
        if item.run is None:
            return None
        run = self.runs[item.run]
        if not self.is_current(run):
            return f"The data have changed since run {run.id}."
        if item.further_analysis or run.exploratory or self.is_main_result(run):
            return None
        return f"Run {self.main_runs[run.outcome.name].id} has replaced run {run.id} as the main result."

    def appraisal(self, trial: CanonicalTrial, outcome: str | None = None) -> Appraisal | None:
        """Of the whole trial, or of a result that was rated apart."""
        return latest_appraisal(self.appraisals, trial, outcome)

    def risk_of_bias(self, trial: CanonicalTrial, outcome: str | None = None) -> RiskOfBias | None:
        """A result's own rating stands before its trial's. A trial that is rated only by result takes the worst."""
        own = self.appraisal(trial, outcome) if outcome else None
        if own:
            return own.risk_of_bias
        whole = self.appraisal(trial)
        if outcome or (whole and whole.risk_of_bias):
            return whole.risk_of_bias if whole else None
        results = (self.appraisal(trial, result.name) for result in self.outcomes)
        return worst(result.risk_of_bias for result in results if result)

    def certainty_basis(self, run: Run) -> str:
        judged = []
        for trial in map(self.review.trial_of.__getitem__, run.pooled_trials):
            whole = self.appraisal(trial)
            judged.append(f"{whole.design if whole else None} {self.risk_of_bias(trial, run.outcome.name)}")
        return content_id(self.result_fingerprint(run), *judged)

    def current_rating(self, run: Run) -> CertaintyRating | None:
        """For a main run. None if nobody has rated its certainty since the result or its appraisals last changed."""
        rating = self.ratings.get(fold(run.outcome.name))
        return rating if rating and rating.basis == self.certainty_basis(run) else None

    def cells_of(self, outcome: Outcome) -> list[tuple[MatrixRow, Cell]]:
        return [(row, cell) for row, cell in self.matrix.cells if cell.outcome == outcome.name]

    def row(self, trial_id: str) -> MatrixRow:
        for row in self.matrix.rows:
            if row.trial == trial_id:
                return row
        raise NotFoundError("The review includes no such trial. Choose one from its list.")

    def cell(self, trial_id: str, outcome: str) -> Cell:
        return self.row(trial_id).cells[self.outcomes.index(self.outcome(outcome))]

    def outcome(self, name: str) -> Outcome:
        for outcome in self.require_outcomes():
            if fold(outcome.name) == fold(name):
                return outcome
        known = "; ".join(outcome.name for outcome in self.outcomes)
        raise NotFoundError(f"The review has no outcome {name[:100]!r}. Its outcomes are: {known}.")

    def record_id(self, name: str) -> str:
        """A trial's label stands for its first eligible record, as does the id of a trial that has no data itself."""
        review = self.review
        for trial_id, label in self.labels.items():
            if fold(label) == fold(name):
                return review.data_sources(review.trial_of[trial_id])[0].id
        record = review.find(name)
        trial = review.trial_of[record.id]
        sources = [source.id for source in review.data_sources(trial)] if trial.id in self.labels else []
        if record.id in sources:
            return record.id
        if sources and record.id == trial.id:
            return sources[0]
        if not review.is_sought(record.id):
            raise InputError(f"Screening has not included {record.id}. Include it first.")
        ground = review.eligibility(record.id).ground.replace("_", " ")
        raise InputError(f"{record.id} is not eligible ({ground}). Upload its text, or override its eligibility.")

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
        raise InputError("The review includes no study yet. Screen its records, and add their full texts.")

    def run(self, run_id: int) -> Run:
        if run_id in self.runs:
            return self.runs[run_id]
        raise NotFoundError(f"The review has no run {run_id}. Choose one from its list of runs.")

    def item_id(self, cell: Cell) -> str | None:
        """The id of the cell's item in the curation queue."""
        return content_id(Topic.EXTRACTION, f"{self.review.id}/{cell.review_key}") if cell.review_key else None

    def _decision_on(self, review_key: str) -> Decision | None:
        return self.queue[review_key].decision if review_key in self.queue else None

    def _reports(self, trial: CanonicalTrial) -> TrialReports:
        later = {report.record.id: _REPORT_RANKS.get(report.type, 0) for report in trial.reports if report.type}
        ranks = {record.id: later.get(record.id, 0) for record in self.review.data_sources(trial)}
        return TrialReports(trial.id, self.labels[trial.id], ranks)


def load_synthesis(service: Service, study_id: str) -> Synthesis:
    """Any step can change which extractions are in doubt, so the curation queue is brought up to date here."""
    items = service.workspace.review.items(Topic.EXTRACTION)
    with studies_of(service).open(study_id) as study:
        queue = {item.key.partition("/")[2]: item for item in items if item.key.startswith(f"{study.id}/")}
        state = read_synthesis(study, queue)
    flags = list(_flags(state))
    if {flag.id for flag in flags} != {item.id for item in queue.values() if item.status is ReviewStatus.OPEN}:
        service.workspace.review.raise_flags(f"extraction:{state.review.id}", flags)
    return state


def read_synthesis(study: StoredStudy, queue: Mapping[str, ReviewItem]) -> Synthesis:
    return Synthesis(
        review=read_review(study),
        outcomes=study.get(OUTCOMES) or [],
        attempts=list(study.all(ATTEMPTS).values()),
        appraisals=study.all(APPRAISALS),
        ratings=study.all(CERTAINTY),
        runs={run.id: run for run in study.all(RUNS).values()},
        board=list(study.all(BOARD).values()),
        queue=queue,
    )


def attempt_key(attempt: Attempt) -> str:
    return content_id(attempt.report, attempt.outcome, attempt.method)


def store_attempts(study: StoredStudy, attempts: Sequence[Attempt]) -> None:
    for attempt in attempts:
        study.put(ATTEMPTS, attempt, attempt_key(attempt))


def appraisal_key(record_id: str, outcome: str | None) -> str:
    return f"{record_id}/{fold(outcome)}" if outcome else record_id


def latest_appraisal(
    appraisals: Mapping[str, Appraisal], trial: CanonicalTrial, outcome: str | None
) -> Appraisal | None:
    found = (appraisals.get(appraisal_key(record.id, outcome)) for record in trial.records)
    return max(filter(None, found), key=lambda appraisal: appraisal.decided_at, default=None)


def _flags(state: Synthesis) -> Iterator[Flag]:
    condition = state.review.question.condition
    for row, cell in state.matrix.cells:
        if cell.status is Status.NEEDS_REVIEW:
            concerns = (concern.detail for concern in cell.concerns[:10])
            yield Flag(
                topic=Topic.EXTRACTION,
                key=f"{state.review.id}/{cell.review_key}",
                text=f"{row.label}: {cell.outcome} ({state.review.id})",
                reason=cell.concerns[0].reason,
                detail=" ".join((*concerns, f"The first is {_described(cell.candidates[0])}.", _CHOICE)),
                conditions=(condition,) if condition else (),
                candidates=tuple(QueuedCandidate(candidate.id, _described(candidate)) for candidate in cell.candidates),
            )


def _described(candidate: Candidate) -> str:
    read = candidate.extraction
    about = (read.report, read.method, read.arm_t and f"{read.arm_t} against {read.arm_c}", read.timepoint)
    numbers = ", ".join(f"{field}={number_text(value)}" for field, value in read.numbers.items()) or "no numbers"
    return f"{'; '.join(filter(None, about))}: {numbers} (confidence {candidate.confidence:.2f})"
