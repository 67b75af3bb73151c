"""Which records data may be extracted from."""

from collections.abc import Container
from dataclasses import dataclass
from enum import StrEnum

from systematic_review.contents.documents import Override, OverrideAction
from systematic_review.contents.genres import Genre, genre
from systematic_review.contents.records import Record
from systematic_review.contents.trials import RESULT_TYPES, CanonicalTrial, LinkType

_ONGOING = {"not_yet_recruiting", "recruiting", "enrolling_by_invitation", "active_not_recruiting"}


class Ground(StrEnum):
    FULL_TEXT = "full_text"
    POSTED_RESULTS = "posted_results"
    RESULTS_PUBLISHED = "results_published"
    FORCED = "forced"
    NO_FULL_TEXT = "no_full_text"
    PROTOCOL_ONLY = "protocol_only"
    NOT_A_STUDY = "not_a_study"
    RETRACTED = "retracted"
    ONGOING = "ongoing"
    NO_RESULTS = "no_results"
    EXCLUDED = "excluded"


_ELIGIBLE = (Ground.FULL_TEXT, Ground.POSTED_RESULTS, Ground.RESULTS_PUBLISHED, Ground.FORCED)


@dataclass(frozen=True, slots=True)
class Eligibility:
    eligible: bool
    ground: Ground
    override: Override | None = None


def eligibility(
    record: Record, trial: CanonicalTrial, with_text: Container[str], override: Override | None
) -> Eligibility:
    """`with_text` holds the ids of the records that have a parsed main document."""
    ground = _of_registration(record, trial, with_text) if record.trial else _of_paper(record, trial, with_text)
    if override and override.action is OverrideAction.EXCLUDE:
        ground = Ground.EXCLUDED
    elif override and override.action is OverrideAction.EXTRACT:
        ground = Ground.FORCED
    return Eligibility(ground in _ELIGIBLE, ground, override)


def _of_registration(record: Record, trial: CanonicalTrial, with_text: Container[str]) -> Ground:
    if record.trial and record.trial.has_results:
        return Ground.POSTED_RESULTS
    results = [report.record for report in trial.reports if report.type in RESULT_TYPES]
    sound = [paper for paper in results if not (paper.publication and paper.publication.retracted)]
    if sound:
        parsed = any(source.id in with_text for source in (record, *sound))
        return Ground.RESULTS_PUBLISHED if parsed else Ground.NO_FULL_TEXT
    if results:
        return Ground.RETRACTED
    if record.trial and record.trial.status in _ONGOING:
        return Ground.ONGOING
    return Ground.PROTOCOL_ONLY if trial.reports else Ground.NO_RESULTS


def _of_paper(record: Record, trial: CanonicalTrial, with_text: Container[str]) -> Ground:
    link = next(report.type for report in trial.reports if report.record.id == record.id)
    if record.publication and record.publication.retracted:
        return Ground.RETRACTED
    kind = genre(record.publication) if record.publication and link not in RESULT_TYPES else Genre.STUDY
    if link is LinkType.PROTOCOL or kind is Genre.PROTOCOL:
        return Ground.PROTOCOL_ONLY
    if kind in (Genre.REVIEW, Genre.COMMENT):
        return Ground.NOT_A_STUDY
    return Ground.FULL_TEXT if record.id in with_text else Ground.NO_FULL_TEXT
