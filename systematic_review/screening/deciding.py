"""Screening by a model and by people. A model's decision never replaces a person's."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from adapters.literature.replies import batches
from adapters.models.rehearsal import Plan, Rehearsal
from domain.errors import ConflictError, InputError, UnavailableError
from knowledge_graph.decisions.deciding import MAX_BATCH, checked_note, checked_reviewer
from knowledge_graph.language_model import ModelSettings, describe_spending, open_model
from knowledge_graph.service import Service
from stores.database import utc_now
from systematic_review.contents.prisma import Flow, flow
from systematic_review.contents.records import Record
from systematic_review.contents.screening_decisions import Method, ScreeningDecision, Status, standing
from systematic_review.contents.state import Review
from systematic_review.screening.diagnostics import Diagnosis, diagnose
from systematic_review.screening.judging import MODEL_FAILED, escalate, screen
from systematic_review.storage.database import studies_of
from systematic_review.storage.parts import DECISIONS, load_review, read_review

_STORED_AT_ONCE = 100
_STATUSES = {"include": Status.INCLUDED, "exclude": Status.EXCLUDED, "unsure": Status.UNSURE, "undo": None}


class ScreenRequest(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    records: Literal["unscreened", "unsure", "all"] = "unscreened"
    escalate: Annotated[bool, Field(description="In place of screening, force a decision on the unsure.")] = False


class Verdict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    record: Annotated[str, Field(description="Its id, PMID, DOI or NCT number.")]
    action: Literal["include", "exclude", "unsure", "undo"]
    reason: str | None = None


class Verdicts(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    reviewer: str
    decisions: Annotated[list[Verdict], Field(min_length=1, max_length=MAX_BATCH)]


@dataclass(frozen=True, slots=True)
class Screened:
    """`decided` counts this run's decisions by status; `flow` is the whole review after it.

    `unchanged` counts the records that keep an earlier decision because the model gave no usable answer.
    """

    decided: dict[str, int]
    flow: Flow


def screen_study(
    service: Service,
    study_id: str,
    asked: ScreenRequest,
    *,
    batch: bool = False,
    progress: Callable[[str], None] = lambda _: None,
) -> Screened:
    review = load_review(service, study_id)
    records = {record.id: record for record in _to_screen(review, asked)}
    model = open_model(service, batch=batch, retry_failed=asked.records == "unsure", progress=progress)
    judge, decided = escalate if asked.escalate else screen, Counter[str]()
    for ids in batches(records, len(records) + 1 if batch else _STORED_AT_ONCE):
        try:
            decisions = judge(model, review.question, review.rules, [records[each] for each in ids], utc_now())
        except UnavailableError as error:
            if ModelSettings.load().anthropic_api_key:
                raise
            raise UnavailableError(
                f"{error} Without one, `whel study records {review.id}` ranks the records for `whel study decide`."
            ) from None
        with studies_of(service).open(study_id, write=True) as study:
            now = standing(study.all(DECISIONS).values())
            for decision in decisions:
                if _would_unsettle(review, decision):
                    decided["unchanged"] += 1
                elif now.get(decision.record_id) == review.decisions.get(decision.record_id):  # nobody came between
                    study.append(DECISIONS, decision)
                    decided[str(decision.status)] += 1
    progress(describe_spending(model.spending()))
    return Screened(dict(decided), flow(load_review(service, study_id)))


def plan_screening(service: Service, study_id: str, asked: ScreenRequest) -> Plan:
    review, rehearsal = load_review(service, study_id), Rehearsal(open_model(service))
    (escalate if asked.escalate else screen)(rehearsal, review.question, review.rules, _to_screen(review, asked), "")
    return rehearsal.plan()


def decide(service: Service, study_id: str, asked: Verdicts) -> Screened:
    """All or none. Another person's inclusion or exclusion must be undone before it is contradicted."""
    by, decided = checked_reviewer(asked.reviewer), Counter[str]()
    with studies_of(service).open(study_id, write=True) as study:
        review, seen = read_review(study), set()
        for verdict in asked.decisions:
            record, status = review.find(verdict.record), _STATUSES[verdict.action]
            if record.id in seen:
                raise InputError(f"{record.id} is named twice. Give one decision for it.")
            seen.add(record.id)
            _check(record.id, review.decisions.get(record.id), status, by)
            reason = checked_note(verdict.reason)
            study.append(DECISIONS, ScreeningDecision(record.id, status, Method.PERSON, by, utc_now(), reason))
            decided[str(status or "undone")] += 1
        return Screened(dict(decided), flow(read_review(study)))


def diagnose_study(service: Service, study_id: str) -> Diagnosis:
    return diagnose(load_review(service, study_id))


def _would_unsettle(review: Review, decision: ScreeningDecision) -> bool:
    """A model's failure to answer is no reason to drop an inclusion or an exclusion."""
    settled = review.status(decision.record_id) in (Status.INCLUDED, Status.EXCLUDED)
    return settled and (decision.reason or "").startswith(MODEL_FAILED)


def _check(record_id: str, earlier: ScreeningDecision | None, status: Status | None, by: str) -> None:
    if earlier is None:
        if status is None:
            raise ConflictError(f"{record_id} has no decision to undo.")
    elif earlier.method is Method.PERSON and earlier.by != by and status and earlier.status not in (status, "unsure"):
        raise ConflictError(
            f"{record_id} was {earlier.status} by {earlier.by} at {earlier.decided_at}. Undo that decision first."
        )


def _to_screen(review: Review, asked: ScreenRequest) -> list[Record]:
    wanted = "unsure" if asked.escalate else asked.records
    by_people = {key for key, decision in review.decisions.items() if decision.method is Method.PERSON}
    return [r for r in review.records.values() if r.id not in by_people and wanted in ("all", review.status(r.id))]
