"""The drugs of a graph, grouped by what they do to which target."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from domain.biology import Targeting
from domain.effect_direction import TargetEffect
from domain.identifiers import content_id
from domain.wording import listed
from knowledge_graph.hypotheses.ranking.facts import UNKNOWN_ACTION, MechanismKey
from knowledge_graph.support.index import SupportIndex

_MODULATOR = "modulator"
_ACTION_TYPES_NAMED = 2


@dataclass(frozen=True, slots=True)
class MechanismName:
    """`id` depends on the genes and the action alone, so it stays the same from one snapshot to the next."""

    id: str
    name: str
    symbols: tuple[str, ...]
    effect: TargetEffect


class Mechanisms:
    """Drugs have one mechanism if they have the same net effect on the same genes.

    So GnRH antagonists and sustained GnRH agonists share one. Actions that neither raise nor lower are kept apart by
    their type: a modulator is not like a vaccine.
    """

    def __init__(self, support: SupportIndex) -> None:
        self._support = support
        self._genes = support.biology.genes
        self.of_drug: dict[str, set[MechanismKey]] = {}
        # For each mechanism and drug, one of the edges that state it.
        self.drugs_with: dict[MechanismKey, dict[str, Targeting]] = {}
        for drug_id, targetings in support.biology.targets.items():
            stated = self._stated(drug_id, targetings)
            self.of_drug[drug_id] = set(stated)
            for key, targeting in stated.items():
                self.drugs_with.setdefault(key, {})[drug_id] = targeting
        self._actions = {(gene_id, key.action) for key in self.drugs_with for gene_id in key.genes}

    def name(self, key: MechanismKey, drug_ids: Iterable[str]) -> MechanismName:
        """The target and the action types that most of these drugs give, as in "Aromatase inhibitor"."""
        symbols = tuple(sorted(self._genes[gene_id].name for gene_id in key.genes))
        targetings = [self.drugs_with[key][drug_id] for drug_id in drug_ids]
        effect = effect_of(key)
        target = _common(targeting.target_name for targeting in targetings) or [listed(symbols, 3)]
        action = key.action
        if effect is not TargetEffect.OTHER:
            action_types = _common(targeting.action_type for targeting in targetings)[:_ACTION_TYPES_NAMED]
            action = " or ".join(map(_plain, action_types)) or action
        name = f"{target[0]} ({action})" if action == UNKNOWN_ACTION else f"{target[0]} {action}"
        return MechanismName(id=self.id_of(key), name=name[0].upper() + name[1:], symbols=symbols, effect=effect)

    def id_of(self, key: MechanismKey) -> str:
        first_symbol = min(self._genes[gene_id].name for gene_id in key.genes)
        words = re.findall("[a-z0-9]+", f"{first_symbol} {key.action}".lower())
        return "-".join([*words, content_id(key.action, *key.genes)[:6]])

    def has_opposite(self, gene_id: str, effect: TargetEffect) -> bool:
        """Whether some drug moves the gene the other way."""
        return effect is not TargetEffect.OTHER and (gene_id, effect.opposite) in self._actions

    def _stated(self, drug_id: str, targetings: Sequence[Targeting]) -> dict[MechanismKey, Targeting]:
        grouped: dict[tuple[object, str], list[Targeting]] = defaultdict(list)
        for targeting in targetings:
            grouped[mechanism_of(targeting), self._action(drug_id, targeting)].append(targeting)
        stated = {
            MechanismKey(genes=tuple(sorted({edge.gene_id for edge in edges})), action=action): edges[0]
            for (_, action), edges in grouped.items()
        }
        return _without_repeats(stated) if len(stated) > 1 else stated

    def _action(self, drug_id: str, targeting: Targeting) -> str:
        net = self._support.effect_of(drug_id, targeting)
        if net.effect is not TargetEffect.OTHER:
            return net.effect.value
        if net.why:  # a selective modulator, whatever its source calls it
            return _MODULATOR
        return _plain(targeting.action_type) if targeting.action_type else UNKNOWN_ACTION


def effect_of(key: MechanismKey) -> TargetEffect:
    directed = key.action in (TargetEffect.RAISES, TargetEffect.LOWERS)
    return TargetEffect(key.action) if directed else TargetEffect.OTHER


def mechanism_of(targeting: Targeting) -> tuple[str | None, str | None, str | None]:
    """What the genes of one complex or family have in common."""
    return targeting.action_type, targeting.mechanism, targeting.target_name


def gene_sets(targetings: Iterable[Targeting]) -> set[frozenset[str]]:
    """A drug's targets, each a protein, a complex or a family."""
    genes: dict[object, set[str]] = defaultdict(set)
    for targeting in targetings:
        genes[mechanism_of(targeting)].add(targeting.gene_id)
    return set(map(frozenset, genes.values()))


def _without_repeats(stated: dict[MechanismKey, Targeting]) -> dict[MechanismKey, Targeting]:
    """Two sources may state one mechanism, one for a family and the other gene by gene. The fuller statement stays."""
    kept: dict[MechanismKey, Targeting] = {}
    for key in sorted(stated, key=lambda key: (key.action == UNKNOWN_ACTION, -len(key.genes), key)):
        alike = (other for other in kept if key.action in (other.action, UNKNOWN_ACTION))
        if not {gene for other in alike for gene in other.genes}.issuperset(key.genes):
            kept[key] = stated[key]
    return kept


def _common(texts: Iterable[str | None]) -> list[str]:
    """The commonest text, and after it those that are at least a third as common."""
    ranked = Counter(sorted(filter(None, texts))).most_common()
    return [text for text, count in ranked if 3 * count >= ranked[0][1]]


def _plain(action_type: str) -> str:
    return action_type.lower().replace("_", " ")
