"""Screening decisions. They are only ever appended; an undoing is one more of them."""

from dataclasses import dataclass
from enum import StrEnum

MAX_INSTRUCTIONS = 2000
USUAL_REASONS = (
    "Wrong population",
    "Wrong intervention",
    "Wrong comparator",
    "Wrong study design",
    "Not a primary study",
    "Not in humans",
)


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
class ScreeningPlan:
    """How people screen. With two `screeners`, neither sees the other's vote until both have voted.

    `reasons` are offered for an exclusion. `warning_terms` are highlighted as signs that a record does not belong.
    """

    screeners: int = 1
    reasons: tuple[str, ...] = USUAL_REASONS
    warning_terms: tuple[str, ...] = ("rat", "mouse", "mice", "in vitro", "case report", "retrospective")


@dataclass(frozen=True, slots=True)
class ElementJudgement:
    """`confidence` is that the record meets this element of the question."""

    element: str
    match: Match
    confidence: float
    note: str = ""


@dataclass(frozen=True, slots=True)
class ScreeningDecision:
    """`by` is a person or a model. A `blind` decision is one of two votes, and decides nothing alone.

    `status` is None for an undoing. It withdraws the decision that `undoes` names, or else the latest.
    `id` is given when the decision is read back.
    """

    record_id: str
    status: Status | None
    method: Method
    by: str
    decided_at: str
    reason: str | None = None
    elements: tuple[ElementJudgement, ...] = ()
    rules: ScreeningRules | None = None
    prompt_hash: str | None = None
    blind: bool = False
    undoes: str | None = None
    id: str = ""
