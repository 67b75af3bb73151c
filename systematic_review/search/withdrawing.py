"""Taking back an import or a search."""

from collections.abc import Sequence
from dataclasses import replace

from domain.errors import NotFoundError
from domain.people import checked_reviewer
from knowledge_graph.service import Service
from stores.database import utc_now
from systematic_review.contents.duplicate_pairs import paper_from
from systematic_review.contents.records import Search, WithdrawnSearch
from systematic_review.storage.database import StoredStudy, studies_of
from systematic_review.storage.parts import COPIES, RECORDS, REGISTRY, SEARCHES, WITHDRAWN


def withdraw_search(service: Service, study_id: str, search_id: str, reviewer: str) -> WithdrawnSearch:
    """Its own records leave the review, and shared records lose what it added to them.

    Decisions, full texts and numbers are kept, and count again if the same records are imported again.
    """
    by = checked_reviewer(reviewer)
    with studies_of(service).open(study_id, write=True) as study:
        searches = list(study.all(SEARCHES).values())
        search = _find(searches, search_id)
        other_sources: dict[str, list[str]] = {record_id: [] for record_id in search.record_ids}
        searches.remove(search)
        for other in searches:
            for record_id in other_sources.keys() & other.record_ids:
                other_sources[record_id].append(other.source)
        for record_id, sources in other_sources.items():
            if sources:
                _remake(study, record_id, sources, without=search)
            else:
                study.delete(RECORDS, record_id)
                study.delete(COPIES, record_id)
                study.delete(REGISTRY, record_id)
        study.delete(SEARCHES, search.id)
        removed = sum(not sources for sources in other_sources.values())
        withdrawn = WithdrawnSearch(search.source, search.query, records_removed=removed, by=by, withdrawn_at=utc_now())
        study.append(WITHDRAWN, withdrawn)
    return withdrawn


def withdrawn_searches(service: Service, study_id: str) -> list[WithdrawnSearch]:
    with studies_of(service).open(study_id) as study:
        return list(study.all(WITHDRAWN).values())


def _remake(study: StoredStudy, record_id: str, sources: Sequence[str], without: Search) -> None:
    record = study.get(RECORDS, record_id)
    assert record
    copies = [copy for copy in study.get(COPIES, record_id) or () if copy.search_id != without.id]
    paper = paper_from(copies) if copies else record.publication
    study.put(RECORDS, replace(record, publication=paper, sources=tuple(dict.fromkeys(sources))), record_id)
    if len(copies) > 1:
        study.put(COPIES, copies, record_id)
    else:
        study.delete(COPIES, record_id)


def _find(searches: Sequence[Search], search_id: str) -> Search:
    """By its id, or by its source if only one search has that."""
    found = [search for search in searches if search_id in (search.id, search.source)]
    if len(found) != 1:
        raise NotFoundError(
            f"No single search or import is called {search_id[:100]!r}. It may have been taken back already. "
            "Give its id, from the review's list of searches."
        )
    return found[0]
