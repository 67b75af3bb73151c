"""The reasons that one drug's hypothesis might fail."""

from collections.abc import Iterator, Sequence

from domain.biology import Association
from domain.conditions import Condition
from domain.effect_direction import DirectionCall, EffectDirection
from domain.identifiers import fold
from domain.support import Basis
from domain.wording import listed
from knowledge_graph.hypotheses.index import APPROVED, HypothesisIndex
from knowledge_graph.hypotheses.mechanisms import mechanism_of
from knowledge_graph.hypotheses.permutations import ALPHA
from knowledge_graph.hypotheses.results import Finding, Risk, Source
from knowledge_graph.support.basis import DATATYPE_FLOOR, comes_from_trials, is_unexplained
from knowledge_graph.support.paths import Route

_ANTINEOPLASTIC = "L01"
_FEW_DRUGS = 3
_HOMING = {"VACCINE ANTIGEN", "BINDING AGENT"}
_WEAK_BASES = {
    Basis.OTHER_DRUGS: "rests on trials of other drugs, whatever their results",
    Basis.LITERATURE: "rests on the gene and the condition being named together in papers",
    Basis.NONE: "has no genetic, experimental or literature score of 0.1 or more behind it",
}


class RiskFinder:
    def __init__(self, index: HypothesisIndex, condition: Condition) -> None:
        self._index = index
        self._biology = index.biology
        self._condition = condition
        self._symptoms = set(map(fold, condition.symptoms))

    def of(
        self,
        routes: Sequence[Route],
        *,
        direction: EffectDirection,
        basis: Basis,
        sources: Sequence[Source],
        p_adjusted: float,
    ) -> tuple[Risk, ...]:
        """`routes` are those at one drug's closest level. Any doubt about the direction of effect comes first."""
        drug_id = routes[0].drug_id
        risks = [
            *self._direction(routes, direction),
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

    def _direction(self, routes: Sequence[Route], direction: EffectDirection) -> Iterator[Risk]:
        first_reason = direction.reasons[0].summary
        if direction.call is DirectionCall.OPPOSED:
            yield Risk("direction_opposed", f"It acts against the direction that helps. {first_reason}")
        elif direction.call is DirectionCall.MIXED:
            yield Risk("direction_mixed", f"The evidence on its direction of effect points both ways. {first_reason}")
        elif direction.call is DirectionCall.UNKNOWN:
            actions = set()
            for targeting in (route.targeting for route in routes):
                action = (targeting.action_type or "unknown action").lower().replace("_", " ")
                actions.add(f"{action} of {targeting.target_name or self._biology.genes[targeting.gene_id].name}")
            yield Risk(
                "direction_not_assessed",
                f"The direction of effect is unknown: its action ({listed(sorted(actions))}) "
                "could worsen the condition as well as ease it.",
            )

    def _history(self, drug_id: str) -> Iterator[Risk]:
        existing = self._index.records.here(drug_id, self._condition.slug)
        failed = sorted({record.named for record in existing if record.finding is Finding.NO_BENEFIT})
        if failed:
            yield Risk("no_benefit_here", f"Evidence in this condition already shows no benefit: {listed(failed)}.")
        unsafe = sorted({record.named for record in existing if record.finding is Finding.SAFETY_ONLY})
        if unsafe:
            yield Risk("safety_signal_here", f"This condition has safety evidence to read first: {listed(unsafe)}.")
        reported = {lead.event.name.lower() for lead in self._biology.symptom_reports.get(drug_id, ())}
        symptoms = sorted(event for event in reported if fold(event) in self._symptoms)
        if symptoms:
            said = f"Symptoms of the condition are reported with it: {listed(symptoms)}. Reports show no cause."
            yield Risk("symptoms_reported", said)

    def _link(self, routes: Sequence[Route], basis: Basis) -> Iterator[Risk]:
        if routes[0].pathway_id:
            said = "No counted association is with a target of the drug: they only share a pathway."
            yield Risk("pathway_only", said)
        public = {route.gene_id: route.association for route in routes if isinstance(route.association, Association)}
        if basis is Basis.SUPPLIED:
            origins = sorted({row.source for route in routes for row in route.supplied})
            yield Risk("supplied_only", f"The association rests on a supplied table: {listed(origins)}.")
            return
        scored = {
            datatype
            for association in public.values()
            for datatype, score in association.datatypes.items()
            if score >= DATATYPE_FLOOR and datatype not in ("literature", "clinical")
        }
        if all(comes_from_trials(self._index.support, self._condition.id, gene_id) for gene_id in public):
            yield Risk("circular", "The association comes from drug trials in this condition, so it is no new lead.")
        elif basis in _WEAK_BASES and all(map(is_unexplained, public.values())):
            said = "The source does not show what the association's score comes from. It may come from drug trials."
            yield Risk("unexplained_score", said)
        elif basis in _WEAK_BASES:
            yield Risk("weak_association", f"The association {_WEAK_BASES[basis]}.")
        elif scored == {"somatic_mutation"}:
            yield Risk("somatic_only", "The association rests on somatic mutations, which may come from tumour data.")
        elif scored == {"animal_model"}:
            yield Risk("animal_only", "Trials and literature aside, the association rests on animal models alone.")

    def _target(self, routes: Sequence[Route]) -> Iterator[Risk]:
        support = self._index.support
        drug_id = routes[0].drug_id
        targetings = {route.targeting for route in routes}
        if all(targeting.action_type in _HOMING for targeting in targetings):
            said = "It is a vaccine or binding agent, which may only home on its target and not change what that does."
            yield Risk("target_not_modulated", said)
        moved_both_ways = {
            self._biology.genes[targeting.gene_id].name
            for targeting in targetings
            if self._index.mechanisms.has_opposite(targeting.gene_id, support.effect_of(drug_id, targeting).effect)
        }
        if moved_both_ways:
            said = f"Drugs with the opposite action on {listed(sorted(moved_both_ways))} have the same paths."
            yield Risk("opposite_action", said)
        if all(len(support.drugs_on[targeting.gene_id]) <= _FEW_DRUGS for targeting in targetings):
            said = "Few drugs act on its target. That lifts its rank, and says nothing of how strong the link is."
            yield Risk("rare_target", said)
        linked = {(mechanism_of(targeting), targeting.gene_id) for targeting in targetings}
        mechanisms = {mechanism for mechanism, _ in linked}
        size = sum(mechanism_of(targeting) in mechanisms for targeting in self._biology.targets[drug_id])
        if size > len(linked):
            said = f"It acts on a complex or family, and the link runs through {len(linked)} of its {size} genes."
            yield Risk("part_of_target", said)

    def _transfer(self, sources: Sequence[Source]) -> Iterator[Risk]:
        if not sources:
            yield Risk("no_source", "No positive signal or approval in another listed condition stands behind it.")
            return
        records = [record for source in sources for record in source.records]
        if all(record.caveats for record in records):
            caveats = "; ".join(dict.fromkeys(caveat for record in records for caveat in record.caveats))
            yield Risk("weak_source", f"Every signal that it comes from has a weakness: {caveats}.")
        if not any(source.shared_targets for source in sources):
            names = listed([self._index.conditions[source.condition].name for source in sources])
            said = f"No counted association ties the same targets to {names}, so it may work there by other means."
            yield Risk("biology_not_shared", said)

    def _drug(self, drug_id: str) -> Iterator[Risk]:
        drug = self._index.registry.get(drug_id)
        if (self._index.max_phase(drug_id) or 0) < APPROVED:
            yield Risk("not_approved", "The sources record no approval for any use, so it may not be available.")
        if drug and any(code.startswith(_ANTINEOPLASTIC) for code in drug.atc_codes):
            said = "It is a cancer drug (ATC L01). Its toxicity, and its risk in pregnancy, may rule out this use."
            yield Risk("cancer_drug", said)
        for warning in self._biology.warnings_of(drug_id):
            yield Risk("drug_warning", warning.summary)
