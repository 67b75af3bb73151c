"""Accepting, overriding, rejecting and undoing, for items of any topic."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from domain.characters import SURROGATE
from domain.errors import InputError, NotFoundError, TooLargeError
from domain.identifiers import fold, parse_drug_id, parse_term_id
from domain.resolution import ChoiceKind
from domain.review import Action, Decision, Flag, ReviewItem, Topic
from graph_service.claims.disputes import apply_decisions, chosen_grades
from graph_service.resolution.gate import NAME_TOPICS
from graph_service.resolution.resolver import MAX_NAME_LENGTH
from graph_service.review.items import ItemIndex
from graph_service.review.name_choices import choose
from graph_service.service import Service
from stores.database import utc_now

MAX_BATCH = 10_000
MAX_NOTE_LENGTH = 2000
_MAX_TARGETS = 500
_MAX_REVIEWER_LENGTH = 200
_NO_OVERRIDE = {
    Topic.CITATION: "correct the reference in its file and verify it again",
    Topic.EVIDENCE: "correct the signals and build again",
    Topic.MODEL_OUTPUT: "ask the model again",
}


class Ruling(BaseModel):
    """One decision, as a reviewer asks for it."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    item: Annotated[str, Field(description="The item's id, or its text.")]
    action: Action
    to: Annotated[
        tuple[str, ...], Field(description="For a name: the ids or names that it means. Else: the correction.")
    ] = ()
    kind: ChoiceKind | None = None
    topic: Annotated[Topic | None, Field(description="Needed only to decide a name that is not in the queue.")] = None
    note: str | None = None


@dataclass(frozen=True, slots=True)
class Prepared:
    """A checked decision, and its item if the queue does not have it yet."""

    decision: Decision
    new_flag: Flag | None = None


class Sitting:
    """One reviewer's batch: every ruling is checked before any is recorded."""

    def __init__(self, service: Service, reviewer: str) -> None:
        self._service = service
        self._reviewer = checked_reviewer(reviewer)
        self._index = ItemIndex(service.workspace.review.items())
        self._time = utc_now()

    def prepare(self, ruling: Ruling) -> Prepared:
        _check(ruling)
        item = self._index.get(ruling.item, ruling.topic) or _unqueued(ruling)
        try:
            value = self._value(item, ruling)
        except InputError as error:
            raise InputError(f"{item.text!r}: {error}") from None
        decision = Decision(item.id, ruling.action, self._reviewer, self._time, value, checked_note(ruling.note))
        return Prepared(decision, item if isinstance(item, Flag) else None)

    def _value(self, item: ReviewItem | Flag, ruling: Ruling) -> dict[str, Any]:
        is_name = item.topic in NAME_TOPICS
        if ruling.kind and not (is_name and ruling.action is Action.OVERRIDE):
            raise InputError("Only the override of a name takes a kind.")
        if item.topic is Topic.CLAIM_VERDICT:
            return chosen_grades(self._service, item, ruling.action, ruling.to)
        if ruling.action is Action.ACCEPT and is_name:
            return choose(self._service.resolver(), item.topic, [_candidate(item, ruling.to)], None)
        if ruling.action is not Action.OVERRIDE:
            if ruling.to:
                raise InputError(f"To {ruling.action} takes no `to`. To choose something else, override.")
            return {}
        if is_name:
            return choose(self._service.resolver(), item.topic, ruling.to, ruling.kind)
        if remedy := _NO_OVERRIDE.get(item.topic):
            raise InputError(
                f"Nothing would apply an override of this {item.topic} item. Accept or reject it, or {remedy}."
            )
        if not any(map(str.strip, ruling.to)):
            raise InputError("An override needs `to`: what is right instead.")
        if item.topic is Topic.EXTRACTION:
            from literature.extraction.corrections import parse_correction  # it brings in SciPy

            parse_correction(ruling.to, [candidate.id for candidate in item.candidates])
        return {"to": list(ruling.to)}


def decide(service: Service, reviewer: str, rulings: Sequence[Ruling]) -> list[ReviewItem]:
    """Record all the rulings or none. Raises ConflictError if someone has decided one of the items already."""
    check_batch(len(rulings))
    sitting = Sitting(service, reviewer)
    return record(service, [sitting.prepare(ruling) for ruling in rulings])


def record(service: Service, batch: Sequence[Prepared]) -> list[ReviewItem]:
    new_flags = [each.new_flag for each in batch if each.new_flag]
    items = service.workspace.review.decide([each.decision for each in batch], new_flags)
    apply_decisions(service, items)
    return items


def name_flag(topic: Topic, name: str, reason: str) -> Flag:
    """The item of a name that no check raised."""
    if len(name) > MAX_NAME_LENGTH or not any(map(str.isalnum, name)):
        raise InputError(f"A name needs letters or digits, and may have up to {MAX_NAME_LENGTH} characters.")
    if parse_drug_id(name) and topic is Topic.DRUG_NAME:
        raise InputError(f"{name} is an id, and what an id means is the registry's to say. Decide a name.")
    return Flag(topic, fold(name), name.strip(), reason)


def check_batch(size: int) -> None:
    if size > MAX_BATCH:
        raise TooLargeError(f"A batch may hold {MAX_BATCH:,} decisions, and this has {size:,}. Split it.")


def checked_reviewer(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= _MAX_REVIEWER_LENGTH or not name.isprintable():
        raise InputError(f"A decision needs its reviewer's name, in 1 to {_MAX_REVIEWER_LENGTH} printable characters.")
    return name


def checked_note(note: str | None) -> str | None:
    if note and len(note) > MAX_NOTE_LENGTH:
        raise TooLargeError(f"A note may have up to {MAX_NOTE_LENGTH:,} characters. Shorten it.")
    return (note or "").strip() or None


def _check(ruling: Ruling) -> None:
    if len(ruling.to) > _MAX_TARGETS or any(len(target) > MAX_NOTE_LENGTH for target in ruling.to):
        raise TooLargeError(f"`to` may have {_MAX_TARGETS} entries of up to {MAX_NOTE_LENGTH:,} characters each.")
    if any(map(SURROGATE.search, (ruling.item, ruling.note or "", *ruling.to))):
        raise InputError("A decision holds text that is not valid Unicode. Send it as UTF-8.")


def _unqueued(ruling: Ruling) -> Flag:
    if ruling.topic in NAME_TOPICS and ruling.action in (Action.OVERRIDE, Action.REJECT):
        return name_flag(ruling.topic, ruling.item, "raised_by_reviewer")
    raise NotFoundError(
        f"There is no review item {ruling.item!r}. `whel review list` shows the ids. To override or reject a name "
        "that is not in the queue, give its topic: drug_name or condition_name."
    )


def _candidate(item: ReviewItem | Flag, targets: Sequence[str]) -> str:
    if not item.candidates:
        raise InputError("There is no candidate to accept. Override it with an id, or reject it.")
    spellings = {form for text in targets for form in (fold(text), parse_drug_id(text), parse_term_id(text))}
    named = [c for c in item.candidates if not targets or c.id in spellings or fold(c.name) in spellings]
    if len(named) != 1 or len(targets) > 1:
        shown = ", ".join(f"{candidate.id} ({candidate.name})" for candidate in item.candidates)
        raise InputError(f"Say with `to` which one candidate to accept: {shown}. For anything else, override.")
    return named[0].id
