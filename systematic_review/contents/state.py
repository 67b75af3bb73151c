"""A review as it stands at one moment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from domain.errors import InputError, NotFoundError
from systematic_review.contents.documents import Document, Override, OverrideAction, Retrieval, Role
from systematic_review.contents.eligibility import Eligibility, eligibility
from systematic_review.contents.question import Question
from systematic_review.contents.records import Record, Search
from systematic_review.contents.screening_decisions import ScreeningDecision, ScreeningRules, Status, standing
from systematic_review.contents.trials import CanonicalTrial, Link, canonical_trials


@dataclass(frozen=True)
class Review:
    """`links` are those that stand. `screening_log` and `override_log` hold every entry, the oldest first."""

    id: str
    created_at: str
    updated_at: str
    question: Question
    rules: ScreeningRules
    searches: Sequence[Search]
    records: Mapping[str, Record]
    links: Sequence[Link]
    screening_log: Sequence[ScreeningDecision]
    documents: Sequence[Document]
    retrievals: Mapping[str, Retrieval]
    override_log: Sequence[Override]

    @cached_property
    def decisions(self) -> Mapping[str, ScreeningDecision]:
        return standing(self.screening_log)

    @cached_property
    def overrides(self) -> Mapping[str, Override]:
        latest = {override.record_id: override for override in self.override_log}
        return {key: override for key, override in latest.items() if override.action is not OverrideAction.UNDO}

    @cached_property
    def trials(self) -> Sequence[CanonicalTrial]:
        return canonical_trials(self.records, self.links)

    @cached_property
    def trial_of(self) -> Mapping[str, CanonicalTrial]:
        return {record.id: trial for trial in self.trials for record in trial.records}

    @cached_property
    def with_text(self) -> frozenset[str]:
        return frozenset(document.record_id for document in self.documents if document.role is Role.MAIN)

    @cached_property
    def screened_in(self) -> Sequence[CanonicalTrial]:
        """The trials of which screening included a record."""
        return [t for t in self.trials if any(self.status(record.id) is Status.INCLUDED for record in t.records)]

    @cached_property
    def included_trials(self) -> Sequence[CanonicalTrial]:
        """The trials that passed screening and have a record that data may be extracted from."""
        return [trial for trial in self.screened_in if self.data_sources(trial)]

    def status(self, record_id: str) -> Status:
        decision = self.decisions.get(record_id)
        return decision.status if decision and decision.status else Status.UNSCREENED

    def candidates(self, trial: CanonicalTrial) -> list[Record]:
        """A trial's records that screening has not excluded: an included record brings its companions along."""
        return [record for record in trial.records if self.status(record.id) is not Status.EXCLUDED]

    def eligibility(self, record_id: str) -> Eligibility:
        record, trial = self.records[record_id], self.trial_of[record_id]
        usable = {each.id for each in self.candidates(trial) if not self._overridden(each.id, OverrideAction.EXCLUDE)}
        return eligibility(record, trial, self.with_text & (usable | {record_id}), self.overrides.get(record_id))

    def data_sources(self, trial: CanonicalTrial) -> list[Record]:
        """The eligible records, the primary report first. Take an outcome's effect from the first that has one."""
        return [record for record in self.candidates(trial) if self.eligibility(record.id).eligible]

    def may_pool(self, trial: CanonicalTrial) -> bool:
        """False if a person took any of the trial's records out of pooling."""
        return not any(self._overridden(record.id, OverrideAction.NO_POOLING) for record in trial.records)

    def documents_of(self, record_id: str) -> list[Document]:
        """The main documents, then the supplements."""
        own = [document for document in self.documents if document.record_id == record_id]
        return sorted(own, key=lambda document: document.role is not Role.MAIN)

    def find(self, name: str) -> Record:
        """By its id, PMID, PMCID, DOI or NCT number."""
        key = name.strip().casefold().removeprefix("https://doi.org/").removeprefix("doi:").replace("pmid:", "pmid")
        found = self._by_name.get(key.replace(" ", ""), [])
        if len(found) > 1:  # the abstracts of one conference can share a DOI
            raise InputError(f"{name[:200]!r} names {', '.join(each.id for each in found[:5])} alike. Give the id.")
        if found:
            return found[0]
        raise NotFoundError(
            f"The review {self.id!r} has no record {name[:200]!r}. `whel study records {self.id}` lists them."
        )

    @cached_property
    def _by_name(self) -> Mapping[str, list[Record]]:
        named: dict[str, list[Record]] = {}
        for record in self.records.values():
            paper, aliases = record.publication, record.trial.aliases if record.trial else ()
            ids = (paper.pmid, paper.pmid and f"pmid{paper.pmid}", paper.doi, paper.pmcid) if paper else aliases
            for name in {name.casefold() for name in ids if name}:
                named.setdefault(name, []).append(record)
        return named | {record.id.casefold(): [record] for record in self.records.values()}

    def _overridden(self, record_id: str, action: OverrideAction) -> bool:
        return record_id in self.overrides and self.overrides[record_id].action is action
