"""A review as it stands at one moment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from systematic_review.contents.catalogue import Catalogue
from systematic_review.contents.documents import Document, Override, OverrideAction, Retrieval
from systematic_review.contents.eligibility import Eligibility
from systematic_review.contents.full_texts import FullTexts, TrialAssessment
from systematic_review.contents.question import Question
from systematic_review.contents.records import Record, Search
from systematic_review.contents.screening import Screening
from systematic_review.contents.screening_decisions import ScreeningPlan, ScreeningRules, Status
from systematic_review.contents.trials import CanonicalTrial, Link


@dataclass(frozen=True)
class Review:
    """Its three large members are shared between moments, for as long as they do not change."""

    id: str
    created_at: str
    updated_at: str
    question: Question
    rules: ScreeningRules
    plan: ScreeningPlan
    catalogue: Catalogue
    screening: Screening
    texts: FullTexts
    retrievals: Mapping[str, Retrieval]

    @property
    def searches(self) -> Sequence[Search]:
        return self.catalogue.searches

    @property
    def records(self) -> Mapping[str, Record]:
        return self.catalogue.records

    @property
    def links(self) -> Sequence[Link]:
        return self.catalogue.links

    @property
    def trials(self) -> Sequence[CanonicalTrial]:
        return self.catalogue.trials

    @property
    def trial_of(self) -> Mapping[str, CanonicalTrial]:
        return self.catalogue.trial_of

    @property
    def overrides(self) -> Mapping[str, Override]:
        return self.texts.overrides

    @cached_property
    def assessments(self) -> Sequence[TrialAssessment]:
        """Of the trials of which screening included a record."""
        included = self.screening.with_status[Status.INCLUDED]
        numbers = sorted(set(map(self.catalogue.trial_number.__getitem__, included)))
        return [self._assess(self.trials[number]) for number in numbers]

    @cached_property
    def screened_in(self) -> Sequence[CanonicalTrial]:
        return [assessment.trial for assessment in self.assessments]

    @cached_property
    def sought(self) -> Sequence[Record]:
        """The reports whose full texts are wanted."""
        return [record for assessment in self.assessments for record in assessment.candidates]

    @cached_property
    def included_trials(self) -> Sequence[CanonicalTrial]:
        """The trials that passed screening and have a record that data may be extracted from."""
        return [assessment.trial for assessment in self.assessments if assessment.data_sources]

    def status(self, record_id: str) -> Status:
        return self.screening.standing(record_id).status

    def is_sought(self, record_id: str) -> bool:
        companions = self.trial_of[record_id].records
        passed = any(self.status(record.id) is Status.INCLUDED for record in companions)
        return passed and self.status(record_id) is not Status.EXCLUDED

    def candidates(self, trial: CanonicalTrial) -> Sequence[Record]:
        """A trial's records that screening has not excluded: an included record brings its companions along."""
        return self._assess(trial).candidates

    def eligibility(self, record_id: str) -> Eligibility:
        return self._assess(self.trial_of[record_id]).eligibility[record_id]

    def data_sources(self, trial: CanonicalTrial) -> Sequence[Record]:
        """The eligible records, the primary report first. Take an outcome's effect from the first that has one."""
        return self._assess(trial).data_sources

    def may_pool(self, trial: CanonicalTrial) -> bool:
        """False if a person took any of the trial's records out of pooling."""
        return not any(self.texts.is_overridden(record.id, OverrideAction.NO_POOLING) for record in trial.records)

    def documents_of(self, record_id: str) -> Sequence[Document]:
        """The main documents, then the supplements."""
        return self.texts.by_record.get(record_id, ())

    def find(self, name: str) -> Record:
        return self.catalogue.find(name)

    def _assess(self, trial: CanonicalTrial) -> TrialAssessment:
        excluded = self.screening.with_status[Status.EXCLUDED]
        return self.texts.assess(trial, frozenset(filter(excluded.__contains__, trial.record_ids)))
