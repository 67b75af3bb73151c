"""Why records are unsure, and what would settle them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from systematic_review.contents.screening import Standing
from systematic_review.contents.screening_decisions import Match, Method, Status
from systematic_review.contents.state import Review
from systematic_review.screening.judging import MODEL_FAILED

_REMEDIES = {
    "no_abstract": "There is only a title. Look the records up, or include them and judge their full texts.",
    MODEL_FAILED: "The model gave no usable answer. Run `whel study screen --records unsure`, or decide yourself.",
    "conflict": "Two screeners disagree. Settle each with `whel study decide --overrule`.",
    "person": "A person marked these as unsure. Only `whel study decide` changes that.",
}


@dataclass(frozen=True, slots=True)
class Cause:
    """`notes` are some of the model's remarks."""

    cause: str
    remedy: str
    record_ids: tuple[str, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Diagnosis:
    """A record can have several causes. The commonest cause comes first."""

    screened: int
    unsure: int
    causes: tuple[Cause, ...]


def diagnose(review: Review) -> Diagnosis:
    unsure = review.screening.with_status[Status.UNSURE]
    notes_by_cause: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for record_id in unsure:
        for cause, note in _causes(review.screening.standing(record_id)):
            notes_by_cause[cause][record_id] = note
    causes = []
    for cause, notes in sorted(notes_by_cause.items(), key=lambda item: -len(item[1])):
        remarks = tuple(dict.fromkeys(filter(None, notes.values())))
        causes.append(Cause(cause, _remedy(cause), record_ids=tuple(notes), notes=remarks[:3]))
    return Diagnosis(screened=review.screening.settled_count + len(unsure), unsure=len(unsure), causes=tuple(causes))


def _causes(standing: Standing) -> Iterator[tuple[str, str]]:
    decision = standing.decision
    assert decision
    reason, _, detail = (decision.reason or "").partition(": ")
    if standing.in_conflict:
        yield "conflict", ""
    elif decision.method is Method.PERSON or decision.rules is None:
        yield "person", decision.reason or ""
    elif reason in _REMEDIES:
        yield reason, detail
    else:
        for judged in decision.elements:
            if judged.match is not Match.YES or judged.confidence < decision.rules.include_at:
                yield judged.element, judged.note


def _remedy(cause: str) -> str:
    return _REMEDIES.get(cause) or (
        f"Abstracts do not confirm the {cause}. Loosen that element, or say how to treat it with `whel study edit "
        "--instructions` and screen the unsure records again; or run `whel study screen --escalate`."
    )
