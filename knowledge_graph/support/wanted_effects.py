"""Which way a condition wants each target moved, and the evidence for it."""

from collections import defaultdict
from collections.abc import Set
from dataclasses import dataclass

from domain.biology import Biology
from domain.effect_direction import ApprovedDrug, DirectionEvidenceKind, TargetEffect
from knowledge_graph.support.net_effects import NetEffects


@dataclass(frozen=True, slots=True, kw_only=True)
class WantedEffect:
    """One piece of evidence that the condition wants a gene raised or lowered. `finding` puts it in words."""

    effect: TargetEffect
    kind: DirectionEvidenceKind
    finding: str
    drugs: tuple[ApprovedDrug, ...] = ()
    source: str | None = None
    citation: str | None = None
    model_labelled: bool = False


class WantedEffects:
    def __init__(self, biology: Biology, net_effects: NetEffects, condition_id: str) -> None:
        self._approved: dict[tuple[str, TargetEffect], list[ApprovedDrug]] = defaultdict(list)
        for drug_id, indication in biology.indications.get(condition_id, {}).items():
            for targeting in biology.targets.get(drug_id, ()) if indication.approved else ():
                effect = net_effects.of(biology, drug_id, targeting).effect
                approved = ApprovedDrug(drug_id, biology.drugs[drug_id].name, biology.conditions[condition_id])
                self._approved[targeting.gene_id, effect].append(approved)

    def on(self, gene_id: str, left_out: Set[str] = frozenset()) -> list[WantedEffect]:
        """The drugs in `left_out` do not count as evidence."""
        found = []
        for effect in (TargetEffect.RAISES, TargetEffect.LOWERS):
            drugs = tuple(drug for drug in self._approved.get((gene_id, effect), ()) if drug.id not in left_out)
            if drugs:
                kind = DirectionEvidenceKind.APPROVED_DRUGS
                found.append(WantedEffect(effect=effect, kind=kind, finding="approved drugs do so", drugs=drugs))
        return found
