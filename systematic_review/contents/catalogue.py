"""A review's records, with all that follows from them alone. It lasts for as long as no record or link changes."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from domain.errors import InputError, NotFoundError
from domain.identifiers import fold
from systematic_review.contents.duplicate_pairs import DoubtfulPair, PairVerdict, merged
from systematic_review.contents.records import Record, Search
from systematic_review.contents.trials import CanonicalTrial, Link, LinkType, canonical_trials
from systematic_review.trials.linking import standing_links


@dataclass(frozen=True, eq=False)
class Catalogue:
    """`stored` are the records as they were taken in. People's verdicts on `pairs` are laid over them, and can be
    undone. `people_links` is the log of the links that people set."""

    stored: Mapping[str, Record]
    searches: Sequence[Search] = ()
    pairs: Sequence[DoubtfulPair] = ()
    people_links: Sequence[Link] = ()

    @cached_property
    def merged_into(self) -> Mapping[str, str]:
        """From each confirmed duplicate to the record that stands for it."""
        parent: dict[str, str] = {}

        def root(record_id: str) -> str:
            while record_id in parent:
                record_id = parent[record_id]
            return record_id

        for pair in self.held_pairs:
            if pair.verdict is PairVerdict.SAME and root(pair.first) != root(pair.second):
                parent[root(pair.second)] = root(pair.first)
        return {record_id: root(record_id) for record_id in parent}

    @cached_property
    def held_pairs(self) -> Sequence[DoubtfulPair]:
        """Without those that lost a record when its import was taken back."""
        return [pair for pair in self.pairs if pair.first in self.stored and pair.second in self.stored]

    @cached_property
    def open_pairs(self) -> Sequence[DoubtfulPair]:
        undecided = (pair for pair in self.held_pairs if pair.verdict is None)
        return [pair for pair in undecided if self.kept_id(pair.first) != self.kept_id(pair.second)]

    @cached_property
    def decided_pairs(self) -> Sequence[DoubtfulPair]:
        """The latest first."""
        decided = (pair for pair in self.held_pairs if pair.verdict)
        return sorted(decided, key=lambda pair: pair.decided_at or "", reverse=True)

    @cached_property
    def records(self) -> Mapping[str, Record]:
        records = dict(self.stored)
        for duplicate_id, kept_id in self.merged_into.items():
            records[kept_id] = _with_duplicate(records[kept_id], records.pop(duplicate_id))
        return records

    @cached_property
    def links(self) -> Sequence[Link]:
        of_pairs = [
            Link(pair.first, pair.second, LinkType.SECONDARY, "judged a report of the same trial", by=pair.by)
            for pair in self.held_pairs
            if pair.verdict is PairVerdict.SAME_TRIAL
        ]
        return standing_links(self.records, self._current((*of_pairs, *self.people_links)))

    @cached_property
    def trials(self) -> Sequence[CanonicalTrial]:
        return canonical_trials(self.records, self.links)

    @cached_property
    def trial_number(self) -> Mapping[str, int]:
        """By record id: the place of its trial in `trials`."""
        return {record.id: number for number, trial in enumerate(self.trials) for record in trial.records}

    @cached_property
    def trial_of(self) -> Mapping[str, CanonicalTrial]:
        return {record_id: self.trials[number] for record_id, number in self.trial_number.items()}

    @cached_property
    def identified_by_source(self) -> Mapping[str, int]:
        """A record that one source gave in several searches or files counts once for that source."""
        names: dict[str, str] = {}
        hits: dict[str, Counter[str]] = {}
        for search in self.searches:
            name = names.setdefault(fold(search.source), search.source)
            hits[name] = hits.get(name, Counter()) | Counter(search.record_ids)
        return {name: counts.total() for name, counts in hits.items() if counts}

    @cached_property
    def own_records(self) -> Mapping[str, int]:
        """By search id: how many records no other search gave."""
        found_by = {search.id: set(search.record_ids) for search in self.searches}
        times_found = Counter(chain.from_iterable(found_by.values()))
        return {key: sum(times_found[record_id] == 1 for record_id in ids) for key, ids in found_by.items()}

    def kept_id(self, record_id: str) -> str:
        return self.merged_into.get(record_id, record_id)

    def find(self, name: str) -> Record:
        """By its id, PMID, PMCID, DOI or NCT number."""
        if name in self.records:
            return self.records[name]
        key = name.strip().casefold().removeprefix("https://doi.org/").removeprefix("doi:").replace("pmid:", "pmid")
        found = self._by_name.get(key.replace(" ", ""), [])
        if len(found) > 1:  # the abstracts of one conference can share a DOI
            raise InputError(f"{name[:200]!r} names {', '.join(record.id for record in found[:5])} alike. Give the id.")
        if not found:
            raise NotFoundError(f"The review has no record {name[:200]!r}. Look it up in the list of records.")
        return found[0]

    @cached_property
    def search_texts(self) -> Mapping[str, str]:
        """By record id: what a person may look a record up by."""
        return {
            record.id: fold(" ".join((*_names(record), record.id, record.label, record.title)))
            for record in self.records.values()
        }

    @cached_property
    def _by_name(self) -> Mapping[str, list[Record]]:
        named: dict[str, list[Record]] = {}
        for record in self.records.values():
            for name in _names(record):
                named.setdefault(name, []).append(record)
        return named | {record_id.casefold(): [self.records[self.kept_id(record_id)]] for record_id in self.stored}

    def _current(self, links: Iterable[Link]) -> list[Link]:
        """A link follows its records into a merge, and lapses when one of them leaves the review."""
        moved = (
            replace(link, trial_id=self.kept_id(link.trial_id), report_id=self.kept_id(link.report_id))
            for link in links
        )
        return [
            link
            for link in moved
            if link.trial_id != link.report_id and {link.trial_id, link.report_id} <= self.records.keys()
        ]


def _with_duplicate(kept: Record, duplicate: Record) -> Record:
    assert kept.publication and duplicate.publication
    sources = tuple(dict.fromkeys((*kept.sources, *duplicate.sources)))
    return replace(kept, publication=merged(kept.publication, duplicate.publication), sources=sources)


def _names(record: Record) -> set[str]:
    paper = record.publication
    if paper is None:
        return {alias.casefold() for alias in record.trial.aliases} if record.trial else set()
    names = (paper.pmid, paper.pmid and f"pmid{paper.pmid}", paper.doi, paper.pmcid)
    return {name.casefold() for name in names if name}
