"""Where a review stands, and what to do next."""

from dataclasses import dataclass

from knowledge_graph.service import Service
from systematic_review.contents.prisma import Flow, flow
from systematic_review.contents.question import Question
from systematic_review.contents.screening_decisions import ScreeningRules
from systematic_review.next_step import next_step
from systematic_review.storage.database import studies_of
from systematic_review.storage.parts import load_review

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
    return [show_study(service, study_id) for study_id in studies_of(service).ids()]


def row_of(summary: Summary) -> tuple[object, ...]:
    counts = summary.flow
    waiting = counts.unscreened + counts.unsure
    return summary.id, summary.question.title, counts.records, waiting, counts.included_trials, summary.updated_at
