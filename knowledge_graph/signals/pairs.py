"""Many pairs at once. One that cannot be answered does not fail the others."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from adapters.tables import read_table
from domain.errors import InputError, NotFoundError, TooLargeError, WhelError
from domain.support import Support, Thresholds
from knowledge_graph.served import ServedGraph

MAX_PAIRS = 10_000


@dataclass(frozen=True, slots=True)
class Unanswered:
    drug: str
    condition: str
    error: WhelError


def support_many(
    graph: ServedGraph, pairs: Sequence[tuple[str, str]], thresholds: Thresholds
) -> Iterator[Support | Unanswered]:
    if len(pairs) > MAX_PAIRS:
        raise TooLargeError(f"{len(pairs):,} pairs were given. Ask for up to {MAX_PAIRS:,} at a time.")
    return (_answer(graph, drug, condition, thresholds) for drug, condition in pairs)


def read_pairs(path: Path) -> list[tuple[str, str]]:
    table = read_table(path, ("drug", "condition"))
    return [(row.optional_text("drug") or "", row.optional_text("condition") or "") for row in table]


def _answer(graph: ServedGraph, drug: str, condition: str, thresholds: Thresholds) -> Support | Unanswered:
    try:
        return graph.support(drug, condition, thresholds)
    except (InputError, NotFoundError) as error:
        return Unanswered(drug, condition, error)
