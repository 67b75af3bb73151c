"""Where a review stands, and what to do next."""

from dataclasses import dataclass

from graph_service.service import Service
from graph_service.studies.next_step import next_step
from graph_service.studies.storage import load_review
from literature.review.decisions import ScreeningRules
from literature.review.prisma import Flow, flow
from literature.review.question import Question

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


def show_study(service: Service, study_id: str) -> Summary:
    review = load_review(service, study_id)
    counts = flow(review)
    searches = tuple(
        SearchSummary(each.source, each.query, each.searched_at, each.found, len(each.record_ids), each.problem)
        for each in review.searches
    )
    step = next_step(service, review, counts)
    return Summary(
        review.id, review.created_at, review.updated_at, review.question, review.rules, searches, counts, step
    )


def list_studies(service: Service) -> list[Summary]:
    return [show_study(service, study_id) for study_id in service.workspace.studies.ids()]


def row_of(summary: Summary) -> tuple[object, ...]:
    counts = summary.flow
    waiting = counts.unscreened + counts.unsure
    return summary.id, summary.question.title, counts.records, waiting, counts.included_trials, summary.updated_at
