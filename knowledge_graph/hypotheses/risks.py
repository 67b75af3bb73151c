"""The reasons that a hypothesis might fail."""

from collections.abc import Iterator, Sequence

from domain.conditions import Condition
from domain.identifiers import fold
from domain.support import Basis
from domain.wording import listed
from knowledge_graph.hypotheses.associations import is_clinical, is_unexplained
from knowledge_graph.hypotheses.lens import APPROVED, Lens, mechanism_of
from knowledge_graph.hypotheses.permutations import ALPHA
from knowledge_graph.hypotheses.results import Finding, Risk, Source
from knowledge_graph.support.paths import DATATYPE_FLOOR, Route

_ANTINEOPLASTIC = "L01"
_FEW_DRUGS = 3
_RAISING = {"AGONIST", "PARTIAL AGONIST", "ACTIVATOR", "OPENER", "POSITIVE ALLOSTERIC MODULATOR", "POSITIVE MODULATOR"}
_LOWERING = {"ANTAGONIST", "INVERSE AGONIST", "INHIBITOR", "BLOCKER", "DEGRADER", "NEGATIVE ALLOSTERIC MODULATOR"}
_HOMING = {"VACCINE ANTIGEN", "BINDING AGENT"}
_WEAK_BASES = {
    Basis.OTHER_DRUGS: "rests on trials of other drugs, whatever their results",
    Basis.LITERATURE: "rests on the gene and the condition being named together in papers",
    Basis.NONE: "has no genetic, experimental or literature score of 0.1 or more behind it",
}


class RiskFinder:
    def __init__(self, lens: Lens, condition: Condition) -> None:
        self._lens, self._biology, self._condition = lens, lens.biology, condition
        self._symptoms = set(map(fold, condition.symptoms))

    def of(
        self, drug_id: str, routes: Sequence[Route], basis: Basis, sources: Sequence[Source], p_adjusted: float
    ) -> tuple[Risk, ...]:
        """`routes` are those at the drug's closest level. The direction of effect always comes first."""
        risks = [
            self._direction(routes),
            *self._history(drug_id),
            *self._target(routes),
            *self._link(routes, basis),
            *self._transfer(sources),
            *self._drug(drug_id),
        ]
        if p_adjusted > ALPHA:
            said = f"Chance can explain a count this high among so many drugs (adjusted p = {p_adjusted:.2g})."
            risks.append(Risk("not_significant", said))
        return tuple(risks)

    def _direction(self, routes: Sequence[Route]) -> Risk:
        actions = {
            f"{(each.action_type or 'unknown action').lower().replace('_', ' ')} of "
            f"{each.target_name or self._biology.genes[each.gene_id].name}"
            for each in (route.targeting for route in routes)
        }
        return Risk(
            "direction_not_assessed",
            f"The direction of effect is not assessed: its action ({listed(sorted(actions))}) "
            "could worsen the condition as well as ease it.",
        )

    def _history(self, drug_id: str) -> Iterator[Risk]:
        existing = self._lens.existing(drug_id, self._condition)
        if failed := sorted({record.named for record in existing if record.finding is Finding.NO_BENEFIT}):
            yield Risk("no_benefit_here", f"Evidence in this condition already shows no benefit: {listed(failed)}.")
        if unsafe := sorted({record.named for record in existing if record.finding is Finding.SAFETY_ONLY}):
            yield Risk("safety_signal_here", f"This condition has safety evidence to read first: {listed(unsafe)}.")
        reported = {lead.event.name.lower() for lead in self._biology.symptom_reports.get(drug_id, ())}
        if symptoms := sorted(event for event in reported if fold(event) in self._symptoms):
            said = f"Symptoms of the condition are reported with it: {listed(symptoms)}. Reports show no cause."
            yield Risk("symptoms_reported", said)

    def _link(self, routes: Sequence[Route], basis: Basis) -> Iterator[Risk]:
        genes, associations = {route.gene_id for route in routes}, self._biology.associations[self._condition.id]
        scored = {name for gene in genes for name, s in associations[gene].datatypes.items() if s >= DATATYPE_FLOOR}
        if routes[0].pathway_id:
            yield Risk(
                "pathway_only", "No counted association is with a target of the drug: they only share a pathway."
            )
        if all(is_clinical(self._lens.index, self._condition.id, gene) for gene in genes):
            yield Risk("circular", "The association comes from drug trials in this condition, so it is no new lead.")
        elif basis in _WEAK_BASES and all(is_unexplained(associations[gene]) for gene in genes):
            said = "The source does not show what the association's score comes from. It may come from drug trials."
            yield Risk("unexplained_score", said)
        elif basis in _WEAK_BASES:
            yield Risk("weak_association", f"The association {_WEAK_BASES[basis]}.")
        elif scored - {"literature", "clinical"} == {"somatic_mutation"}:
            yield Risk("somatic_only", "The association rests on somatic mutations, which may come from tumour data.")
        elif scored - {"literature", "clinical"} == {"animal_model"}:
            yield Risk("animal_only", "Trials and literature aside, the association rests on animal models alone.")

    def _target(self, routes: Sequence[Route]) -> Iterator[Risk]:
        acts = {(route.targeting.gene_id, route.targeting.action_type) for route in routes}
        if {action for _, action in acts} <= _HOMING:
            said = "It is a vaccine or binding agent, which may only home on its target and not change what that does."
            yield Risk("target_not_modulated", said)
        if opposed := sorted({self._biology.genes[gene].name for gene, action in acts if self._opposed(gene, action)}):
            said = f"Drugs with the opposite action on {listed(opposed)} are hypotheses for the same reason."
            yield Risk("opposite_action", said)
        if all(len(self._lens.index.drugs_on[gene]) <= _FEW_DRUGS for gene, _ in acts):
            said = "Few drugs act on its target. That lifts its rank, and says nothing of how strong the link is."
            yield Risk("rare_target", said)
        linked = {(mechanism_of(route.targeting), route.targeting.gene_id) for route in routes}
        mechanisms = {mechanism for mechanism, _ in linked}
        size = sum(mechanism_of(each) in mechanisms for each in self._biology.targets[routes[0].drug_id])
        if size > len(linked):
            said = f"It acts on a complex or family, and the link runs through {len(linked)} of its {size} genes."
            yield Risk("part_of_target", said)

    def _opposed(self, gene_id: str, action: str | None) -> bool:
        opposite = _LOWERING if action in _RAISING else _RAISING if action in _LOWERING else set()
        return not opposite.isdisjoint(self._lens.actions_on[gene_id])

    def _transfer(self, sources: Sequence[Source]) -> Iterator[Risk]:
        records = [record for source in sources for record in source.records]
        if not sources:
            yield Risk("no_source", "No positive signal or approval in another listed condition stands behind it.")
            return
        if all(record.caveats for record in records):
            caveats = "; ".join(dict.fromkeys(caveat for record in records for caveat in record.caveats))
            yield Risk("weak_source", f"Every signal that it comes from has a weakness: {caveats}.")
        if not any(source.shared_targets for source in sources):
            names = listed([self._lens.conditions[source.condition].name for source in sources])
            said = f"No counted association ties the same targets to {names}, so it may work there by other means."
            yield Risk("biology_not_shared", said)

    def _drug(self, drug_id: str) -> Iterator[Risk]:
        drug = self._lens.registry.get(drug_id)
        if (self._lens.max_phase(drug_id) or 0) < APPROVED:
            yield Risk("not_approved", "The sources record no approval for any use, so it may not be available.")
        if drug and any(code.startswith(_ANTINEOPLASTIC) for code in drug.atc_codes):
            said = "It is a cancer drug (ATC L01). Its toxicity, and its risk in pregnancy, may rule out this use."
            yield Risk("cancer_drug", said)
