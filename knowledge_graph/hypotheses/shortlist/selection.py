"""One condition's mechanisms in order, each with the drugs that pass the filters."""

from collections import Counter
from collections.abc import Mapping, Set
from dataclasses import dataclass

from domain.conditions import Condition
from domain.resolution import EntityKind
from knowledge_graph.hypotheses.index import HypothesisIndex
from knowledge_graph.hypotheses.ranking.facts import MechanismKey
from knowledge_graph.hypotheses.ranking.ranker import total
from knowledge_graph.hypotheses.results import Finding, Record
from knowledge_graph.hypotheses.shortlist.filters import DrugFlags
from knowledge_graph.hypotheses.shortlist.results import LeftOutReason

_DIGITS = 9  # scores that agree this far differ by rounding alone


@dataclass(frozen=True, slots=True)
class RankedMechanism:
    rank: int
    key: MechanismKey
    drug_ids: tuple[str, ...]


class Selection:
    """`rows` are the listed mechanisms. The two `left_out` maps give the reason for each drug and mechanism that has
    some evidence and is in no row."""

    def __init__(self, index: HypothesisIndex, condition: Condition, applied: Set[LeftOutReason]) -> None:
        self.condition = condition
        self.flags = DrugFlags(index, condition)
        benefits = index.records.best_benefits(condition.slug)
        mechanisms_of = index.mechanisms.of_drug
        self.working = _working(benefits, mechanisms_of)
        approved = (drug_id for drug_id in benefits if _is_approved(index, drug_id, condition))
        self.standard_care = {key for drug_id in approved for key in mechanisms_of.get(drug_id, ())}

        self.rows: list[RankedMechanism] = []
        self.drugs_left_out: dict[str, LeftOutReason] = {}
        self.mechanisms_left_out: dict[MechanismKey, LeftOutReason] = {}
        for key in _by_score(index, condition):
            hidden = LeftOutReason.STANDARD_CARE in applied and key in self.standard_care
            reasons = {}
            for drug_id in index.mechanisms.drugs_with[key]:
                failed = [flag for flag in self.flags.of(drug_id) if flag in applied]
                if failed or hidden:
                    reasons[drug_id] = failed[0] if failed else LeftOutReason.STANDARD_CARE
            self.drugs_left_out |= reasons
            kept = tuple(drug_id for drug_id in index.mechanisms.drugs_with[key] if drug_id not in reasons)
            if kept:
                self.rows.append(RankedMechanism(rank=len(self.rows) + 1, key=key, drug_ids=kept))
            else:
                self.mechanisms_left_out[key] = _main_reason(Counter(reasons.values()))
        for row in self.rows:  # a drug under a hidden mechanism may still be listed under another
            for drug_id in row.drug_ids:
                self.drugs_left_out.pop(drug_id, None)


def _working(benefits: Mapping[str, Record], mechanisms_of: Mapping[str, Set[MechanismKey]]) -> set[MechanismKey]:
    """A class's signal speaks for a mechanism that its members share, and not for a side action of one member."""
    of_single_drugs: set[MechanismKey] = set()
    members: Counter[MechanismKey] = Counter()
    for drug_id, record in benefits.items():
        mechanisms = mechanisms_of.get(drug_id, ())
        members.update(mechanisms)
        if record.named_kind is EntityKind.DRUG:
            of_single_drugs.update(mechanisms)
    return of_single_drugs | {key for key, count in members.items() if count > 1}


def _by_score(index: HypothesisIndex, condition: Condition) -> list[MechanismKey]:
    scores = total(index.points(condition).mechanisms)[:, 0].tolist()
    rounded = {
        key: float(f"{score:.{_DIGITS}g}")
        for key, score in zip(index.ranker.mechanisms.ids, scores, strict=True)
        if score > 0
    }
    return sorted(rounded, key=lambda key: (-rounded[key], key))


def _is_approved(index: HypothesisIndex, drug_id: str, condition: Condition) -> bool:
    benefits = index.records.benefits(drug_id, condition.slug)
    return any(record.finding is Finding.APPROVAL for record in benefits) and not index.biology.is_withdrawn(drug_id)


def _main_reason(counts: Counter[LeftOutReason]) -> LeftOutReason:
    """Why its approved drugs are left out, if it has any."""
    return max(counts, key=lambda reason: (reason is not LeftOutReason.NOT_APPROVED, counts[reason]))
