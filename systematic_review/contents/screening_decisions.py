"""Screening decisions. They are only ever appended; an undoing is one more of them."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

MAX_INSTRUCTIONS = 2000


class Status(StrEnum):
    UNSCREENED = "unscreened"
    INCLUDED = "included"
    EXCLUDED = "excluded"
    UNSURE = "unsure"


class Method(StrEnum):
    PERSON = "person"
    MODEL = "model"
    ESCALATION = "escalation"


class Match(StrEnum):
    YES = "yes"
    NO = "no"
    UNCLEAR = "unclear"


@dataclass(frozen=True, slots=True)
class ScreeningRules:
    include_at: float = 0.7
    exclude_below: float = 0.4
    instructions: str | None = None


@dataclass(frozen=True, slots=True)
class ElementJudgement:
    """`confidence` is that the record meets this element of the question."""

    element: str
    match: Match
    confidence: float
    note: str = ""


@dataclass(frozen=True, slots=True)
class ScreeningDecision:
    """`status` is None for an undoing, which brings back the decision before. `by` is a person or a model."""

    record_id: str
    status: Status | None
    method: Method
    by: str
    decided_at: str
    reason: str | None = None
    elements: tuple[ElementJudgement, ...] = ()
    rules: ScreeningRules | None = None
    prompt_hash: str | None = None


def standing(log: Iterable[ScreeningDecision]) -> dict[str, ScreeningDecision]:
    """Each record's latest decision that has not been undone."""
    stacks: dict[str, list[ScreeningDecision]] = {}
    for decision in log:
        stack = stacks.setdefault(decision.record_id, [])
        if decision.status is not None:
            stack.append(decision)
        elif stack:
            stack.pop()
    return {record_id: stack[-1] for record_id, stack in stacks.items() if stack}
