"""Between the resolver and the review queue: what fails goes in, and what people decided comes out."""

from collections.abc import Iterable
from typing import Any

from domain.identifiers import fold
from domain.resolution import Resolution, ReviewReason
from domain.review_queue import Decision, Flag, Topic
from stores.review_queue import ReviewQueue

NAME_TOPICS = (Topic.DRUG_NAME, Topic.CONDITION_NAME)


def standing_decisions(queue: ReviewQueue) -> dict[str, Any]:
    """What reviewers chose, by topic and folded name; a rejection chose nothing.

    It leaves out who, when and the ids' labels, so that equal decisions give equal snapshots.
    """
    decided = {
        topic.value: {item.key: _choice(item.decision) for item in queue.items(topic) if item.decision}
        for topic in NAME_TOPICS
    }
    return {topic: choices for topic, choices in decided.items() if choices}


def flag_for(resolution: Resolution, topic: Topic, pipelines: Iterable[str], conditions: Iterable[str]) -> Flag:
    """The review item of a name that failed. Names that differ only in case or spacing are one item."""
    return Flag(
        topic=topic,
        key=fold(resolution.name),
        text=resolution.name,
        reason=resolution.reason or ReviewReason.NO_MATCH,
        detail=resolution.detail,
        pipelines=tuple(sorted({str(pipeline) for pipeline in pipelines})),
        conditions=tuple(sorted(set(conditions))),
        candidates=resolution.candidates,
    )


def _choice(decision: Decision) -> dict[str, Any]:
    return {field: decision.value[field] for field in ("kind", "ids") if field in decision.value}
