"""Finding review items."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from domain.errors import InputError, NotFoundError, StorageError
from domain.identifiers import fold
from domain.review_queue import NEGATIVE_ONLY_PREFIX, ReviewItem, ReviewStatus, Topic
from knowledge_graph.service import Service

COLUMNS = (
    *("id", "topic", "text", "status", "reason", "detail", "pipelines", "conditions"),
    *("candidate_ids", "candidate_names", "reviewer", "decided_at", "chosen_ids"),
)


class StatusFilter(StrEnum):
    OPEN = "open"
    ACCEPTED = "accepted"
    OVERRIDDEN = "overridden"
    REJECTED = "rejected"
    CLEARED = "cleared"
    ALL = "all"


@dataclass(frozen=True)
class ItemFilter:
    status: StatusFilter = StatusFilter.OPEN
    topic: Topic | None = None
    reason: str | None = None
    pipeline: str | None = None
    condition: str | None = None

    def matches(self, item: ReviewItem) -> bool:
        wanted = ((self.reason, (item.reason,)), (self.pipeline, item.pipelines), (self.condition, item.conditions))
        return self.status in (StatusFilter.ALL, item.status.value) and all(
            value is None or fold(value) in map(fold, known) for value, known in wanted
        )


class ItemIndex:
    """The queue at one moment, by the two things that people call an item: its id and its text."""

    def __init__(self, items: Sequence[ReviewItem]) -> None:
        self._by_id = {item.id: item for item in items}
        self._by_text: defaultdict[str, list[ReviewItem]] = defaultdict(list)
        for item in items:
            self._by_text[fold(item.text)].append(item)

    def get(self, reference: str, topic: Topic | None = None) -> ReviewItem | None:
        if fold(reference) in self._by_id:
            return self._by_id[fold(reference)]
        found = [item for item in self._by_text.get(fold(reference), ()) if topic in (None, item.topic)]
        if len(found) > 1:
            ids = ", ".join(f"{item.id} ({item.topic})" for item in found[:10])
            raise InputError(f"Several review items read {reference!r}. Give one of their ids: {ids}.")
        return found[0] if found else None


def list_items(service: Service, wanted: ItemFilter) -> list[ReviewItem]:
    """A condition that no item names as written is looked up, so that a misspelt one is not an empty queue."""
    items = service.workspace.review.items(wanted.topic)
    named = {fold(condition) for item in items for condition in item.conditions}
    if wanted.condition and fold(wanted.condition) not in named and service.workspace.snapshots.current_id():
        wanted = replace(wanted, condition=service.graph().conditions.find(wanted.condition).slug)
    return [item for item in items if wanted.matches(item)]


def show_item(service: Service, reference: str) -> ReviewItem:
    item = ItemIndex(service.workspace.review.all_items()).get(reference)
    if item:
        return item
    raise NotFoundError(f"There is no review item {reference!r}. `whel queue list` shows the ids.")


def items_about_signal(service: Service, signal_id: str, drug: str) -> list[ReviewItem]:
    """The items, open or decided, on a signal's evidence and on its drug's name as it is written."""
    queue = service.workspace.review
    try:
        found = (queue.find(Topic.DRUG_NAME, fold(drug)), queue.find(Topic.EVIDENCE, NEGATIVE_ONLY_PREFIX + signal_id))
    except StorageError:  # the graph can be read without the database, whose damage the queue itself reports
        return []
    return [item for item in found if item and item.status is not ReviewStatus.CLEARED]


def row_of(item: ReviewItem) -> tuple[object, ...]:
    decided = item.decision
    return (
        *(item.id, item.topic, item.text, item.status, item.reason, item.detail, item.pipelines, item.conditions),
        [candidate.id for candidate in item.candidates],
        [candidate.label for candidate in item.candidates],
        *((decided.reviewer, decided.decided_at, decided.value.get("ids")) if decided else (None, None, None)),
    )
