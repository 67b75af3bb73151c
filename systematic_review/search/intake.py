"""Taking hits into a review: de-duplicated, counted, and stored as they arrive."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from domain.errors import ConflictError, TooLargeError
from domain.publications import Publication, Trial
from knowledge_graph.service import Service
from stores.database import utc_now
from systematic_review.contents.duplicate_pairs import Copy
from systematic_review.contents.records import Record, Search, SourceKind
from systematic_review.search.duplicates import Library
from systematic_review.storage.database import StoredStudy, studies_of
from systematic_review.storage.parts import COPIES, PAIRS, RECORDS, REGISTRY, SEARCHES

MAX_RECORDS = 50_000


@dataclass(frozen=True, slots=True)
class Taken:
    """Of the hits `taken`, those that are not `new` were in the review already."""

    source: str
    query: str
    found: int
    taken: int
    new: int
    problem: str | None
    failed: bool


class Intake:
    """One run of one search. Its entry in the log also keeps what an earlier run of the same search took."""

    def __init__(self, service: Service, study_id: str, kind: SourceKind, source: str, query: str) -> None:
        self._studies = studies_of(service)
        self._study_id = study_id
        unfinished = "It has not run to its end. Run it again."
        self._search = Search(kind, source, query, searched_at=utc_now(), found=0, problem=unfinished)
        self._new = 0

    def add(
        self, found: int, papers: Sequence[Publication] = (), trials: Sequence[tuple[Trial, dict[str, Any]]] = ()
    ) -> list[Record]:
        """`found` is what the source says that it has in all. A trial comes with its whole registry entry."""
        source = self._search.source
        authoritative = self._search.kind is not SourceKind.FILE
        with self._studies.open(self._study_id, write=True) as study:
            self._check_not_withdrawn(study)
            known = study.all(RECORDS)
            library = Library(known)
            ids = [library.add_paper(paper, source, authoritative=authoritative) for paper in papers]
            copies = [Copy(self._search.id, paper, authoritative) for paper in papers]
            self._store_copies(study, known, list(zip(ids, copies, strict=True)))
            for trial, registry_entry in trials:
                ids.append(library.add_trial(trial, source))
                study.put(REGISTRY, registry_entry, ids[-1])
            if len(library.records) > MAX_RECORDS:
                raise TooLargeError(f"A review holds up to {MAX_RECORDS:,} records. Narrow the search.")
            for record in library.changed.values():
                study.put(RECORDS, record, record.id)
            for pair in library.doubtful:
                if study.get(PAIRS, pair.id) is None:
                    study.put(PAIRS, pair, pair.id)
            search = replace(
                self._search, found=max(found, self._search.found), record_ids=(*self._search.record_ids, *ids)
            )
            _store_search(study, search)
        self._search = search
        self._new += len(library.records) - len(known)
        return [library.records[record_id] for record_id in ids]

    def finish(self, problem: str | None = None, *, failed: bool = False) -> Taken:
        search = replace(self._search, problem=problem)
        with self._studies.open(self._study_id, write=True) as study:
            self._check_not_withdrawn(study)
            _store_search(study, search)
        return Taken(
            source=search.source,
            query=search.query,
            found=search.found,
            taken=len(search.record_ids),
            new=self._new,
            problem=problem,
            failed=failed,
        )

    @property
    def source(self) -> str:
        return self._search.source

    @property
    def taken(self) -> int:
        return len(self._search.record_ids)

    @property
    def missing(self) -> int:
        return self._search.found - self.taken

    def _check_not_withdrawn(self, study: StoredStudy) -> None:
        if self.taken and study.get(SEARCHES, self._search.id) is None:
            raise ConflictError("Someone took this search back while it was running. Run it again if it is wanted.")

    def _store_copies(self, study: StoredStudy, known: Mapping[str, Record], hits: Sequence[tuple[str, Copy]]) -> None:
        """Keep what went into each merged record, so that a merge can be split and an import taken back."""
        arrived: dict[str, list[Copy]] = {}
        for record_id, copy in hits:
            arrived.setdefault(record_id, []).append(copy)
        searches = reversed(list(study.all(SEARCHES).values()))
        first_found_by = {record_id: search for search in searches for record_id in search.record_ids}
        in_this_run = set(self._search.record_ids)
        for record_id, new_copies in arrived.items():
            earlier = study.get(COPIES, record_id) or _sole_copy(known.get(record_id), first_found_by.get(record_id))
            if record_id not in in_this_run:  # running a search again replaces what it gave before
                earlier = [copy for copy in earlier if copy.search_id != self._search.id]
            if len(earlier) + len(new_copies) > 1:
                study.put(COPIES, [*earlier, *new_copies], record_id)


def _sole_copy(record: Record | None, search: Search | None) -> list[Copy]:
    """A paper that was found once is its own copy."""
    if record is None or record.publication is None or search is None:
        return []
    return [Copy(search.id, record.publication, authoritative=search.kind is not SourceKind.FILE)]


def _store_search(study: StoredStudy, search: Search) -> None:
    earlier = study.get(SEARCHES, search.id) or replace(search, found=0, record_ids=())
    found_again = set(search.record_ids)
    only_earlier = [record_id for record_id in earlier.record_ids if record_id not in found_again]
    record_ids = (*only_earlier, *search.record_ids)
    found = max(search.found or earlier.found, len(record_ids))
    study.put(SEARCHES, replace(search, found=found, record_ids=record_ids), search.id)
