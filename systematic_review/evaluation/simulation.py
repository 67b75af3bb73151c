"""How much reading an order saves, on records whose labels are known."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from systematic_review.screening.ranking import Ranker

RECALL = 0.95
BATCH = 10
_SHUFFLES = 1000


@dataclass(frozen=True, slots=True)
class Saving:
    """`work_saved` is WSS@95 (Cohen 2006): the share left unread at 95% recall, less 0.05."""

    order: str
    read: float
    work_saved: float


@dataclass(frozen=True, slots=True)
class Simulation:
    records: int
    included: int
    savings: tuple[Saving, ...]
    random_95th_percentile: float


def simulate(question: str, texts: Sequence[str], labels: Sequence[bool]) -> Simulation:
    """Screen from the top with no record known beforehand, ranking again after every ten decisions."""
    ranker = Ranker(question, texts)
    needed = math.ceil(round(RECALL * sum(labels), 9))
    random = np.random.default_rng(0)

    def read(order: Sequence[int]) -> int:
        return int(np.searchsorted(np.cumsum(np.asarray(labels)[list(order)]), needed)) + 1

    def saving(name: str, count: float) -> Saving:
        return Saving(name, count, RECALL - count / len(texts))

    def best_first(decided: dict[int, bool]) -> list[int]:
        ties = random.random(len(texts))  # the file's own order may follow the labels
        return [int(index) for index in np.lexsort((ties, -ranker.scores(decided))) if index not in decided]

    decided: dict[int, bool] = {}
    while sum(decided.values()) < needed:
        decided |= {index: labels[index] for index in best_first(decided)[:BATCH]}
    shuffled = [read(random.permutation(len(texts)).tolist()) for _ in range(_SHUFFLES)]
    savings = (
        saving("question and decisions", read(list(decided))),
        saving("question alone", read(best_first({}))),
        saving("random", fmean(shuffled)),
    )
    return Simulation(len(texts), sum(labels), savings, saving("", float(np.percentile(shuffled, 5))).work_saved)
