"""De-duplication. A wrong merge loses a study, so a title alone never makes two records one."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import fields, replace

from anyascii import anyascii

from domain.identifiers import content_id
from domain.publications import Publication, Trial
from systematic_review.contents.records import Record

_SHORTEST_TITLE = 20


def squeezed(text: str) -> str:
    """Letters and digits alone, without tags, case or accents."""
    return re.sub(r"</?[a-z]{1,6}>|[^a-z0-9]", "", anyascii(text).lower())


class Library:
    """A review's records, taking in new hits. `changed` holds those to store."""

    def __init__(self, records: Mapping[str, Record]) -> None:
        self.records = dict(records)
        self.changed: dict[str, Record] = {}
        self._index: dict[str, list[str]] = {}
        for record in records.values():
            self._list(record)

    def add_trial(self, trial: Trial, source: str) -> str:
        known = next((self.records[name] for name in (trial.nct_id, *trial.aliases) if name in self.records), None)
        return self._keep(replace(known or Record(trial.nct_id), trial=trial), source)

    def add_paper(self, paper: Publication, source: str, *, authoritative: bool = False) -> str:
        """A duplicate fills the gaps of the record that it repeats. An `authoritative` one replaces its fields."""
        for key in _keys(paper):
            for record in map(self.records.__getitem__, self._index.get(key, ())):
                if (known := record.publication) and _same(known, paper):
                    merged = _merged(paper, known) if authoritative else _merged(known, paper)
                    return self._keep(replace(record, publication=merged), source)
        record_id = f"PMID{paper.pmid}" if paper.pmid else f"REF{content_id(repr(paper))[:10]}"
        return self._keep(self.records.get(record_id) or Record(record_id, paper), source)

    def _keep(self, record: Record, source: str) -> str:
        record = replace(record, sources=tuple(dict.fromkeys((*record.sources, source))))
        self.records[record.id] = self.changed[record.id] = record
        self._list(record)
        return record.id

    def _list(self, record: Record) -> None:
        for key in _keys(record.publication) if record.publication else ():
            if record.id not in self._index.setdefault(key, []):
                self._index[key].append(record.id)


def _keys(paper: Publication) -> Iterator[str]:
    keys = {"pmid": paper.pmid, "doi": (paper.doi or "").lower(), "title": squeezed(paper.title)}
    return (f"{name}:{value}" for name, value in keys.items() if value)


def _same(a: Publication, b: Publication) -> bool:
    if a.pmid and b.pmid:
        return a.pmid == b.pmid
    titles, authors = (squeezed(a.title), squeezed(b.title)), (_first_author(a), _first_author(b))
    same_author = all(authors) and (authors[0].startswith(authors[1]) or authors[1].startswith(authors[0]))
    if a.doi and b.doi:  # the abstracts of one conference can share a DOI
        return a.doi.lower() == b.doi.lower() and (same_author or titles[0] in titles[1] or titles[1] in titles[0])
    if titles[0] != titles[1] or len(titles[0]) < _SHORTEST_TITLE or not (same_author and a.year and b.year):
        return False
    # A conference abstract often has the title and the authors of the paper that follows it.
    return abs(a.year - b.year) <= 1 and _same_journal(a.container, b.container)


def _first_author(paper: Publication) -> str:
    return squeezed(paper.authors[0].family) if paper.authors else ""


def _same_journal(a: str | None, b: str | None) -> bool:
    """An abbreviation's letters are in the full name, in order."""
    short, long = sorted((squeezed(a or ""), squeezed(b or "")), key=len)
    letters = iter(long)
    return all(letter in letters for letter in short)


def _merged(first: Publication, second: Publication) -> Publication:
    """Types and trial numbers add up, so that what a paper is does not depend on which export came first."""
    gaps = {each.name: getattr(second, each.name) for each in fields(first) if not getattr(first, each.name)}
    return replace(
        replace(first, **gaps),
        publication_types=tuple(dict.fromkeys((*first.publication_types, *second.publication_types))),
        nct_ids=tuple(dict.fromkeys((*first.nct_ids, *second.nct_ids))),
    )
