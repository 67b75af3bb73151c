"""The decisions of the review queue that a build applies."""

from dataclasses import dataclass, field
from typing import Any

from domain.review_queue import Action, Topic
from knowledge_graph.resolution.gate import standing_decisions
from stores.review_queue import ReviewQueue


@dataclass(frozen=True, slots=True)
class Curation:
    """Each goes by the item's key. `names` is for the resolver, and `genes` holds the gene chosen, if any."""

    names: dict[str, Any] = field(default_factory=dict)
    genes: dict[str, list[str]] = field(default_factory=dict)
    textbook: dict[str, Action] = field(default_factory=dict)

    @property
    def on_knowledge(self) -> dict[str, dict[str, Any]]:
        """By topic, as a snapshot records them."""
        return {Topic.GENE_NAME: self.genes, Topic.TEXTBOOK: self.textbook}


def read_curation(queue: ReviewQueue) -> Curation:
    return Curation(
        names=standing_decisions(queue),
        genes={item.key: item.decision.value.get("ids", []) for item in queue.items(Topic.GENE_NAME) if item.decision},
        textbook={item.key: item.decision.action for item in queue.items(Topic.TEXTBOOK) if item.decision},
    )
