"""Approvals and trials in every disease. Those in scope become edges, and the snapshot keeps them all."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from adapters.contract import Adapter, IndicationRecord, Scope
from domain.biology import AllIndications, FiledIndication, FiledUnder, Named, Provenance
from domain.conditions import Condition, Term
from domain.graph import Edge, Origin, credits_of, edge_id
from domain.hierarchy import children_of, reachable
from domain.stages import APPROVAL, STAGES, relation_of
from knowledge_graph.building.disease_ids import Diseases

_STAGE_RANK = {stage: rank for rank, stage in enumerate(STAGES)}


class _Stated(NamedTuple):
    """The latest stage of a drug in a disease, and the sources that give it or a stage of the same edge type."""

    stage: str
    origins: tuple[Origin, ...]


class Indications(Adapter):
    """`disease_ids` takes any id of a disease to the one that it is filed under."""

    def __init__(
        self,
        records: Iterable[IndicationRecord],
        scope: Scope,
        *,
        disease_ids: Mapping[str, str],
        terms: Mapping[str, Term],
        diseases: Diseases,
    ) -> None:
        self._disease_ids = disease_ids
        self._terms = terms
        self._diseases = diseases
        self._names_in_records: dict[str, str] = {}
        self._origins: set[Origin] = set()
        self._stated: defaultdict[str, dict[str, _Stated]] = defaultdict(dict)
        for record in records:
            if drug_id := scope.parent(record.molecule_id, record.origin):
                self._add(drug_id, record)

    def get_edges(self, scope: Scope) -> Iterator[Edge]:
        for condition_id in self._stated.keys() & set(scope.conditions.values()):
            for drug_id, (stage, origins) in self._stated[condition_id].items():
                relation = relation_of(stage)
                fact_id = edge_id(relation, drug_id, condition_id)
                yield Edge(fact_id, drug_id, condition_id, relation, properties={"stage": stage}, origins=origins)

    def subtypes(self, term_ids: Iterable[str]) -> set[str]:
        """The terms with all their descendants."""
        return reachable(term_ids, self._children)

    def filed(self, conditions: Sequence[Condition]) -> dict[str, dict[str, tuple[FiledIndication, ...]]]:
        """By condition or proxy, then by drug."""
        unlisted = (Condition(slug="", id=proxy, name=proxy) for listed in conditions for proxy in listed.proxies)
        return {condition.id: self._filed_under(condition) for condition in (*unlisted, *conditions)}

    def approved_disease_ids(self, conditions: Sequence[Condition]) -> dict[str, str]:
        """Every id of the listed conditions and of the diseases that have an approved drug, to the one used here."""
        wanted = {condition.id for condition in conditions}
        for disease_id, drugs in self._stated.items():
            if any(stated.stage == APPROVAL for stated in drugs.values()):
                wanted.add(disease_id)
        return {other_id: node_id for other_id, node_id in self._disease_ids.items() if node_id in wanted}

    def everywhere(self, conditions: Sequence[Condition], genes: Mapping[str, Mapping[str, float]]) -> AllIndications:
        """Without `cancers`, which follow from the parents when they are read."""
        lineage = sorted(reachable([*self._stated, *(condition.id for condition in conditions)], self._parents))
        return AllIndications(
            stages={
                disease_id: {drug_id: stated.stage for drug_id, stated in sorted(drugs.items())}
                for disease_id, drugs in sorted(self._stated.items())
            },
            names={disease_id: self._name(disease_id) for disease_id in lineage},
            parents={disease_id: self._parents.get(disease_id, ()) for disease_id in lineage},
            genes=genes,
            source=", ".join(sorted({f"{origin.source} {origin.version}" for origin in self._origins})),
        )

    def _add(self, drug_id: str, record: IndicationRecord) -> None:
        disease_id = self._disease_ids.get(record.disease_id, record.disease_id)
        self._origins.add(record.origin)
        if record.disease_name:
            self._names_in_records.setdefault(disease_id, record.disease_name)
        drugs = self._stated[disease_id]
        earlier = drugs.get(drug_id)
        if earlier is None:
            drugs[drug_id] = _Stated(record.stage, (record.origin,))
        elif relation_of(earlier.stage) is relation_of(record.stage):
            stage = max(earlier.stage, record.stage, key=_STAGE_RANK.__getitem__)
            drugs[drug_id] = _Stated(stage, tuple(sorted({*earlier.origins, record.origin})))
        elif _STAGE_RANK[record.stage] > _STAGE_RANK[earlier.stage]:  # an approval puts the trials aside
            drugs[drug_id] = _Stated(record.stage, (record.origin,))

    def _filed_under(self, condition: Condition) -> dict[str, tuple[FiledIndication, ...]]:
        further = self.subtypes(self._filed_ids(condition.indication_terms))
        kinds = dict.fromkeys(further, FiledUnder.INDICATION_TERM)
        kinds |= dict.fromkeys(self.subtypes([condition.id]), FiledUnder.SUBTYPE)
        kinds[condition.id] = FiledUnder.CONDITION
        found: defaultdict[str, list[FiledIndication]] = defaultdict(list)
        for term_id in sorted(
            kinds.keys() & self._stated.keys(), key=lambda term_id: (term_id != condition.id, term_id)
        ):
            term = Named(term_id, self._name(term_id, otherwise=condition.name if term_id == condition.id else None))
            for drug_id, (stage, origins) in self._stated[term_id].items():
                relation = relation_of(stage)
                provenance = Provenance(edge_id(relation, drug_id, term_id), relation, *credits_of(origins))
                found[drug_id].append(FiledIndication(stage, term, kinds[term_id], provenance))
        return {drug_id: tuple(found[drug_id]) for drug_id in sorted(found)}

    def _filed_ids(self, term_ids: Collection[str]) -> set[str]:
        """conditions.yaml's ids are in upper case, and a source's may not be."""
        if not term_ids:
            return set()
        spelled = {disease_id.upper(): disease_id for disease_id in self._diseases}
        spellings = (spelled.get(term_id, term_id) for term_id in term_ids)
        return {self._disease_ids.get(spelling, spelling) for spelling in spellings}

    def _name(self, disease_id: str, otherwise: str | None = None) -> str:
        known = self._terms.get(disease_id) or self._diseases.get(disease_id)
        return known.name if known else self._names_in_records.get(disease_id) or otherwise or disease_id

    @cached_property
    def _parents(self) -> dict[str, tuple[str, ...]]:
        """Mondo's hierarchy, with Open Targets' for the terms that Mondo lacks, such as symptoms."""
        parents = {disease_id: disease.parents for disease_id, disease in self._diseases.items()}
        parents |= {term.id: term.parents for term in self._terms.values()}
        filed: defaultdict[str, set[str]] = defaultdict(set)
        for term_id, parent_ids in parents.items():
            node_id = self._disease_ids.get(term_id, term_id)
            if term_id in self._terms or node_id not in self._terms:
                filed[node_id].update(self._disease_ids.get(parent_id, parent_id) for parent_id in parent_ids)
        return {node_id: tuple(sorted(parent_ids - {node_id})) for node_id, parent_ids in filed.items()}

    @cached_property
    def _children(self) -> dict[str, list[str]]:
        return children_of(self._parents)
