"""Accepting, overriding, rejecting and undoing, for items of any topic."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from domain.characters import SURROGATE
from domain.errors import InputError, NotFoundError, StorageError, TooLargeError
from domain.identifiers import fold, parse_drug_id
from domain.people import checked_reviewer as checked_reviewer
from domain.review_queue import Action, Decision, Flag, ReviewItem, Topic
from knowledge_graph.decisions.handlers import Ruling, TopicHandlers
from knowledge_graph.decisions.items import ItemIndex
from knowledge_graph.decisions.spellings import also_settled
from knowledge_graph.resolution.gate import NAME_TOPICS
from knowledge_graph.resolution.resolver import MAX_NAME_LENGTH
from knowledge_graph.service import Service
from stores.database import utc_now

MAX_BATCH = 10_000
MAX_NOTE_LENGTH = 2000
_MAX_TARGETS = 500


@dataclass(frozen=True, slots=True)
class Prepared:
    """A checked decision, and its item if the queue does not have it yet."""

    decision: Decision
    new_flag: Flag | None = None
    withdraws: int | None = None


@dataclass(frozen=True, slots=True)
class DecidedItems:
    """The items as they now stand. `also_settles` lists other names, such as spellings, that follow the decisions."""

    items: Sequence[ReviewItem]
    total: int
    limit: int
    offset: int
    also_settles: list[str]


class RulingChecker:
    """One reviewer's batch: every ruling is checked before any is recorded."""

    def __init__(self, service: Service, reviewer: str, *, handlers: TopicHandlers) -> None:
        self._service = service
        self._handlers = handlers
        self._reviewer = checked_reviewer(reviewer)
        self._index = ItemIndex(service.workspace.review.all_items())
        self._time = utc_now()

    def prepare(self, ruling: Ruling) -> Prepared:
        _check(ruling)
        item = self._index.get(ruling.item, ruling.topic) or _unqueued(ruling)
        try:
            value = self._value(item, ruling)
        except InputError as error:
            raise InputError(f"{item.text!r}: {error}") from None
        decision = Decision(
            item_id=item.id,
            action=ruling.action,
            reviewer=self._reviewer,
            decided_at=self._time,
            value=value,
            note=checked_note(ruling.note),
        )
        return Prepared(decision, new_flag=item if isinstance(item, Flag) else None, withdraws=ruling.withdraws)

    def _value(self, item: ReviewItem | Flag, ruling: Ruling) -> dict[str, Any]:
        if ruling.kind and not (item.topic in NAME_TOPICS and ruling.action is Action.OVERRIDE):
            raise InputError("Only the override of a name takes a kind.")
        return self._handlers[item.topic].decided_value(self._service, item, ruling)


def decide(service: Service, reviewer: str, rulings: Sequence[Ruling], *, handlers: TopicHandlers) -> list[ReviewItem]:
    """Record all the rulings or none. Raises ConflictError if someone has decided one of the items already."""
    check_batch(len(rulings))
    checker = RulingChecker(service, reviewer, handlers=handlers)
    return record(service, [checker.prepare(ruling) for ruling in rulings], handlers=handlers)


def with_consequences(service: Service, items: Sequence[ReviewItem]) -> DecidedItems:
    try:
        settled = also_settled(service, items)
    except StorageError:  # the decisions are recorded, and a damaged snapshot must not make them look refused
        settled = []
    return DecidedItems(items=items, total=len(items), limit=len(items), offset=0, also_settles=settled)


def record(service: Service, batch: Sequence[Prepared], *, handlers: TopicHandlers) -> list[ReviewItem]:
    new_flags = [prepared.new_flag for prepared in batch if prepared.new_flag]
    withdrawn = {index: prepared.withdraws for index, prepared in enumerate(batch) if prepared.withdraws is not None}
    items = service.workspace.review.decide([prepared.decision for prepared in batch], new_flags, withdrawn=withdrawn)
    for item in {item.id: item for item in items}.values():
        handlers[item.topic].apply(service, item)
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


def checked_note(note: str | None) -> str | None:
    if note and len(note) > MAX_NOTE_LENGTH:
        raise TooLargeError(f"A note may have up to {MAX_NOTE_LENGTH:,} characters. Shorten it.")
    return (note or "").strip() or None


def _check(ruling: Ruling) -> None:
    if ruling.withdraws is not None and ruling.action is not Action.UNDO:
        raise InputError("Only an undo withdraws a decision. Leave out `withdraws`.")
    if len(ruling.to) > _MAX_TARGETS or any(len(target) > MAX_NOTE_LENGTH for target in ruling.to):
        raise TooLargeError(f"`to` may have {_MAX_TARGETS} entries of up to {MAX_NOTE_LENGTH:,} characters each.")
    if any(map(SURROGATE.search, (ruling.item, ruling.note or "", *ruling.to))):
        raise InputError("A decision holds text that is not valid Unicode. Send it as UTF-8.")


def _unqueued(ruling: Ruling) -> Flag:
    if ruling.topic in NAME_TOPICS and ruling.action in (Action.OVERRIDE, Action.REJECT):
        return name_flag(ruling.topic, ruling.item, "raised_by_reviewer")
    raise NotFoundError(
        f"There is no review item {ruling.item!r}. `whel queue list` shows the ids. To override or reject a name "
        "that is not in the queue, give its topic: drug_name or condition_name."
    )
