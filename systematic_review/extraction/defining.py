"""Defining a review's outcomes."""

from domain.errors import NotFoundError, TooLargeError
from domain.identifiers import fold
from knowledge_graph.service import Service
from systematic_review.extraction.outcomes import Outcome
from systematic_review.extraction.records import Method
from systematic_review.storage.database import studies_of
from systematic_review.storage.synthesis import ATTEMPTS, OUTCOMES, load_synthesis

MAX_OUTCOMES = 30


def define_outcome(service: Service, study_id: str, outcome: Outcome) -> list[Outcome]:
    """Add it, or replace the one of that name. What rules and models read for another measure or time is dropped."""
    with studies_of(service).open(study_id, write=True) as study:
        outcomes = {fold(each.name): each for each in study.get(OUTCOMES) or ()}
        if earlier := outcomes.get(fold(outcome.name)):
            outcome = outcome.model_copy(update={"name": earlier.name})
            is_other = (earlier.measure, earlier.timepoint) != (outcome.measure, outcome.timepoint)
            for key, attempt in study.all(ATTEMPTS).items():
                if is_other and attempt.outcome == earlier.name and attempt.method is not Method.MANUAL:
                    study.delete(ATTEMPTS, key)
        elif len(outcomes) >= MAX_OUTCOMES:
            raise TooLargeError(f"A review may have {MAX_OUTCOMES} outcomes. Remove one first.")
        study.put(OUTCOMES, list((outcomes | {fold(outcome.name): outcome}).values()))
    return list(load_synthesis(service, study_id).outcomes)


def remove_outcome(service: Service, study_id: str, name: str) -> list[Outcome]:
    """People's entries are kept, and come back with an outcome of the same name."""
    with studies_of(service).open(study_id, write=True) as study:
        outcomes = study.get(OUTCOMES) or []
        if len(kept := [each for each in outcomes if fold(each.name) != fold(name)]) == len(outcomes):
            raise NotFoundError(f"The review has no outcome {name[:100]!r}. `whel study matrix {study.id}` shows them.")
        study.put(OUTCOMES, kept)
        for key, attempt in study.all(ATTEMPTS).items():
            if fold(attempt.outcome) == fold(name) and attempt.method is not Method.MANUAL:
                study.delete(ATTEMPTS, key)
    return list(load_synthesis(service, study_id).outcomes)
