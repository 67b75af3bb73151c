"""Extract every outcome from every eligible record: registry results by rule, and papers by a model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from adapters.literature.trial_results import parse_results
from adapters.models.dry_run import DryRun, Plan
from adapters.models.interface import LanguageModel, Prompt, Reply
from domain.errors import InputError
from knowledge_graph.language_model import describe_spending, open_model
from knowledge_graph.service import Service
from systematic_review.contents.records import Record
from systematic_review.extraction.beside import record_passages
from systematic_review.extraction.matrix import Matrix
from systematic_review.extraction.outcomes import Outcome
from systematic_review.extraction.passages import Passage, most_relevant
from systematic_review.extraction.pinning import merged, pinned_extraction
from systematic_review.extraction.prompt import ReadReport, extraction_prompt
from systematic_review.extraction.records import Attempt, Extraction, Method, Provenance
from systematic_review.extraction.registry import read_registry
from systematic_review.requests import Progress, unreported
from systematic_review.screening.by_model import has_model
from systematic_review.storage.database import studies_of
from systematic_review.storage.parts import REGISTRY
from systematic_review.storage.synthesis import Synthesis, load_synthesis, store_attempts

_STORED_AT_ONCE = 8


@dataclass(frozen=True, slots=True)
class Extracted:
    """`problems` names each record that was not read, or not read whole, and why."""

    matrix: Matrix
    problems: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class _Reading:
    """A record's text, or its tables: each is read without sight of the other."""

    record: Record
    of_tables: bool
    passages: Sequence[Passage]
    passed_over: int
    prompt: Prompt[ReadReport]


def extract(
    service: Service, study_id: str, *, rules_only: bool = False, batch: bool = False, progress: Progress = unreported
) -> Extracted:
    """The rules' results are stored before a model is asked, and its replies are cached, so a rerun resumes."""
    state = load_synthesis(service, study_id)
    records = records_to_extract(state)
    _store(service, state, list(_from_registry(service, state, records)))
    readings = {record.id: list(_readings(service, state, record)) for record in records}
    to_read = [record_id for record_id, own in readings.items() if own]
    problems = []
    if to_read and (rules_only or not has_model()):
        why = "only rules were asked for" if rules_only else "ANTHROPIC_API_KEY is not set"
        problems.append(f"Reports not read, as {why}: {len(to_read)}. Enter their numbers yourself.")
    elif to_read:
        model = open_model(service, batch=batch, retry_failed=True, progress=progress)
        at_once = len(to_read) if batch else _STORED_AT_ONCE
        for start in range(0, len(to_read), at_once):
            progress("Reading the reports", done=start, total=len(to_read))
            some = [reading for record_id in to_read[start : start + at_once] for reading in readings[record_id]]
            problems += _by_model(service, state, some, model)
        progress(describe_spending(model.spending()))
    return Extracted(load_synthesis(service, study_id).matrix, tuple(problems))


def plan_extraction(service: Service, study_id: str, batch: bool) -> Plan:
    state = load_synthesis(service, study_id)
    dry_run = DryRun(open_model(service, batch=batch, retry_failed=True))
    readings = (reading for record in records_to_extract(state) for reading in _readings(service, state, record))
    dry_run.ask_all([reading.prompt for reading in readings])
    return dry_run.plan()


def records_to_extract(state: Synthesis) -> list[Record]:
    state.require_outcomes()
    return [record for trial in state.require_trials() for record in state.review.data_sources(trial)]


def _store(service: Service, state: Synthesis, attempts: Sequence[Attempt]) -> None:
    with studies_of(service).open(state.review.id, write=True) as study:
        store_attempts(study, attempts)


def _from_registry(service: Service, state: Synthesis, records: Sequence[Record]) -> Iterator[Attempt]:
    for record in records:
        if not (record.trial and record.trial.has_results):
            continue
        with studies_of(service).open(state.review.id) as study:
            document = study.get(REGISTRY, record.id)
        try:
            posted = parse_results(document or {})
        except InputError as error:
            yield from (
                Attempt(record.id, outcome.name, Method.REGISTRY, note=str(error)) for outcome in state.outcomes
            )
        else:
            yield from (read_registry(record.id, posted, outcome, state.comparison) for outcome in state.outcomes)


def _readings(service: Service, state: Synthesis, record: Record) -> Iterator[_Reading]:
    passages = record_passages(service, state.review, record)
    for of_tables in (False, True):
        part = [passage for passage in passages if (passage.provenance is Provenance.TABLE) == of_tables]
        if part:
            shown = most_relevant(part, state.outcomes)
            prompt = extraction_prompt(record.title, shown, state.outcomes, state.comparison)
            yield _Reading(record, of_tables, shown, passed_over=len(part) - len(shown), prompt=prompt)


def _by_model(service: Service, state: Synthesis, readings: Sequence[_Reading], model: LanguageModel) -> list[str]:
    """Store what it reads, and give the problems.

    A record with a failed reply keeps what it had: half a reading could hide a conflict.
    """
    answered = list(zip(readings, model.ask_all([reading.prompt for reading in readings]), strict=True))
    failed = {reading.record.id: reply for reading, reply in answered if reply.value is None}
    attempts = []
    for record_id in dict.fromkeys(reading.record.id for reading in readings if reading.record.id not in failed):
        own = [(reading, reply) for reading, reply in answered if reading.record.id == record_id]
        for outcome in state.outcomes:
            found = {reading.of_tables: list(_pinned(outcome, state, reading, reply)) for reading, reply in own}
            together = merged(text=found.get(False, ()), tables=found.get(True, ()), comparison=state.comparison)
            distinct = {extraction.id: extraction for extraction in together}
            note = None if distinct else "The model found no data that give this measure."
            attempts.append(Attempt(record_id, outcome.name, Method.MODEL, tuple(distinct.values()), note))
    _store(service, state, attempts)
    unread = [
        f"{key} was not read ({reply.failure}). {reply.detail or ''} Run it again." for key, reply in failed.items()
    ]
    cut_short = [
        f"{reading.record.id} is long: its {reading.passed_over} least relevant passages were not read."
        for reading in readings
        if reading.passed_over
    ]
    return [*unread, *cut_short]


def _pinned(outcome: Outcome, state: Synthesis, reading: _Reading, reply: Reply[ReadReport]) -> Iterator[Extraction]:
    for read in reply.value.outcomes if reply.value else ():
        if state.outcomes[read.outcome - 1] is outcome:
            found = pinned_extraction(reading.record.id, outcome, read, reading.passages)
            if found.values or found.refused:
                yield replace(found, by=reply.model, prompt_hash=reply.prompt_hash)
