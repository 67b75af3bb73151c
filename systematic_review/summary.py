"""Where a review stands, and what to do next."""

from dataclasses import dataclass

from knowledge_graph.service import Service
from systematic_review.contents.agreement import ScreenerAgreement, agreements
from systematic_review.contents.prisma import Flow, flow
from systematic_review.contents.question import Question
from systematic_review.contents.records import Search
from systematic_review.contents.screening_decisions import ScreeningPlan, ScreeningRules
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
    id: str


@dataclass(frozen=True, slots=True)
class Summary:
    """`conflicts` names the records on which two blind screeners disagree."""

    id: str
    created_at: str
    updated_at: str
    question: Question
    rules: ScreeningRules
    searches: tuple[SearchSummary, ...]
    flow: Flow
    next_step: str
    plan: ScreeningPlan
    possible_duplicates: int
    conflicts: tuple[str, ...]
    agreement: tuple[ScreenerAgreement, ...]


def show_study(service: Service, study_id: str) -> Summary:
    review = load_review(service, study_id)
    counts = flow(review)
    return Summary(
        id=review.id,
        created_at=review.created_at,
        updated_at=review.updated_at,
        question=review.question,
        rules=review.rules,
        searches=tuple(map(_search_summary, review.searches)),
        flow=counts,
        next_step=next_step(service, review, counts).for_terminal,
        plan=review.plan,
        possible_duplicates=len(review.catalogue.open_pairs),
        conflicts=tuple(review.screening.conflicts),
        agreement=tuple(agreements(review.screening)),
    )


def list_studies(service: Service) -> list[Summary]:
    return [show_study(service, study_id) for study_id in studies_of(service).ids()]


def row_of(summary: Summary) -> tuple[object, ...]:
    counts = summary.flow
    waiting = counts.unscreened + counts.unsure
    return summary.id, summary.question.title, counts.records, waiting, counts.included_trials, summary.updated_at


def _search_summary(search: Search) -> SearchSummary:
    return SearchSummary(
        source=search.source,
        query=search.query,
        searched_at=search.searched_at,
        found=search.found,
        taken=len(search.record_ids),
        problem=search.problem,
        id=search.id,
    )
