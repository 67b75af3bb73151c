"""Where a review stands, and what to do next."""

from dataclasses import dataclass

from graph_service.service import Service
from graph_service.studies.storage import load_review
from literature.review.decisions import ScreeningRules
from literature.review.prisma import Flow, flow
from literature.review.question import Question
from literature.review.state import Review

COLUMNS = ("id", "title", "records", "to_screen", "included_trials", "updated_at")


@dataclass(frozen=True, slots=True)
class SearchSummary:
    source: str
    query: str
    searched_at: str
    found: int
    taken: int
    problem: str | None


@dataclass(frozen=True, slots=True)
class Summary:
    id: str
    created_at: str
    updated_at: str
    question: Question
    rules: ScreeningRules
    searches: tuple[SearchSummary, ...]
    flow: Flow
    next_step: str


def summarise(review: Review) -> Summary:
    counts = flow(review)
    searches = tuple(
        SearchSummary(each.source, each.query, each.searched_at, each.found, len(each.record_ids), each.problem)
        for each in review.searches
    )
    step = _next_step(review.id, counts)
    return Summary(
        review.id, review.created_at, review.updated_at, review.question, review.rules, searches, counts, step
    )


def show_study(service: Service, study_id: str) -> Summary:
    return summarise(load_review(service, study_id))


def list_studies(service: Service) -> list[Summary]:
    return [show_study(service, study_id) for study_id in service.workspace.studies.ids()]


def row_of(summary: Summary) -> tuple[object, ...]:
    counts = summary.flow
    waiting = counts.unscreened + counts.unsure
    return summary.id, summary.question.title, counts.records, waiting, counts.included_trials, summary.updated_at


def _next_step(study_id: str, counts: Flow) -> str:
    if not counts.records:
        return f"Find records: `whel study search {study_id}`, or `whel study import {study_id} FILE`."
    if counts.unscreened:
        return f"Screen: `whel study screen {study_id}`, or `whel study records {study_id}` and `whel study decide`."
    if counts.unsure:
        return f"Settle the unsure records: `whel study unsure {study_id}`."
    if counts.not_retrieved:
        return f"Get full texts: `whel study retrieve {study_id}`, or `whel study upload {study_id} FILE`."
    if not counts.included_trials:
        return f"No trial is eligible. `whel study texts {study_id}` says why."
    return f"Extract data: `whel study extract {study_id}`."
