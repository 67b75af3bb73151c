"""The records that one person is to screen next, with the question's terms marked in them."""

import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import filterfalse, islice

from knowledge_graph.service import Service
from systematic_review.contents.records import Record
from systematic_review.contents.screening_decisions import ScreeningDecision
from systematic_review.contents.state import Review
from systematic_review.screening.order import latest_order
from systematic_review.storage.memory import memory_of
from systematic_review.storage.parts import load_review

_OFFER_SECONDS = 300
# Scripts that are written without spaces have no word edges to look for.
_SPACED_LETTER = r"[0-9A-Za-z\u00c0-\u052f]"


@dataclass(frozen=True, slots=True)
class MarkedText:
    """A stretch of text. `term` is `population`, `intervention`, `outcome` or `warning` if it is such a term."""

    text: str
    term: str | None = None


@dataclass(frozen=True, slots=True)
class RecordToScreen:
    """`byline` has the authors, journal and year. `model_decision` is set if a model was unsure of the record."""

    id: str
    title: tuple[MarkedText, ...]
    byline: str
    abstract: tuple[MarkedText, ...]
    url: str | None
    retracted: bool
    model_decision: ScreeningDecision | None


@dataclass(frozen=True, slots=True)
class Worklist:
    """`left` counts the records that await this screener. `ranked` is false while the order is still being fitted."""

    records: tuple[RecordToScreen, ...]
    left: int
    total: int
    ranked: bool


def worklist(service: Service, study_id: str, screener: str | None, limit: int) -> Worklist:
    """It never shows whether another person has voted on a record."""
    review = load_review(service, study_id)
    screening = review.screening
    voted = screening.voted_alone.get(screener or "", {})
    left = len(review.records) - len(screening.closed) - len(voted)
    if not left:
        return Worklist((), left=0, total=len(review.records), ranked=True)
    order = latest_order(service, review)
    open_ids = filterfalse(screening.closed.__contains__, order.record_ids)
    open_ids = filterfalse(voted.__contains__, open_ids)
    if review.plan.screeners == 1 and screener:
        offers = memory_of(service.workspace.database.path, review.id).get("offers", None, _Offers)
        next_ids = offers.share_out(open_ids, screener, limit)
    else:
        next_ids = list(islice(open_ids, limit))
    marker = TermMarker(review)
    records = tuple(_to_screen(review, review.records[record_id], marker) for record_id in next_ids)
    return Worklist(records, left=left, total=len(review.records), ranked=bool(order.scores))


class _Offers:
    """What each screener was offered lately, so that two people who share the work do not read the same record."""

    def __init__(self) -> None:
        self._by_screener: dict[str, tuple[float, list[str]]] = {}

    def share_out(self, open_ids: Iterator[str], screener: str, limit: int) -> list[str]:
        """Another's records come last, so that the end of the list is never out of anyone's reach."""
        now = time.monotonic()
        others = [offer for name, offer in list(self._by_screener.items()) if name != screener]
        taken = {record_id for at, ids in others if now - at < _OFFER_SECONDS for record_id in ids}
        best = list(islice(open_ids, limit + len(taken)))
        offered = sorted(best, key=taken.__contains__)[:limit]
        # The record on screen is one of the previous offer, and may be missing from this one.
        _, earlier = self._by_screener.get(screener, (now, []))
        self._by_screener[screener] = (now, [key for key in (*offered, *earlier[:2]) if key not in taken])
        return offered


class TermMarker:
    def __init__(self, review: Review) -> None:
        question = review.question
        terms = {
            "population": (question.population, *question.population_terms),
            "intervention": (question.intervention, *question.intervention_terms),
            "outcome": question.outcomes,
            "warning": review.plan.warning_terms,
        }
        groups = "|".join(f"(?P<{kind}>{_any_of(names)})" for kind, names in terms.items() if names)
        plural = "(?:e?s)?"
        self._pattern = re.compile(rf"(?<!{_SPACED_LETTER})(?:{groups}){plural}(?!{_SPACED_LETTER})", re.IGNORECASE)

    def __call__(self, text: str) -> tuple[MarkedText, ...]:
        return tuple(stretch for stretch in self._stretches(text) if stretch.text)

    def _stretches(self, text: str) -> Iterator[MarkedText]:
        position = 0
        for found in self._pattern.finditer(text):
            yield MarkedText(text[position : found.start()])
            yield MarkedText(found[0], found.lastgroup)
            position = found.end()
        yield MarkedText(text[position:])


def _any_of(terms: Sequence[str]) -> str:
    """The longest first, with any space or hyphen between the words."""
    longest_first = sorted(terms, key=len, reverse=True)
    return "|".join(r"[\s-]+".join(map(re.escape, term.split())) for term in longest_first)


def _to_screen(review: Review, record: Record, mark: TermMarker) -> RecordToScreen:
    return RecordToScreen(
        id=record.id,
        title=mark(record.title),
        byline=record.byline,
        abstract=mark(record.abstract),
        url=record.url,
        retracted=bool(record.publication and record.publication.retracted),
        model_decision=review.screening.standing(record.id).decision,
    )
