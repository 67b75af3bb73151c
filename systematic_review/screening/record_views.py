"""Records as a screener sees them."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, filterfalse, islice

from domain.identifiers import fold
from domain.paging import Page
from knowledge_graph.service import Service
from systematic_review.contents.documents import Document, Override, Retrieval
from systematic_review.contents.records import Record, RecordKind
from systematic_review.contents.screening import SETTLED
from systematic_review.contents.screening_decisions import ScreeningDecision, Status
from systematic_review.contents.state import Review
from systematic_review.screening.order import QUICKLY_FITTED, Order, current_order, latest_order
from systematic_review.storage.parts import load_review

RECORD_COLUMNS = ("id", "status", "reason", "relevance", "label", "title")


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
    """`history` and `overrides` hold every decision and undoing, the oldest first, and `decision` is what stands.

    While a record `awaits_second` screener, other people's blind votes are left out.
    """

    record: Record
    status: Status
    trial_id: str
    history: tuple[ScreeningDecision, ...]
    documents: tuple[Document, ...]
    retrieval: Retrieval | None
    overrides: tuple[Override, ...]
    decision: ScreeningDecision | None = None
    awaits_second: bool = False
    in_conflict: bool = False


def list_records(
    service: Service,
    study_id: str,
    *,
    status: Status | None = None,
    text: str = "",
    limit: int | None = None,
    offset: int = 0,
    wait: bool = False,
) -> Page[RecordRow]:
    """Those that await a decision come first, the most relevant on top; then the included, then the excluded.

    Unless the caller will `wait`, a large review is listed in the order that was last fitted.
    """
    review = load_review(service, study_id)
    if status in SETTLED or review.screening.settled_count == len(review.records):
        order = Order((), {})
    elif wait or len(review.records) <= QUICKLY_FITTED:
        order = current_order(service, review)
    else:
        order = latest_order(service, review)
    record_ids, total = _with_status(review, order, status)
    if text.strip():
        matching = list(record_ids)
        for word in fold(text).split():
            matching = [record_id for record_id in matching if word in review.catalogue.search_texts[record_id]]
        record_ids = matching
        total = len(matching)
    limit = total if limit is None else limit
    rows = [_row(review, record_id, order) for record_id in islice(record_ids, offset, offset + limit)]
    return Page(rows, total=total, limit=limit, offset=offset)


def record_row(row: RecordRow) -> tuple[object, ...]:
    return row.id, row.status, row.reason, row.relevance, row.label, row.title


def show_record(service: Service, study_id: str, name: str, viewer: str | None = None) -> RecordDetail:
    review = load_review(service, study_id)
    return record_detail(review, review.find(name), viewer)


def record_detail(review: Review, record: Record, viewer: str | None) -> RecordDetail:
    standing = review.screening.standing(record.id)
    history = review.screening.history(record.id)
    if review.plan.screeners > 1 and len(standing.votes) < 2:
        history = tuple(entry for entry in history if entry.by == viewer or not entry.blind)
    return RecordDetail(
        record=record,
        status=standing.status,
        trial_id=review.trial_of[record.id].id,
        history=history,
        documents=tuple(review.documents_of(record.id)),
        retrieval=review.retrievals.get(record.id),
        overrides=tuple(override for override in review.texts.override_log if override.record_id == record.id),
        decision=standing.decision,
        awaits_second=standing.awaits_second,
        in_conflict=standing.in_conflict,
    )


def _with_status(review: Review, order: Order, status: Status | None) -> tuple[Iterable[str], int]:
    """Their ids and their number. The ids come lazily, so that a page of a large review does not go through all."""
    decided = review.screening.with_status
    if status in SETTLED:
        return decided[status], len(decided[status])
    if status is Status.UNSURE:
        return filter(decided[status].__contains__, order.record_ids), len(decided[status])
    waiting = filterfalse(decided[Status.EXCLUDED].__contains__, order.record_ids)
    waiting = filterfalse(decided[Status.INCLUDED].__contains__, waiting)
    if status is Status.UNSCREENED:
        unscreened = len(review.records) - sum(map(len, decided.values()))
        return filterfalse(decided[Status.UNSURE].__contains__, waiting), unscreened
    return chain(waiting, decided[Status.INCLUDED], decided[Status.EXCLUDED]), len(review.records)


def _row(review: Review, record_id: str, order: Order) -> RecordRow:
    record = review.records[record_id]
    standing = review.screening.standing(record_id)
    return RecordRow(
        id=record.id,
        kind=record.kind,
        status=standing.status,
        reason=standing.decision.reason if standing.decision else None,
        relevance=None if standing.status in SETTLED else order.scores.get(record_id),
        label=record.label,
        title=record.title,
        abstract=record.abstract,
    )
