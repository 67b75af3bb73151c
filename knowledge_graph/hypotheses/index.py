"""What is worked out once for a served graph, and kept for as long as that graph is served."""

import threading
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import chain
from weakref import WeakKeyDictionary

from domain.conditions import Condition
from domain.drugs import Drug
from domain.grades import GradedSignal
from domain.signals import Document
from domain.support import Thresholds
from knowledge_graph.hypotheses.associations import ConditionGenes, GeneLink, condition_genes, gene_links
from knowledge_graph.hypotheses.graph_facts import facts_of
from knowledge_graph.hypotheses.mechanisms import Mechanisms, gene_sets
from knowledge_graph.hypotheses.network import Network, Scores
from knowledge_graph.hypotheses.ranking.ranker import Points, Ranker
from knowledge_graph.hypotheses.records import DrugRecords
from knowledge_graph.served import ServedGraph
from knowledge_graph.support.index import SupportIndex

APPROVED = 4.0
_CACHED = 32


class HypothesisIndex:
    """Each part is made when first used. It holds no reference to its ServedGraph, so it goes when that goes."""

    def __init__(
        self,
        support: SupportIndex,
        registry: Mapping[str, Drug],
        conditions: Iterable[Condition],
        signals: Iterable[GradedSignal] = (),
        documents: Mapping[str, Document] | None = None,
    ) -> None:
        self.support = support
        self.biology = support.biology
        self.registry = registry
        self.conditions = {condition.slug: condition for condition in conditions}
        self.records = DrugRecords(self.biology, self.conditions.values(), signals, documents or {}, self.drug_name)
        self._approved_here = {
            drug_id
            for by_drug in self.biology.filed_indications.values()
            for drug_id, indications in by_drug.items()
            if any(indication.approved for indication in indications)
        }
        self._genes = lru_cache(_CACHED)(self._select_genes)
        self._path_counts = lru_cache(_CACHED)(self._count_paths)
        self._points = lru_cache(_CACHED)(self._score)
        self._computing = threading.Lock()  # requests that arrive together wait for one result

    def genes(self, thresholds: Thresholds, include_clinical: bool) -> Mapping[str, ConditionGenes]:
        """By slug, for every listed condition."""
        return self._genes(replace(thresholds, max_paths=0), include_clinical)

    def path_counts(self, condition: Condition, thresholds: Thresholds, include_clinical: bool) -> Scores:
        """One value for each of `network.drugs`."""
        with self._computing:
            return self._path_counts(condition, replace(thresholds, max_paths=0), include_clinical)

    def points(self, condition: Condition) -> Points:
        """The ranking by lines of evidence, in one column."""
        with self._computing:
            return self._points(condition)

    def max_phase(self, drug_id: str) -> float | None:
        """For any use. An approval in the graph counts even if the registry gives no phase."""
        if drug_id in self._approved_here:
            return APPROVED
        return self.registry[drug_id].max_phase if drug_id in self.registry else None

    def drug_name(self, drug_id: str) -> str:
        known = self.biology.drugs.get(drug_id) or self.registry.get(drug_id)
        return known.name if known else drug_id

    @cached_property
    def stages_of(self) -> Mapping[str, Mapping[str, str]]:
        """By drug, its stage in every disease of the sources."""
        by_drug: dict[str, dict[str, str]] = {}
        for disease, stages in self.biology.all_indications.stages.items():
            for drug_id, stage in stages.items():
                by_drug.setdefault(drug_id, {})[disease] = stage
        return by_drug

    @cached_property
    def mechanisms(self) -> Mechanisms:
        return Mechanisms(self.support)

    @cached_property
    def ranker(self) -> Ranker:
        conditions = list(self.conditions.values())
        experimental = {drug_id for drug_id in self.biology.targets if self.max_phase(drug_id) != APPROVED}
        facts = facts_of(
            self.biology,
            conditions,
            mechanisms=self.mechanisms,
            records=self.records,
            gene_links=self.gene_links,
            experimental=experimental,
        )
        return Ranker(facts)

    @cached_property
    def gene_links(self) -> Mapping[str, Mapping[str, GeneLink]]:
        """By slug, then by gene."""
        return {slug: gene_links(self.support, condition.id) for slug, condition in self.conditions.items()}

    @cached_property
    def network(self) -> Network:
        targets = {drug_id: gene_sets(targetings) for drug_id, targetings in self.biology.targets.items()}
        sizes = {pathway.id: pathway.gene_count for pathway in self.biology.pathways.values()}
        return Network(targets, self.biology.memberships, sizes)

    def _select_genes(self, thresholds: Thresholds, include_clinical: bool) -> dict[str, ConditionGenes]:
        return {
            slug: condition_genes(self.support, condition.id, thresholds, include_clinical)
            for slug, condition in self.conditions.items()
        }

    def _count_paths(self, condition: Condition, thresholds: Thresholds, include_clinical: bool) -> Scores:
        genes = self.genes(thresholds, include_clinical)
        own = genes[condition.slug]
        return self.network.scores(
            associated=[of_condition.counted for of_condition in genes.values()],
            column=list(genes).index(condition.slug),
            genes=own.genes,
            anchors=set(chain.from_iterable(own.anchors.values())),
            max_pathway_size=thresholds.max_pathway_size,
        )

    def _score(self, condition: Condition) -> Points:
        return self.ranker.points([condition.id])


_indexes: WeakKeyDictionary[ServedGraph, HypothesisIndex] = WeakKeyDictionary()
_opening = threading.Lock()


def hypothesis_index(graph: ServedGraph) -> HypothesisIndex:
    with _opening:
        if graph not in _indexes:
            _indexes[graph] = HypothesisIndex(
                graph.index, graph.drugs, graph.conditions, signals=graph.signals, documents=graph.documents
            )
        return _indexes[graph]
