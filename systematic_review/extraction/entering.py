"""Numbers that people give, one by one or in a spreadsheet. They need no model."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pydantic import Field

from domain.errors import InputError, NotFoundError
from domain.identifiers import fold
from knowledge_graph.decisions.deciding import MAX_NOTE_LENGTH
from knowledge_graph.service import Service
from systematic_review.checks import EffectRecord, Measure
from systematic_review.extraction.cells import Cell
from systematic_review.extraction.corrections import Correction
from systematic_review.extraction.matrix import Matrix
from systematic_review.extraction.records import Attempt, Extraction, Method
from systematic_review.pooling import parse_records
from systematic_review.pooling.analysis import MAX_RECORDS
from systematic_review.requests import Signed, refuse_if_changed
from systematic_review.storage.database import studies_of
from systematic_review.storage.synthesis import (
    ATTEMPTS,
    Synthesis,
    attempt_key,
    load_synthesis,
    read_synthesis,
    store_attempts,
)

_LISTED = 10


class Entries(Signed):
    """A row's `study` is a record's id or a trial's label. A row replaces that record's earlier entry for the outcome;
    with `withdraw`, it takes that entry back."""

    rows: list[EffectRecord] = Field(min_length=1, max_length=MAX_RECORDS)
    source: str | None = Field(None, max_length=MAX_NOTE_LENGTH, description="Where the numbers stand.")
    withdraw: bool = False
    seen: str | None = Field(
        None,
        description="For one row: the `version` of the cell that you were shown. If it has changed since, the answer "
        "is 409. The numbers that you leave as they were shown keep their passages.",
    )


def enter(service: Service, study_id: str, entries: Entries) -> Matrix:
    """All the rows or none."""
    if entries.seen is not None and len(entries.rows) > 1:
        raise InputError("`seen` is the version of one cell. Send one row with it.")
    queue = load_synthesis(service, study_id).queue
    with studies_of(service).open(study_id, write=True) as study:
        attempts = _attempts(read_synthesis(study, queue), entries)
        for key in attempts:
            study.delete(ATTEMPTS, key)
        store_attempts(study, [] if entries.withdraw else list(attempts.values()))
    return load_synthesis(service, study_id).matrix


def read_entries(service: Service, study_id: str, name: str, data: bytes) -> tuple[list[EffectRecord], int]:
    """The rows of a spreadsheet that hold numbers, and how many hold none.

    A column such as "HR" counts only for that measure, so each row is read by its own outcome's.
    """
    measure_of = {
        fold(outcome.name): outcome.measure for outcome in load_synthesis(service, study_id).require_outcomes()
    }
    readings: dict[Measure, Sequence[EffectRecord]] = {}
    failures: dict[Measure, InputError] = {}
    for measure in dict.fromkeys(measure_of.values()):
        try:
            readings[measure] = parse_records(data, name, measure)
        except InputError as error:
            failures[measure] = error
    if not readings:
        raise next(iter(failures.values()))
    rows = []
    for index, row in enumerate(next(iter(readings.values()))):
        own_measure = measure_of.get(fold(row.outcome or ""))
        if own_measure in failures:
            raise failures[own_measure]
        rows.append(readings[own_measure][index] if own_measure else row)
    filled = [row for row in rows if row.numbers()]
    if not filled:
        raise InputError(f"No row of {name} has a number. Fill in columns such as events_t, n_t, events_c and n_c.")
    return filled, len(rows) - len(filled)


def _attempts(state: Synthesis, entries: Entries) -> Mapping[str, Attempt]:
    state.require_outcomes()
    earlier = set(map(attempt_key, state.attempts))
    by = entries.by
    attempts: dict[str, Attempt] = {}
    problems = []
    for row in entries.rows:
        try:
            attempt = _attempt(state, row, entries, by)
            if attempts.setdefault(attempt_key(attempt), attempt) != attempt:
                raise InputError(f"{attempt.outcome} has two different rows. Keep one, or combine the arms.")
            if entries.withdraw and attempt_key(attempt) not in earlier:
                raise InputError(f"Nobody has entered {attempt.outcome} for {attempt.report}.")
        except (InputError, NotFoundError) as error:
            problems.append(f"{row.study}: {error}")
    if problems:
        more = [f"and {len(problems) - _LISTED:,} more."] if problems[_LISTED:] else []
        raise InputError("\n  ".join(("Nothing was changed.", *problems[:_LISTED], *more)))
    return attempts


def _attempt(state: Synthesis, row: EffectRecord, entries: Entries, by: str) -> Attempt:
    if row.outcome is None and len(state.outcomes) > 1:
        raise InputError("The review has several outcomes. Say which this is.")
    outcome = state.outcome(row.outcome or state.outcomes[0].name).name
    report = state.record_id(row.study)
    if not (row.numbers() or entries.withdraw):
        raise InputError("It has no numbers. Give them, as in events_t=12 n_t=80.")
    shown = Extraction(report, outcome, Method.MANUAL, values=())
    if entries.seen is not None:
        cell = state.cell(state.review.trial_of[report].id, outcome)
        refuse_if_changed(entries.seen, cell.version, _change(cell))
        shown = cell.chosen.extraction if cell.chosen else shown
    entered = Correction(shown.id, dict(row.numbers()), is_complete=True).applied(shown, by, entries.source)
    entered = replace(entered, report=report, arm_t=row.arm_t, arm_c=row.arm_c)
    return Attempt(report, outcome, Method.MANUAL, (entered,))


def _change(cell: Cell) -> str:
    by = cell.chosen.extraction.by if cell.chosen else None
    return f"{by} changed these numbers meanwhile." if by else "These numbers changed meanwhile."
