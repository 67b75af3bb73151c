"""Records as a screener sees them."""

from dataclasses import dataclass

from knowledge_graph.service import Service
from systematic_review.contents.documents import Document, Override, Retrieval
from systematic_review.contents.records import Record, RecordKind
from systematic_review.contents.screening_decisions import ScreeningDecision, Status
from systematic_review.storage.parts import load_review

RECORD_COLUMNS = ("id", "status", "reason", "relevance", "label", "title")
_SETTLED = (Status.INCLUDED, Status.EXCLUDED)


@dataclass(frozen=True, slots=True)
class RecordRow:
    """`relevance` orders the records that await a decision. It is no probability."""

    id: str
    kind: RecordKind
    status: Status
    reason: str | None
    relevance: float | None
    label: str
    title: str
    abstract: str


@dataclass(frozen=True, slots=True)
class RecordDetail:
    """`history` and `overrides` hold every decision and undoing, the oldest first."""

    record: Record
    status: Status
    trial_id: str
    history: tuple[ScreeningDecision, ...]
    documents: tuple[Document, ...]
    retrieval: Retrieval | None
    overrides: tuple[Override, ...]


def list_records(service: Service, study_id: str, status: Status | None = None) -> list[RecordRow]:
    """Those that await a decision come first, the most relevant on top."""
    from systematic_review.screening.ranking import Ranker, ranking_text  # SciPy is slow to import

    review = load_review(service, study_id)
    records = list(review.records.values())
    statuses = [review.status(record.id) for record in records]
    decided = {index: each is Status.INCLUDED for index, each in enumerate(statuses) if each in _SETTLED}
    scores: dict[int, float] = {}
    if status not in _SETTLED and len(decided) < len(records):
        ranked = Ranker(review.question.text, [ranking_text(record) for record in records]).scores(decided)
        scores = {index: round(float(score), 6) for index, score in enumerate(ranked) if index not in decided}
    reasons = {key: decision.reason for key, decision in review.decisions.items()}
    rows = [
        RecordRow(r.id, r.kind, statuses[i], reasons.get(r.id), scores.get(i), r.label, r.title, r.abstract)
        for i, r in enumerate(records)
        if status in (None, statuses[i])
    ]
    return sorted(rows, key=lambda row: (-(row.relevance or 0), row.status is Status.EXCLUDED))


def record_row(row: RecordRow) -> tuple[object, ...]:
    return row.id, row.status, row.reason, row.relevance, row.label, row.title


def show_record(service: Service, study_id: str, name: str) -> RecordDetail:
    review = load_review(service, study_id)
    record = review.find(name)
    return RecordDetail(
        record,
        review.status(record.id),
        review.trial_of[record.id].id,
        tuple(each for each in review.screening_log if each.record_id == record.id),
        tuple(review.documents_of(record.id)),
        review.retrievals.get(record.id),
        tuple(each for each in review.override_log if each.record_id == record.id),
    )
