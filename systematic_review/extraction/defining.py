"""Defining a review's outcomes."""

from domain.errors import NotFoundError, TooLargeError
from domain.identifiers import fold
from knowledge_graph.service import Service
from systematic_review.extraction.outcomes import Outcome
from systematic_review.extraction.records import Method
from systematic_review.storage.database import StoredStudy, studies_of
from systematic_review.storage.synthesis import ATTEMPTS, OUTCOMES, load_synthesis

MAX_OUTCOMES = 30


def define_outcome(service: Service, study_id: str, outcome: Outcome) -> list[Outcome]:
    """Add it, or replace the one of that name. What rules and models read for another measure or time is dropped."""
    with studies_of(service).open(study_id, write=True) as study:
        outcomes = {fold(defined.name): defined for defined in study.get(OUTCOMES) or ()}
        earlier = outcomes.get(fold(outcome.name))
        if earlier:
            outcome = outcome.model_copy(update={"name": earlier.name})
            if (earlier.measure, earlier.timepoint) != (outcome.measure, outcome.timepoint):
                _drop_readings(study, earlier.name)
        elif len(outcomes) >= MAX_OUTCOMES:
            raise TooLargeError(f"A review may have {MAX_OUTCOMES} outcomes. Remove one first.")
        outcomes[fold(outcome.name)] = outcome
        study.put(OUTCOMES, list(outcomes.values()))
    return list(load_synthesis(service, study_id).outcomes)


def remove_outcome(service: Service, study_id: str, name: str) -> list[Outcome]:
    """People's entries are kept, and come back with an outcome of the same name."""
    with studies_of(service).open(study_id, write=True) as study:
        _, others = _apart(study, name)
        study.put(OUTCOMES, others)
        _drop_readings(study, name)
    return list(load_synthesis(service, study_id).outcomes)


def put_first(service: Service, study_id: str, name: str) -> list[Outcome]:
    """Unless it is a safety outcome, that makes it the primary one."""
    with studies_of(service).open(study_id, write=True) as study:
        outcome, others = _apart(study, name)
        study.put(OUTCOMES, [outcome, *others])
    return [outcome, *others]


def _apart(study: StoredStudy, name: str) -> tuple[Outcome, list[Outcome]]:
    outcomes = {fold(outcome.name): outcome for outcome in study.get(OUTCOMES) or ()}
    if fold(name) not in outcomes:
        raise NotFoundError(f"The review has no outcome {name[:100]!r}. It may have been removed already.")
    named = outcomes.pop(fold(name))
    return named, list(outcomes.values())


def _drop_readings(study: StoredStudy, name: str) -> None:
    for key, attempt in study.all(ATTEMPTS).items():
        if fold(attempt.outcome) == fold(name) and attempt.method is not Method.MANUAL:
            study.delete(ATTEMPTS, key)
