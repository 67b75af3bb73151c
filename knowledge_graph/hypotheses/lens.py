"""What is worked out once for a served graph: its matrices, its permutations and each condition's ranking."""

import threading
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain
from weakref import WeakKeyDictionary

from domain.biology import Targeting
from domain.conditions import Condition
from domain.drugs import Drug
from domain.grades import GradedSignal
from domain.support import Thresholds
from knowledge_graph.hypotheses.associations import ConditionGenes, condition_genes
from knowledge_graph.hypotheses.network import Network, Scores
from knowledge_graph.hypotheses.records import records_by_drug, transferable
from knowledge_graph.hypotheses.results import Record
from knowledge_graph.served import ServedGraph
from knowledge_graph.support.index import SupportIndex

APPROVED = 4.0
_CACHED = 32


@dataclass(frozen=True, slots=True)
class Candidate:
    """`row` is the drug's place in the ranking's scores."""

    drug_id: str
    row: int
    rank: int
    ties: int


@dataclass(frozen=True, slots=True)
class Ranking:
    """`genes` is by slug, for every listed condition."""

    condition: Condition
    genes: Mapping[str, ConditionGenes]
    scores: Scores
    candidates: Sequence[Candidate]


class Lens:
    """It holds no reference to its ServedGraph, so it goes when that goes."""

    def __init__(
        self,
        index: SupportIndex,
        registry: Mapping[str, Drug],
        conditions: Iterable[Condition],
        signals: Iterable[GradedSignal],
    ) -> None:
        self.index, self.biology, self.registry = index, index.biology, registry
        self.conditions = {condition.slug: condition for condition in conditions}
        self.records = records_by_drug(self.biology, self.conditions.values(), signals)
        indications = self.biology.indications.values()
        self._approved = {drug_id for own in indications for drug_id, each in own.items() if each.approved}
        self._genes, self._rankings = lru_cache(_CACHED)(self._select), lru_cache(_CACHED)(self._rank)
        self._ranking = threading.Lock()

    def genes(self, thresholds: Thresholds, include_clinical: bool) -> Mapping[str, ConditionGenes]:
        return self._genes(replace(thresholds, max_paths=0), include_clinical)

    def ranking(self, condition: Condition, thresholds: Thresholds, include_clinical: bool) -> Ranking:
        with self._ranking:
            return self._rankings(condition, replace(thresholds, max_paths=0), include_clinical)

    def sources(self, drug_id: str, condition: Condition) -> dict[str, tuple[Record, ...]]:
        """What transfers to the condition, by the slug of the condition that it comes from."""
        elsewhere = {slug: transferable(own) for slug, own in self.records.get(drug_id, {}).items()}
        return {slug: records for slug, records in sorted(elsewhere.items()) if records and slug != condition.slug}

    def existing(self, drug_id: str, condition: Condition) -> tuple[Record, ...]:
        return tuple(self.records.get(drug_id, {}).get(condition.slug, ()))

    def max_phase(self, drug_id: str) -> float | None:
        """For any use. An approval in the graph counts even if the registry gives no phase."""
        if drug_id in self._approved:
            return APPROVED
        return drug.max_phase if (drug := self.registry.get(drug_id)) else None

    @cached_property
    def actions_on(self) -> Mapping[str, set[str | None]]:
        """By gene, the action types of all drugs on it."""
        actions: dict[str, set[str | None]] = {}
        for targeting in chain.from_iterable(self.biology.targets.values()):
            actions.setdefault(targeting.gene_id, set()).add(targeting.action_type)
        return actions

    @cached_property
    def _network(self) -> Network:
        targets = {drug_id: _gene_sets(own) for drug_id, own in self.biology.targets.items()}
        sizes = {pathway.id: pathway.gene_count for pathway in self.biology.pathways.values()}
        return Network(targets, self.biology.memberships, sizes)

    def _select(self, thresholds: Thresholds, include_clinical: bool) -> dict[str, ConditionGenes]:
        listed = self.conditions.values()
        return {each.slug: condition_genes(self.index, each.id, thresholds, include_clinical) for each in listed}

    def _rank(self, condition: Condition, thresholds: Thresholds, include_clinical: bool) -> Ranking:
        genes = self.genes(thresholds, include_clinical)
        own, associated = genes[condition.slug], [each.counted for each in genes.values()]
        anchors = {gene for anchored in own.anchors.values() for gene in anchored}
        column = list(genes).index(condition.slug)
        scores = self._network.scores(associated, column, own.genes, anchors, thresholds.max_pathway_size)
        return Ranking(condition, genes, scores, self._candidates(condition, scores))

    def _candidates(self, condition: Condition, scores: Scores) -> list[Candidate]:
        """Equal counts share a rank. Among them, drugs with a source come first, then the most developed."""
        drugs = self._network.drugs
        counts = {row: float(f"{count:.9g}") for row, count in enumerate(scores.dwpc.tolist()) if count > 0}

        def order(row: int) -> tuple[float, bool, float, str]:
            drug_id = drugs[row]
            graph_only = drug_id not in self.records or not self.sources(drug_id, condition)
            return -counts[row], graph_only, -(self.max_phase(drug_id) or 0), self.biology.drugs[drug_id].name

        sharing = Counter(counts.values())
        ranks: dict[float, int] = {}
        return [
            Candidate(drugs[row], row, ranks.setdefault(counts[row], place), sharing[counts[row]] - 1)
            for place, row in enumerate(sorted(counts, key=order), 1)
        ]


_lenses: WeakKeyDictionary[ServedGraph, Lens] = WeakKeyDictionary()
_opening = threading.Lock()


def lens_of(graph: ServedGraph) -> Lens:
    with _opening:
        if graph not in _lenses:
            _lenses[graph] = Lens(graph.index, graph.drugs, graph.conditions, graph.signals)
        return _lenses[graph]


def mechanism_of(targeting: Targeting) -> tuple[str | None, str | None, str | None]:
    """What the genes of one complex or family have in common."""
    return targeting.action_type, targeting.mechanism, targeting.target_name


def _gene_sets(targetings: Iterable[Targeting]) -> set[frozenset[str]]:
    genes: dict[object, set[str]] = {}
    for targeting in targetings:
        genes.setdefault(mechanism_of(targeting), set()).add(targeting.gene_id)
    return set(map(frozenset, genes.values()))
