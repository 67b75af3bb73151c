"""The full-text stage: what each report has, whether it is eligible, and overrides."""

from dataclasses import dataclass

from pydantic import Field

from domain.errors import ConflictError, InputError
from domain.identifiers import content_id
from knowledge_graph.decisions.deciding import checked_note
from knowledge_graph.service import Service
from stores.database import utc_now
from systematic_review.contents.documents import Document, Override, OverrideAction, Retrieval
from systematic_review.contents.eligibility import Ground
from systematic_review.contents.records import Record
from systematic_review.contents.state import Review
from systematic_review.requests import SEEN, Signed, refuse_if_changed
from systematic_review.storage.database import studies_of
from systematic_review.storage.parts import OVERRIDES, load_review, read_review

TEXT_COLUMNS = ("record", "trial", "label", "documents", "failure", "eligible", "ground", "override")


class OverrideRequest(Signed):
    record: str
    action: OverrideAction
    reason: str
    whole_trial: bool = Field(False, description="To exclude: also exclude the trial's other reports.")
    seen: str | None = Field(None, description=SEEN)


@dataclass(frozen=True, slots=True)
class TextStatus:
    record_id: str
    trial_id: str
    label: str
    documents: tuple[Document, ...]
    retrieval: Retrieval | None
    eligible: bool
    ground: Ground
    override: Override | None
    version: str | None = None


def list_texts(service: Service, study_id: str) -> list[TextStatus]:
    review = load_review(service, study_id)
    return [text_status(review, record) for record in review.sought]


def sought_by_eligibility(review: Review) -> dict[str, list[Record]]:
    """The sought reports as `missing` their full text, `eligible` or `ineligible`."""
    groups: dict[str, list[Record]] = {"missing": [], "eligible": [], "ineligible": []}
    for trial in review.assessments:
        for record in trial.candidates:
            found = trial.eligibility[record.id]
            if found.ground is Ground.NO_FULL_TEXT:
                groups["missing"].append(record)
            else:
                groups["eligible" if found.eligible else "ineligible"].append(record)
    return groups


def override(service: Service, study_id: str, asked: OverrideRequest) -> TextStatus:
    reason = checked_note(asked.reason)
    if reason is None:
        raise InputError("An override needs a reason, which is kept with it.")
    if asked.whole_trial and asked.action is not OverrideAction.EXCLUDE:
        raise InputError("Only an exclusion can be given for a whole trial.")
    with studies_of(service).open(study_id, write=True) as study:
        review = read_review(study)
        record = review.find(asked.record)
        standing = review.overrides.get(record.id)
        change = (
            f"{standing.by} decided on it meanwhile: {standing.reason}." if standing else "It was undone meanwhile."
        )
        refuse_if_changed(asked.seen, _version(standing), change)
        if asked.action is OverrideAction.UNDO:
            if standing is None:
                raise ConflictError(f"{record.id} has no override to undo.")
        elif not review.is_sought(record.id):
            raise ConflictError(f"{record.id} has not passed screening. Include it first.")
        for report in review.candidates(review.trial_of[record.id]) if asked.whole_trial else (record,):
            study.append(OVERRIDES, Override(report.id, asked.action, asked.by, decided_at=utc_now(), reason=reason))
        return text_status(read_review(study), record)


def text_row(status: TextStatus) -> tuple[object, ...]:
    failure = status.retrieval.failure if status.retrieval and not status.documents else None
    action = status.override.action if status.override else None
    about = (status.record_id, status.trial_id, status.label)
    return *about, len(status.documents), failure, status.eligible, status.ground, action


def text_status(review: Review, record: Record) -> TextStatus:
    found = review.eligibility(record.id)
    return TextStatus(
        record_id=record.id,
        trial_id=review.trial_of[record.id].id,
        label=record.label,
        documents=tuple(review.documents_of(record.id)),
        retrieval=review.retrievals.get(record.id),
        eligible=found.eligible,
        ground=found.ground,
        override=found.override,
        version=_version(found.override),
    )


def _version(standing: Override | None) -> str | None:
    return content_id(repr(standing)) if standing else None
