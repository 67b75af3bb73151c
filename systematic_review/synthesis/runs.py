"""Pool a review's outcomes, and keep every run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pydantic import Field

from domain.errors import InputError
from domain.identifiers import fold
from knowledge_graph.service import Service
from stores.database import utc_now
from systematic_review.checks import Conversions, Measure
from systematic_review.checks.records import Label
from systematic_review.extraction.cells import Candidate, Cell, Status
from systematic_review.extraction.matrix import MatrixRow
from systematic_review.extraction.outcomes import Outcome
from systematic_review.pooling import Model, PoolingOptions, pool
from systematic_review.reports.runs import Favours, LeftOut, Run
from systematic_review.storage.database import studies_of
from systematic_review.storage.synthesis import RUNS, Synthesis, load_synthesis

COLUMNS = ("id", "created_at", "outcome", "model", "studies", "effect", "i2", "favours", "standing")

_WHY_NOT = {
    Status.EMPTY: "No data were extracted.",
    Status.PARTIAL: "Its numbers fail the math checks.",
    Status.NEEDS_REVIEW: "Its numbers await review.",
    Status.REJECTED: "A reviewer rejected its numbers.",
}


class PoolChoices(Conversions):
    outcome: Label | None = Field(None, description="Without it, every outcome that has data is pooled.")
    model: Model = Model.REML
    knapp_hartung: bool = False
    drop_double_zeros: bool = False
    mh_correction: bool = False
    exploratory: bool = Field(False, description="Also pool numbers that await review or fail the checks.")


@dataclass(frozen=True, slots=True)
class RunSummary:
    """`standing` is `main` (reports and the reading use it), `superseded`, `exploratory` or `out_of_date`."""

    id: int
    created_at: str
    outcome: str
    model: Model
    studies: int
    effect: str
    i2: float | None
    favours: Favours
    standing: str


def pool_outcomes(service: Service, study_id: str, choices: PoolChoices) -> list[Run]:
    """All the runs are stored, or none."""
    state = load_synthesis(service, study_id)
    state.require_trials()
    wanted = [state.outcome(choices.outcome)] if choices.outcome else state.require_outcomes()
    runs = list(filter(None, (_run(state, outcome, choices) for outcome in wanted)))
    if not runs:
        waiting = sum(cell.status is Status.NEEDS_REVIEW for outcome in wanted for _, cell in state.cells_of(outcome))
        remedy = f"Settle the {waiting} that await review" if waiting else "Extract or enter some"
        raise InputError(f"No study has settled numbers to pool. {remedy} first.")
    with studies_of(service).open(study_id, write=True) as study:
        runs = [replace(run, id=number) for number, run in enumerate(runs, start=len(study.all(RUNS)) + 1)]
        for run in runs:
            study.put(RUNS, run, str(run.id))
    return runs


def history(state: Synthesis) -> list[RunSummary]:
    """The latest first."""
    return [
        RunSummary(
            id=run.id,
            created_at=run.created_at,
            outcome=run.outcome.name,
            model=run.result.model,
            studies=run.result.k,
            effect=f"{run.result.measure.abbreviation} {run.pooled_effect}",
            i2=run.result.i2 if run.result.k > 1 else None,
            favours=run.favours,
            standing=_standing(state, run),
        )
        for run in reversed(list(state.runs.values()))
    ]


def require_main_runs(state: Synthesis) -> None:
    """A report or a reading must not pass over an outcome that has data."""
    state.require_outcomes()
    if state.unpooled_outcomes:
        raise InputError(
            f"{state.unpooled_outcomes[0].name} has data that are not pooled yet. Pool the outcomes first."
        )
    if not state.main_runs:
        raise InputError("No outcome has a pooled result. Extract or enter numbers, then pool them.")


def _standing(state: Synthesis, run: Run) -> str:
    if not state.is_current(run):
        return "out_of_date"
    if run.exploratory:
        return "exploratory"
    return "main" if state.main_runs[run.outcome.name] is run else "superseded"


def _run(state: Synthesis, outcome: Outcome, choices: PoolChoices) -> Run | None:
    cells = state.cells_of(outcome)
    taken = [(row, cell.chosen) for row, cell in cells if cell.chosen and not _why_not(row, cell, choices)]
    if not taken:
        return None
    given = choices.model_dump(exclude={"outcome", "exploratory"})
    options = PoolingOptions(measure=outcome.measure, include_invalid=choices.exploratory, **given)
    try:
        result = pool([chosen.extraction.record(row.label) for row, chosen in taken], options)
    except InputError as error:
        raise InputError(f"{outcome.name}: {error}") from None
    left_out = [LeftOut(row.trial, row.label, why) for row, cell in cells if (why := _why_not(row, cell, choices))]
    left_out += [LeftOut(taken[record.record][0].trial, record.study, record.detail) for record in result.excluded]
    return Run(
        id=0,
        created_at=utc_now(),
        outcome=outcome,
        options=options,
        exploratory=choices.exploratory,
        trials=tuple(row.trial for row, _ in taken),
        left_out=tuple(left_out),
        notes=tuple(_notes(state, outcome, [taken[study.record] for study in result.studies])),
        fingerprint=state.fingerprints[outcome.name],
        result=result,
    )


def _why_not(row: MatrixRow, cell: Cell, choices: PoolChoices) -> str | None:
    if not row.may_pool:
        return "A person took it out of pooling."
    return None if cell.is_settled or (choices.exploratory and cell.chosen) else _WHY_NOT[cell.status]


def _notes(state: Synthesis, outcome: Outcome, pooled: Sequence[tuple[MatrixRow, Candidate]]) -> Iterator[str]:
    units = {fold(unit): unit for unit in filter(None, (chosen.extraction.unit for _, chosen in pooled))}
    if outcome.measure is Measure.MD and len(units) > 1:
        yield f"{outcome.name} is given in several units ({'; '.join(units.values())}). Check that they are one scale."
    for row, _ in pooled:
        records = state.review.trial_of[row.trial].records
        if any(record.trial and record.trial.design.model == "crossover" for record in records):
            yield f"{row.label} is a crossover trial, and is pooled as if its arms were parallel."
        if any(
            record.publication and (record.publication.retracted or record.publication.concern) for record in records
        ):
            yield f"{row.label} has a report that is retracted or under an expression of concern."
