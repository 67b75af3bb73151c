"""Screening by a model. Its decision never replaces a person's."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from adapters.literature.replies import batches
from adapters.models.dry_run import DryRun, Plan
from domain.errors import UnavailableError
from knowledge_graph.language_model import ModelSettings, describe_spending, open_model
from knowledge_graph.service import Service
from stores.database import utc_now
from systematic_review.contents.prisma import flow
from systematic_review.contents.records import Record
from systematic_review.contents.screening import SETTLED
from systematic_review.contents.screening_decisions import ScreeningDecision
from systematic_review.contents.state import Review
from systematic_review.requests import Progress, unreported
from systematic_review.screening.deciding import Screened
from systematic_review.screening.judging import MODEL_FAILED, escalate, screen
from systematic_review.storage.database import studies_of
from systematic_review.storage.parts import DECISIONS, load_review, read_review

_STORED_AT_ONCE = 50


class ScreenRequest(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    records: Literal["unscreened", "unsure", "all"] = "unscreened"
    escalate: Annotated[bool, Field(description="In place of screening, force a decision on the unsure.")] = False


def has_model() -> bool:
    return bool(ModelSettings.load().anthropic_api_key)


def screen_study(
    service: Service, study_id: str, asked: ScreenRequest, *, batch: bool = False, progress: Progress = unreported
) -> Screened:
    review = load_review(service, study_id)
    records = {record.id: record for record in _to_screen(review, asked)}
    model = open_model(service, batch=batch, retry_failed=asked.records == "unsure", progress=progress)
    judge = escalate if asked.escalate else screen
    decided: Counter[str] = Counter()
    done = 0
    for ids in batches(records, len(records) + 1 if batch else _STORED_AT_ONCE):
        progress("Screening titles and abstracts", done=done, total=len(records))
        try:
            decisions = judge(model, review.question, review.rules, [records[key] for key in ids], utc_now())
        except UnavailableError as error:
            if has_model():
                raise
            raise UnavailableError(
                f"{error} Without one, `whel study records {review.id}` ranks the records for `whel study decide`."
            ) from None
        decided += _store(service, review, decisions)
        done += len(ids)
    progress(describe_spending(model.spending()))
    return Screened(dict(decided), flow(load_review(service, study_id)))


def plan_screening(service: Service, study_id: str, asked: ScreenRequest) -> Plan:
    review = load_review(service, study_id)
    dry_run = DryRun(open_model(service))
    judge = escalate if asked.escalate else screen
    judge(dry_run, review.question, review.rules, _to_screen(review, asked), "")
    return dry_run.plan()


def _store(service: Service, before: Review, decisions: Sequence[ScreeningDecision]) -> Counter[str]:
    decided: Counter[str] = Counter()
    with studies_of(service).open(before.id, write=True) as study:
        now = read_review(study).screening
        for decision in decisions:
            nobody_came_between = now.standing(decision.record_id) == before.screening.standing(decision.record_id)
            if _would_unsettle(before, decision):
                decided["unchanged"] += 1
            elif nobody_came_between:
                study.append(DECISIONS, decision)
                decided[str(decision.status)] += 1
    return decided


def _would_unsettle(review: Review, decision: ScreeningDecision) -> bool:
    """A model's failure to answer is no reason to drop an inclusion or an exclusion."""
    return review.status(decision.record_id) in SETTLED and (decision.reason or "").startswith(MODEL_FAILED)


def _to_screen(review: Review, asked: ScreenRequest) -> list[Record]:
    wanted = "unsure" if asked.escalate else asked.records
    untouched = (
        record for record in review.records.values() if not review.screening.standing(record.id).seen_by_a_person
    )
    return [record for record in untouched if wanted in ("all", review.status(record.id))]
