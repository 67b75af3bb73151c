"""Extract every outcome from every eligible record: registry results by rule, and papers by a model."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from adapters.literature.trial_results import parse_results
from adapters.models.interface import LanguageModel, Prompt, Reply
from adapters.models.rehearsal import Plan, Rehearsal
from domain.errors import InputError
from knowledge_graph.language_model import ModelSettings, describe_spending, open_model
from knowledge_graph.service import Service
from scoring.quotes import find_quote
from systematic_review.contents.records import Record
from systematic_review.extraction.matrix import Matrix
from systematic_review.extraction.outcomes import Outcome
from systematic_review.extraction.passages import Passage, most_relevant, passages_of
from systematic_review.extraction.pinning import Pinner, merged
from systematic_review.extraction.prompt import ReadReport, extraction_prompt
from systematic_review.extraction.records import Attempt, Extraction, Method, Provenance
from systematic_review.extraction.registry import read_registry
from systematic_review.storage.database import studies_of
from systematic_review.storage.parts import REGISTRY, TEXTS
from systematic_review.storage.synthesis import Synthesis, load_synthesis, store_attempts
from validation.grounding.numbers import find_numbers

_SIGNED = re.compile(r"[\s−–-][−–-]\Z")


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
    service: Service,
    study_id: str,
    *,
    rules_only: bool = False,
    batch: bool = False,
    progress: Callable[[str], None] = lambda _: None,
) -> Extracted:
    """The rules' results are stored before a model is asked, and its replies are cached, so a rerun resumes."""
    state = load_synthesis(service, study_id)
    records = _records(state)
    _store(service, state, list(_from_registry(service, state, records)))
    readings, problems = list(_readings(service, state, records)), []
    if readings and (rules_only or not ModelSettings.load().anthropic_api_key):
        why = "only rules were asked for" if rules_only else "ANTHROPIC_API_KEY is not set"
        unread = len({reading.record.id for reading in readings})
        problems.append(f"Reports not read, as {why}: {unread}. Give their numbers with `whel study enter`.")
    elif readings:
        model = open_model(service, batch=batch, retry_failed=True, progress=progress)
        problems += _by_model(service, state, readings, model)
        progress(describe_spending(model.spending()))
    return Extracted(load_synthesis(service, study_id).matrix, tuple(problems))


def plan_extraction(service: Service, study_id: str, batch: bool) -> Plan:
    state = load_synthesis(service, study_id)
    rehearsal = Rehearsal(open_model(service, batch=batch, retry_failed=True))
    rehearsal.ask_all([reading.prompt for reading in _readings(service, state, _records(state))])
    return rehearsal.plan()


def _records(state: Synthesis) -> list[Record]:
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
            yield from (Attempt(record.id, each.name, Method.REGISTRY, note=str(error)) for each in state.outcomes)
        else:
            yield from (read_registry(record.id, posted, each, state.comparison) for each in state.outcomes)


def _readings(service: Service, state: Synthesis, records: Sequence[Record]) -> Iterator[_Reading]:
    for record in records:
        with studies_of(service).open(state.review.id) as study:
            texts = [(each.name, study.get(TEXTS, each.id)) for each in state.review.documents_of(record.id)]
        passages = [passage for name, article in texts if article for passage in passages_of(name, article)]
        if not passages and record.publication and record.abstract:
            passages = [Passage("abstract", Provenance.ABSTRACT, record.abstract)]
        for of_tables in (False, True):
            if part := [each for each in passages if (each.provenance is Provenance.TABLE) == of_tables]:
                shown = most_relevant(part, state.outcomes)
                prompt = extraction_prompt(record.title, shown, state.outcomes, state.comparison)
                yield _Reading(record, of_tables, shown, len(part) - len(shown), prompt)


def _by_model(service: Service, state: Synthesis, readings: Sequence[_Reading], model: LanguageModel) -> list[str]:
    """A record with a failed reply keeps what it had: half a reading could hide a conflict."""
    answered = list(zip(readings, model.ask_all([each.prompt for each in readings]), strict=True))
    failed = {reading.record.id: reply for reading, reply in answered if reply.value is None}
    attempts = []
    for record_id in dict.fromkeys(each.record.id for each in readings if each.record.id not in failed):
        own = [(reading, reply) for reading, reply in answered if reading.record.id == record_id]
        for outcome in state.outcomes:
            found = {reading.of_tables: list(_pinned(state, outcome, reading, reply)) for reading, reply in own}
            distinct = {e.id: e for e in merged(found.get(False, ()), found.get(True, ()), state.comparison)}
            note = None if distinct else "The model found no data that give this measure."
            attempts.append(Attempt(record_id, outcome.name, Method.MODEL, tuple(distinct.values()), note))
    _store(service, state, attempts)
    return [
        *(f"{key} was not read ({reply.failure}). {reply.detail or ''} Run it again." for key, reply in failed.items()),
        *(
            f"{r.record.id} is long: its {r.passed_over} least relevant passages were not read."
            for r in readings
            if r.passed_over
        ),
    ]


def _pinned(state: Synthesis, outcome: Outcome, reading: _Reading, reply: Reply[ReadReport]) -> Iterator[Extraction]:
    for read in reply.value.outcomes if reply.value else ():
        if state.outcomes[read.outcome - 1] is outcome:
            found = _PINNER.extraction(reading.record.id, outcome, read, reading.passages)
            if found.values or found.refused:
                yield replace(found, by=reply.model, prompt_hash=reply.prompt_hash)


def _locate(snippet: str, text: str) -> tuple[int, int] | None:
    return (span.start, span.end) if (span := find_quote(snippet, text)) else None


def _numbers(text: str) -> list[float]:
    """Words such as "half" state no number that could be pooled. In a table's row, "12 -1.2" is not a range."""
    stated = (number for number in find_numbers(text) if not number.figurative)
    return [-abs(float(n.value)) if _SIGNED.search(text[: n.start][-2:]) else float(n.value) for n in stated]


_PINNER = Pinner(_locate, _numbers)
