"""Rows that a build left out, counted by reason."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from domain.graph import Edge

_EXAMPLES = 5


@dataclass(frozen=True, slots=True)
class Rejection:
    dataset: str
    reason: str
    count: int
    examples: tuple[str, ...]


class Rejections:
    def __init__(self) -> None:
        self._counts: Counter[tuple[str, str]] = Counter()
        self._examples: defaultdict[tuple[str, str], list[str]] = defaultdict(list)

    def add(self, dataset: str, reason: str, example: str, count: int = 1) -> None:
        self._counts[dataset, reason] += count
        examples = self._examples[dataset, reason]
        if example not in examples:
            # The first in sort order, so that the report does not depend on the order of the rows.
            examples[:] = sorted([*examples, example])[:_EXAMPLES]

    def add_dangling(self, edge: Edge, node_ids: Collection[str]) -> None:
        missing = edge.start if edge.start not in node_ids else edge.end
        self.add(edge.origins[0].dataset, f"dangling {edge.relation}: no row for its end", missing)

    def summary(self) -> tuple[Rejection, ...]:
        return tuple(Rejection(*key, count, tuple(self._examples[key])) for key, count in sorted(self._counts.items()))
