"""The support rule, for one drug, a class or a combination."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from domain.drugs import Drug
from domain.effect_direction import EffectDirection
from domain.identifiers import local_id
from domain.resolution import Component, EntityKind, Resolution, ResolutionStatus
from domain.support import (
    NOT_INDEPENDENT,
    Basis,
    Level,
    Outcome,
    Ruling,
    SilenceReason,
    SupportingMechanism,
    Tag,
    Thresholds,
    ruling_fields,
)
from knowledge_graph.support.index import SupportIndex
from knowledge_graph.support.paths import PathFinder, Route
from knowledge_graph.support.wording import summary

_BASIS_RANK = {basis: rank for rank, basis in enumerate(Basis)}


@dataclass(frozen=True, kw_only=True)
class RulingWithPaths(Ruling):
    """`routes` and `mechanisms` are those of the drugs that are supported at the closest level."""

    members: tuple[Outcome, ...] = ()
    mechanisms: tuple[SupportingMechanism, ...] = ()
    routes: Sequence[Route] = ()


class Rule:
    """The rule for one condition, or one proxy."""

    def __init__(
        self, index: SupportIndex, registry: Mapping[str, Drug], condition_id: str, thresholds: Thresholds
    ) -> None:
        self._index, self._registry, self._condition_id = index, registry, condition_id
        self._reach = index.reach(condition_id, thresholds)
        self._directions = index.directions(condition_id)
        self.paths = PathFinder(index, condition_id, self._reach)

    def apply(self, resolution: Resolution, components: Sequence[Component] = ()) -> RulingWithPaths:
        kind = resolution.kind or EntityKind.DRUG
        components = components or [Component(resolution.name, kind, resolution.ids)]
        direction = self._directions.of_treatment(components)
        if self._condition_id not in self._index.biology.associations:
            return self._silent(SilenceReason.CONDITION_NOT_IN_SOURCE, direction)
        if resolution.status is ResolutionStatus.NOT_A_DRUG:
            return self._silent(SilenceReason.NOT_A_DRUG, direction)
        if resolution.status is not ResolutionStatus.RESOLVED:
            return self._silent(SilenceReason.UNRESOLVED, direction)

        judged = {drug_id: self._judge(drug_id) for drug_id in resolution.ids}
        outcomes = {
            drug_id: Outcome(id=drug_id, name=self._name(drug_id), **ruling_fields(r)) for drug_id, r in judged.items()
        }
        members = () if resolution.kind is EntityKind.DRUG else tuple(outcomes.values())
        if not (supported := _supported(resolution, outcomes)):
            targeted = any(drug_id in self._index.biology.targets for drug_id in resolution.ids)
            reason = SilenceReason.NO_PATH if targeted else SilenceReason.DRUG_HAS_NO_KNOWN_TARGET
            return self._silent(reason, direction, members)
        best = min(supported, key=_rank)
        supporters = tuple(outcome for outcome in supported if outcome.level is best.level)
        routes = sorted((route for outcome in supporters for route in judged[outcome.id].routes), key=self.paths.rank)
        mechanisms = self._mechanisms(routes)
        return RulingWithPaths(
            tag=Tag.SUPPORTS,
            reason=None,
            background_rate=self._reach.background_rate(best.level),
            members=members,
            level=best.level,
            basis=best.basis,
            circular=best.circular,
            via=tuple(sorted({symbol for outcome in supporters for symbol in outcome.via})),
            mechanisms=mechanisms,
            routes=routes,
            direction=direction,
            supplied_by=(),
            summary=summary(None, best.level, best.circular, mechanisms, members, supporters, kind),
        )

    def _name(self, drug_id: str) -> str:
        return self._registry[drug_id].name if drug_id in self._registry else local_id(drug_id)

    def _silent(
        self, reason: SilenceReason, direction: EffectDirection, members: tuple[Outcome, ...] = ()
    ) -> RulingWithPaths:
        return RulingWithPaths(
            tag=Tag.SILENT,
            level=None,
            reason=reason,
            via=(),
            basis=None,
            circular=None,
            background_rate=self._reach.background_rate(None),
            direction=direction,
            supplied_by=(),
            members=members,
            summary=summary(reason, None, None, (), members, (), None),
        )

    def _judge(self, drug_id: str) -> RulingWithPaths:
        biology = self._index.biology
        direction = self._directions.of_drug(drug_id)
        if (level := self._reach.level_of(drug_id)) is None:
            reason = SilenceReason.NO_PATH if drug_id in biology.targets else SilenceReason.DRUG_HAS_NO_KNOWN_TARGET
            return self._silent(reason, direction)
        routes = list(self.paths.routes(drug_id, level))
        footings = [self.paths.footing(drug_id, gene_id) for gene_id in {route.gene_id for route in routes}]
        basis = min((footing.basis for footing in footings), key=_BASIS_RANK.__getitem__)
        circular = basis in NOT_INDEPENDENT and any(footing.self_derived for footing in footings)
        via = tuple(sorted({biology.genes[route.targeting.gene_id].name for route in routes}))
        return RulingWithPaths(
            tag=Tag.SUPPORTS,
            level=level,
            reason=None,
            via=via,
            basis=basis,
            circular=circular if level is Level.TARGET else None,
            background_rate=self._reach.background_rate(level),
            direction=direction,
            supplied_by=(),
            routes=routes,
            summary=summary(None, level, circular and level is Level.TARGET, self._mechanisms(routes), (), (), None),
        )

    def _mechanisms(self, routes: Sequence[Route]) -> tuple[SupportingMechanism, ...]:
        biology = self._index.biology
        genes: dict[tuple[str, str | None, str | None, str | None], set[str]] = {}
        for drug_id, targeting, _, _ in routes:
            key = drug_id, targeting.action_type, targeting.mechanism, targeting.target_name
            genes.setdefault(key, set()).add(biology.genes[targeting.gene_id].name)
        return tuple(
            SupportingMechanism(biology.drugs[drug_id], action_type, mechanism, target_name, tuple(sorted(symbols)))
            for (drug_id, action_type, mechanism, target_name), symbols in genes.items()
        )


def _supported(resolution: Resolution, outcomes: Mapping[str, Outcome]) -> list[Outcome]:
    """A combination is supported if a component is, and a class if half its members with a known target are."""
    parts = [(part.kind, part.ids) for part in resolution.components or [resolution]]
    supported: dict[str, Outcome] = {}
    for kind, ids in parts:
        found = {drug_id: outcomes[drug_id] for drug_id in ids if outcomes[drug_id].level}
        targeted = sum(outcomes[drug_id].reason is not SilenceReason.DRUG_HAS_NO_KNOWN_TARGET for drug_id in ids)
        if kind is not EntityKind.CLASS or 2 * len(found) >= targeted:
            supported |= found
    return list(supported.values())


def _rank(outcome: Outcome) -> tuple[bool, int, bool]:
    return outcome.level is not Level.TARGET, _BASIS_RANK[outcome.basis or Basis.NONE], bool(outcome.circular)
