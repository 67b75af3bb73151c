"""Numbers and appraisals that people give, one by one or in a spreadsheet. They need no model."""

from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field

from adapters.tables import read_bytes
from domain.errors import InputError, NotFoundError
from domain.identifiers import fold
from knowledge_graph.decisions.deciding import MAX_NOTE_LENGTH, checked_reviewer
from knowledge_graph.service import Service
from stores.database import utc_now
from systematic_review.checks import EffectRecord
from systematic_review.extraction.matrix import Matrix
from systematic_review.extraction.records import Attempt, Extraction, Method, Provenance, Value
from systematic_review.pooling import parse_records
from systematic_review.pooling.analysis import MAX_RECORDS
from systematic_review.pooling.spreadsheet import MAX_FILE_BYTES
from systematic_review.reports.characteristics import Appraisal, RiskOfBias, StudyDesign
from systematic_review.storage.database import studies_of
from systematic_review.storage.synthesis import (
    APPRAISALS,
    ATTEMPTS,
    Synthesis,
    attempt_key,
    load_synthesis,
    store_attempts,
)

_LISTED = 10


class Entries(BaseModel):
    """A row's `study` is a record's id or a trial's label. A row replaces that record's earlier entry for the outcome;
    with `withdraw`, it takes that entry back."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    reviewer: str
    rows: list[EffectRecord] = Field(min_length=1, max_length=MAX_RECORDS)
    source: str | None = Field(None, max_length=MAX_NOTE_LENGTH, description="Where the numbers stand.")
    withdraw: bool = False


class Appraised(BaseModel):
    """What is left out stays as it is."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    reviewer: str
    study: str = Field(description="A record's id or a trial's label.")
    design: StudyDesign | None = None
    risk_of_bias: RiskOfBias | None = None


def enter(service: Service, study_id: str, entries: Entries) -> Matrix:
    """All the rows or none."""
    state, reviewer = load_synthesis(service, study_id), checked_reviewer(entries.reviewer)
    state.require_outcomes()
    attempts: dict[str, Attempt] = {}
    earlier, problems = set(map(attempt_key, state.attempts)), []
    for row in entries.rows:
        try:
            attempt = _attempt(state, row, reviewer, entries)
            if attempts.setdefault(attempt_key(attempt), attempt) != attempt:
                raise InputError(f"{attempt.outcome} has two different rows. Keep one, or combine the arms.")
            if entries.withdraw and attempt_key(attempt) not in earlier:
                raise InputError(f"Nobody has entered {attempt.outcome} for {attempt.report}.")
        except (InputError, NotFoundError) as error:
            problems.append(f"{row.study}: {error}")
    if problems:
        more = [f"and {len(problems) - _LISTED:,} more."] if problems[_LISTED:] else []
        raise InputError("\n  ".join(("Nothing was changed.", *problems[:_LISTED], *more)))
    with studies_of(service).open(study_id, write=True) as study:
        for key in attempts:
            study.delete(ATTEMPTS, key)
        store_attempts(study, [] if entries.withdraw else list(attempts.values()))
    return load_synthesis(service, study_id).matrix


def read_entries(service: Service, study_id: str, path: Path) -> tuple[list[EffectRecord], int]:
    """The rows of a spreadsheet that hold numbers, and how many hold none.

    A column such as "HR" counts only for that measure, so each row is read by its own outcome's.
    """
    outcomes, data = load_synthesis(service, study_id).require_outcomes(), read_bytes(path, MAX_FILE_BYTES)
    measure_of = {fold(each.name): each.measure for each in outcomes}
    read, failures = {}, {}
    for measure in dict.fromkeys(measure_of.values()):
        try:
            read[measure] = parse_records(data, str(path), measure)
        except InputError as error:
            failures[measure] = error
    if not read:
        raise next(iter(failures.values()))
    rows = []
    for index, row in enumerate(next(iter(read.values()))):
        if (own := measure_of.get(fold(row.outcome or ""))) in failures:
            raise failures[own]
        rows.append(read[own][index] if own else row)
    if not (filled := [row for row in rows if row.numbers()]):
        raise InputError(f"No row of {path} has a number. Fill in the columns of `whel pool`.")
    return filled, len(rows) - len(filled)


def appraise(service: Service, study_id: str, asked: Appraised) -> Appraisal:
    state = load_synthesis(service, study_id)
    if not (asked.design or asked.risk_of_bias):
        raise InputError("Give a design, a risk of bias, or both.")
    records = [each.id for each in state.review.trial_of[_record_id(state, asked.study)].records]
    earlier = appraisal_of(state, records)
    design = asked.design or (earlier.design if earlier else None)
    risk = asked.risk_of_bias or (earlier.risk_of_bias if earlier else None)
    appraisal = Appraisal(design, risk, checked_reviewer(asked.reviewer), utc_now())
    with studies_of(service).open(study_id, write=True) as study:
        for record_id in records:
            study.put(APPRAISALS, appraisal, record_id)
    return appraisal


def appraisal_of(state: Synthesis, record_ids: Sequence[str]) -> Appraisal | None:
    found = (state.appraisals[each] for each in record_ids if each in state.appraisals)
    return max(found, key=lambda each: each.decided_at, default=None)


def trial_id_of(state: Synthesis, name: str) -> str:
    return state.review.trial_of[_record_id(state, name)].id


def _attempt(state: Synthesis, row: EffectRecord, reviewer: str, entries: Entries) -> Attempt:
    if row.outcome is None and len(state.outcomes) > 1:
        raise InputError("The review has several outcomes. Say which this is.")
    outcome = state.outcome(row.outcome or state.outcomes[0].name).name
    report = _record_id(state, row.study)
    if not (row.numbers() or entries.withdraw):
        raise InputError("It has no numbers. Give them, as in events_t=12 n_t=80.")
    values = tuple(Value(*number, Provenance.MANUAL, 1.0, entries.source) for number in row.numbers().items())
    extraction = Extraction(report, outcome, Method.MANUAL, values, row.arm_t, row.arm_c, by=reviewer)
    return Attempt(report, outcome, Method.MANUAL, (extraction,))


def _record_id(state: Synthesis, name: str) -> str:
    """A trial's label stands for its first eligible record, and so does an id of the trial that has no data itself."""
    review = state.review
    labelled = (trial for trial in review.included_trials if fold(state.labels[trial.id]) == fold(name))
    if trial := next(labelled, None):
        return review.data_sources(trial)[0].id
    record = review.find(name)
    trial = review.trial_of[record.id]
    sources = [each.id for each in review.data_sources(trial)] if trial in review.screened_in else []
    if record.id in sources or (sources and record.id == trial.id):
        return record.id if record.id in sources else sources[0]
    if trial not in review.screened_in or record not in review.candidates(trial):
        raise InputError(f"Screening has not included {record.id}. Include it with `whel study decide`.")
    ground = review.eligibility(record.id).ground.replace("_", " ")
    raise InputError(f"{record.id} is not eligible ({ground}). Upload its text, or use `whel study override`.")
