"""Taking hits into a review: de-duplicated, counted, and stored as they arrive."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from domain.errors import TooLargeError
from domain.identifiers import content_id
from domain.publications import Publication, Trial
from knowledge_graph.service import Service
from stores.database import utc_now
from systematic_review.contents.records import Record, Search, SourceKind
from systematic_review.search.duplicates import Library
from systematic_review.storage.database import studies_of
from systematic_review.storage.parts import RECORDS, REGISTRY, SEARCHES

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
        self._studies, self._study_id = studies_of(service), study_id
        self._search = Search(kind, source, query, utc_now(), 0, problem="It has not run to its end. Run it again.")
        self._new = 0

    def add(
        self, found: int, papers: Sequence[Publication] = (), trials: Sequence[tuple[Trial, dict[str, Any]]] = ()
    ) -> list[Record]:
        search = self._search
        key, from_file = content_id(search.source, search.query), search.kind is SourceKind.FILE
        with self._studies.open(self._study_id, write=True) as study:
            library = Library(known := study.all(RECORDS))
            ids = [library.add_paper(paper, search.source, authoritative=not from_file) for paper in papers]
            for trial, whole in trials:
                ids.append(library.add_trial(trial, search.source))
                study.put(REGISTRY, whole, ids[-1])
            if len(library.records) > MAX_RECORDS:
                raise TooLargeError(f"A review holds up to {MAX_RECORDS:,} records. Narrow the search.")
            for record in library.changed.values():
                study.put(RECORDS, record, record.id)
            search = replace(search, found=max(found, search.found), record_ids=(*search.record_ids, *ids))
            earlier, again = study.get(SEARCHES, key), set(search.record_ids)
            kept = [each for each in (earlier.record_ids if earlier else ()) if each not in again]
            taken = (*kept, *search.record_ids)
            most = max(search.found or (earlier.found if earlier else 0), len(taken))
            study.put(SEARCHES, replace(search, found=most, record_ids=taken), key)
        self._search, self._new = search, self._new + len(library.records) - len(known)
        return [library.records[each] for each in ids]

    def finish(self, problem: str | None = None, *, failed: bool = False) -> Taken:
        self._search = search = replace(self._search, problem=problem)
        self.add(0)
        return Taken(search.source, search.query, search.found, len(search.record_ids), self._new, problem, failed)

    @property
    def missing(self) -> int:
        return self._search.found - len(self._search.record_ids)
