"""The documents and overrides of a review, and each trial's eligibility in their light."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from systematic_review.contents.documents import Document, Override, OverrideAction, Role
from systematic_review.contents.eligibility import Eligibility, Ground, eligibility
from systematic_review.contents.records import Record
from systematic_review.contents.trials import CanonicalTrial


@dataclass(frozen=True, slots=True)
class TrialAssessment:
    """`candidates` are the records that screening has not excluded, and `data_sources` the eligible ones among them.

    `ineligible_reasons` has an entry for each of the others that could be assessed.
    """

    trial: CanonicalTrial
    eligibility: Mapping[str, Eligibility]
    candidates: tuple[Record, ...]
    data_sources: tuple[Record, ...]
    ineligible_reasons: tuple[str, ...]


class FullTexts:
    """Use it with one catalogue only: it remembers each assessment by its trial's id."""

    def __init__(self, documents: Iterable[Document], override_log: Iterable[Override]) -> None:
        self.override_log = tuple(override_log)
        latest = {override.record_id: override for override in self.override_log}
        self.overrides = {
            key: override for key, override in latest.items() if override.action is not OverrideAction.UNDO
        }
        self.by_record: dict[str, list[Document]] = {}
        for document in sorted(documents, key=lambda document: document.role is not Role.MAIN):
            self.by_record.setdefault(document.record_id, []).append(document)
        self.with_text = frozenset(key for key, held in self.by_record.items() if held[0].role is Role.MAIN)
        self._assessments: dict[tuple[str, frozenset[str]], TrialAssessment] = {}

    def is_overridden(self, record_id: str, action: OverrideAction) -> bool:
        return record_id in self.overrides and self.overrides[record_id].action is action

    def assess(self, trial: CanonicalTrial, excluded: frozenset[str]) -> TrialAssessment:
        """`excluded` are the trial's records that screening excluded."""
        key = (trial.id, excluded)
        if key not in self._assessments:
            self._assessments[key] = self._assessment(trial, excluded)
        return self._assessments[key]

    def _assessment(self, trial: CanonicalTrial, excluded: frozenset[str]) -> TrialAssessment:
        candidates = tuple(record for record in trial.records if record.id not in excluded)
        usable = {record.id for record in candidates if not self.is_overridden(record.id, OverrideAction.EXCLUDE)}
        found = {
            record.id: eligibility(
                record, trial, self.with_text & (usable | {record.id}), self.overrides.get(record.id)
            )
            for record in trial.records
        }
        assessed = [found[record.id] for record in candidates if found[record.id].ground is not Ground.NO_FULL_TEXT]
        return TrialAssessment(
            trial=trial,
            eligibility=found,
            candidates=candidates,
            data_sources=tuple(record for record in candidates if found[record.id].eligible),
            ineligible_reasons=tuple(_reason(report) for report in assessed if not report.eligible),
        )


def _reason(found: Eligibility) -> str:
    return found.override.reason if found.ground is Ground.EXCLUDED and found.override else found.ground.value
