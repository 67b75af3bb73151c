"""A whole answer: the ruling, its paths and their Cypher, and what stands beside the tag."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from domain.biology import Lead
from domain.conditions import Condition
from domain.drugs import Drug
from domain.identifiers import fold
from domain.resolution import Component, Resolution
from domain.support import CAVEAT, AskedDrug, ProxyReading, Support, Thresholds, ruling_fields
from knowledge_graph.support.index import SupportIndex
from knowledge_graph.support.rule import Rule
from stores.path_queries import path_query


@dataclass(frozen=True, slots=True)
class Answers:
    index: SupportIndex
    registry: Mapping[str, Drug]
    components_of: Callable[[Resolution], Sequence[Component]]
    snapshot_id: str

    def support(self, resolution: Resolution, condition: Condition, thresholds: Thresholds) -> Support:
        rule = Rule(self.index, self.registry, condition.id, thresholds)
        ruling = rule.apply(resolution, self.components_of(resolution))
        drug_ids = [drug_id for drug_id in resolution.ids if any(route.drug_id == drug_id for route in ruling.routes)]
        limit = thresholds.max_paths
        return Support(
            **ruling_fields(ruling),
            drug=_asked(resolution),
            condition=condition.slug,
            warnings=(),
            warnings_summary=self.index.biology.no_warning_note,
            caveat=CAVEAT,
            mechanisms=ruling.mechanisms,
            members=ruling.members,
            path_count=len(ruling.routes),
            paths=tuple(map(rule.paths.path, ruling.routes[:limit])),
            cypher=path_query(ruling.level, drug_ids, condition.id, thresholds, limit) if ruling.level else None,
            proxies=tuple(self._proxy(resolution, proxy, thresholds) for proxy in condition.proxies),
            leads=self._leads(resolution, condition),
            snapshot=self.snapshot_id,
        )

    def _proxy(self, resolution: Resolution, term_id: str, thresholds: Thresholds) -> ProxyReading:
        rule = Rule(self.index, self.registry, term_id, thresholds)
        ruling = rule.apply(resolution, self.components_of(resolution))
        return ProxyReading(id=term_id, name=self.index.biology.conditions[term_id].name, **ruling_fields(ruling))

    def _leads(self, resolution: Resolution, condition: Condition) -> tuple[Lead, ...]:
        reports = [lead for drug in resolution.ids for lead in self.index.biology.symptom_reports.get(drug, ())]
        if not reports:
            return ()
        symptoms = set(map(fold, condition.symptoms))
        leads = (lead for lead in reports if fold(lead.event.name) in symptoms)
        return tuple(sorted(leads, key=lambda lead: (lead.drug.name, lead.event.name)))


def _asked(resolution: Resolution) -> AskedDrug:
    generic_name = resolution.enrichment.generic_name if resolution.enrichment else None
    return AskedDrug(
        resolution.name, resolution.kind, resolution.ids, generic_name, resolution.method, resolution.candidates
    )
