"""Why records are unsure, and what would settle them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from systematic_review.contents.screening_decisions import Match, Method, ScreeningDecision, Status
from systematic_review.contents.state import Review
from systematic_review.screening.judging import MODEL_FAILED

_REMEDIES = {
    "no_abstract": "There is only a title. Look the records up, or include them and judge their full texts.",
    MODEL_FAILED: "The model gave no usable answer. Run `whel study screen --records unsure`, or decide yourself.",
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
    unsure = [decision for decision in review.decisions.values() if decision.status is Status.UNSURE]
    found: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for decision in unsure:
        for cause, note in _causes(decision):
            found[cause][decision.record_id] = note
    causes = (
        Cause(name, _remedy(name), tuple(notes), tuple(dict.fromkeys(filter(None, notes.values())))[:3])
        for name, notes in sorted(found.items(), key=lambda item: -len(item[1]))
    )
    return Diagnosis(len(review.decisions), len(unsure), tuple(causes))


def _causes(decision: ScreeningDecision) -> Iterator[tuple[str, str]]:
    reason, _, detail = (decision.reason or "").partition(": ")
    if decision.method is Method.PERSON or decision.rules is None:
        yield "person", decision.reason or ""
    elif reason in _REMEDIES:
        yield reason, detail
    else:
        for each in decision.elements:
            if each.match is not Match.YES or each.confidence < decision.rules.include_at:
                yield each.element, each.note


def _remedy(cause: str) -> str:
    return _REMEDIES.get(cause) or (
        f"Abstracts do not confirm the {cause}. Loosen that element, or say how to treat it with `whel study edit "
        "--instructions` and screen the unsure records again; or run `whel study screen --escalate`."
    )
