"""A review's records, taking in hits without counting a paper twice."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace

from domain.identifiers import content_id
from domain.publications import Publication, Trial
from systematic_review.contents.duplicate_pairs import DoubtfulPair, merged
from systematic_review.contents.records import Record
from validation.citations.likeness import Fingerprint, Likeness, compare, squeezed

__all__ = ["Library", "squeezed"]

# A new paper meets only the latest records under each of its keys, so that time stays linear when thousands share a
# title or a DOI. Its narrowest keys still lead to a true copy.
_CANDIDATES_A_KEY = 8
_PAIRS_A_RECORD = 3


class Library:
    """`changed` holds the records to store, and `doubtful` the new pairs for a person to judge."""

    def __init__(self, records: Mapping[str, Record]) -> None:
        self.records = dict(records)
        self.changed: dict[str, Record] = {}
        self.doubtful: list[DoubtfulPair] = []
        self._fingerprints: dict[str, Fingerprint] = {}
        self._index: defaultdict[tuple[object, ...], list[str]] = defaultdict(list)
        self._occurrences: Counter[tuple[str, str]] = Counter()
        for record in records.values():
            self._list(record)

    def add_trial(self, trial: Trial, source: str) -> str:
        known = next((self.records[name] for name in (trial.nct_id, *trial.aliases) if name in self.records), None)
        return self._keep(replace(known or Record(trial.nct_id), trial=trial), source)

    def add_paper(self, paper: Publication, source: str, *, authoritative: bool = False) -> str:
        """A duplicate fills the gaps of the record that it repeats. An `authoritative` one replaces its fields."""
        fingerprint = Fingerprint.of(paper)
        copies, doubts = self._alike(fingerprint)
        if copies:
            # A paper that fits two records, which the rules kept apart, goes to the one that shares its best key.
            record = self.records[copies[0]]
            known = record.publication or paper
            whole = merged(paper, known) if authoritative else merged(known, paper)
            reason = "A later record fits both, so they may be one paper."
            self.doubtful += [DoubtfulPair(record.id, other, reason) for other in copies[1:_PAIRS_A_RECORD]]
            return self._keep(replace(record, publication=whole), source)
        record_id = self._id_of(paper, fingerprint, source)
        if record_id not in self.records:
            self.doubtful += [DoubtfulPair(held, record_id, reason) for held, reason in doubts[:_PAIRS_A_RECORD]]
        return self._keep(self.records.get(record_id) or Record(record_id, paper), source)

    def _alike(self, fingerprint: Fingerprint) -> tuple[list[str], list[tuple[str, str]]]:
        """The records that are this paper, and those that may be, each with the reason."""
        copies = []
        doubts = []
        buckets = (self._index.get(key, [])[-_CANDIDATES_A_KEY:] for key in fingerprint.index_keys())
        is_common = fingerprint.doi and len(self._index.get(("doi", fingerprint.doi), ())) > 1
        for record_id in dict.fromkeys(record_id for bucket in buckets for record_id in bucket):
            likeness, reason = compare(self._fingerprints[record_id], fingerprint, doi_is_common=bool(is_common))
            if likeness is Likeness.SAME:
                copies.append(record_id)
            elif likeness is Likeness.DOUBTFUL:
                doubts.append((record_id, reason))
        return copies, doubts

    def _id_of(self, paper: Publication, fingerprint: Fingerprint, source: str) -> str:
        """The same for the same record of the same file, so that importing it again adds nothing."""
        if paper.pmid and f"PMID{paper.pmid}" not in self.records:
            return f"PMID{paper.pmid}"
        content = content_id(repr(paper))
        self._occurrences[source, content] += 1
        occurrence = self._occurrences[source, content]
        if occurrence > 1 and not fingerprint.is_distinctive:
            # Two letters headed "Reply" may differ only in their pages, which are not kept.
            content = content_id(content, str(occurrence))
        return f"REF{content[:10]}"

    def _keep(self, record: Record, source: str) -> str:
        record = replace(record, sources=tuple(dict.fromkeys((*record.sources, source))))
        self.records[record.id] = record
        self.changed[record.id] = record
        self._list(record)
        return record.id

    def _list(self, record: Record) -> None:
        if record.publication is None:
            return
        earlier = self._fingerprints.get(record.id)
        listed = earlier.index_keys() if earlier else []
        self._fingerprints[record.id] = Fingerprint.of(record.publication)
        for key in self._fingerprints[record.id].index_keys():
            if key not in listed:
                self._index[key].append(record.id)
