"""People's word on duplicates: confirming or dismissing a doubtful pair, and splitting a merge that the rules made."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field
from rapidfuzz import fuzz

from domain.errors import ConflictError, InputError, NotFoundError
from domain.identifiers import content_id
from domain.paging import Page, page_of
from knowledge_graph.service import Service
from stores.database import utc_now
from systematic_review.contents.duplicate_pairs import Copy, DoubtfulPair, PairVerdict, paper_from
from systematic_review.contents.records import Record, Search
from systematic_review.contents.screening_decisions import Status
from systematic_review.contents.state import Review
from systematic_review.requests import Signed
from systematic_review.storage.database import StoredStudy, studies_of
from systematic_review.storage.parts import COPIES, PAIRS, RECORDS, SEARCHES, load_review, read_review

PAIR_COLUMNS = ("first", "second", "verdict", "reason", "first_title", "second_title")


class PairDecision(Signed):
    """The two papers need not be a doubtful pair: any two can be merged."""

    first: Annotated[str, Field(description="A paper, by id, PMID or DOI.")]
    second: str
    verdict: Literal["same", "same_trial", "different", "undo"]


class SplitRequest(Signed):
    record: str
    copy_id: Annotated[str, Field(description="The copy that is another paper, as `GET /merges` lists it.")]


@dataclass(frozen=True, slots=True)
class PossibleDuplicate:
    """With the verdict `same`, `first` stands for both."""

    first: Record
    second: Record
    reason: str
    verdict: PairVerdict | None
    by: str | None
    decided_at: str | None


@dataclass(frozen=True, slots=True)
class MergedCopy:
    """`can_split` is false for the copy that the record began with, and for one with the record's own PMID."""

    id: str
    record: Record
    can_split: bool


@dataclass(frozen=True, slots=True)
class MergedRecord:
    record_id: str
    copies: tuple[MergedCopy, ...]


def list_pairs(
    service: Service, study_id: str, *, decided: bool = False, limit: int | None = None, offset: int = 0
) -> Page[PossibleDuplicate]:
    review = load_review(service, study_id)
    page = page_of(review.catalogue.decided_pairs if decided else review.catalogue.open_pairs, limit, offset)
    return Page([_view(review, pair) for pair in page.items], page.total, page.limit, page.offset)


def pair_row(pair: PossibleDuplicate) -> tuple[object, ...]:
    return pair.first.id, pair.second.id, pair.verdict, pair.reason, pair.first.title, pair.second.title


def list_merges(service: Service, study_id: str, *, limit: int | None = None, offset: int = 0) -> Page[MergedRecord]:
    """The merges whose copies differ most in their titles come first, as they are the likeliest to be wrong."""
    with studies_of(service).open(study_id) as study:
        copies = study.all(COPIES)
        searches = study.all(SEARCHES)
        order = study.remembered(
            "merges in order",
            study.revision(COPIES),
            lambda: sorted(copies, key=lambda record_id: _title_likeness(copies[record_id])),
        )
    page = page_of(order, limit, offset)
    merges = [_merge(record_id, copies[record_id], searches) for record_id in page.items]
    return Page(merges, page.total, page.limit, page.offset)


def merge_of(service: Service, study_id: str, record_id: str) -> MergedRecord | None:
    with studies_of(service).open(study_id) as study:
        copies = study.get(COPIES, record_id)
        return _merge(record_id, copies, study.all(SEARCHES)) if copies else None


def decide_pair(service: Service, study_id: str, asked: PairDecision) -> PossibleDuplicate:
    """A verdict must be undone before it is changed."""
    by = asked.by
    with studies_of(service).open(study_id, write=True) as study:
        review = read_review(study)
        first = _stored_paper(review, asked.first)
        second = _stored_paper(review, asked.second)
        if first is second:
            raise InputError(f"Both names stand for {first.id}. Give two different records.")
        pair = DoubtfulPair(first.id, second.id, "A person pointed them out.")
        pair = study.get(PAIRS, pair.id) or pair
        if asked.verdict == "undo":
            if pair.verdict is None:
                raise ConflictError("This pair has no verdict to undo. Someone may have undone it already.")
            pair = replace(pair, verdict=None, by=None, decided_at=None)
        elif pair.verdict is None:
            in_order = _main_report_first if asked.verdict == "same_trial" else _fuller_first
            pair = replace(in_order(review, pair), verdict=PairVerdict(asked.verdict), by=by, decided_at=utc_now())
        elif pair.verdict != asked.verdict:
            judged = pair.verdict.replace("_", " ")
            raise ConflictError(f"{pair.by} judged them “{judged}” at {pair.decided_at}. Undo that verdict first.")
        study.put(PAIRS, pair, pair.id)
    return _view(review, pair)


def split_record(service: Service, study_id: str, asked: SplitRequest) -> Record:
    """Make one copy a record of its own, which awaits screening. The old record keeps its decisions."""
    by = asked.by
    with studies_of(service).open(study_id, write=True) as study:
        record = _stored_paper(read_review(study), asked.record)
        copies = list(study.get(COPIES, record.id) or ())
        copy = next((copy for copy in copies[1:] if _copy_id(copy) == asked.copy_id), None)
        if copy is None:
            raise NotFoundError(f"{record.id} has no such copy to split off. It may have been split off already.")
        if not _can_split(record.id, copy, copies):
            raise InputError("This copy has the record's own PMID or text, so it is the same paper.")
        copies.remove(copy)
        search = study.all(SEARCHES)[copy.search_id]
        new_id = f"PMID{copy.paper.pmid}" if copy.paper.pmid else f"REF{content_id(repr(copy.paper))[:10]}"
        split_off = study.get(RECORDS, new_id) or Record(new_id, copy.paper, sources=(search.source,))
        study.put(RECORDS, split_off, new_id)
        _move_hit(study, search, record.id, new_id)
        _store_rest(study, record, copies)
        pair = DoubtfulPair(
            record.id, new_id, "The rules had merged them.", PairVerdict.DIFFERENT, by=by, decided_at=utc_now()
        )
        study.put(PAIRS, pair, pair.id)
    return split_off


def _move_hit(study: StoredStudy, search: Search, old_id: str, new_id: str) -> None:
    record_ids = list(search.record_ids)
    record_ids.remove(old_id)
    study.put(SEARCHES, replace(search, record_ids=(*record_ids, new_id)), search.id)


def _store_rest(study: StoredStudy, record: Record, copies: list[Copy]) -> None:
    sources = dict.fromkeys(search.source for search in study.all(SEARCHES).values() if record.id in search.record_ids)
    study.put(RECORDS, replace(record, publication=paper_from(copies), sources=tuple(sources)), record.id)
    if len(copies) > 1:
        study.put(COPIES, copies, record.id)
    else:
        study.delete(COPIES, record.id)


def _fuller_first(review: Review, pair: DoubtfulPair) -> DoubtfulPair:
    """The record on which the work has gone further is kept, so that a merge never loses an included study."""

    def progress(record_id: str) -> tuple[bool, ...]:
        record_id = review.catalogue.kept_id(record_id)
        is_sought = review.is_sought(record_id)
        return (
            is_sought and review.eligibility(record_id).eligible,
            is_sought,
            review.status(record_id) is Status.UNSURE,
            bool(review.screening.standing(record_id).entries),
            record_id.startswith("PMID"),
        )

    if progress(pair.second) > progress(pair.first):
        return replace(pair, first=pair.second, second=pair.first)
    return pair


def _main_report_first(review: Review, pair: DoubtfulPair) -> DoubtfulPair:
    """A conference abstract comes before its paper, is seldom in PubMed, and often says that it is one."""

    def likeness_to_a_paper(record_id: str) -> tuple[bool, bool, int]:
        paper = review.catalogue.stored[record_id].publication
        assert paper
        kinds = " ".join(paper.publication_types).casefold()
        is_abstract = any(word in kinds for word in ("conference", "congress", "abstract", "preprint"))
        return not is_abstract, bool(paper.pmid), paper.year or 0

    if likeness_to_a_paper(pair.second) > likeness_to_a_paper(pair.first):
        return replace(pair, first=pair.second, second=pair.first)
    return pair


def _stored_paper(review: Review, name: str) -> Record:
    """A confirmed duplicate is still found by its own id, so that the merge can be undone."""
    stored = review.catalogue.stored
    record = stored.get(name) or stored[review.find(name).id]
    if record.publication is None:
        raise InputError(f"{record.id} is a registry entry. Link it to its paper; only papers can be duplicates.")
    return record


def _view(review: Review, pair: DoubtfulPair) -> PossibleDuplicate:
    return PossibleDuplicate(
        first=review.catalogue.stored[pair.first],
        second=review.catalogue.stored[pair.second],
        reason=pair.reason,
        verdict=pair.verdict,
        by=pair.by,
        decided_at=pair.decided_at,
    )


def _merge(record_id: str, copies: Sequence[Copy], searches: Mapping[str, Search]) -> MergedRecord:
    def view(copy: Copy) -> MergedCopy:
        as_found = Record(record_id, copy.paper, sources=(searches[copy.search_id].source,))
        return MergedCopy(_copy_id(copy), as_found, can_split=_can_split(record_id, copy, copies))

    return MergedRecord(record_id, tuple(map(view, copies)))


def _copy_id(copy: Copy) -> str:
    return content_id(repr(copy))[:12]


def _can_split(record_id: str, copy: Copy, copies: Sequence[Copy]) -> bool:
    own_ids = (f"PMID{copy.paper.pmid}", f"REF{content_id(repr(copy.paper))[:10]}")
    return copy.paper != copies[0].paper and record_id not in own_ids


def _title_likeness(copies: Sequence[Copy]) -> float:
    first = copies[0].paper.title.casefold()
    return min(fuzz.ratio(first, copy.paper.title.casefold()) for copy in copies[1:])
