"""The one review queue: what rules could not settle, and what people decided about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from domain.identifiers import content_id
from domain.resolution import Candidate


class Topic(StrEnum):
    DRUG_NAME = "drug_name"
    CONDITION_NAME = "condition_name"
    MODEL_OUTPUT = "model_output"
    EVIDENCE = "evidence"
    CITATION = "citation"
    CLAIM_VERDICT = "claim_verdict"
    EXTRACTION = "extraction"
    GENE_NAME = "gene_name"
    TEXTBOOK = "textbook"


# These are listed and counted only when asked for: they block nothing, and would bury the rest.
TOPICS_LISTED_APART = (Topic.TEXTBOOK,)
# The key of an evidence item about a signal whose efficacy claims are all negative is this and the signal's id.
NEGATIVE_ONLY_PREFIX = "negative_only:"


class Action(StrEnum):
    ACCEPT = "accept"
    OVERRIDE = "override"
    REJECT = "reject"
    UNDO = "undo"


class ReviewStatus(StrEnum):
    OPEN = "open"
    ACCEPTED = "accepted"
    OVERRIDDEN = "overridden"
    REJECTED = "rejected"
    CLEARED = "cleared"  # undecided, and the check that raised it no longer does


@dataclass(frozen=True, slots=True)
class Flag:
    """Something for a person to look at. The same topic and `key` are the same item, whenever it is raised."""

    topic: Topic
    key: str
    text: str
    reason: str
    detail: str | None = None
    pipelines: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    candidates: tuple[Candidate, ...] = ()

    @property
    def id(self) -> str:
        return content_id(self.topic, self.key)


@dataclass(frozen=True, slots=True)
class Decision:
    """`value` is what was chosen, in the terms of the item's topic; `decided_at` is an ISO 8601 time in UTC.

    `number` is its place in the item's history, from 1. An undo names it in `withdraws`.
    """

    item_id: str
    action: Action
    reviewer: str
    decided_at: str
    value: Mapping[str, Any] = field(default_factory=dict)
    note: str | None = None
    number: int | None = None


@dataclass(frozen=True, slots=True)
class ReviewItem:
    """A flag with its standing decision, if any, and every decision and undoing so far."""

    id: str
    topic: Topic
    key: str
    text: str
    reason: str
    detail: str | None
    pipelines: tuple[str, ...]
    conditions: tuple[str, ...]
    candidates: tuple[Candidate, ...]
    status: ReviewStatus
    raised_at: str
    decision: Decision | None
    history: tuple[Decision, ...]
