"""The full-text stage: what each report has, whether it is eligible, and overrides."""

from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict

from domain.errors import ConflictError, InputError
from knowledge_graph.decisions.deciding import checked_note, checked_reviewer
from knowledge_graph.service import Service
from stores.database import utc_now
from systematic_review.contents.documents import Document, Override, OverrideAction, Retrieval
from systematic_review.contents.eligibility import Ground
from systematic_review.contents.records import Record
from systematic_review.contents.state import Review
from systematic_review.storage.database import studies_of
from systematic_review.storage.parts import OVERRIDES, load_review, read_review

TEXT_COLUMNS = ("record", "trial", "label", "documents", "failure", "eligible", "ground", "override")


class OverrideRequest(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    reviewer: str
    record: str
    action: OverrideAction
    reason: str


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


def list_texts(service: Service, study_id: str) -> list[TextStatus]:
    review = load_review(service, study_id)
    return [_status(review, record) for trial in review.screened_in for record in review.candidates(trial)]


def override(service: Service, study_id: str, asked: OverrideRequest) -> TextStatus:
    by, reason = checked_reviewer(asked.reviewer), checked_note(asked.reason)
    if reason is None:
        raise InputError("An override needs a reason, which is kept with it.")
    with studies_of(service).open(study_id, write=True) as study:
        review = read_review(study)
        record = review.find(asked.record)
        trial = review.trial_of[record.id]
        if asked.action is OverrideAction.UNDO:
            if record.id not in review.overrides:
                raise ConflictError(f"{record.id} has no override to undo.")
        elif trial not in review.screened_in or record not in review.candidates(trial):
            raise ConflictError(f"{record.id} has not passed screening. Include it first, with `whel study decide`.")
        study.append(OVERRIDES, Override(record.id, asked.action, by, utc_now(), reason))
        return _status(read_review(study), record)


def text_row(each: TextStatus) -> tuple[object, ...]:
    failure = each.retrieval.failure if each.retrieval and not each.documents else None
    action = each.override.action if each.override else None
    return each.record_id, each.trial_id, each.label, len(each.documents), failure, each.eligible, each.ground, action


def _status(review: Review, record: Record) -> TextStatus:
    found, documents = review.eligibility(record.id), tuple(review.documents_of(record.id))
    trial_id, retrieval = review.trial_of[record.id].id, review.retrievals.get(record.id)
    return TextStatus(
        record.id, trial_id, record.label, documents, retrieval, found.eligible, found.ground, found.override
    )
