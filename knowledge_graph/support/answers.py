"""A whole answer: the ruling, its paths and their Cypher, and what stands beside the tag."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from domain.biology import Biology, Lead, Named
from domain.conditions import Condition
from domain.drugs import Drug
from domain.identifiers import fold
from domain.resolution import Component, EntityKind, Resolution, ResolutionStatus
from domain.support import CAVEAT, AskedDrug, BindingLead, Level, ProxyReading, Support, Thresholds, ruling_fields
from domain.wording import listed
from knowledge_graph.support.drug_warnings import warnings_of, warnings_summary
from knowledge_graph.support.index import SupportIndex
from knowledge_graph.support.net_effects import NetEffects
from knowledge_graph.support.rule import Rule, RulingWithPaths
from stores.path_queries import path_query

ComponentsOf = Callable[[Resolution], Sequence[Component]]

_NO_INTERACTIONS = "This graph holds no protein interactions, so nothing can be found at the interaction level."


@dataclass(frozen=True, slots=True)
class Answers:
    """`components_of` splits a class or combination into the parts that are taken together."""

    index: SupportIndex
    registry: Mapping[str, Drug]
    components_of: ComponentsOf
    snapshot_id: str

    @classmethod
    def of(
        cls,
        biology: Biology,
        registry: Mapping[str, Drug],
        configuration: Mapping[str, str],
        components_of: ComponentsOf,
        snapshot_id: str = "",
    ) -> Self:
        index = SupportIndex(biology, NetEffects.of_configuration(configuration))
        return cls(index, registry, components_of, snapshot_id)

    def support(self, resolution: Resolution, condition: Condition, thresholds: Thresholds) -> Support:
        biology = self.index.biology
        components = () if resolution.kind is EntityKind.DRUG else self.components_of(resolution)
        rule = Rule(self.index, self.registry, condition.id, thresholds)
        ruling = rule.apply(resolution, components)

        paths = rule.path_finder(resolution.ids)
        warnings = warnings_of(biology, resolution.ids)
        return Support(
            **ruling_fields(ruling),
            drug=_asked(resolution),
            condition=condition.slug,
            caveat=CAVEAT,
            notes=self._notes(thresholds),
            warnings=warnings,
            warnings_summary=warnings_summary(biology, resolution, warnings),
            mechanisms=ruling.mechanisms,
            members=ruling.members,
            path_count=len(ruling.routes),
            paths=tuple(paths.path(route) for route in ruling.routes[: thresholds.max_paths]),
            cypher=_cypher(ruling, resolution, condition, thresholds),
            proxies=tuple(self._proxy(resolution, components, term_id, thresholds) for term_id in condition.proxies),
            leads=self._symptom_leads(resolution, condition),
            binding_leads=self._binding_leads(resolution, condition, thresholds),
            snapshot=self.snapshot_id,
        )

    def _notes(self, thresholds: Thresholds) -> tuple[str, ...]:
        if Level.INTERACTION in thresholds.levels and not self.index.biology.interactions:
            return (_NO_INTERACTIONS,)
        return ()

    def _proxy(
        self, resolution: Resolution, components: Sequence[Component], term_id: str, thresholds: Thresholds
    ) -> ProxyReading:
        ruling = Rule(self.index, self.registry, term_id, thresholds).apply(resolution, components)
        return ProxyReading(id=term_id, name=self.index.biology.conditions[term_id].name, **ruling_fields(ruling))

    def _symptom_leads(self, resolution: Resolution, condition: Condition) -> tuple[Lead, ...]:
        reports = [lead for drug_id in resolution.ids for lead in self.index.biology.symptom_reports.get(drug_id, ())]
        if not reports:
            return ()
        symptoms = {fold(symptom) for symptom in condition.symptoms}
        leads = [lead for lead in reports if fold(lead.event.name) in symptoms]
        return tuple(sorted(leads, key=lambda lead: (lead.drug.name, lead.event.name)))

    def _binding_leads(
        self, resolution: Resolution, condition: Condition, thresholds: Thresholds
    ) -> tuple[BindingLead, ...]:
        """Potent binding to a gene that bears on the condition, where the drug has no mechanism on that gene."""
        biology = self.index.biology
        linked = self.index.linked_genes(condition.id, thresholds)
        with_a_direction = self.index.directions(condition.id).wanted.gene_ids

        leads = []
        for drug_id in resolution.ids:
            target_ids = {targeting.gene_id for targeting in biology.targets.get(drug_id, ())}
            for binding in biology.bindings.get(drug_id, ()):
                gene_id = binding.gene.id
                bears_on_it = gene_id in with_a_direction or linked.associations(gene_id, Level.TARGET)
                if bears_on_it and gene_id not in target_ids:
                    leads.append(BindingLead.of(Named(drug_id, self.registry[drug_id].name), binding))
        return tuple(sorted(leads, key=lambda lead: (-lead.affinity, lead.drug.name, lead.gene.name)))


def _cypher(
    ruling: RulingWithPaths, resolution: Resolution, condition: Condition, thresholds: Thresholds
) -> str | None:
    if ruling.level is None:
        return None
    on_paths = {route.drug_id for route in ruling.routes}
    drug_ids = [drug_id for drug_id in resolution.ids if drug_id in on_paths]
    return path_query(ruling.level, drug_ids, condition.id, thresholds, thresholds.max_paths)


def _asked(resolution: Resolution) -> AskedDrug:
    return AskedDrug(
        name=resolution.name,
        kind=resolution.kind,
        ids=resolution.ids,
        generic_name=resolution.enrichment.generic_name if resolution.enrichment else None,
        method=resolution.method,
        candidates=resolution.candidates,
        note=_note_on_the_name(resolution),
    )


def _note_on_the_name(resolution: Resolution) -> str | None:
    if resolution.status is ResolutionStatus.NEEDS_REVIEW and resolution.candidates:
        guesses = listed([candidate.label for candidate in resolution.candidates])
        return f"The name may mean {guesses}. That is a guess, so the graph was not asked."
    return resolution.detail
