"""Screening by people: alone, or blind in pairs."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from domain.errors import ConflictError, InputError
from knowledge_graph.decisions.deciding import MAX_BATCH, checked_note
from knowledge_graph.service import Service
from stores.database import utc_now
from systematic_review.contents.prisma import Flow, flow
from systematic_review.contents.screening import SETTLED, Standing
from systematic_review.contents.screening_decisions import Method, ScreeningDecision, Status
from systematic_review.contents.state import Review
from systematic_review.requests import Signed
from systematic_review.storage.database import studies_of
from systematic_review.storage.parts import DECISIONS, load_review, read_review

_STATUSES = {"include": Status.INCLUDED, "exclude": Status.EXCLUDED, "unsure": Status.UNSURE, "undo": None}
_REPLACES = (
    "The id of the decision that this undoes or overrules, such as a conflict's. "
    "If that decision no longer stands, the answer is 409."
)


class Verdict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    record: Annotated[str, Field(description="Its id, PMID, DOI or NCT number.")]
    action: Literal["include", "exclude", "unsure", "undo"]
    reason: str | None = None
    replaces: Annotated[str | None, Field(description=_REPLACES)] = None


class Verdicts(Signed):
    decisions: Annotated[list[Verdict], Field(min_length=1, max_length=MAX_BATCH)]


@dataclass(frozen=True, slots=True)
class Screened:
    """`decided` counts this run's decisions by status; `flow` is the whole review after it.

    `unchanged` counts the records that keep an earlier decision because the model gave no usable answer.
    `decision_ids` has the id of each of a person's decisions, in order, by which it can be undone.
    """

    decided: dict[str, int]
    flow: Flow
    decision_ids: tuple[str, ...] = ()


def decide(service: Service, study_id: str, asked: Verdicts) -> Screened:
    """All or none. Another person's inclusion or exclusion must be undone or named before it is contradicted."""
    by = asked.by
    load_review(service, study_id)  # a first reading of a large review must not hold the database's lock
    with studies_of(service).open(study_id, write=True) as study:
        review = read_review(study)
        decisions: dict[str, ScreeningDecision] = {}
        for verdict in asked.decisions:
            decision = _decision(review, verdict, by)
            if decisions.setdefault(decision.record_id, decision) is not decision:
                raise InputError(f"{decision.record_id} is named twice. Give one decision for it.")
        ids = tuple(study.append(DECISIONS, decision) for decision in decisions.values())
        decided = Counter(str(decision.status or "undone") for decision in decisions.values())
        return Screened(dict(decided), flow(read_review(study)), ids)


def _decision(review: Review, verdict: Verdict, by: str) -> ScreeningDecision:
    record_id = review.find(verdict.record).id
    standing = review.screening.standing(record_id)
    status = _STATUSES[verdict.action]
    decision = ScreeningDecision(record_id, status, Method.PERSON, by, utc_now(), reason=checked_note(verdict.reason))
    if status is None:
        undone = _to_undo(record_id, standing, verdict.replaces, by)
        return replace(decision, undoes=undone.id, blind=undone.blind)
    if review.plan.screeners > 1 and (standing.awaits_second or not standing.seen_by_a_person):
        if standing.vote_of(by):
            raise ConflictError(f"You have voted on {record_id} already. Undo your vote to change it.")
        return replace(decision, blind=True)
    _check_overruling(record_id, standing, verdict, by)
    return decision


def _to_undo(record_id: str, standing: Standing, named: str | None, by: str) -> ScreeningDecision:
    """The latest decision; or of blind votes, one's own."""
    if not standing.entries:
        raise ConflictError(f"{record_id} has no decision to undo.")
    latest = standing.entries[-1]
    entry = standing.vote_of(by) if latest.blind else latest
    if entry is None:
        raise ConflictError(f"You have no vote on {record_id} to undo. Only its screener can take a vote back.")
    if named not in (None, entry.id):
        raise ConflictError(f"That decision no longer stands. {_described(record_id, entry)}")
    return entry


def _check_overruling(record_id: str, standing: Standing, verdict: Verdict, by: str) -> None:
    earlier = standing.decision
    if verdict.replaces is not None:
        if earlier is None or earlier.id != verdict.replaces:
            now = _described(record_id, earlier) if earlier else f"{record_id} has no decision now."
            raise ConflictError(f"The decision that you saw no longer stands. {now}")
    elif earlier and standing.entries[-1].blind and len(standing.votes) > 1:
        raise ConflictError(f"{earlier.by} have screened {record_id} already. Overrule their decision to change it.")
    elif earlier and earlier.method is Method.PERSON and earlier.by != by:
        contradicts = earlier.status in SETTLED and earlier.status is not _STATUSES[verdict.action]
        if contradicts:
            raise ConflictError(f"{_described(record_id, earlier)} Undo or overrule that decision first.")


def _described(record_id: str, decision: ScreeningDecision) -> str:
    done = "marked unsure" if decision.status is Status.UNSURE else decision.status
    reason = f" ({decision.reason})" if decision.reason else ""
    return f"{record_id} was {done} by {decision.by} at {decision.decided_at}{reason}."
