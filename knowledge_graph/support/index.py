"""The in-memory index that answers come from. Each part is made when it is first needed, and then kept."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property, lru_cache

from domain.biology import Biology, Targeting
from domain.support import Level, Thresholds
from knowledge_graph.support.direction import Directions
from knowledge_graph.support.linked_genes import LinkedGenes
from knowledge_graph.support.net_effects import DrugActions, NetEffect, NetEffects
from knowledge_graph.support.tagging import Tagger

# Callers choose the thresholds, so what is kept for each set of them needs a bound.
_KEPT_THRESHOLDS = 512


class DrugLevels:
    """The closest level at which each drug is linked to one condition.

    A looser level is worked out only once a drug needs it, so a shared target is found without reading any pathway.
    """

    def __init__(self, tagger: Tagger, condition_id: str, thresholds: Thresholds) -> None:
        self._tagger = tagger
        self._condition_id = condition_id
        self._thresholds = thresholds
        self._levels = [level for level in Level if level in thresholds.levels]
        self._linked: dict[Level, bytes] = {}

    def level_of(self, drug_id: str) -> Level | None:
        position = self._tagger.position.get(drug_id)
        if position is None:
            return None
        return next((level for level in self._levels if self._linked_within(level)[position]), None)

    def background_rate(self, level: Level | None) -> float:
        """The share of drugs with a target that are supported at this level or a closer one; with None, at any."""
        linked = self._linked_within(level or self._levels[-1])
        return linked.count(True) / len(linked) if linked else 0.0

    def _linked_within(self, level: Level) -> bytes:
        """For each drug, whether it is linked at this level or a closer one."""
        if level not in self._linked:
            as_close = tuple(self._levels[: self._levels.index(level) + 1])
            codes = self._tagger.tag(self._condition_id, replace(self._thresholds, levels=as_close))
            self._linked[level] = (codes > 0).tobytes()
        return self._linked[level]


class SupportIndex:
    def __init__(self, biology: Biology, net_effects: NetEffects | None = None) -> None:
        self.biology = biology
        self._actions = DrugActions(biology, net_effects or NetEffects.of_configuration({}))
        self._directions: dict[str, Directions] = {}
        self.linked_genes = lru_cache(_KEPT_THRESHOLDS)(self._linked_genes)
        self.drug_levels = lru_cache(_KEPT_THRESHOLDS)(self._drug_levels)

    @cached_property
    def tagger(self) -> Tagger:
        return Tagger(self.biology)

    @cached_property
    def drugs_on(self) -> Mapping[str, set[str]]:
        """The drugs that act on each gene."""
        drugs_on: defaultdict[str, set[str]] = defaultdict(set)
        for drug_id, gene_ids in self.biology.targets.gene_ids.items():
            for gene_id in gene_ids:
                drugs_on[gene_id].add(drug_id)
        return dict(drugs_on)

    def effect_of(self, drug_id: str, targeting: Targeting) -> NetEffect:
        """Whether the drug raises or lowers this target, or does neither."""
        return self._actions.effect_of(drug_id, targeting)

    def directions(self, condition_id: str) -> Directions:
        if condition_id not in self._directions:
            self._directions[condition_id] = Directions(self.biology, self._actions, condition_id)
        return self._directions[condition_id]

    def _linked_genes(self, condition_id: str, thresholds: Thresholds) -> LinkedGenes:
        return LinkedGenes(self.biology, condition_id, thresholds)

    def _drug_levels(self, condition_id: str, thresholds: Thresholds) -> DrugLevels:
        return DrugLevels(self.tagger, condition_id, thresholds)
