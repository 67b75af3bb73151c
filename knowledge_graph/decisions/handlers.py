"""What a decision means for each topic. A feature that raises items of its own supplies their handler."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from domain.errors import InputError
from domain.identifiers import fold, parse_drug_id, parse_term_id
from domain.resolution import ChoiceKind
from domain.review_queue import Action, Flag, ReviewItem, Topic
from knowledge_graph.decisions.name_choices import choose
from knowledge_graph.decisions.views import ItemView, Offer
from knowledge_graph.service import Service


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
        return ItemView(item.detail, offers=(Offer(Action.ACCEPT, "Accept it"), Offer(Action.REJECT, "Reject it")))

    def apply(self, service: Service, item: ReviewItem) -> None:
        """Called once a decision is recorded. Most topics read their decisions when they next need them."""


TopicHandlers = Mapping[Topic, TopicHandler]


@dataclass(frozen=True)
class AcceptOrReject(TopicHandler):
    """For a topic whose faults are mended at their source. `remedy` says how."""

    remedy: str

    def overriding_value(self, service: Service, item: ReviewItem | Flag, ruling: Ruling) -> dict[str, Any]:
        raise InputError(
            f"Nothing would apply an override of this {item.topic} item. Accept or reject it, or {self.remedy}."
        )


class NameHandler(TopicHandler):
    def decided_value(self, service: Service, item: ReviewItem | Flag, ruling: Ruling) -> dict[str, Any]:
        if ruling.action is Action.ACCEPT:
            return choose(service.resolver(), item.topic, [_candidate(item, ruling.to)], None)
        return super().decided_value(service, item, ruling)

    def overriding_value(self, service: Service, item: ReviewItem | Flag, ruling: Ruling) -> dict[str, Any]:
        return choose(service.resolver(), item.topic, ruling.to, ruling.kind)


GRAPH_HANDLERS: TopicHandlers = {
    Topic.DRUG_NAME: NameHandler(),
    Topic.CONDITION_NAME: NameHandler(),
    Topic.EVIDENCE: AcceptOrReject(remedy="correct the signals and build again"),
}


def _candidate(item: ReviewItem | Flag, targets: Sequence[str]) -> str:
    if not item.candidates:
        raise InputError("There is no candidate to accept. Override it with an id, or reject it.")
    spellings = {form for text in targets for form in (fold(text), parse_drug_id(text), parse_term_id(text))}
    named = [c for c in item.candidates if not targets or c.id in spellings or fold(c.name) in spellings]
    if len(named) != 1 or len(targets) > 1:
        shown = ", ".join(f"{candidate.id} ({candidate.name})" for candidate in item.candidates)
        raise InputError(f"Say with `to` which one candidate to accept: {shown}. For anything else, override.")
    return named[0].id
