"""A review's extractions, runs and reading as a terminal shows them."""

from dataclasses import asdict

from graph_service.cli.output import print_table, say
from graph_service.cli.pooling_text import print_report
from systematic_review.appraisal.grading import OutcomeCertainty
from systematic_review.checks.records import NUMBER_FIELDS
from systematic_review.extraction.cells import Candidate, Status
from systematic_review.extraction.matrix import Matrix, MatrixRow
from systematic_review.extraction.outcomes import Outcome, outcome_roles
from systematic_review.reports.runs import Run
from systematic_review.synthesis.reading import ReviewReading


def print_outcomes(outcomes: list[Outcome]) -> None:
    roles = outcome_roles(outcomes)
    rows = [
        (outcome.name, role, outcome.measure.name, outcome.better, outcome.timepoint, outcome.synonyms)
        for outcome, role in zip(outcomes, roles, strict=True)
    ]
    print_table(["outcome", "role", "measure", "better", "timepoint", "synonyms"], rows)


def print_certainty(results: list[OutcomeCertainty]) -> None:
    if not results:
        say("No outcome has a pooled result that is up to date. Run `whel study pool`.")
    for result in results:
        rating = result.rating if result.is_current else None
        standing = f"{rating.certainty.label} certainty, rated by {rating.by}" if rating else "not rated"
        rows = []
        for domain, proposed in result.proposal.lowered.items():
            decided = rating.lowered[domain] if rating else None
            levels = "your call" if proposed.levels is None else proposed.levels
            rows.append((domain, levels, decided.levels if decided else None, (decided or proposed).reason))
        title = f"{result.outcome}: {standing}. It starts {result.proposal.start.label}. {result.proposal.start_reason}"
        print_table(["domain", "levels down, proposed", "decided", "why"], rows, title)


def print_matrix(matrix: Matrix) -> None:
    print_table(
        ["study", "trial", *(outcome.name for outcome in matrix.outcomes)],
        [
            (row.label + " (not pooled)" * (not row.may_pool), row.trial, *(cell.status for cell in row.cells))
            for row in matrix.rows
        ],
    )
    if matrix.quality and matrix.confidence is not None:
        scores = asdict(matrix.quality) | {"confidence": matrix.confidence}
        say("Means: " + ", ".join(f"{name.replace('_', ' ')} {score:.2f}" for name, score in scores.items()) + ".")
    waiting = matrix.statuses[Status.NEEDS_REVIEW]
    if waiting:
        say(f"Waiting for review: {waiting}. See `whel queue list --topic extraction`.")
    elif any(cell.is_settled for _, cell in matrix.cells):
        say("Pool the extracted and validated cells with `whel study pool`.")


def print_trial(row: MatrixRow) -> None:
    for cell in row.cells:
        say(f"{row.label}, {cell.outcome}: {cell.status}")
        for line in (*(concern.detail for concern in cell.concerns), *cell.notes):
            say(f"  {line}")
        others = [other for other in cell.candidates if not cell.chosen or other.id != cell.chosen.id]
        if cell.chosen:
            _print_candidate(cell.chosen, "Stands" if cell.is_settled else "Proposed")
        for candidate in others:
            _print_candidate(candidate, "Not used")
        say()


def _print_candidate(candidate: Candidate, standing: str) -> None:
    read = candidate.extraction
    rows: list[tuple[object, ...]] = [
        (value.field, f"{value.value:.10g}", value.provenance, value.confidence, value.location, value.snippet)
        for value in read.values
    ]
    derived = (step for step in candidate.checked.derivations if step.field in NUMBER_FIELDS)
    rows += [(step.field, f"{step.value:.6g}", "derived", None, step.method, step.formula) for step in derived]
    rows += [
        (refusal.field, f"{refusal.value:.10g}", "discarded", None, refusal.reason, refusal.snippet)
        for refusal in read.refused
    ]
    about = (read.report, read.by or read.method, read.arm_t and f"{read.arm_t} against {read.arm_c}", read.timepoint)
    title = f"\n{standing}: {candidate.id}; {'; '.join(filter(None, about))}"
    print_table(["field", "value", "from", "confidence", "where", "snippet"], rows, title)


def print_run(run: Run) -> None:
    say(f"Run {run.id}{' (exploratory)' * run.exploratory}")
    print_report(run.result, details=False)
    for line in (*(f"Not pooled: {trial.label}. {trial.reason}" for trial in run.left_out), *run.notes):
        say(line)
    say(f"Favours: {run.favours}\n")


def print_reading(found: ReviewReading) -> None:
    reading = found.reading
    say(f"{found.drug} for {found.condition}\n{reading.synthesis}")
    rows: list[tuple[str, object, str | None]]
    rows = [(name, score, reading.rationales[name]) for name, score in asdict(reading.dimensions).items()]
    print_table(["dimension", "score", "why"], [*rows, ("band", reading.band, reading.band_rationale)])
    women = "not known" if found.female_percent is None else f"{found.female_percent:.0f}%"
    say(f"Independent trials: {found.independent_trials}. Share of women: {women}.")
    say(f"Direct reading: {found.score:g}, {found.tier}. {found.notice or ''}".strip())
