"""The in-memory index that answers come from."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache

from domain.biology import Biology, Targeting
from domain.support import Level, Thresholds
from knowledge_graph.support.direction import Directions
from knowledge_graph.support.net_effects import NetEffect, NetEffects
from knowledge_graph.support.tagging import LEVELS, Tagger

_CACHED_REACHES = 512


class SupportIndex:
    def __init__(self, biology: Biology, net_effects: NetEffects | None = None) -> None:
        self.biology = biology
        self._net_effects = net_effects or NetEffects.of_configuration({})
        self._directions: dict[str, Directions] = {}
        self.tagger = Tagger(biology)
        drugs_on: defaultdict[str, set[str]] = defaultdict(set)
        for drug_id, targets in biology.targets.items():
            for target in targets:
                drugs_on[target.gene_id].add(drug_id)
        self.drugs_on: Mapping[str, set[str]] = dict(drugs_on)
        genes_in: defaultdict[str, list[str]] = defaultdict(list)
        for gene_id, pathways in biology.memberships.items():
            for pathway_id in pathways:
                genes_in[pathway_id].append(gene_id)
        self.genes_in: Mapping[str, list[str]] = dict(genes_in)
        self.reach = lru_cache(_CACHED_REACHES)(self._reach)

    def effect_of(self, drug_id: str, targeting: Targeting) -> NetEffect:
        """Whether the drug raises or lowers this target, or does neither."""
        return self._net_effects.of(self.biology, drug_id, targeting)

    def directions(self, condition_id: str) -> Directions:
        if condition_id not in self._directions:
            self._directions[condition_id] = Directions(self.biology, self._net_effects, condition_id)
        return self._directions[condition_id]

    def _reach(self, condition_id: str, thresholds: Thresholds) -> "Reach":
        return Reach(self, condition_id, thresholds)


class Reach:
    """What one condition reaches under one set of thresholds."""

    def __init__(self, index: SupportIndex, condition_id: str, thresholds: Thresholds) -> None:
        self._index, self._thresholds = index, thresholds
        self._associations = index.biology.associations.get(condition_id, {})
        self._levels = index.tagger.tag(condition_id, thresholds).tobytes()
        self._counts = {level: self._levels.count(code) for code, level in enumerate(LEVELS)}
        self._anchors: dict[str, Sequence[str]] = {}

    def level_of(self, drug_id: str) -> Level | None:
        position = self._index.tagger.position.get(drug_id)
        return None if position is None else LEVELS[self._levels[position]]

    def background_rate(self, level: Level | None) -> float:
        """The share of drugs with a target that are supported at this level or a closer one; with None, at any."""
        supported = self._counts[Level.TARGET] + (0 if level is Level.TARGET else self._counts[Level.PATHWAY])
        return supported / len(self._levels) if supported else 0.0

    def holds(self, gene_id: str) -> bool:
        """Whether a drug on this gene is supported at target level."""
        return gene_id in self._associations and self._associations[gene_id].score >= self._thresholds.min_score

    def anchors(self, pathway_id: str) -> Sequence[str]:
        """The genes through which a pathway leads to the condition: none, if it is too large."""
        if self._index.biology.pathways[pathway_id].gene_count > self._thresholds.max_pathway_size:
            return ()
        if (anchors := self._anchors.get(pathway_id)) is None:
            lowest, associated = self._thresholds.pathway_min_score, self._associations
            members = self._index.genes_in[pathway_id]
            anchors = [gene for gene in members if gene in associated and associated[gene].score >= lowest]
            self._anchors[pathway_id] = anchors
        return anchors
