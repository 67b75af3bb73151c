"""The order of the list by drug."""

from collections import Counter
from dataclasses import dataclass

from domain.conditions import Condition
from knowledge_graph.hypotheses.index import HypothesisIndex
from knowledge_graph.hypotheses.network import Scores
from knowledge_graph.hypotheses.ranking.ranker import total
from knowledge_graph.hypotheses.results import Finding, HypothesisOrder

_DIGITS = 9  # values that agree this far differ by rounding alone


@dataclass(frozen=True, slots=True)
class RankedDrug:
    """`row` is the drug's place in the path counts. `ties` other drugs share its rank."""

    drug_id: str
    row: int
    rank: int
    ties: int


def ranked_drugs(
    index: HypothesisIndex, condition: Condition, counts: Scores, order: HypothesisOrder
) -> list[RankedDrug]:
    """Every drug with a path. Among equals, those known from another condition come first, then the most developed."""
    drugs = index.network.drugs
    values = {row: count for row, count in enumerate(counts.dwpc.tolist()) if count > 0}
    if order is HypothesisOrder.EVIDENCE:
        scores = total(index.points(condition).drugs)[:, 0]
        values = {row: float(scores[index.ranker.drugs.position[drugs[row]]]) for row in values}
    values = {row: float(f"{value:.{_DIGITS}g}") for row, value in values.items()}

    def place(row: int) -> tuple[float, bool, float, str]:
        drug_id = drugs[row]
        known_elsewhere = _known_elsewhere(index, drug_id, condition)
        return -values[row], not known_elsewhere, -(index.max_phase(drug_id) or 0), index.drug_name(drug_id)

    sharing = Counter(values.values())
    first_place: dict[float, int] = {}
    ranked = []
    for number, row in enumerate(sorted(values, key=place), start=1):
        rank = first_place.setdefault(values[row], number)
        ranked.append(RankedDrug(drug_id=drugs[row], row=row, rank=rank, ties=sharing[values[row]] - 1))
    return ranked


def _known_elsewhere(index: HypothesisIndex, drug_id: str, condition: Condition) -> bool:
    """A signal that only lists a trial shows no benefit, but it keeps its place among equals: callers rely on it."""
    for slug, records in index.records.own(drug_id).items():
        lists_a_trial = any(record.signal_id and record.finding is Finding.TRIAL for record in records)
        if slug != condition.slug and (lists_a_trial or index.records.benefits(drug_id, slug)):
            return True
    return False
