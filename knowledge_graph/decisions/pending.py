"""The decisions that the live graph does not reflect yet."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from domain.resolution import Resolution
from domain.review_queue import ReviewItem
from knowledge_graph.resolution.gate import standing_decisions
from knowledge_graph.service import Service
from stores import snapshots


def pending_items(service: Service) -> list[ReviewItem]:
    """The items that were decided, or undone, since the live graph was built. A rebuild applies them."""
    if service.workspace.snapshots.current_id() is None:
        return []
    queue = service.workspace.review
    built_with: dict[str, Any] = _live_snapshot(service).read(snapshots.DECISIONS)
    standing = standing_decisions(queue) | queue.knowledge_choices()
    return [
        item
        for item in queue.all_items()
        if built_with.get(item.topic, {}).get(item.key) != standing.get(item.topic, {}).get(item.key)
    ]


def live_resolutions(service: Service) -> tuple[Resolution, ...]:
    """What the live graph made of each signal's drug."""
    return _resolutions_in(_live_snapshot(service).folder)


def _live_snapshot(service: Service) -> snapshots.Snapshot:
    """A server has it open. A command opens it without the store, which may be a Neo4j that is down."""
    graph = service.watched_graph()
    return graph.snapshot if graph else service.live_snapshot()


@lru_cache(maxsize=1)
def _resolutions_in(folder: Path) -> tuple[Resolution, ...]:
    return tuple(snapshots.RESOLUTIONS.read(folder).values())
