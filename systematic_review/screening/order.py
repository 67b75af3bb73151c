"""The order in which a review's records are offered. A server refits it in the background, on new decisions only."""

import logging
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from knowledge_graph.service import Service
from systematic_review.contents.records import Record
from systematic_review.contents.screening_decisions import Status
from systematic_review.contents.state import Review
from systematic_review.storage.memory import memory_of

if TYPE_CHECKING:
    from systematic_review.screening.ranking import Ranker

QUICKLY_FITTED = 500
"""Up to this many records, a caller can wait for a fit."""

_RECORDS_PER_DECISION = 2000  # a review of 20,000 records is refitted after every ten decisions
_log = logging.getLogger("whel")


@dataclass(frozen=True, slots=True)
class Order:
    """Every record, the most relevant first. Until a first fit has ended, `scores` is empty."""

    record_ids: Sequence[str]
    scores: Mapping[str, float]


@dataclass(frozen=True, slots=True)
class _Fit:
    records: Mapping[str, Record]
    question: str
    ranker: "Ranker"
    labels: Mapping[int, bool]
    log_length: int
    order: Order


def current_order(service: Service, review: Review) -> Order:
    """Fitted to every decision so far, however long that takes."""
    return _fitter(service, review).fit(review)


def latest_order(service: Service, review: Review) -> Order:
    """At once, even if it lags a few decisions behind. Only the first fit of a small review is waited for."""
    fitter = _fitter(service, review)
    fitted = fitter.fitted_to_records_of(review)
    if fitted is None and len(review.records) <= QUICKLY_FITTED:
        return fitter.fit(review)
    due_after = max(1, len(review.records) // _RECORDS_PER_DECISION)
    if fitted is None or abs(review.screening.entry_count - fitted.log_length) >= due_after:
        fitter.fit_in_background(review)
    return fitted.order if fitted else fitter.interim_order(review)


def _fitter(service: Service, review: Review) -> "_Fitter":
    return memory_of(service.workspace.database.path, review.id).get("ranking", None, _Fitter)


class _Fitter:
    def __init__(self) -> None:
        self._latest: _Fit | None = None
        self._fitting = threading.Lock()
        self._in_background = threading.Lock()

    def fitted_to_records_of(self, review: Review) -> _Fit | None:
        latest = self._latest
        is_usable = latest and latest.records is review.records and latest.question == review.question.text
        return latest if is_usable else None

    def interim_order(self, review: Review) -> Order:
        """While new records are being ranked, the others keep their order and the new ones follow."""
        earlier = self._latest.order.record_ids if self._latest else ()
        kept = dict.fromkeys(filter(review.records.__contains__, earlier))
        return Order(list(kept | dict.fromkeys(review.records)), {})

    def fit(self, review: Review) -> Order:
        with self._fitting:
            latest = self.fitted_to_records_of(review)
            if latest is None or latest.log_length != review.screening.entry_count:
                latest = _fit(review, self._latest)
                self._latest = latest
            return latest.order

    def fit_in_background(self, review: Review) -> None:
        """One at a time. The next request starts another if that is due by then."""

        def work() -> None:
            try:
                self.fit(review)
            except Exception:  # noqa: BLE001 - screening goes on in the earlier order
                _log.exception("The records of %s could not be ranked", review.id)
            finally:
                self._in_background.release()

        if self._in_background.acquire(blocking=False):
            threading.Thread(target=work, name="screening-order", daemon=True).start()


def _fit(review: Review, earlier: _Fit | None) -> _Fit:
    from systematic_review.screening.ranking import Ranker, ranking_text  # scikit-learn is slow to import

    question = review.question.text
    record_ids = list(review.records)
    included = review.screening.with_status[Status.INCLUDED]
    excluded = review.screening.with_status[Status.EXCLUDED]
    labels = {index: key in included for index, key in enumerate(record_ids) if key in included or key in excluded}
    # A new link or a dismissed duplicate makes a new catalogue of the same texts.
    if earlier and earlier.question == question and list(earlier.records.values()) == list(review.records.values()):
        if labels == earlier.labels:
            return replace(earlier, records=review.records, log_length=review.screening.entry_count)
        ranker = earlier.ranker
    else:
        ranker = Ranker(question, [ranking_text(record) for record in review.records.values()])
    scores = ranker.scores(labels)
    best_first = [record_ids[index] for index in (-scores).argsort(kind="stable").tolist()]
    order = Order(best_first, dict(zip(record_ids, scores.round(6).tolist(), strict=True)))
    return _Fit(review.records, question, ranker, labels, log_length=review.screening.entry_count, order=order)
