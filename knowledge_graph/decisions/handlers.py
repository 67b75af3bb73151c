"""What a decision means for each topic. A feature that raises items of its own supplies their handler."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from domain.errors import InputError
from domain.resolution import ChoiceKind
from domain.review_queue import Action, Flag, ReviewItem, Topic
from knowledge_graph.decisions.views import ItemView, Offer
from knowledge_graph.service import Service

_ACCEPT_OR_REJECT = (Offer(Action.ACCEPT, "Accept"), Offer(Action.REJECT, "Reject"))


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
    withdraws: Annotated[
        int | None,
        Field(description="For an undo: the `number` of the decision to withdraw. Any other is a conflict."),
    ] = None


class TopicHandler:
    """The rules that all topics share. A subclass says what an override means, and what follows a decision."""

    def decided_value(self, service: Service, item: ReviewItem | Flag, ruling: Ruling) -> dict[str, Any]:
        """What is stored with the decision. Raises InputError if the ruling makes no sense for this item."""
        if ruling.action is Action.OVERRIDE:
            return self.overriding_value(service, item, ruling)
        if ruling.to:
            raise InputError(f"To {ruling.action} takes no `to`. To choose something else, override.")
        return {}

    def overriding_value(self, service: Service, item: ReviewItem | Flag, ruling: Ruling) -> dict[str, Any]:
        raise NotImplementedError

    def describe(self, service: Service, item: ReviewItem) -> ItemView:
        """What the page shows of the item, and offers for it. It is asked for each listed item, so keep it quick."""
        return ItemView(item.detail, offers=_ACCEPT_OR_REJECT)

    def apply(self, service: Service, item: ReviewItem) -> None:
        """Called once a decision is recorded. Most topics read their decisions when they next need them."""


TopicHandlers = Mapping[Topic, TopicHandler]


@dataclass(frozen=True)
class AcceptOrReject(TopicHandler):
    """For a topic whose faults are mended at their source. `remedy` says how."""

    remedy: str
    offers: tuple[Offer, ...] = _ACCEPT_OR_REJECT

    def describe(self, service: Service, item: ReviewItem) -> ItemView:
        return ItemView(item.detail, offers=self.offers)

    def overriding_value(self, service: Service, item: ReviewItem | Flag, ruling: Ruling) -> dict[str, Any]:
        raise InputError(
            f"Nothing would apply an override of this {item.topic} item. Accept or reject it, or {self.remedy}."
        )
